#include "ui/tools/select_tool.h"

#include <fmt/format.h>

#include <algorithm>

#include "edit/objects.h"
#include "scene/scene.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "ui/tools/object_actions.h"

namespace farsight::ui {
namespace {

constexpr float smallest_ring = 44;

// While the ring's centre is in the view, so are its knobs.
vec2 in_reach(vec2 knob, vec2 centre, const ToolInput& input) {
    const vec2 size = input.view.size;
    if (centre != glm::clamp(centre, vec2(0), size)) return knob;
    const float margin = input.px(2 * Marks::knob_radius);
    return glm::min(glm::max(knob, margin), size - margin);
}

vec3 heading_of(float radians) {
    return {std::cos(radians), std::sin(radians), 0};
}

bool can_be_scaled(const Placement* placement) {
    return placement->kind == PlacementKind::doodad || placement->kind == PlacementKind::model;
}

} // namespace

bool SelectTool::update(const ToolInput& input, ToolOutput& output) {
    const Pointer& pointer = input.pointer;
    if (input.key == Key::escape) {
        if (pointer.held) drag_ = Drag::abandoned;
        if (!pointer.held) open_.select({});
    }
    if (may_edit_ && pointer.pressed) {
        if (const auto shown = handles(input)) begin_on_handle(*shown, input);
    }
    if (drag_ == Drag::none && pointer.dragged) begin_elsewhere(input);
    if (drag_ > Drag::box && !open_.in_step()) drag_ = Drag::abandoned;

    if (drag_ > Drag::box && pointer.dragged) transform(input, output.marks);
    if (drag_ == Drag::box && pointer.held) output.marks.frames.push_back({pointer.press_pixel, pointer.pixel});
    if (drag_ == Drag::box && pointer.released) select_box(input);
    if (drag_ == Drag::none && pointer.released) select_clicked(input);
    if (!pointer.held && std::exchange(drag_, Drag::none) > Drag::box) open_.commit();
    if (const auto shown = may_edit_ && drag_ != Drag::box ? handles(input) : std::nullopt)
        add_handles(*shown, input, output.marks);
    return true;
}

void SelectTool::draw(Workspace& workspace) {
    const std::size_t count = open_.selection().size();
    text(count == 0 ? "Nothing is selected" : fmt::format("{} selected", count_text(count)),
         count == 0 ? Tone::dim : Tone::normal);
    ImGui::BeginDisabled(count == 0);
    int action = -1;
    segments(action, std::array{"Copy##button", "Duplicate##button", "Delete##button"});
    ImGui::EndDisabled();
    if (action >= 0) std::array{copy_selection, duplicate_selection, delete_selection}[action](workspace);
    checkbox("Snap to the grid and to 15°", workspace.view.snap);
    hint_rows({{"Drag", "Moves an object, or draws a box on the ground"},
               {"Shift", "Adds to the selection, or frees a move"},
               {"Ctrl+drag", "Raises and lowers"},
               {"Round knob", "Turns"},
               {"Square knob", "Scales"},
               {"Escape", "Cancels the drag"}});
}

std::optional<SelectTool::Handles> SelectTool::handles(const ToolInput& input) const {
    const View& view = input.view;
    std::vector<const Placement*> placements;
    glm::dvec3 sum(0);
    for (const PlacementId id : open_.selection()) {
        const Placement* placement = open_.document().find(id);
        if (!std::isfinite(glm::length(placement->position))) continue;
        placements.push_back(placement);
        sum += placement->position;
    }
    if (placements.empty()) return {};
    const vec3 middle = sum / static_cast<double>(placements.size());
    Handles handles{.centre = input.seen_at(open_.document().ground, middle)};
    // The ring keeps to a size on the screen at which its knobs are apart, and in sight.
    const float unit = 1 / view.pixels_per_unit(view.depth_of(handles.centre));
    for (const Placement* placement : placements)
        handles.radius = std::max(handles.radius, glm::distance(vec2(placement->position), vec2(middle)));
    const float widest = std::max(0.35f * static_cast<float>(view.size.y), input.px(smallest_ring));
    handles.radius = std::min(handles.radius + input.px(smallest_ring) * unit, widest * unit);

    const vec3 ahead = heading_of(placements.front()->facing) * handles.radius;
    const auto centre = view.pixel_of(handles.centre);
    const auto front = view.pixel_of(handles.centre + ahead);
    if (!centre || !front || !std::isfinite(front->x)) return {};
    handles.centre_pixel = *centre;
    handles.rotate_pixel = in_reach(*front, *centre, input);
    const auto side = view.pixel_of(handles.centre + vec3(-ahead.y, ahead.x, 0));
    if (side && std::ranges::any_of(placements, can_be_scaled)) handles.scale_pixel = in_reach(*side, *centre, input);
    return handles;
}

void SelectTool::add_handles(const Handles& handles, const ToolInput& input, Marks& marks) const {
    constexpr int sides = 64;
    Marks::Path ring{.closed = true};
    for (int i = 0; i < sides; ++i) {
        const vec3 point = handles.centre + heading_of(2 * pi * i / sides) * handles.radius;
        if (const auto pixel = input.view.pixel_of(point)) ring.pixels.push_back(*pixel);
    }
    marks.paths.push_back(std::move(ring));
    marks.paths.push_back({{handles.centre_pixel, handles.rotate_pixel}});

    const auto add_knob = [&](const char* name, vec2 pixel, Drag drag) {
        const bool lit = drag_ == drag || (drag_ == Drag::none && input.on_knob(pixel));
        marks.knobs.push_back({pixel, drag == Drag::rotate, lit, name});
    };
    add_knob("rotate knob", handles.rotate_pixel, Drag::rotate);
    if (handles.scale_pixel) add_knob("scale knob", *handles.scale_pixel, Drag::scale);
}

void SelectTool::begin_on_handle(const Handles& handles, const ToolInput& input) {
    const bool turns = input.on_knob(handles.rotate_pixel);
    const auto grabbed = on_level(input.pointer.ray, handles.centre.z);
    if (!grabbed || (!turns && !(handles.scale_pixel && input.on_knob(*handles.scale_pixel)))) return;
    drag_ = turns ? Drag::rotate : Drag::scale;
    pivot_ = handles.centre;
    grabbed_ = *grabbed;
    applied_ = {turns ? 0 : 1, 0, 0};
    redo_drag(applied_);
}

void SelectTool::begin_elsewhere(const ToolInput& input) {
    const Scene& scene = open_.scene();
    const PlacementId id = may_edit_ && input.modifiers != shift ? input.pick(scene, input.pointer.press_pixel) : 0;
    const Instance* instance = scene.find(id);
    drag_ = Drag::box;
    if (!instance) return;
    if (std::ranges::count(open_.selection(), id) == 0) open_.select({id});
    drag_ = input.modifiers == ctrl ? Drag::lift : Drag::move;
    pivot_ = input.seen_at(open_.document().ground, vec3(instance->transform[3]));
    const Ray pressed = input.view.ray_through(input.pointer.press_pixel);
    // The level of the part that was grabbed, so that this part stays under the pointer.
    if (!input.view.orthographic) pivot_.z = pressed.at(glm::dot(pivot_ - pressed.origin, pressed.direction)).z;
    grabbed_ = on_level(pressed, pivot_.z).value_or(pivot_);
    anchor_ = *open_.document().find(id);
    if (drag_ == Drag::move && rules_.get())
        first_obstacles_ = rules_.get()->obstacles_to_moving(open_.selection(), vec2(0));
    applied_ = vec3(0);
    redo_drag(applied_);
}

vec3 SelectTool::amount(const ToolInput& input) const {
    if (drag_ == Drag::lift) {
        const float pixels = input.pointer.press_pixel.y - input.pointer.pixel.y;
        return {0, 0, pixels / input.view.pixels_per_unit(input.view.depth_of(pivot_))};
    }
    const auto point = on_level(input.pointer.ray, pivot_.z);
    if (!point) return applied_;
    if (const vec2 start = anchor_.position; drag_ == Drag::move)
        return {input.snapped(open_.document().ground, start + *point - grabbed_) - start, 0};
    const vec2 from = grabbed_ - vec2(pivot_);
    const vec2 to = *point - vec2(pivot_);
    if (drag_ == Drag::rotate) return {input.snapped(std::atan2(to.y, to.x) - std::atan2(from.y, from.x)), 0, 0};
    return {std::clamp(glm::length(to) / glm::length(from), 0.05f, 20.0f), 0, 0};
}

// Each frame starts again from where the drag began, so that no rounding adds up.
bool SelectTool::redo_drag(vec3 amount) {
    const char* name = drag_ == Drag::rotate ? "Rotate" : drag_ == Drag::scale ? "Scale" : "Move";
    return open_.redo_step(name, [&](EditSession& session) {
        const Ids ids = open_.selection();
        if (amount == vec3(drag_ == Drag::scale ? 1 : 0, 0, 0)) return;
        if (drag_ == Drag::rotate) return rotate_objects(session, ids, amount.x);
        if (drag_ == Drag::scale) return scale_objects(session, ids, vec3(amount.x));
        move_objects(session, ids, amount);
    });
}

vec3 SelectTool::snapped_move(vec3 move) {
    if (anchor_.kind == PlacementKind::terrain_doodad) return move;
    Placement moved = anchor_;
    moved.position += move;
    return {vec2(rules_.get()->snapped(std::move(moved)).position - anchor_.position), 0};
}

const char* SelectTool::obstacle_to(vec3 move) {
    const std::vector<const char*> obstacles = rules_.get()->obstacles_to_moving(open_.selection(), move - applied_);
    for (std::size_t i = 0; i < std::min(obstacles.size(), first_obstacles_.size()); ++i) {
        if (obstacles[i] && !first_obstacles_[i]) return obstacles[i];
    }
    return nullptr;
}

void SelectTool::transform(const ToolInput& input, Marks& marks) {
    const bool ruled = drag_ == Drag::move && rules_.get() && (input.modifiers & shift) == 0;
    const vec3 wanted = ruled ? snapped_move(amount(input)) : amount(input);
    if (wanted == applied_) return;
    if (const char* obstacle = ruled ? obstacle_to(wanted) : nullptr) {
        marks.hint = std::string(obstacle) + ". Shift moves it anyway.";
        return;
    }
    if (redo_drag(wanted)) {
        applied_ = wanted;
    } else {
        redo_drag(applied_);
    }
}

void SelectTool::select_clicked(const ToolInput& input) const {
    const PlacementId id = input.pick(open_.scene(), input.pointer.pixel);
    if (input.modifiers != shift) open_.select({});
    open_.toggle_selected(id);
    if (id != 0 && !open_.selection().empty()) open_.host().show_panel("Inspect");
}

void SelectTool::select_box(const ToolInput& input) const {
    const View& view = input.view;
    const Scene& scene = open_.scene();
    const vec2 low = glm::max(glm::min(input.pointer.press_pixel, input.pointer.pixel), vec2(0));
    const vec2 high = glm::min(glm::max(input.pointer.press_pixel, input.pointer.pixel), vec2(view.size));
    std::vector<PlacementId> ids = input.modifiers == shift ? open_.selection() : std::vector<PlacementId>();
    for (const Instance& instance : scene.instances()) {
        if (input.hidden.models || (input.hidden.helpers && scene.model(instance).helper)) continue;
        const vec3 foot = input.seen_at(open_.document().ground, vec3(instance.transform[3]));
        const auto pixel = view.pixel_of(foot);
        if (!pixel || (view.view_distance > 0 && view.depth_of(foot) > view.view_distance)) continue;
        if (*pixel == glm::clamp(*pixel, low, high)) ids.push_back(instance.placement);
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    if (!ids.empty()) open_.host().show_panel("Inspect");
    open_.select(std::move(ids));
}

std::unique_ptr<Tool> make_select_tool(OpenDocument& open) {
    return std::make_unique<SelectTool>(open, true);
}

} // namespace farsight::ui
