#pragma once

#include <map>
#include <vector>

#include "formats/placements.h"
#include "terrain/map_art.h"
#include "world/map_ground.h"

namespace farsight {

// A rectangle of values, southern row first.
template <class T>
struct Grid {
    ivec2 size{0};
    std::vector<T> values;

    Grid() = default;
    explicit Grid(ivec2 size) : size(size), values(static_cast<std::size_t>(size.x) * size.y) {}
    T& operator[](ivec2 at) { return values[static_cast<std::size_t>(at.y) * size.x + at.x]; }
    const T& operator[](ivec2 at) const { return values[static_cast<std::size_t>(at.y) * size.x + at.x]; }
    bool operator==(const Grid&) const = default;
};

// Mirrored in shaders/map_ground.glsl.
struct TileCells {
    static constexpr u16 none = 0xFFFF;

    std::array<u16, 4> layers{none, none, none, none}; // of MapArt::ground_cells(), from the bottom up
    bool operator==(const TileCells&) const = default;
};

// What each tile and corner of a map shows. Shaders read these grids per pixel, so they do not depend on triangles.
struct MapSurface {
    Grid<TileKind> kinds;
    Grid<u8> holes; // tiles that something other than ground stands for
    Grid<u8> taken; // by a terrain doodad, so no cliff is drawn either
    Grid<u8> wet;   // 1 where water shows
    Grid<TileCells> cells;

    Grid<Rgba> shading; // by corner: the normal's x and y, how far outside the playable area, and mottle
    Grid<float> smooth_heights;

    explicit MapSurface(const MapTerrain& terrain);

    // The tiles and corners that a change to these corners can reach.
    static Rect reach_of(Rect corners) { return corners.grown(4); }
    // `area` covers both tiles and corners, and may overhang the map. `footprints` are of terrain doodads.
    void update(const Document& document, const std::map<PlacementId, Rect>& footprints, MapArt& art, Rect area);

    bool is_ground(ivec2 tile) const { return kinds[tile] == TileKind::ground || kinds[tile] == TileKind::ramp_floor; }
    bool operator==(const MapSurface&) const = default;
};

// The index for MapArt::cliff().
int cliff_index(const MapTerrain& terrain, ivec2 tile);

} // namespace farsight
