#include "render/shadow_mask.h"

namespace farsight {
namespace {

constexpr GLuint mask_block_binding = 4;
constexpr GLuint mask_texture_unit = 29;

// Mirrors shaders/mask_place.glsl.
struct MaskBlock {
    vec2 origin{0};
    vec2 ahead{0};
    vec2 size{0};
    vec2 per_size{0};
    float texel = 0;
    float widening = 0;
    float rows_per_doubling = 0;
    float darkness = 0;
};
static_assert(sizeof(MaskBlock) == 48);

} // namespace

void ShadowMask::make_target(ivec2 size) {
    size_ = size;
    cover_ = gl::make_texture({.format = GL_R8, .size = size});
    target_ = gl::make_framebuffer();
    glNamedFramebufferTexture(target_.id(), GL_COLOR_ATTACHMENT0, cover_.id(), 0);
}

void ShadowMask::draw(const Frame& frame, const std::optional<MaskFit>& fit,
                      const std::function<void()>& draw_shadows) {
    MaskBlock block;
    if (fit) {
        const float strength = frame.options.shadows == ShadowMode::classic ? 0.5f : 1.0f;
        block = {.origin = fit->origin,
                 .ahead = fit->ahead,
                 .size = vec2(fit->size),
                 .per_size = 1.0f / vec2(fit->size),
                 .texel = fit->texel,
                 .widening = fit->widening,
                 .rows_per_doubling = fit->rows_per_doubling,
                 .darkness = frame.atmosphere.shadow_opacity * strength};
    }
    frame.device.stream(std::span<const MaskBlock>(&block, 1)).bind(GL_UNIFORM_BUFFER, mask_block_binding);
    if (fit ? fit->size != size_ : !cover_) make_target(fit ? fit->size : ivec2(1));

    if (fit) {
        constexpr std::array<float, 4> unshaded{};
        glBindFramebuffer(GL_FRAMEBUFFER, target_.id());
        glViewport(0, 0, size_.x, size_.y);
        glClearNamedFramebufferfv(target_.id(), GL_COLOR, 0, unshaded.data());
        draw_shadows();
        glBindFramebuffer(GL_FRAMEBUFFER, frame.framebuffer);
        glViewport(0, 0, frame.view.size.x, frame.view.size.y);
    }
    glBindTextureUnit(mask_texture_unit, cover_.id());
}

} // namespace farsight
