#include "edit/areas.h"

#include "edit/seams.h"
#include "edit/terrain_types.h"
#include "edit/water.h"
#include "world/owners.h"
#include "world/pathing/cells.h"
#include "world/water_level.h"

namespace farsight {
namespace {

// One on the northern or eastern edge belongs to the next area, so that areas side by side share none.
std::vector<PlacementId> objects_within(const Document& map, Rect corners) {
    const vec2 min = map.ground.position_of(corners.min);
    const vec2 max = map.ground.position_of(corners.max - 1);
    std::vector<PlacementId> ids;
    for (const Placement& object : map.placements) {
        const vec2 at = object.position;
        if (at.x >= min.x && at.y >= min.y && at.x < max.x && at.y < max.y && object.type != FourCC("sloc"))
            ids.push_back(object.id);
    }
    return ids;
}

vec2 middle_of_corners(const Document& map, Rect corners) {
    return (map.ground.position_of(corners.min) + map.ground.position_of(corners.max - 1)) / 2.0f;
}

// For each index of the area's list, the map's. A type that the map lacks is added, as far as there is room.
std::array<u8, 256> indices_in_map(EditSession& session, const MapTerrain& area, TerrainList list) {
    const MapTerrain& terrain = session.document().map()->terrain;
    std::array<bool, 256> used{};
    for (const Corner& corner : area.corners) used[list == TerrainList::ground ? corner.ground : corner.cliff] = true;
    const std::vector<FourCC> own = types_in(area, list);
    std::array<u8, 256> indices{};
    if (list == TerrainList::cliff) indices.fill(Corner::no_cliff);
    for (std::size_t i = 0; i < std::min(used.size(), own.size()); ++i) {
        if (!used[i]) continue;
        const FourCC id = own[i];
        const auto place = [&] {
            const std::vector<FourCC> types = types_in(terrain, list);
            return static_cast<std::size_t>(std::ranges::find(types, id) - types.begin());
        };
        const std::size_t listed = types_in(terrain, list).size();
        if (place() == listed && listed < room_in(terrain, list)) add_terrain_type(session, list, id);
        const bool fits = place() < std::min(types_in(terrain, list).size(), room_in(terrain, list));
        if (!fits)
            session.notice_once(
                fmt::format("The map's list has no room for {}, so its first type stands in.", id.text()));
        indices[i] = fits ? static_cast<u8>(place()) : 0;
    }
    return indices;
}

void paint_corners(EditSession& session, const std::vector<ivec2>& corners, int ground) {
    if (ground < 0 || std::cmp_greater_equal(ground, usable_grounds(session.document().map()->terrain)))
        fail("the map has no ground {}", ground);
    session.change_corners(bounds_of(corners), [&](MapTerrain& terrain) {
        for (const ivec2 at : corners) lay_ground(terrain.at(at.x, at.y), ground, hash_at(at, {}));
    });
}

} // namespace

Rect corners_between(const Document& map, vec2 a, vec2 b) {
    if (!map.map()) fail("only a map has areas");
    const Rect corners{nearest_corner(map, glm::min(a, b)), nearest_corner(map, glm::max(a, b)) + 1};
    if (corners.size().x < 2 || corners.size().y < 2) fail("the area must hold at least one tile of the map");
    return corners;
}

CopiedArea copy_area(const Document& map, Rect corners) {
    const MapTerrain& terrain = map.map()->terrain;
    CopiedArea area{.terrain = cropped(terrain, corners), .water_offset = water_offset_of(map)};
    for_each_in(corners, [&](ivec2 at) {
        area.ramps.push_back(terrain.at(at.x, at.y).ramp ? ramp_reason(terrain, at) : RampReason::none);
    });
    const std::vector<PlacementId> ids = objects_within(map, corners);
    area.objects = copy_objects(map, ids);
    const vec2 shift = centre_of(map, ids) - middle_of_corners(map, corners);
    for (Placement& object : area.objects.placements) object.position += vec3(shift, 0);
    return area;
}

Rect pasted_corners(const Document& map, const CopiedArea& area, vec2 centre, PlanTurn turn) {
    const ivec2 first(glm::round(grid_position(map.ground, centre) - vec2(area.size(turn) - 1) / 2.0f));
    return {first, first + area.size(turn)};
}

CopiedObjects pasted_objects(const Document& map, const CopiedArea& area, Rect corners, PlanTurn turn) {
    CopiedObjects objects = area.objects;
    for (Placement& object : objects.placements) {
        object.position = {middle_of_corners(map, corners) + turn(vec2(object.position)), object.position.z};
        turn_facing(object, map, turn);
    }
    std::erase_if(objects.placements, [&](const Placement& object) {
        const vec2 at = object.position;
        return at != glm::clamp(at, map.ground.origin, map.ground.origin + map.ground.period());
    });
    return objects;
}

std::vector<PlacementId> paste_area(EditSession& session, const CopiedArea& area, vec2 centre, PlanTurn turn) {
    const Document& map = session.document();
    if (!map.map()) fail("only a map has areas");
    const Rect whole = pasted_corners(map, area, centre, turn);
    const Rect corners = whole.clipped(map.map()->terrain.all_corners());
    if (corners.empty()) fail("({}, {}) is outside the map", centre.x, centre.y);
    const std::array<u8, 256> grounds = indices_in_map(session, area.terrain, TerrainList::ground);
    const std::array<u8, 256> cliffs = indices_in_map(session, area.terrain, TerrainList::cliff);
    const MapTerrain before = map.map()->terrain;

    const auto place_of = [&](ivec2 from) { return whole.min + area.turned(from, turn); };
    std::map<std::pair<int, int>, RampReason> reasons;
    std::vector<ivec2> put;
    const float water_shift = area.water_offset - water_offset_of(map);
    session.remove(objects_within(map, corners));
    session.change_corners(corners, [&](MapTerrain& terrain) {
        for_each_in(area.terrain.all_corners(), [&](ivec2 from) {
            const ivec2 at = place_of(from);
            if (!corners.contains(at)) return;
            Corner corner = area.terrain.at(from.x, from.y);
            corner.ground = grounds[corner.ground];
            corner.cliff = cliffs[corner.cliff];
            corner.water_level = stored_level(corner.water_z(water_shift), corner.water_level);
            corner.map_edge = terrain.at(at.x, at.y).map_edge;
            corner.boundary = terrain.at(at.x, at.y).boundary;
            terrain.at(at.x, at.y) = corner;
            if (corner.ramp)
                reasons[{at.x, at.y}] = area.ramps[static_cast<std::size_t>(from.y) * area.terrain.width + from.x];
            put.push_back(at);
        });
        // These belong to a tile, whose south-west corner is another one after a turn.
        for_each_in(area.terrain.all_tiles(), [&](ivec2 from) {
            const ivec2 at = glm::min(place_of(from), place_of(from + 1));
            if (!corners.contains(at)) return;
            terrain.at(at.x, at.y).cliff = cliffs[area.terrain.at(from.x, from.y).cliff];
            terrain.at(at.x, at.y).boundary = area.terrain.at(from.x, from.y).boundary;
        });
    });
    const auto was_too_high = [&](ivec2 a, ivec2 b) {
        return corners.contains(a) == corners.contains(b) && (corners.contains(a) || is_too_high(before, a, b));
    };
    const auto reason = [&](ivec2 at) {
        return corners.contains(at) ? reasons[{at.x, at.y}] : ramp_reason(before, at);
    };
    std::vector<ivec2> changed = mend_cliffs(session, put, {was_too_high, reason, corners});
    changed.insert(changed.end(), put.begin(), put.end());
    const float water_offset = water_offset_of(map);
    bank_open_water(session, changed, [&](ivec2 wet, ivec2 beside) {
        return corners.contains(wet) == corners.contains(beside) &&
               (corners.contains(wet) || is_open_water(before, water_offset, wet, beside));
    });

    return paste_objects(session, pasted_objects(map, area, whole, turn), {0, 0});
}

void fill_corners(EditSession& session, Rect corners, int ground) {
    std::vector<ivec2> all;
    for_each_in(corners, [&](ivec2 at) { all.push_back(at); });
    paint_corners(session, all, ground);
}

void flood_ground(EditSession& session, vec2 start, int ground) {
    if (!session.document().map()) fail("only a map has kinds of ground");
    const MapTerrain& terrain = session.document().map()->terrain;
    if (!terrain.all_corners().contains(glm::round(grid_position(session.document().ground, start))))
        fail("({}, {}) is outside the map", start.x, start.y);
    std::vector<ivec2> found{nearest_corner(session.document(), start)};
    const Corner first = terrain.at(found[0].x, found[0].y);
    Bytes seen(terrain.corners.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const ivec2 step : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)}) {
            const ivec2 at = found[i] + step;
            if (!terrain.all_corners().contains(at) ||
                std::exchange(seen[static_cast<std::size_t>(at.y) * terrain.width + at.x], 1) != 0)
                continue;
            if (terrain.at(at.x, at.y).ground == first.ground && terrain.at(at.x, at.y).layer == first.layer)
                found.push_back(at);
        }
    }
    paint_corners(session, found, ground);
}

} // namespace farsight
