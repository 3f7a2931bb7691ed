#pragma once

#include <algorithm>

#include "core/geometry.h"

namespace farsight {

struct Monitor {
    ivec2 pixels{0};
    ivec2 room{0};   // for windows, in pixels; 0 if unknown
    float scale = 1; // that the desktop asks for
    // As on Wayland. Otherwise window sizes are in pixels, and scaling them is up to us.
    bool scales_windows = false;

    // Desktops often leave the scale at 1 even on a 4K monitor.
    float least_scale() const { return scale <= 1 && std::min(pixels.x, pixels.y) >= 2000 ? 2.0f : 1.0f; }

    // In the window system's units, for a size at 100% scale.
    ivec2 window_size(ivec2 wanted) const {
        const float pixels_per_unit = scales_windows ? scale : 1;
        const vec2 size = vec2(wanted) * std::max(scale, least_scale());
        return (room.x > 0 && room.y > 0 ? glm::min(size, vec2(room)) : size) / pixels_per_unit;
    }
};

} // namespace farsight
