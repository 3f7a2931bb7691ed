#pragma once

#include <optional>

#include "core/geometry.h"

namespace farsight::ui {

// The mouse in the 3D view. The left button belongs to tools; the others move the camera.
struct Pointer {
    bool over = false; // over the view, with no panel, menu or dialog in between
    vec2 pixel{0};     // from the view's top left corner
    Ray ray;
    std::optional<vec3> ground;

    // `held` and `released` follow only a press in the view, and go on outside it.
    bool pressed = false;
    bool held = false;
    bool released = false;
    bool dragged = false; // moved more than a few pixels since the press
    vec2 press_pixel{0};
};

} // namespace farsight::ui
