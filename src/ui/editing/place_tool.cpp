#include "ui/editing/place_tool.h"

#include "ui/camera_control.h"

namespace farsight::ui {
namespace {

constexpr std::array group_names{"All", "Doodads", "Units", "Items"};
constexpr Rgba cursor_colour{130, 210, 255, 255};
constexpr int most_per_frame = 32;

int group_of(const PaletteItem& item) {
    if (item.category == Category::item) return 3;
    return item.kind == PlacementKind::unit ? 2 : 1;
}

} // namespace

PlaceTool::PlaceTool(Editing& editing) : editing_(editing) {}

void PlaceTool::filter() {
    shown_.clear();
    for (const PaletteItem& item : *palette_) {
        if ((group_ == 0 || group_ == group_of(item)) && matches(item, search_)) shown_.push_back(&item);
    }
}

void PlaceTool::draw() {
    if (!palette_) {
        palette_ = palette_of(editing_.document);
        filter();
    }
    if (palette_->empty()) return note("Put .mdx models beside the scene's file, and open it again, to place them.");
    if (search_box("Search the palette", search_)) filter();
    if (editing_.document.map() && segments(group_, group_names)) filter();
    draw_palette();

    if (chosen_ && chosen_->kind == PlacementKind::unit) {
        owner_row(editing_.document, owner_);
    } else {
        checkbox("Vary look, facing and size", varied_);
    }
    checkbox("Snap to the grid", editing_.snap);
    row_label("Dragging");
    if (int scatters = scatters_; segments(scatters, std::array{"Turns", "Repeats"})) scatters_ = scatters == 1;
    if (scatters_) slider("Gap", gap_, 0.5f, 8, "%.1f", true);
}

void PlaceTool::draw_palette() {
    const float rows_below = 4 * ImGui::GetFrameHeightWithSpacing();
    begin_list("palette", std::max(ImGui::GetContentRegionAvail().y - rows_below, px(110)));
    if (shown_.empty()) text("Nothing matches", Tone::dim);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(shown_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const PaletteItem& item = *shown_[i];
            ImGui::PushID(i);
            if (list_row(item.name, item.model.empty() ? item.type.text() : "", &item == chosen_)) chosen_ = &item;
            tooltip(item.model.empty() ? name_of(item.category) : item.model);
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    report("palette", std::to_string(shown_.size()));
}

void PlaceTool::update() {
    Pointer& pointer = editing_.workspace.pointer;
    EditSession& session = editing_.session;
    if (!chosen_) return;
    pointer.taken = true;
    if (placing_ != 0 && session.in_step() && pointer.dragged) continue_drag();
    if (placing_ != 0 && (!pointer.held || !session.in_step())) {
        session.commit();
        placing_ = 0;
    }
    if (!pointer.ground) return;
    if (pointer.pressed) {
        session.begin("Place");
        editing_.workspace.selection.clear();
        place_at(*pointer.ground);
    }
    if (pointer.over && !pointer.held) add_cursor(editing_.snapped(*pointer.ground));
}

void PlaceTool::place_at(vec2 position) {
    Placement placement = new_placement(editing_.document, chosen_->kind, chosen_->type, editing_.snapped(position));
    placement.model = chosen_->model;
    if (varied_) vary(placement, editing_.document, random_);
    if (placement.kind == PlacementKind::unit) placement.owner = owner_;
    placing_ = place(editing_.session, std::move(placement));
    editing_.workspace.selection.push_back(placing_);
}

void PlaceTool::continue_drag() {
    const Pointer& pointer = editing_.workspace.pointer;
    Placement last = *editing_.document.find(placing_);
    if (!scatters_) {
        const vec2 towards = on_level(pointer.ray, last.position.z).value_or(last.position) - vec2(last.position);
        if (towards == vec2(0)) return;
        const float facing = editing_.snapped(std::atan2(towards.y, towards.x));
        last.facing = facing < 0 ? facing + 2 * pi : facing;
        return set_fields(editing_.session, last);
    }
    const Heightfield& ground = editing_.document.ground;
    const float gap = std::max(gap_ * human_scale(ground), editing_.snap ? ground.spacing / 2 : 0);
    for (int i = 0; pointer.ground && i < most_per_frame; ++i) {
        const vec2 from = editing_.document.find(placing_)->position;
        const vec2 way = vec2(*pointer.ground) - from;
        if (glm::length(way) < gap) break;
        place_at(from + glm::normalize(way) * gap);
    }
}

void PlaceTool::add_cursor(vec2 position) const {
    const float radius = 0.45f * human_scale(editing_.document.ground);
    std::vector<Decal>& decals = editing_.workspace.overlays.decals;
    decals.push_back(ring_decal(position, radius, cursor_colour, px(2)));
    decals.push_back({.centre = position, .half_size = vec2(radius / 6), .colour = cursor_colour});
}

} // namespace farsight::ui
