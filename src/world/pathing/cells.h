#pragma once

#include "formats/map_grids.h"
#include "formats/map_terrain.h"

// The grid that pathing and baked shadows share.
namespace farsight {

inline constexpr float cell_size = tile_size / cells_per_tile;

// Flags as the World Editor combines them. PathingMap names the others.
inline constexpr u8 no_amphibian = 0x80;
inline constexpr u8 no_ground_movement = PathingMap::no_walk | PathingMap::no_water | no_amphibian;
inline constexpr u8 solid_cell = no_ground_movement | PathingMap::no_build;
inline constexpr u8 closed_cell = solid_cell | PathingMap::no_fly;

// `cell` with the flags of `mask` as `flags` has them.
inline u8 with_flags(u8 cell, int mask, int flags) {
    return static_cast<u8>((cell & ~mask) | (flags & mask));
}

inline Rect cells_of_tiles(Rect tiles) {
    return {tiles.min * cells_per_tile, tiles.max * cells_per_tile};
}
// `cells` must not start below zero.
inline Rect tiles_of_cells(Rect cells) {
    return {cells.min / cells_per_tile, (cells.max + cells_per_tile - 1) / cells_per_tile};
}
inline Rect all_cells(const MapTerrain& terrain) {
    return cells_of_tiles(terrain.all_tiles());
}

// It may lie outside the map. A position that is no number does.
inline ivec2 cell_at(const MapTerrain& terrain, vec2 position) {
    constexpr float far_outside = 1e6f;
    const vec2 cell = glm::floor((position - terrain.origin) / cell_size);
    return glm::any(glm::isnan(cell)) ? vec2(-far_outside) : glm::clamp(cell, -far_outside, far_outside);
}
inline vec2 middle_of_cell(const MapTerrain& terrain, ivec2 cell) {
    return terrain.origin + (vec2(cell) + 0.5f) * cell_size;
}

inline PathingMap blank_pathing(ivec2 cells) {
    return {.width = cells.x, .height = cells.y, .cells = Bytes(static_cast<std::size_t>(cells.x) * cells.y)};
}

// Calls visit(ivec2) for each place of `area`, southern row first.
template <class Visit>
void for_each_in(Rect area, Visit visit) {
    for (int y = area.min.y; y < area.max.y; ++y) {
        for (int x = area.min.x; x < area.max.x; ++x) visit(ivec2(x, y));
    }
}

} // namespace farsight
