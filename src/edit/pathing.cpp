#include "edit/pathing.h"

#include <algorithm>

#include "world/catalogue.h"
#include "world/map_ground.h"

namespace farsight {
namespace {

// As the World Editor writes them. It sets 0x80 where nothing can walk or float.
constexpr u8 deep_water = PathingMap::no_walk | PathingMap::no_build;
constexpr u8 cliff = deep_water | PathingMap::no_water | 0x80;
constexpr u8 unplayable = cliff | PathingMap::no_fly;
constexpr float deepest_walkable_water = 51.2f;

// Doodads block cells too, so a flag counts as the ground's own only if nearly all of that ground has it.
std::array<u8, 64> flags_seen_on_ground(const MapTerrain& terrain, const PathingMap& pathing) {
    constexpr std::array<u8, 3> flags{PathingMap::no_walk, PathingMap::no_fly, PathingMap::no_build};
    std::array<int, 64> tiles{};
    std::array<std::array<int, 3>, 64> flagged{};
    for (int y = 0; y < terrain.height - 1; ++y) {
        for (int x = 0; x < terrain.width - 1; ++x) {
            const Corner& corner = terrain.at(x, y);
            if (corner.water || corner.map_edge || corner.boundary || corner.ramp) continue;
            if (tile_kind(terrain, {x, y}) != TileKind::ground) continue;
            ++tiles[corner.ground];
            const u8 cell = pathing.at(x * cells_per_tile, y * cells_per_tile);
            for (int i = 0; i < 3; ++i) flagged[corner.ground][i] += (cell & flags[i]) != 0 ? 1 : 0;
        }
    }
    std::array<u8, 64> result{};
    for (std::size_t ground = 0; ground < result.size(); ++ground) {
        for (int i = 0; i < 3; ++i) {
            if (tiles[ground] >= 4 && flagged[ground][i] * 20 >= tiles[ground] * 19) result[ground] |= flags[i];
        }
    }
    return result;
}

} // namespace

float water_offset_of(const Document& map) {
    const std::optional<WaterArt> water = map.catalogue ? map.catalogue->water(map.tileset()) : std::nullopt;
    if (water) return water->offset;
    return map.tileset() == 'A' ? -76.8f : map.tileset() == 'O' ? -192.0f : -89.6f;
}

PathingRules PathingRules::of(const Document& map) {
    PathingRules rules{.water_offset = water_offset_of(map)};
    if (map.map()->pathing) rules.by_ground = flags_seen_on_ground(map.map()->terrain, *map.map()->pathing);
    const std::vector<FourCC>& ids = map.map()->terrain.ground_ids;
    for (std::size_t i = 0; map.catalogue && i < std::min(ids.size(), rules.by_ground.size()); ++i) {
        if (const std::optional<GroundArt> art = map.catalogue->ground(ids[i])) {
            rules.by_ground[i] = (art->walkable ? 0 : PathingMap::no_walk) | (art->flyable ? 0 : PathingMap::no_fly) |
                                 (art->buildable ? 0 : PathingMap::no_build);
        }
    }
    return rules;
}

std::array<u8, 16> PathingRules::cells_of(const MapTerrain& terrain, ivec2 tile) const {
    const Corner& own = terrain.at(tile.x, tile.y);
    const TileKind kind = tile_kind(terrain, tile);
    const bool steep = kind == TileKind::cliff || kind == TileKind::ramp_side;
    const float lift = kind == TileKind::ramp_floor ? layer_height / 2 : 0;

    std::array<u8, 16> cells{};
    for (int quarter = 0; quarter < 4; ++quarter) {
        const ivec2 side(quarter % 2, quarter / 2);
        const Corner& corner = terrain.at(tile.x + side.x, tile.y + side.y);
        const float depth = corner.water ? corner.water_z(water_offset) - corner.ground_z() - lift : 0;
        u8 flags = depth > 0 ? PathingMap::no_build : PathingMap::no_water;
        if (steep) flags = cliff;
        if (depth > deepest_walkable_water) flags = deep_water;
        if (own.map_edge || own.boundary) flags = unplayable;
        flags |= by_ground[corner.ground] | (corner.blight ? PathingMap::blight : 0);
        for (const int cell : {0, 1, 4, 5}) cells[side.y * 8 + side.x * 2 + cell] = flags;
    }
    return cells;
}

void PathingKeeper::update(PathingMap& pathing, const MapTerrain& terrain, Rect changed_corners) const {
    // The side of a ramp is two tiles long, and depends on all six corners.
    const Rect tiles = changed_corners.grown(2).clipped(terrain.all_tiles());
    for (int y = tiles.min.y; y < tiles.max.y; ++y) {
        for (int x = tiles.min.x; x < tiles.max.x; ++x) {
            const std::array<u8, 16> first = rules_.cells_of(first_terrain_, {x, y});
            const std::array<u8, 16> now = rules_.cells_of(terrain, {x, y});
            for (int i = 0; i < 16; ++i) {
                const ivec2 cell = ivec2(x, y) * cells_per_tile + ivec2(i % cells_per_tile, i / cells_per_tile);
                const int changed = first[i] ^ now[i];
                pathing.at(cell.x, cell.y) = (first_pathing_.at(cell.x, cell.y) & ~changed) | (now[i] & changed);
            }
        }
    }
}

} // namespace farsight
