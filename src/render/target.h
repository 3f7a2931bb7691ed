#pragma once

#include <array>

#include "formats/image.h"
#include "gl/limits.h"
#include "gl/objects.h"

namespace farsight {

// A multisampled target, and the 8-bit picture it resolves to.
class Target {
public:
    // An `unclamped` target holds floats, so that blend factors may pass 1. It is slower, and does not saturate between
    // layers. Throws InputError if the GPU cannot make it.
    void fit(const gl::Limits& limits, ivec2 size, int samples, bool unclamped);
    // Binds it and clears its depth; the sky covers what colour is left over.
    void begin() const;
    void resolve() const;
    // Copies the picture into `image`, with its top left at `corner`.
    void read_into(Image& image, ivec2 corner) const;

    GLuint framebuffer() const { return framebuffer_.id(); }
    GLuint depth() const { return depth_.id(); }
    GLuint picture() const { return picture_.id(); }
    // The driver may give more than were asked for.
    int samples() const { return samples_; }

private:
    void allocate(int samples);
    void attach_colour(bool unclamped);

    ivec2 size_{0};
    int wanted_samples_ = 0;
    int samples_ = 0;
    bool unclamped_ = false;
    std::array<gl::Texture, 2> colours_; // both are kept, since a flight may go back and forth between them
    gl::Texture depth_;
    gl::Texture picture_;
    gl::Framebuffer framebuffer_;
    gl::Framebuffer resolved_;
};

} // namespace farsight
