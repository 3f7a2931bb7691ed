#include "ui/tools/place_tool.h"

#include <algorithm>

#include "edit/objects.h"
#include "edit/placing_rules.h"
#include "formats/colour_codes.h"
#include "ui/panels/object_text.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/tools/tool_runner.h"
#include "ui/tools/tool_shapes.h"
#include "ui/view/camera_control.h"
#include "world/owners.h"

namespace farsight::ui {
namespace {

constexpr Rgba free_colour{110, 255, 130, 255};
constexpr Rgba blocked_colour{255, 70, 60, 255};
constexpr int most_per_frame = 32;
constexpr std::size_t most_recent_types = 12;

bool overrides_rules(const ToolInput& input) {
    return (input.modifiers & shift) != 0;
}

Decal cells_decal(const MapTerrain& terrain, Rect cells, Rgba colour, u8 alpha, DecalShape shape) {
    return box_decal(terrain.origin + vec2(cells.min) * cell_size, terrain.origin + vec2(cells.max) * cell_size,
                     faded(colour, alpha), shape);
}

PlaceTool* take_up_place_tool(Workspace& workspace) {
    workspace.use_tool("Place");
    return dynamic_cast<PlaceTool*>(workspace.panel("Edit")->tool());
}

} // namespace

PlaceTool::PlaceTool(OpenDocument& open) : open_(open), picker_(open), rules_(open) {}

bool PlaceTool::choose(PlacementKind kind, FourCC type) {
    chosen_ = picker_.find({.kind = kind, .type = type});
    if (chosen_) take_up_chosen();
    return chosen_.has_value();
}

bool PlaceTool::choose_like(const Placement& sample) {
    chosen_ = picker_.find(sample);
    if (!chosen_) return false;
    take_up_chosen();
    owner_ = sample.owner;
    next_.variation = sample.variation;
    next_.facing = sample.facing;
    next_.scale = sample.scale;
    return true;
}

void PlaceTool::follow_types() {
    if (!picker_.take_type_change()) return;
    const auto as_now = [this](const PaletteItem& item) {
        Placement like{.kind = item.kind, .type = item.type};
        like.model = item.model;
        return picker_.find(like);
    };
    if (chosen_) chosen_ = as_now(*chosen_);
    for (const PaletteItem& item : std::exchange(recent_, {})) {
        if (std::optional<PaletteItem> kept = as_now(item)) recent_.push_back(std::move(*kept));
    }
}

void PlaceTool::take_up_chosen() {
    const Document& document = open_.document();
    next_ = new_placement(document, chosen_->kind, chosen_->type, document.ground.origin);
    next_.model = chosen_->model;
    roll_next();
    if (document.map()) owner_ = usual_owner(document, next_, last_player_);
}

void PlaceTool::roll_next() {
    if (!varied_) return;
    next_.scale = vec3(1);
    vary(next_, open_.document(), random_);
}

void PlaceTool::draw(Workspace& workspace) {
    follow_types();
    if (picker_.empty()) return note("Put .mdx models beside the scene's file, and open it again, to place them.");
    const float rows_below = px(34) + 2 * ImGui::GetFrameHeightWithSpacing();
    if (picker_.draw(workspace, chosen_, rows_below)) take_up_chosen();
    if (recent_.empty()) {
        ImGui::Dummy(px(0, 27));
        ImGui::SameLine(0, 0);
        ImGui::AlignTextToFramePadding();
        text("What you place is kept here", Tone::dim);
    } else if (picker_.draw_strip(recent_, chosen_)) {
        take_up_chosen();
    }
    report("placing", chosen_ ? without_colour_codes(chosen_->name) : "");
    draw_options(workspace);
}

void PlaceTool::draw_options(Workspace& workspace) {
    if (chosen_ && chosen_->kind == PlacementKind::unit) {
        if (owner_row(workspace.document, owner_) && owner_ < player_slots(workspace.document)) last_player_ = owner_;
    } else if (checkbox("Vary look, facing and size", varied_) && chosen_) {
        take_up_chosen();
    }
    row_label("Dragging");
    if (int repeats = repeats_; segments(repeats, std::array{"Turns", "Repeats"})) repeats_ = repeats == 1;
    if (repeats_) slider("Gap", gap_, 0.5f, 8, "%.1f", true);
    checkbox("Snap everything to the grid", workspace.view.snap);
    hint_rows({{"I", "Takes the type under the pointer"}});
    if (workspace.document.map()) field("Shift", "Places anywhere", Tone::dim);
}

Placement PlaceTool::next_at(vec2 position, const ToolInput& input) {
    const Document& document = open_.document();
    Placement placement = next_;
    if (placement.kind == PlacementKind::unit) placement.owner = owner_;
    placement.position = {input.snapped(document.ground, position), 0};
    placement.position.z = resting_height(document, placement);
    return rules_.get() && !overrides_rules(input) ? rules_.get()->snapped(std::move(placement)) : placement;
}

Fit PlaceTool::fit_of(const Placement& placement) {
    return rules_.get() ? rules_.get()->fit_of(placement) : Fit();
}

bool PlaceTool::update(const ToolInput& input, ToolOutput& output) {
    const Pointer& pointer = input.pointer;
    follow_types();
    if (!chosen_) return false;
    if (pressing_ && (input.key == Key::escape || (placed_ != 0 && !open_.in_step()))) pressing_ = false;
    if (pressing_ && pointer.dragged) repeats_ ? repeat_along(input) : turn_placed(input);
    if (pressing_ && !pointer.held) {
        open_.commit();
        pressing_ = false;
    }
    if (!pointer.ground) return true;
    if (pointer.pressed) {
        pressing_ = true;
        placed_ = 0;
        open_.select({});
        place_at(*pointer.ground, input);
    }
    if (pointer.over && (!pointer.held || placed_ == 0)) show_next(input, output);
    return true;
}

void PlaceTool::place_at(vec2 position, const ToolInput& input) {
    last_try_ = position;
    const Placement placement = next_at(position, input);
    if (!overrides_rules(input) && fit_of(placement).obstacle) return;
    pressing_ = open_.extend("Place", [&](EditSession& session) { placed_ = place(session, placement); });
    if (!pressing_) return;
    open_.toggle_selected(placed_);
    roll_next();
    std::erase_if(recent_, [this](const PaletteItem& item) { return is_same_type(item, *chosen_); });
    recent_.insert(recent_.begin(), *chosen_);
    recent_.resize(std::min(recent_.size(), most_recent_types));
}

void PlaceTool::turn_placed(const ToolInput& input) {
    if (placed_ == 0) return;
    Placement placement = *open_.document().find(placed_);
    const vec2 from = placement.position;
    const vec2 towards = on_level(input.pointer.ray, placement.position.z).value_or(from) - from;
    if (towards == vec2(0)) return;
    const float facing = input.snapped(std::atan2(towards.y, towards.x));
    placement.facing = facing < 0 ? facing + 2 * pi : facing;
    if (rules_.get() && !overrides_rules(input)) placement = rules_.get()->snapped(std::move(placement));
    open_.extend("Place", [&](EditSession& session) { set_fields(session, placement); });
}

void PlaceTool::repeat_along(const ToolInput& input) {
    const Heightfield& ground = open_.document().ground;
    const float gap = std::max(gap_ * human_scale(ground), input.snap ? ground.spacing / 2 : 0);
    for (int i = 0; pressing_ && input.pointer.ground && i < most_per_frame; ++i) {
        const vec2 way = vec2(*input.pointer.ground) - last_try_;
        if (glm::length(way) < gap) break;
        place_at(last_try_ + glm::normalize(way) * gap, input);
    }
}

void PlaceTool::show_next(const ToolInput& input, ToolOutput& output) {
    const Document& document = open_.document();
    const Placement placement = next_at(*input.pointer.ground, input);
    const Fit fit = fit_of(placement);
    output.previews.push_back(placement);
    if (fit.obstacle && !overrides_rules(input))
        output.marks.hint = std::string(fit.obstacle) + ". Shift places it anyway.";

    const Rgba colour = fit.obstacle ? blocked_colour : free_colour;
    std::vector<Decal>& decals = output.overlays.decals;
    if (fit.cells.empty())
        return decals.push_back(
            ring_decal(placement.position, 0.45f * human_scale(document.ground), colour, input.px(2)));
    const MapTerrain& terrain = document.map()->terrain;
    decals.push_back(cells_decal(terrain, fit.cells, free_colour, 60, DecalShape::square));
    for (const ivec2 cell : fit.blocked)
        decals.push_back(cells_decal(terrain, {cell, cell + 1}, blocked_colour, 190, DecalShape::square));
    decals.emplace_back(cells_decal(terrain, fit.cells, colour, 255, DecalShape::frame)).line_pixels = input.px(2);
}

std::unique_ptr<Tool> make_place_tool(OpenDocument& open) {
    return std::make_unique<PlaceTool>(open);
}

void start_placing(Workspace& workspace, PlacementKind kind, FourCC type) {
    take_up_place_tool(workspace)->choose(kind, type);
}

// With the object under the pointer, or else the first selected.
void place_more_alike(Workspace& workspace) {
    const ToolInput input = tool_input(workspace);
    const std::vector<PlacementId>& selection = workspace.open.selection();
    PlacementId id = input.pointer.over ? input.pick(workspace.scene(), input.pointer.pixel) : 0;
    if (id == 0 && !selection.empty()) id = selection.front();
    if (id == 0) return workspace.host.notify("Point at an object, or select one, to place more like it");
    if (!take_up_place_tool(workspace)->choose_like(*workspace.document.find(id)))
        workspace.host.notify("A terrain doodad can be duplicated, but not placed");
}

} // namespace farsight::ui
