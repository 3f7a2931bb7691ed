#include "edit/placing_rules.h"

#include <cmath>
#include <utility>

#include "world/appearance.h"
#include "world/document.h"
#include "world/owners.h"

namespace farsight {
namespace {

u8 flag_that_stops(Movement movement) {
    if (movement == Movement::fly) return PathingMap::no_fly;
    if (movement == Movement::boat) return PathingMap::no_water;
    return movement == Movement::amphibious ? no_amphibian : u8{PathingMap::no_walk};
}

} // namespace

PlacingRules::PlacingRules(const Document& map) : map_(&map), terrain_rules_(PathingRules::of(map)), pathing_(map) {}

Placement PlacingRules::snapped(Placement placement) {
    const ivec2 size = footprints_.stamp_of(*map_, placement).cells.size();
    if (size.x != size.y) placement.facing = std::fmod(std::round(placement.facing / (pi / 2)), 4.0f) * pi / 2;
    placement.position = {footprints_.snapped(*map_, placement), 0};
    placement.position.z = resting_height(*map_, placement);
    return placement;
}

u8 PlacingRules::terrain_flags(ivec2 cell) const {
    return terrain_rules_.quarters_of(map_->map()->terrain, cell / cells_per_tile)[quarter_of(cell)];
}

Fit PlacingRules::fit_of(const Placement& placement) {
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
        if ((terrain_flags(cell) & flag) == 0) return "Something is in the way";
        const Corner& tile = terrain.at(cell.x / cells_per_tile, cell.y / cells_per_tile);
        if (tile.map_edge || tile.boundary) return "Outside the playable area";
        if (is_unit) return flag == PathingMap::no_build ? "Nothing can be built here" : "It cannot stand here";
        if (water_surface_at(*map_, middle_of_cell(terrain, cell)))
            return type.on_water ? nullptr : "Not in deep water";
        return type.on_cliffs ? nullptr : "Not on a cliff";
    };

    Fit fit{.cells = stamp.cells};
    if (stamp.cells.empty() && is_unit)
        fit.obstacle = obstacle_at(cell_at(terrain, placement.position), flag_that_stops(type.movement));
    if (type.walkable) return fit; // a bridge is meant to span what blocks
    const u8 flag = is_unit ? PathingMap::no_build : PathingMap::no_walk;
    for_each_in(stamp.cells, [&](ivec2 cell) {
        const char* obstacle = (stamp.at(cell) & flag) != 0 ? obstacle_at(cell, flag) : nullptr;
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
