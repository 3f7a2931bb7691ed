#pragma once

#include <array>

#include "world/pathing/cells.h"
#include "world/water_level.h"

namespace farsight {

// The pathing that terrain alone calls for: the first of its three layers.
struct PathingRules {
    static constexpr float least_deep_water = 52;

    std::array<u8, 64> by_ground{}; // flags by ground index
    float water_offset = usual_water_offset('L');
    bool impassable_water = false;
    bool deep_shores_float = true; // not in maps from the first game's editor

    // From the game's tables, and from a built-in list for ground that they lack.
    static PathingRules of(const Document& map);

    // The flags of a tile's quarters of 2 x 2 cells: south-west, south-east, north-west, north-east.
    std::array<u8, 4> quarters_of(const MapTerrain& terrain, ivec2 tile) const;
    // Overwrites the cells of `tiles`.
    void write(PathingMap& pathing, const MapTerrain& terrain, Rect tiles) const;
    PathingMap pathing_of(const MapTerrain& terrain) const;
    bool operator==(const PathingRules&) const = default;
};

// The quarter of its tile that a cell lies in.
inline int quarter_of(ivec2 cell) {
    return cell.x / 2 % 2 + cell.y / 2 % 2 * 2;
}

// The tiles whose flags may follow a change to these corners.
inline Rect tiles_ruled_by(const MapTerrain& terrain, Rect corners) {
    // The side of a ramp is two tiles long, and depends on all six corners.
    return corners.empty() ? Rect{} : corners.grown(2).clipped(terrain.all_tiles());
}

} // namespace farsight
