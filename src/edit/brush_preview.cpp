#include "edit/brush_preview.h"

#include "edit/dab.h"
#include "edit/session.h"
#include "world/map_ground.h"
#include "world/pathing/cells.h"

namespace farsight {
namespace {

const char* why_nothing_changes(const Brush& brush) {
    switch (brush.kind) {
        case BrushKind::raise: return "The ground is as high as it goes";
        case BrushKind::lower: return "The ground is as low as it goes, or holds water back";
        case BrushKind::ground: return "This is that ground already";
        case BrushKind::blight: return brush.erase ? "There is no blight here" : "This is blighted already";
        case BrushKind::boundary: return brush.erase ? "There is no boundary here" : "This is boundary already";
        case BrushKind::cliff:
            return brush.layer_step == 0 ? "Drag from this level onto another" : "Cliffs go no further this way";
        case BrushKind::ramp:
            return brush.erase ? "There is no ramp here" : "A ramp needs a straight cliff, one level high";
        case BrushKind::water:
            return brush.erase ? "There is no water here"
                               : "The water is this deep already, or would spill over a drop";
        default: return "The ground is even here already";
    }
}

std::vector<ivec2> changed_within(const Document& map, Rect area, const Brush& brush, vec2 centre) {
    const MapTerrain& terrain = map.map()->terrain;
    Document patch;
    patch.body = Map{cropped(terrain, area)};
    patch.catalogue = map.catalogue;
    patch.ground = ground_of(patch.map()->terrain);
    EditSession session(patch);
    session.begin("Preview");
    apply_brush(session, anchored(brush, map, centre), centre);

    std::vector<ivec2> changed;
    for_each_in(area, [&](ivec2 at) {
        const Corner& before = terrain.at(at.x, at.y);
        Corner after = patch.map()->terrain.at(at.x - area.min.x, at.y - area.min.y);
        // The corners beside a new cliff take its type, and dry ones beside water its level, without moving.
        after.cliff = before.cliff;
        if (!after.water) after.water_level = before.water_level;
        if (after != before) changed.push_back(at);
    });
    return changed;
}

} // namespace

BrushPreview preview_brush(const Document& map, const Brush& brush, vec2 centre) {
    constexpr int terraces_and_banks = 12;
    const Rect all = map.map()->terrain.all_corners();
    const ivec2 middle = nearest_corner(map, centre);
    try {
        // Water can spill any distance, so a change that reaches the edge of the copy is tried on a larger one.
        for (int reach = static_cast<int>(brush.radius) + terraces_and_banks;; reach *= 2) {
            const Rect area = Rect{middle, middle + 1}.grown(reach);
            const std::vector<ivec2> changed = changed_within(map, area.clipped(all), brush, centre);
            if (changed.empty()) return {.why_not = why_nothing_changes(brush)};
            if (std::ranges::all_of(changed, [&](ivec2 at) { return area.grown(-2).contains(at); })) return {changed};
        }
    } catch (const InputError& error) {
        return {.why_not = fmt::format("Not possible: {}", error.what())};
    }
}

} // namespace farsight
