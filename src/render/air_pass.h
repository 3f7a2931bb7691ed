#pragma once

#include <span>

#include "render/frame.h"

namespace farsight {

struct BlendedVertex;

// The sky in one call, and later in the frame shore waves and weather in another.
class AirPass {
public:
    // After the ground, which hides most of it, but before the models' layers that write no depth.
    void draw_sky(const Frame& frame);
    void draw_waves_and_weather(const Frame& frame);

private:
    void draw(const Frame& frame, std::span<const BlendedVertex> triangles, bool is_sky);

    gl::Texture pictures_;
    std::size_t picture_count_ = 0;
};

} // namespace farsight
