#include <algorithm>

#include "scene/scene.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "ui/view/map_overlays.h"
#include "ui/view/model_lines.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

constexpr std::size_t most_boxes = 2000;
constexpr std::size_t most_skeletons = 16;

void add_object_bounds(Workspace& workspace) {
    const Scene& scene = workspace.scene();
    std::vector<std::pair<float, const Instance*>> seen;
    for (const Instance& instance : scene.instances()) {
        const ArtModel& model = scene.model(instance);
        if (model.bounds.empty() || (model.helper && workspace.view.options.hide.helpers)) continue;
        if (workspace.view.projection.frustum.touches(instance.centre, instance.radius))
            seen.emplace_back(glm::distance(instance.centre, workspace.view.camera.target), &instance);
    }
    if (seen.size() > most_boxes) {
        std::ranges::nth_element(seen, seen.begin() + most_boxes);
        seen.resize(most_boxes);
    }
    for (const auto& entry : seen) {
        const Instance& instance = *entry.second;
        const auto corner = [&](int i) {
            return vec3(instance.transform * vec4(scene.model(instance).bounds.corner(i), 1));
        };
        for (int i = 0; i < 8; ++i) {
            for (const int axis : {1, 2, 4}) {
                if (!(i & axis))
                    workspace.view.overlays.lines.push_back({corner(i), {255, 255, 255, 170}, corner(i | axis), px(1)});
            }
        }
    }
}

void add_grid(Workspace& workspace) {
    workspace.view.overlays.grid_spacing = workspace.document.ground.spacing * (workspace.document.map() ? 1.0f : 4.0f);
}

void add_skeletons(Workspace& workspace) {
    const std::span<const PlacementId> selection = workspace.open.selection();
    for (const PlacementId id : selection.first(std::min(selection.size(), most_skeletons))) {
        if (const Instance* instance = workspace.scene().find(id)) add_skeleton(workspace, *instance);
    }
}

template <void (*add_guides)(Workspace&)>
class GuideOverlay final : public MapOverlay {
    void add(Workspace& workspace) override { add_guides(workspace); }
};

} // namespace

std::unique_ptr<MapOverlay> make_grid_overlay() {
    return std::make_unique<GuideOverlay<add_grid>>();
}

std::unique_ptr<MapOverlay> make_object_bounds_overlay() {
    return std::make_unique<GuideOverlay<add_object_bounds>>();
}

std::unique_ptr<MapOverlay> make_skeleton_overlay() {
    return std::make_unique<GuideOverlay<add_skeletons>>();
}

} // namespace farsight::ui
