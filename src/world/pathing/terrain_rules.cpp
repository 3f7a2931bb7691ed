#include "world/pathing/terrain_rules.h"

#include <algorithm>

#include "core/parallel.h"
#include "formats/map_info.h"
#include "world/catalogue.h"
#include "world/document.h"
#include "world/map_ground.h"

namespace farsight {
namespace {

constexpr int first_expansion_editor = 6000;

// Tileset letters, and the ends of their ids.
constexpr std::pair<std::string_view, std::string_view> unbuildable_grounds[] = {
    {"LFWO", "rok"},
    {"AC", "rck vin"},
    {"B", "drr flr"},
    {"N", "rck snr"},
    {"YXJ", "blm btl sqd rtl wmb"},
    {"VQ", "crp cbp stp rck"},
    {"DG", "brk rds lvc lav dkr grs sqd"},
    {"Z", "bks bkl til"},
    {"I", "bkb rbk tbk bsq"},
    {"K", "lgb sqt dkt"},
    {"c", "Jc1 Kc2 Zc1"},
};

u8 usual_ground_flags(FourCC id) {
    if (id == FourCC("Oaby") || id == FourCC("cOc1")) return PathingMap::no_walk | PathingMap::no_build;
    const std::string end{id[1], id[2], id[3]};
    const bool listed = std::ranges::any_of(unbuildable_grounds, [&](const auto& entry) {
        return entry.first.find(id[0]) != std::string_view::npos && entry.second.find(end) != std::string_view::npos;
    });
    return listed ? PathingMap::no_build : 0;
}

u8 ground_flags(const Document& map, FourCC id) {
    const std::optional<GroundArt> art = map.catalogue ? map.catalogue->ground(id) : std::nullopt;
    if (!art) return usual_ground_flags(id);
    return (art->walkable ? 0 : PathingMap::no_walk) | (art->flyable ? 0 : PathingMap::no_fly) |
           (art->buildable ? 0 : PathingMap::no_build);
}

std::pair<u8, u8> layer_range(const MapTerrain& terrain, ivec2 tile) {
    return std::minmax({terrain.at(tile.x, tile.y).layer, terrain.at(tile.x + 1, tile.y).layer,
                        terrain.at(tile.x, tile.y + 1).layer, terrain.at(tile.x + 1, tile.y + 1).layer});
}

// A ramp over two layers is drawn, but cannot be walked.
bool is_walkable_ramp(const MapTerrain& terrain, ivec2 tile) {
    const auto [low, high] = layer_range(terrain, tile);
    return high - low == 1 && tile_kind(terrain, tile) == TileKind::ramp_floor;
}

// Whether it is a ramp's low corner, and shares an edge of that ramp with a high one.
bool is_halfway_up(const MapTerrain& terrain, ivec2 at) {
    const Corner& corner = terrain.at(at.x, at.y);
    if (!corner.ramp) return false;
    return std::ranges::any_of(std::array<ivec2, 4>{{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}}, [&](ivec2 towards) {
        const ivec2 tile = glm::min(at, at + towards);
        return terrain.all_tiles().contains(tile) && is_walkable_ramp(terrain, tile) &&
               std::max(terrain.at(at.x + towards.x, at.y).layer, terrain.at(at.x, at.y + towards.y).layer) >
                   corner.layer;
    });
}

} // namespace

PathingRules PathingRules::of(const Document& map) {
    PathingRules rules{.water_offset = water_offset_of(map), .impassable_water = water_is_impassable(map)};
    // Protected maps may have the version wiped.
    const int editor = map.info() ? map.info()->editor_version : 0;
    rules.deep_shores_float = editor <= 0 || editor >= first_expansion_editor;
    const std::vector<FourCC>& ids = map.map()->terrain.ground_ids;
    for (std::size_t i = 0; i < std::min(ids.size(), rules.by_ground.size()); ++i)
        rules.by_ground[i] = ground_flags(map, ids[i]);
    return rules;
}

std::array<u8, 4> PathingRules::quarters_of(const MapTerrain& terrain, ivec2 tile) const {
    std::array<const Corner*, 4> corners{};
    std::array<float, 4> depths{};
    bool all_wet = true;
    for (int i = 0; i < 4; ++i) {
        const ivec2 at(tile.x + i % 2, tile.y + i / 2);
        const Corner& corner = *(corners[i] = &terrain.at(at.x, at.y));
        if (corner.water) {
            depths[i] =
                corner.water_z(water_offset) - corner.ground_z() - (is_halfway_up(terrain, at) ? layer_height / 2 : 0);
        }
        all_wet = all_wet && depths[i] > 0;
    }
    const bool steep = tile_kind(terrain, tile) != TileKind::ground && !is_walkable_ramp(terrain, tile);

    std::array<u8, 4> quarters{};
    for (int i = 0; i < 4; ++i) {
        const bool wet = depths[i] > 0;
        const bool deep = depths[i] >= least_deep_water;
        const bool floats = !impassable_water && (all_wet || (deep && deep_shores_float));
        u8 flags = by_ground[corners[i]->ground % by_ground.size()];
        if (corners[i]->blight) flags |= PathingMap::blight;
        if (wet) flags |= PathingMap::no_build;
        if (deep) flags |= PathingMap::no_walk;
        if (!floats) flags |= PathingMap::no_water;
        if (steep || (wet && impassable_water))
            flags |= floats ? PathingMap::no_walk | PathingMap::no_build : solid_cell;
        if (corners[0]->map_edge || corners[0]->boundary) flags |= closed_cell;
        quarters[i] = flags;
    }
    return quarters;
}

void PathingRules::write(PathingMap& pathing, const MapTerrain& terrain, Rect tiles) const {
    for_each_in(tiles, [&](ivec2 tile) {
        const std::array<u8, 4> quarters = quarters_of(terrain, tile);
        for (int row = 0; row < cells_per_tile; ++row) {
            u8* cells = &pathing.at(tile.x * cells_per_tile, tile.y * cells_per_tile + row);
            cells[0] = cells[1] = quarters[row / 2 * 2];
            cells[2] = cells[3] = quarters[row / 2 * 2 + 1];
        }
    });
}

PathingMap PathingRules::pathing_of(const MapTerrain& terrain) const {
    PathingMap pathing = blank_pathing(all_cells(terrain).size());
    const ivec2 tiles = terrain.all_tiles().size();
    parallel_runs(tiles.y, 32, [&](std::size_t first, std::size_t end) {
        write(pathing, terrain, {ivec2(0, first), ivec2(tiles.x, end)});
    });
    return pathing;
}

} // namespace farsight
