#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "ui/view/live_pathing.h"
#include "ui/view/map_overlays.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

constexpr Rgba no_walk_colour{255, 70, 70, 130};
constexpr Rgba no_walk_or_fly_colour{200, 60, 220, 140};
constexpr Rgba no_fly_colour{60, 110, 255, 150};
constexpr Rgba no_build_colour{255, 170, 20, 135}; // not blue, which would vanish on water

enum class PathingView { all, walk, fly, build };
constexpr std::array<const char*, 4> pathing_view_names{"All", "Walk", "Fly", "Build"};

Rgba colour_of_cell(u8 cell, PathingView view) {
    constexpr std::array<int, 4> shown{0xFF, PathingMap::no_walk, PathingMap::no_fly, PathingMap::no_build};
    const int flags = cell & shown[static_cast<std::size_t>(view)];
    if (flags & PathingMap::no_walk) return flags & PathingMap::no_fly ? no_walk_or_fly_colour : no_walk_colour;
    if (flags & PathingMap::no_fly) return no_fly_colour;
    return flags & PathingMap::no_build ? no_build_colour : Rgba(0);
}

class PathingOverlay final : public MapOverlay {
    void add(Workspace& workspace) override {
        std::vector<Rect> areas = pathing_.update(workspace.open);
        const PathingMap& grid = pathing_.game().grid();
        if (!image_ || image_->width != grid.width || image_->height != grid.height) {
            image_ = std::make_shared<Image>(Image::filled(grid.width, grid.height));
            areas = {all_cells(workspace.document.map()->terrain)};
        }
        if (!areas.empty()) {
            // The renderer uploads an image again when it is a new one.
            Image image = *image_;
            for (const Rect& area : areas) {
                for_each_in(area, [&](ivec2 cell) {
                    image.at(cell.x, grid.height - 1 - cell.y) = colour_of_cell(grid.at(cell.x, cell.y), view_);
                });
            }
            image_ = std::make_shared<Image>(std::move(image));
        }
        workspace.view.overlays.ground.push_back(over_all_cells(workspace.document, image_));
    }

    void draw_options(Workspace&) override {
        if (int index = static_cast<int>(view_); segments(index, pathing_view_names, 0)) {
            view_ = static_cast<PathingView>(index);
            image_.reset();
        }
        const auto shows = [&](PathingView view) { return view_ == PathingView::all || view_ == view; };
        if (shows(PathingView::walk)) key_row(no_walk_colour, "No walking");
        if (shows(PathingView::fly)) key_row(no_fly_colour, "No flying");
        if (view_ == PathingView::all) key_row(no_walk_or_fly_colour, "No walking or flying");
        if (shows(PathingView::build)) key_row(no_build_colour, "No building");
    }

    LivePathing pathing_;
    PathingView view_ = PathingView::all;
    std::shared_ptr<const Image> image_;
};

} // namespace

std::unique_ptr<MapOverlay> make_pathing_overlay() {
    return std::make_unique<PathingOverlay>();
}

} // namespace farsight::ui
