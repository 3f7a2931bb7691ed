#pragma once

#include "formats/image.h"
#include "gl/device.h"

namespace farsight {

// A multisampled target, and the 8-bit picture it resolves to.
class Target {
public:
    // Throws InputError if the GPU cannot make it.
    void fit(const gl::Limits& limits, ivec2 size, int samples);
    // Binds it and clears its depth; the sky covers what colour is left over.
    void begin() const;
    // `scaled` if any sample's scale may be under 1 (see gl::Blend), which takes a draw call.
    void resolve(gl::Device& device, bool scaled) const;
    // Copies the picture into `image`, with its top left at `corner`.
    void read_into(Image& image, ivec2 corner) const;

    GLuint framebuffer() const { return framebuffer_.id(); }
    GLuint depth() const { return depth_.id(); }
    GLuint picture() const { return picture_.id(); }
    // The driver may give more than were asked for.
    int samples() const { return samples_; }

private:
    void allocate(int samples);

    ivec2 size_{0};
    int wanted_samples_ = 0;
    int samples_ = 0;
    gl::Texture colour_;
    gl::Texture depth_;
    gl::Texture picture_;
    gl::Framebuffer framebuffer_;
    gl::Framebuffer resolved_;
};

} // namespace farsight
