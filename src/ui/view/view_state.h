#pragma once

#include <set>
#include <string>

#include "formats/placements.h"
#include "render/overlays.h"
#include "scene/camera.h"
#include "scene/view_options.h"
#include "ui/view/marks.h"
#include "ui/view/pointer.h"

namespace farsight::ui {

// How a document is being looked at. The view is drawn again when camera, options, overlays or document change.
struct ViewState {
    Camera camera;
    ViewOptions options; // time_ms runs on while `animated`
    bool animated = true;
    bool flying = false;
    bool snap = false;                                 // tools keep to the grid
    std::set<std::string, std::less<>> shown_overlays; // by title

    std::optional<vec3> menu_point; // the ground where the right-click menu was opened, while it is open

    // These are made anew every frame.
    View projection; // size, pixel_of(), ray_through()
    vec2 corner{0};  // of the view, in ImGui's coordinates
    Pointer pointer;
    Overlays overlays;
    Marks marks;
    std::vector<Placement> previews; // drawn as if they were placed

    void toggle_overlay(const char* title) {
        if (shown_overlays.erase(title) == 0) shown_overlays.emplace(title);
    }
};

} // namespace farsight::ui
