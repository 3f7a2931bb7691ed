#include "render/target.h"

#include <algorithm>

#include "core/error.h"

namespace farsight {

void Target::allocate(int samples) {
    depth_ = gl::make_multisample_texture(GL_DEPTH_COMPONENT32F, size_, samples);
    glGetTextureLevelParameteriv(depth_.id(), 0, GL_TEXTURE_SAMPLES, &samples_);
    // With no alpha channel, it reads as opaque whatever blending left there.
    picture_ = gl::make_texture({.format = GL_RGB8, .size = size_});

    framebuffer_ = gl::make_framebuffer();
    glNamedFramebufferTexture(framebuffer_.id(), GL_DEPTH_ATTACHMENT, depth_.id(), 0);
    resolved_ = gl::make_framebuffer();
    glNamedFramebufferTexture(resolved_.id(), GL_COLOR_ATTACHMENT0, picture_.id(), 0);
    colour_ = gl::make_multisample_texture(GL_RGBA8, size_, samples_);
    glNamedFramebufferTexture(framebuffer_.id(), GL_COLOR_ATTACHMENT0, colour_.id(), 0);
    if (glCheckNamedFramebufferStatus(framebuffer_.id(), GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
    // The failure is reported here, so no later check may find it.
    glGetError();
    const ivec2 size = std::exchange(*this, {}).size_;
    fail("the GPU has no room for a picture of {}x{}", size.x, size.y);
}

void Target::fit(const gl::Limits& limits, ivec2 size, int samples) {
    if (std::max(size.x, size.y) > limits.target_side)
        fail("this GPU draws at most {} pixels a side, not {}x{}", limits.target_side, size.x, size.y);
    if (size != size_ || samples != wanted_samples_) {
        *this = {};
        size_ = size;
        wanted_samples_ = samples;
        allocate(std::clamp(samples, 1, limits.depth_samples));
    }
}

void Target::begin() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glViewport(0, 0, size_.x, size_.y);
    glDepthMask(GL_TRUE);
    constexpr float furthest = 0;
    glClearNamedFramebufferfv(framebuffer_.id(), GL_DEPTH, 0, &furthest);
}

void Target::resolve(gl::Device& device, bool scaled) const {
    if (!scaled) {
        glBlitNamedFramebuffer(framebuffer_.id(), resolved_.id(), 0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
        return;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_.id());
    device.use(device.program("screen.vert", "resolve.frag"), {.depth_test = false});
    glBindTextureUnit(0, colour_.id());
    glUniform1i(0, samples_);
    device.draw_arrays(GL_TRIANGLES, 0, 3);
    glBindTextureUnit(0, 0);
}

void Target::read_into(Image& image, ivec2 corner) const {
    Image rows = Image::filled(size_.x, size_.y);
    glGetTextureImage(picture_.id(), 0, GL_RGBA, GL_UNSIGNED_BYTE, static_cast<GLsizei>(rows.bytes().size()),
                      rows.pixels.data());
    for (int y = 0; y < size_.y; ++y)
        std::copy_n(&rows.at(0, size_.y - 1 - y), size_.x, &image.at(corner.x, corner.y + y));
}

} // namespace farsight
