#include "ui/tools/place_tool.h"

#include "edit/objects.h"
#include "ui/kit/widgets.h"
#include "ui/panels/object_text.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/view/camera_control.h"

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

PlaceTool::PlaceTool(OpenDocument& open)
    : open_(open), subscription_(open.subscribe([this](const DocumentChange& change) {
          if (change.changes.looks || change.changes.whole) palette_.reset();
      })) {}

void PlaceTool::load_palette() {
    if (palette_) return;
    palette_ = palette_of(open_.document());
    filter();
}

bool PlaceTool::choose(PlacementKind kind, FourCC type) {
    load_palette();
    const auto found = std::ranges::find_if(
        *palette_, [&](const PaletteItem& item) { return item.kind == kind && item.type == type; });
    if (found != palette_->end()) chosen_ = *found;
    return found != palette_->end();
}

void PlaceTool::filter() {
    shown_.clear();
    for (const PaletteItem& item : *palette_) {
        if ((group_ == 0 || group_ == group_of(item)) && matches(item, search_)) shown_.push_back(&item);
    }
}

void PlaceTool::draw(Workspace& workspace) {
    load_palette();
    if (palette_->empty()) return note("Put .mdx models beside the scene's file, and open it again, to place them.");
    if (search_box("Search the palette", search_)) filter();
    if (workspace.document.map() && segments(group_, group_names)) filter();
    draw_palette();

    if (chosen_ && chosen_->kind == PlacementKind::unit) {
        owner_row(workspace.document, owner_);
    } else {
        checkbox("Vary look, facing and size", varied_);
    }
    checkbox("Snap to the grid", workspace.view.snap);
    row_label("Dragging");
    if (int scatters = scatters_; segments(scatters, std::array{"Turns", "Repeats"})) scatters_ = scatters == 1;
    if (scatters_) slider("Gap", gap_, 0.5f, 8, "%.1f", true);
}

void PlaceTool::draw_palette() {
    const float rows_below = 4 * ImGui::GetFrameHeightWithSpacing();
    begin_list("palette", std::max(ImGui::GetContentRegionAvail().y - rows_below, px(110)));
    if (shown_.empty()) text("Nothing matches", Tone::dim);
    visible_rows(shown_.size(), [this](int i) {
        const PaletteItem& item = *shown_[i];
        const bool chosen =
            chosen_ && item.kind == chosen_->kind && item.type == chosen_->type && item.model == chosen_->model;
        if (list_row(item.name, item.model.empty() ? item.type.text() : "", chosen)) chosen_ = item;
        tooltip(item.model.empty() ? name_of(item.category) : item.model);
    });
    ImGui::EndChild();
    report("palette", std::to_string(shown_.size()));
}

bool PlaceTool::update(const ToolInput& input, ToolOutput& output) {
    const Pointer& pointer = input.pointer;
    if (!chosen_) return false;
    if (placing_ != 0 && open_.in_step() && pointer.dragged) continue_drag(input);
    if (placing_ != 0 && (!pointer.held || !open_.in_step())) {
        open_.commit();
        placing_ = 0;
    }
    if (!pointer.ground) return true;
    if (pointer.pressed) {
        open_.select({});
        place_at(input.snapped(open_.document().ground, *pointer.ground));
    }
    if (pointer.over && !pointer.held) add_cursor(input, output);
    return true;
}

bool PlaceTool::place_at(vec2 position) {
    const bool placed = open_.extend("Place", [&](EditSession& session) {
        Placement placement = new_placement(session.document(), chosen_->kind, chosen_->type, position);
        placement.model = chosen_->model;
        if (varied_) vary(placement, session.document(), random_);
        if (placement.kind == PlacementKind::unit) placement.owner = owner_;
        placing_ = place(session, std::move(placement));
    });
    if (placed) open_.toggle_selected(placing_);
    return placed;
}

void PlaceTool::continue_drag(const ToolInput& input) {
    const Pointer& pointer = input.pointer;
    const Document& document = open_.document();
    if (!scatters_) {
        Placement last = *document.find(placing_);
        const vec2 towards = on_level(pointer.ray, last.position.z).value_or(last.position) - vec2(last.position);
        if (towards == vec2(0)) return;
        const float facing = input.snapped(std::atan2(towards.y, towards.x));
        last.facing = facing < 0 ? facing + 2 * pi : facing;
        open_.extend("Place", [&](EditSession& session) { set_fields(session, last); });
        return;
    }
    const float gap = std::max(gap_ * human_scale(document.ground), input.snap ? document.ground.spacing / 2 : 0);
    for (int i = 0; pointer.ground && i < most_per_frame; ++i) {
        const vec2 from = document.find(placing_)->position;
        const vec2 way = vec2(*pointer.ground) - from;
        if (glm::length(way) < gap || !place_at(input.snapped(document.ground, from + glm::normalize(way) * gap)))
            break;
    }
}

void PlaceTool::add_cursor(const ToolInput& input, ToolOutput& output) const {
    const Heightfield& ground = open_.document().ground;
    const vec2 position = input.snapped(ground, *input.pointer.ground);
    const float radius = 0.45f * human_scale(ground);
    output.overlays.decals.push_back(ring_decal(position, radius, cursor_colour, input.px(2)));
    output.overlays.decals.push_back({.centre = position, .half_size = vec2(radius / 6), .colour = cursor_colour});
}

std::unique_ptr<Tool> make_place_tool(OpenDocument& open) {
    return std::make_unique<PlaceTool>(open);
}

void start_placing(Workspace& workspace, PlacementKind kind, FourCC type) {
    workspace.use_tool("Place");
    if (auto* tool = dynamic_cast<PlaceTool*>(workspace.panel("Edit")->tool())) tool->choose(kind, type);
}

} // namespace farsight::ui
