#pragma once

#include "formats/map_lists.h"
#include "ui/workspace.h"

namespace farsight {
struct MapCamera;
}

namespace farsight::ui {

struct OverlayChoice {
    bool grid = false;
    bool pathing = false;
    bool regions = false;
    bool cameras = false;
    bool map_bounds = false;
    bool object_bounds = false;
    bool skeleton = false;

    bool operator==(const OverlayChoice&) const = default;
};

// Those that suit the document.
void overlay_checkboxes(const Document& document, OverlayChoice& choice);

Camera camera_of(const Document& document, const MapCamera& stored);

// Adds the selection's rings and the chosen overlays to the workspace's.
class MapOverlays {
public:
    void add(Workspace& workspace, const OverlayChoice& choice);

private:
    void rebuild(const Document& document);

    // What was built from the document, and when.
    OverlayChoice choice_;
    u64 revision_ = 0;
    std::vector<Line> lines_;
    std::optional<GroundOverlay> pathing_;
};

} // namespace farsight::ui
