#pragma once

#include "core/random.h"
#include "support/installs.h"
#include "support/tiny_map.h"
#include "world/open.h"

// Maps that have only a terrain, and perhaps art for it.
namespace farsight::test {

inline Document map_of(const MapTerrain& terrain, InstallFiles files = {}, const InstallFiles& game = {}) {
    files["war3map.w3e"] = write_terrain(terrain);
    Warnings warnings;
    Progress progress;
    const auto install = game.empty() ? nullptr : std::make_shared<GameData>(GameData{.sources = {in_memory(game)}});
    return open_map(in_memory(files), "test", install, warnings, progress);
}

// Any layers side by side, with ramps, hills and water. Wilder than an editor would make.
inline void scramble_corners(MapTerrain& terrain, Rect area, int layers, Random& random) {
    for (int y = area.min.y; y < area.max.y; ++y) {
        for (int x = area.min.x; x < area.max.x; ++x) {
            Corner& corner = terrain.at(x, y);
            const bool follows = x > 0 && y > 0 && random.chance(0.7f);
            const Corner before = !follows              ? Corner()
                                  : random.chance(0.5f) ? terrain.at(x - 1, y)
                                                        : terrain.at(x, y - 1);
            corner.layer = follows ? before.layer : random.below(layers);
            corner.ramp = random.chance(0.5f);
            corner.height = Corner::zero_level + random.below(200);
            corner.ground = random.below(static_cast<int>(terrain.ground_ids.size()));
            corner.ground_variation = random.below(18);
            corner.cliff = 0;
            corner.water = random.chance(0.3f);
            corner.water_level = Corner::zero_level + random.below(2) * 100;
            corner.boundary = random.chance(0.05f);
        }
    }
}

inline MapTerrain rugged_terrain(int tiles, int layers, int seed) {
    MapTerrain terrain = level_terrain(tiles);
    terrain.ground_ids.emplace_back("Lrok");
    Random random(seed);
    scramble_corners(terrain, terrain.all_corners(), layers, random);
    return terrain;
}

// A ground atlas of one colour, whose masks cover whole quarters of a cell. Blue counts cells, in steps of 4.
inline Bytes quartered_atlas(u8 red, u8 green, bool extended) {
    constexpr int side = 8;
    Image atlas = Image::filled((extended ? 8 : 4) * side, 4 * side);
    for (int y = 0; y < atlas.height; ++y) {
        for (int x = 0; x < atlas.width; ++x) {
            const int cell = x / side / 4 * 16 + y / side * 4 + x / side % 4;
            const bool east = x % side >= side / 2;
            const int corner = y % side >= side / 2 ? (east ? 1 : 2) : (east ? 4 : 8);
            atlas.at(x, y) = {red, green, 4 * cell, cell == 0 || cell > 15 || (cell & corner) != 0 ? 255 : 0};
        }
    }
    return write_tga(atlas);
}

} // namespace farsight::test
