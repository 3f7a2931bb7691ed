#include "ui/map/region_tool.h"

#include <fmt/format.h>

#include "edit/places.h"
#include "ui/shell/open_document.h"
#include "ui/view/outlines.h"
#include "world/regions.h"

namespace farsight::ui {
namespace {

vec2 on_region_grid(vec2 value) {
    return glm::round(value / region_grid) * region_grid;
}

void add_region_fill(const Region& region, const Heightfield& ground, const ToolInput& input, ToolOutput& output) {
    output.overlays.decals.push_back({.centre = (region.min + region.max) / 2.0f,
                                      .half_size = glm::abs(region.max - region.min) / 2.0f,
                                      .colour = Rgba(glm::u8vec3(region.colour), 70),
                                      .shape = DecalShape::square});
    add_outline(output.overlays.lines_on_top, ground, corners_of(region.min, region.max), Rgba(255), input.px(3));
}

} // namespace

const Region* RegionTool::selected() const {
    return find_region(open_.document(), selected_);
}

void RegionTool::select(ListId id) {
    selected_ = id;
    open_.select({});
}

void RegionTool::remove_selected() {
    if (selected())
        open_.edit("Delete region", [&](EditSession& session) { remove_regions(session, {&selected_, 1}); });
}

bool RegionTool::update(const ToolInput& input, ToolOutput& output) {
    const Pointer& pointer = input.pointer;
    if (input.key == Key::escape && !std::exchange(drag_, std::nullopt)) selected_ = 0;
    if (input.key == Key::del && !drag_ && open_.selection().empty()) remove_selected();
    if (drag_ && pointer.dragged && pointer.ground) follow_pointer(*pointer.ground);
    if (drag_ && !pointer.held) finish(*std::exchange(drag_, std::nullopt), pointer.dragged);

    const Region* shown = drag_ && pointer.dragged ? &drag_->now : selected();
    const std::optional<ivec2> knob = shown ? add_knobs(*shown, input, output) : std::nullopt;
    if (shown) add_region_fill(*shown, open_.document().ground, input, output);
    if (drag_ && pointer.dragged)
        output.marks.hint = fmt::format("{:.0f} × {:.0f}", shown->max.x - shown->min.x, shown->max.y - shown->min.y);
    if (pointer.pressed && pointer.ground) {
        const bool grabs = shown && (input.modifiers & shift) == 0 && (knob || region_holds(*shown, *pointer.ground));
        const Region region = grabs ? *shown : Region();
        drag_ = {region, region, *pointer.ground, grabs ? knob : std::nullopt};
    }
    return true;
}

std::optional<ivec2> RegionTool::add_knobs(const Region& region, const ToolInput& input, ToolOutput& output) const {
    std::optional<ivec2> under_pointer;
    // Corners come last, so that they win on a small region.
    for (const ivec2 side : {ivec2(0, -1), {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}) {
        const vec2 place = glm::mix(region.min, region.max, vec2(side + 1) / 2.0f);
        if (!std::isfinite(place.x + place.y)) continue;
        const std::optional<vec2> pixel = input.view.pixel_of({place, ground_height(open_.document().ground, place)});
        if (!pixel) continue;
        if (input.on_knob(*pixel)) under_pointer = side;
        output.marks.knobs.push_back(
            {*pixel, false, input.on_knob(*pixel), fmt::format("region {} {}", side.x, side.y)});
    }
    return under_pointer;
}

void RegionTool::follow_pointer(vec2 at) {
    const Region& before = drag_->before;
    const vec2 moved = on_region_grid(at - drag_->start);
    vec2 from = before.id ? before.min : on_region_grid(drag_->start);
    vec2 to = before.id ? before.max : on_region_grid(at);
    for (int axis = 0; axis < 2 && before.id; ++axis) {
        if (!drag_->knob || (*drag_->knob)[axis] < 0) from[axis] += moved[axis];
        if (!drag_->knob || (*drag_->knob)[axis] > 0) to[axis] += moved[axis];
    }
    drag_->now.min = glm::min(from, to);
    drag_->now.max = glm::max(glm::max(from, to), drag_->now.min + (before.id && !drag_->knob ? 0 : region_grid));
}

void RegionTool::finish(const Drag& drag, bool dragged) {
    if (!dragged) return pick(drag.start);
    if (drag.now == drag.before) return;
    if (drag.before.id) {
        open_.edit(drag.knob ? "Resize region" : "Move region",
                   [&](EditSession& session) { change_region(session, drag.now); });
    } else {
        open_.edit("Draw region", [&](EditSession& session) { select(add_region(session, drag.now)); });
    }
}

void RegionTool::pick(vec2 at) {
    const Region* region = smallest_region_at(open_.document().regions(), at);
    select(region ? region->id : 0);
}

} // namespace farsight::ui
