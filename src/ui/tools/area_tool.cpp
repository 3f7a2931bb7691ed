#include "ui/tools/area_tool.h"

#include <fmt/format.h>

#include <algorithm>

#include "edit/dab.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "ui/tools/tool_shapes.h"
#include "ui/view/outlines.h"
#include "world/pathing/cells.h"
#include "world/water_level.h"

namespace farsight::ui {
namespace {

constexpr Rgba pasted_high_colour{255, 220, 150, 120};
constexpr Rgba pasted_water_colour{60, 130, 255, 140};
constexpr std::size_t most_pasted_previews = 400;

void add_area_box(const Heightfield& ground, Rect corners, const ToolInput& input, ToolOutput& output) {
    const vec2 min = ground.position_of(corners.min);
    const vec2 max = ground.position_of(corners.max - 1);
    output.overlays.decals.push_back(box_decal(min, max, faded(adding_colour, 36), DecalShape::square));
    add_outline(output.overlays.lines_on_top, ground, corners_of(min, max), adding_colour, input.px(2));
}

// Its water and its high ground, from which to tell how it is turned.
void add_area_plan(const CopiedArea& area, vec2 origin, PlanTurn turn, std::vector<Decal>& decals) {
    const u8 lowest = std::ranges::min(area.terrain.corners, {}, &Corner::layer).layer;
    std::vector<ivec2> high;
    std::vector<ivec2> wet;
    for_each_in(area.terrain.all_corners(), [&](ivec2 at) {
        const Corner& corner = area.terrain.at(at.x, at.y);
        const bool is_wet = corner.water && corner.water_z(area.water_offset) > corner.ground_z();
        if (is_wet || corner.layer > lowest) (is_wet ? wet : high).push_back(area.turned(at, turn));
    });
    for (std::vector<ivec2>* corners : {&high, &wet}) {
        std::ranges::sort(*corners, {}, [](ivec2 at) { return std::pair(at.y, at.x); });
        add_corner_patches(decals, origin, *corners, corners == &wet ? pasted_water_colour : pasted_high_colour);
    }
}

} // namespace

const CopiedArea* copied_area(const Host& host) {
    return std::any_cast<CopiedArea>(&host.clipboard);
}

void AreaTool::draw(Workspace& workspace) {
    if (int index = static_cast<int>(mode); segments(index, std::array{"Copy##area", "Paste##area", "Fill"}))
        mode = static_cast<Mode>(index);
    const CopiedArea* area = copied_area(workspace.host);
    if (mode == Mode::fill) {
        picker_.grounds(workspace, ground);
        return hint_rows({{"Drag", "Fills a box"}, {"Click", "Fills all of that ground that joins it on one level"}});
    }
    if (mode == Mode::copy || !area)
        return note(
            "Under Copy, drag a box to take its ground, cliffs, water and objects. It can be pasted into another map, "
            "too.");

    const ivec2 tiles = area->size(turn_) - 1;
    field("Copied",
          fmt::format("{} × {} tiles, {} objects", tiles.x, tiles.y, count_text(area->objects.placements.size())));
    row_label("Turn");
    segments(turn_.quarter_turns, std::array{"0°", "90°", "180°", "270°"});
    if (bool flipped = turn_.flipped; checkbox("Flipped", flipped)) flip();
    hint_rows({{"Click", "Pastes, in place of what is there"}, {"R", "Turns"}, {"Shift+R", "Flips"}});
}

// West for east as it lies now, whichever way it has been turned.
void AreaTool::flip() {
    turn_ = {!turn_.flipped, (4 - turn_.quarter_turns) % 4};
}

bool AreaTool::update(const ToolInput& input, ToolOutput& output) {
    if (mode != Mode::paste) {
        mark_box(input, output);
    } else if (const CopiedArea* area = copied_area(open_.host())) {
        paste_at_pointer(*area, input, output);
    } else if (input.pointer.over) {
        output.marks.hint = "No area has been copied";
    }
    return true;
}

void AreaTool::mark_box(const ToolInput& input, ToolOutput& output) {
    const Pointer& pointer = input.pointer;
    const Document& map = open_.document();
    if (pointer.ground) end_ = *pointer.ground;
    if (pointer.pressed && pointer.ground) start_ = end_;
    if (input.key == Key::escape || !(pointer.held || pointer.released)) start_.reset();
    if (!start_) {
        if (pointer.ground)
            output.overlays.decals.push_back(ring_decal(map.ground.position_of(nearest_corner(map, end_)),
                                                        tile_size / 4, adding_colour, input.px(2)));
        return;
    }
    const Rect corners{nearest_corner(map, glm::min(*start_, end_)), nearest_corner(map, glm::max(*start_, end_)) + 1};
    if (pointer.released) return finish_box(corners, *start_);
    add_area_box(map.ground, corners, input, output);
    output.marks.hint = fmt::format("{} × {}", corners.size().x - 1, corners.size().y - 1);
}

void AreaTool::finish_box(Rect corners, vec2 start) {
    if (mode == Mode::fill) {
        open_.edit("Fill", [&](EditSession& session) {
            corners.size() == ivec2(1) ? flood_ground(session, start, ground) : fill_corners(session, corners, ground);
        });
    } else if (std::min(corners.size().x, corners.size().y) < 2) {
        open_.host().notify("Drag a box of at least one tile to copy it");
    } else {
        open_.host().clipboard = copy_area(open_.document(), corners);
        mode = Mode::paste;
        turn_ = {};
    }
}

void AreaTool::paste_at_pointer(const CopiedArea& area, const ToolInput& input, ToolOutput& output) {
    if (input.key == Key::r && input.modifiers == 0) turn_.quarter_turns = (turn_.quarter_turns + 1) % 4;
    if (input.key == Key::r && input.modifiers == shift) flip();
    const Pointer& pointer = input.pointer;
    if (!pointer.ground) return;
    if (pointer.pressed)
        open_.edit("Paste area", [&](EditSession& session) { paste_area(session, area, *pointer.ground, turn_); });
    if (pointer.held) return;

    const Document& map = open_.document();
    const Rect corners = pasted_corners(map, area, *pointer.ground, turn_);
    add_area_box(map.ground, corners, input, output);
    add_area_plan(area, map.ground.position_of(corners.min), turn_, output.overlays.decals);
    if (area.objects.placements.size() > most_pasted_previews) return;
    output.previews = pasted_objects(map, area, corners, turn_).placements;
    for (Placement& object : output.previews) object.position.z += resting_height(map, object);
}

std::unique_ptr<Tool> make_area_tool(OpenDocument& open) {
    return std::make_unique<AreaTool>(open);
}

void start_pasting_area(Workspace& workspace) {
    workspace.use_tool("Area");
    dynamic_cast<AreaTool&>(*workspace.panel("Edit")->tool()).mode = AreaTool::Mode::paste;
}

} // namespace farsight::ui
