#include "ui/view/map_overlays.h"

namespace farsight::ui {

using OverlayMaker = std::unique_ptr<MapOverlay>();
OverlayMaker make_asymmetry_overlay;
OverlayMaker make_camera_overlay;
OverlayMaker make_grid_overlay;
OverlayMaker make_map_bounds_overlay;
OverlayMaker make_object_bounds_overlay;
OverlayMaker make_pathing_overlay;
OverlayMaker make_region_overlay;
OverlayMaker make_skeleton_overlay;

std::span<const OverlayEntry> overlay_table() {
    static const std::vector<OverlayEntry> table{
        {"Grid", Needs::ground, make_grid_overlay, {Key::g}},
        {"Pathing", Needs::map, make_pathing_overlay, {Key::p}},
        {"Asymmetry", Needs::map, make_asymmetry_overlay},
        {"Regions", Needs::map, make_region_overlay},
        {"Cameras", Needs::map, make_camera_overlay},
        {"Map bounds", Needs::map, make_map_bounds_overlay},
        {"Object bounds", Needs::document, make_object_bounds_overlay},
        {"Skeleton of the selection", Needs::ground, make_skeleton_overlay},
    };
    return table;
}

} // namespace farsight::ui
