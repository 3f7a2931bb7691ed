#pragma once

#include "world/document.h"
#include "world/map_ground.h"
#include "world/pathing/terrain_rules.h"
#include "world/water_level.h"

// Each counts a kind of place that the game cannot build.
namespace farsight::test {

// Pairs of neighbours where water stands over dry land, or beside water at another level.
inline int open_water_edges(const Document& map) {
    const MapTerrain& terrain = map.map()->terrain;
    const float offset = water_offset_of(map);
    int edges = 0;
    for_each_in(terrain.all_corners(), [&](ivec2 at) {
        const Corner& wet = terrain.at(at.x, at.y);
        if (!wet.water || wet.water_z(offset) <= wet.ground_z()) return;
        for_each_in(Rect{at - 1, at + 2}.clipped(terrain.all_corners()), [&](ivec2 beside) {
            const Corner& other = terrain.at(beside.x, beside.y);
            const bool joined = other.water && other.water_level == wet.water_level;
            edges += !joined && other.ground_z() < wet.water_z(offset) ? 1 : 0;
        });
    });
    return edges;
}

// Flags with no ramp's floor within a tile of them.
inline int stray_ramp_flags(const MapTerrain& terrain) {
    int strays = 0;
    for_each_in(terrain.all_corners(), [&](ivec2 at) {
        if (!terrain.at(at.x, at.y).ramp) return;
        bool floor = false;
        for_each_in(Rect{at - 2, at + 2}.clipped(terrain.all_tiles()),
                    [&](ivec2 tile) { floor = floor || tile_kind(terrain, tile) == TileKind::ramp_floor; });
        strays += floor ? 0 : 1;
    });
    return strays;
}

inline int too_high_steps(const MapTerrain& terrain) {
    int steps = 0;
    for_each_in(terrain.all_corners(), [&](ivec2 at) {
        for_each_in(Rect{at - 1, at + 2}.clipped(terrain.all_corners()), [&](ivec2 beside) {
            steps += terrain.at(at.x, at.y).layer - terrain.at(beside.x, beside.y).layer > 2 ? 1 : 0;
        });
    });
    return steps;
}

} // namespace farsight::test
