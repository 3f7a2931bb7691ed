#include "edit/placing_rules.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/map_info.h"
#include "world/appearance.h"
#include "world/document.h"
#include "world/owners.h"
#include "world/script_link.h"

namespace farsight {
namespace {

u8 flag_that_stops(Movement movement) {
    if (movement == Movement::fly) return PathingMap::no_fly;
    if (movement == Movement::boat) return PathingMap::no_water;
    return movement == Movement::amphibious ? no_amphibian : u8{PathingMap::no_walk};
}

} // namespace

PlacingRules::PlacingRules(const Document& map)
    : map_(&map), terrain_rules_(PathingRules::of(map)), pathing_(map), index_(map) {}

Placement PlacingRules::snapped(Placement placement) {
    const ivec2 size = footprints_.stamp_of(*map_, placement).cells.size();
    if (size.x != size.y) placement.facing = std::fmod(std::round(placement.facing / (pi / 2)), 4.0f) * pi / 2;
    placement.position = {footprints_.snapped(*map_, placement), 0};
    if (const vec2 origin = map_->ground.origin; is_start_location(placement))
        placement.position = {
            origin + glm::round((vec2(placement.position) - origin) / (tile_size / 2)) * (tile_size / 2), 0};
    placement.position.z = resting_height(*map_, placement);
    return placement;
}

u8 PlacingRules::terrain_flags(ivec2 cell) const {
    return terrain_rules_.quarters_of(map_->map()->terrain, cell / cells_per_tile)[quarter_of(cell)];
}

Rect PlacingRules::cells_of(const Placement& placement) {
    return is_start_location(placement) ? hall_around(map_->map()->terrain, placement.position)
                                        : footprints_.stamp_of(*map_, placement).cells;
}

std::vector<Rect> PlacingRules::occupied_cells(Rect around, const Lifted& lifted) const {
    const MapTerrain& terrain = map_->map()->terrain;
    const Rect reach = around.grown(hall_cells / 2 + 1);
    std::vector<PlacementId> ids;
    index_.collect(terrain.origin + vec2(reach.min) * cell_size, terrain.origin + vec2(reach.max) * cell_size, ids);
    std::vector<Rect> cells;
    for (const PlacementId id : ids) {
        const Placement* object = map_->find(id);
        if (!object || object->kind != PlacementKind::unit || lifted.ids.contains(id)) continue;
        const ivec2 cell = cell_at(terrain, object->position);
        if (is_start_location(*object)) {
            cells.push_back(hall_around(terrain, object->position));
        } else if (const Appearance type = appearance_of(*map_, *object, ArtMode::sd);
                   type.category == Category::unit && type.movement != Movement::fly) {
            cells.push_back({cell, cell + 1});
        }
    }
    return cells;
}

std::vector<const char*> PlacingRules::obstacles_to_moving(std::span<const PlacementId> ids, vec2 by) {
    Lifted lifted{{ids.begin(), ids.end()}};
    for (const PlacementId id : ids) {
        const Stamp stamp = footprints_.stamp_of(*map_, *map_->find(id));
        for_each_in(stamp.cells, [&](ivec2 cell) {
            if (stamp.at(cell) != 0) lifted.cells.emplace(cell.x, cell.y);
        });
    }
    std::vector<const char*> obstacles;
    for (const PlacementId id : ids) {
        Placement moved = *map_->find(id);
        moved.position += vec3(by, 0);
        obstacles.push_back(moved.kind == PlacementKind::terrain_doodad ? nullptr : fit_beside(moved, lifted).obstacle);
    }
    return obstacles;
}

Fit PlacingRules::fit_beside(const Placement& placement, const Lifted& lifted) {
    for (const PlacementId id : pending_.placements) index_.update(id, map_->find(id));
    if (!pending_.empty()) pathing_.follow(*map_, std::exchange(pending_, {}));
    const MapTerrain& terrain = map_->map()->terrain;
    const PathingMap& grid = pathing_.grid();
    const Appearance type = appearance_of(*map_, placement, ArtMode::sd);
    const Stamp stamp = footprints_.stamp_of(*map_, placement);
    const bool is_unit = placement.kind == PlacementKind::unit;

    // Why the object cannot have a cell with this flag.
    const auto obstacle_at = [&](ivec2 cell, u8 flag) -> const char* {
        if (!all_cells(terrain).contains(cell)) return is_unit ? "Outside the map" : nullptr;
        if ((grid.at(cell.x, cell.y) & flag) == 0) return nullptr;
        if ((terrain_flags(cell) & flag) == 0)
            return lifted.cells.contains({cell.x, cell.y}) ? nullptr : "Something is in the way";
        const Corner& tile = terrain.at(cell.x / cells_per_tile, cell.y / cells_per_tile);
        if (tile.map_edge || tile.boundary) return "Outside the playable area";
        if (is_unit) return flag == PathingMap::no_build ? "Nothing can be built here" : "It cannot stand here";
        if (water_surface_at(*map_, middle_of_cell(terrain, cell)))
            return type.on_water ? nullptr : "Not in deep water";
        return type.on_cliffs ? nullptr : "Not on a cliff";
    };

    // Only the melee rules put a hall at a start.
    const bool is_start = is_start_location(placement);
    const bool needs_hall = is_start && map_->info() && (map_->info()->flags & MapInfo::melee_flag) != 0;
    if (is_start && !needs_hall) return {};
    Fit fit{.cells = cells_of(placement)};
    if (fit.cells.empty() && is_unit)
        fit.obstacle = obstacle_at(cell_at(terrain, placement.position), flag_that_stops(type.movement));
    if (type.walkable || fit.cells.empty()) return fit; // a bridge is meant to span what blocks
    const u8 flag = is_unit ? PathingMap::no_build : PathingMap::no_walk;
    const std::vector<Rect> occupied = occupied_cells(fit.cells, lifted);
    for_each_in(fit.cells, [&](ivec2 cell) {
        if (!needs_hall && (stamp.at(cell) & flag) == 0) return;
        const char* obstacle = obstacle_at(cell, flag);
        if (!obstacle && std::ranges::any_of(occupied, [&](const Rect& cells) { return cells.contains(cell); }))
            obstacle = "A unit or a start location is in the way";
        if (!obstacle) return;
        fit.obstacle = obstacle;
        fit.blocked.push_back(cell);
    });
    return fit;
}

i32 usual_owner(const Document& map, const Placement& object, i32 player) {
    if (object.kind != PlacementKind::unit) return player;
    const int team = appearance_of(map, object, ArtMode::sd).neutral_team;
    return team < 0 ? player : owner_of_team(map, team);
}

} // namespace farsight
