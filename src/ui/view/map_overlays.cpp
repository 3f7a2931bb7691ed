#include "ui/view/map_overlays.h"

#include <algorithm>

#include "scene/scene.h"
#include "ui/kit/widgets.h"
#include "ui/shell/guard.h"
#include "ui/shell/workspace.h"
#include "ui/view/camera_control.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

constexpr Rgba selection_colour{110, 255, 130, 255};
constexpr std::size_t most_rings = 4000;

template <class T>
void append_all(std::vector<T>& to, const std::vector<T>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

void add_selection_rings(Workspace& workspace) {
    const Scene& scene = workspace.scene();
    const Heightfield& ground = workspace.document.ground;
    std::size_t count = 0;
    for (const PlacementId id : workspace.open.selection()) {
        const Instance* instance = scene.find(id);
        if (!instance) continue;
        const Box& bounds = scene.model(*instance).bounds;
        const vec2 extent = bounds.empty() ? vec2(0) : vec2(bounds.size()) * instance->scale;
        const vec2 centre(instance->transform * vec4(bounds.empty() ? vec3(0) : bounds.centre(), 1));
        const float radius = std::max(0.5f * glm::length(extent), 0.3f * human_scale(ground));
        const vec3 foot(centre, ground_height(ground, centre));
        if (!ground.wrap && !workspace.view.projection.frustum.touches(foot, 2 * radius)) continue;
        workspace.view.overlays.decals.push_back(ring_decal(centre, radius, selection_colour, px(2)));
        if (++count == most_rings) break;
    }
}

} // namespace

void BuiltOverlay::add(Workspace& workspace) {
    ViewState& view = workspace.view;
    if (!revision_ || (revision_ != workspace.open.revision() && !view.pointer.held)) {
        revision_ = workspace.open.revision();
        built_ = build(workspace.document);
    }
    append_all(view.overlays.lines_on_top, built_.lines_on_top);
    append_all(view.overlays.ground, built_.ground);
    append_all(view.marks.labels, built_.labels);
}

void key_row(Rgba colour, const char* meaning) {
    swatch(vec3(colour) / 255.0f);
    text(meaning, Tone::dim);
}

MapOverlays::MapOverlays(const Document& document) {
    for (const OverlayEntry& entry : overlay_table()) {
        if (is_met(entry.needs, &document)) overlays_.emplace_back(entry.title, entry.make());
    }
}

void MapOverlays::draw_checkboxes(Workspace& workspace) {
    for (const auto& [name, overlay] : overlays_) {
        bool shown = workspace.view.shown_overlays.contains(name);
        if (checkbox(name, shown)) workspace.view.toggle_overlay(name);
        if (!shown) continue;
        ImGui::Indent(px(25));
        overlay->draw_options(workspace);
        ImGui::Unindent(px(25));
    }
}

bool MapOverlays::any_shown(const Workspace& workspace) const {
    return std::ranges::any_of(overlays_,
                               [&](const auto& entry) { return workspace.view.shown_overlays.contains(entry.first); });
}

void MapOverlays::add(Workspace& workspace) {
    for (const auto& entry : overlays_) {
        if (workspace.view.shown_overlays.contains(entry.first))
            guarded(workspace.host, [&] { entry.second->add(workspace); });
    }
    if (!workspace.document.ground.empty()) add_selection_rings(workspace);
}

} // namespace farsight::ui
