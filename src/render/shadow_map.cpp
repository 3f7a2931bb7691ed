#include "render/shadow_map.h"

namespace farsight {
namespace {

constexpr GLuint block_binding = 1;
constexpr GLuint texture_unit = 31;

// Mirrors shaders/shadow_map.glsl.
struct ShadowMapBlock {
    mat4 from_world{1};
    vec3 to_sun{0};
    float texel = 0;
    float darkness = 0;
    vec3 padding{0};
};
static_assert(sizeof(ShadowMapBlock) == 96);

void bind_block(gl::Device& device, const ShadowMapBlock& block) {
    device.stream(std::span<const ShadowMapBlock>(&block, 1)).bind(GL_UNIFORM_BUFFER, block_binding);
}

} // namespace

void ShadowMap::make_target(int side) {
    side_ = side;
    depths_ = gl::make_texture({.format = GL_DEPTH_COMPONENT32F, .size = ivec2(side)});
    glTextureParameteri(depths_.id(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(depths_.id(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    target_ = gl::make_framebuffer();
    glNamedFramebufferTexture(target_.id(), GL_DEPTH_ATTACHMENT, depths_.id(), 0);
    glNamedFramebufferDrawBuffer(target_.id(), GL_NONE);
}

void ShadowMap::draw(const Frame& frame, const HeightPyramid& heights,
                     const std::function<void(const View&)>& draw_casters) {
    const bool on = frame.options.shadow_map && !frame.options.hide.models;
    const vec3 to_sun = frame.atmosphere.sun.direction();
    fit_ = on ? fit_shadow_map(frame.scene, heights, frame.view, to_sun) : std::nullopt;
    if (const int side = fit_ ? shadow_map_side : 1; side > side_) make_target(side);

    bind_block(frame.device, {});
    if (fit_) {
        glBindFramebuffer(GL_FRAMEBUFFER, target_.id());
        glViewport(0, 0, side_, side_);
        frame.device.use(0, {});
        constexpr float furthest = 0;
        glClearNamedFramebufferfv(target_.id(), GL_DEPTH, 0, &furthest);
        bind_frame_block(frame, fit_->view);
        draw_casters(fit_->view);

        bind_frame_block(frame, frame.view);
        glBindFramebuffer(GL_FRAMEBUFFER, frame.framebuffer);
        glViewport(0, 0, frame.view.size.x, frame.view.size.y);
        bind_block(frame.device, {fit_->view.view_projection, to_sun, fit_->texel, frame.atmosphere.shadow_opacity});
    }
    glBindTextureUnit(texture_unit, depths_.id());
}

} // namespace farsight
