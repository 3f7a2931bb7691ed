#include "terrain/map_surface.h"

#include <algorithm>

#include "core/parallel.h"
#include "terrain/cliff_mesh.h"
#include "world/document.h"
#include "world/tiling_noise.h"

namespace farsight {
namespace {

constexpr std::size_t rows_per_task = 64;
// The game's cliff models dip a little below their lowest corner.
constexpr float deepest_dip = 8;

template <class Visit>
void for_each_in(Rect area, const Visit& visit) {
    if (area.empty()) return;
    parallel_runs(area.size().y, rows_per_task, [&](std::size_t begin, std::size_t end) {
        for (int y = area.min.y + static_cast<int>(begin); y < area.min.y + static_cast<int>(end); ++y) {
            for (int x = area.min.x; x < area.max.x; ++x) visit(ivec2(x, y));
        }
    });
}

const Corner& corner_at(const MapTerrain& terrain, ivec2 at) {
    return terrain.at(at.x, at.y);
}

int ground_at(const MapSurface& surface, const MapTerrain& terrain, const MapArt& art, ivec2 at) {
    int beside_cliff = -1;
    for (const ivec2 offset : tile_corners) {
        const ivec2 tile = at - offset;
        if (!terrain.all_tiles().contains(tile)) continue;
        if (!surface.is_ground(tile) && beside_cliff < 0) beside_cliff = art.cliff(cliff_index(terrain, tile)).ground;
    }
    if (beside_cliff >= 0) return beside_cliff;
    const Corner& corner = corner_at(terrain, at);
    if (corner.blight) return MapArt::blight;
    return corner.ground < std::min<std::size_t>(terrain.ground_ids.size(), MapArt::blight) ? corner.ground : 0;
}

// `grounds` is in the order of the mask's bits.
TileCells cells_of(const MapArt& art, const std::array<int, 4>& grounds, int variation, ivec2 tile) {
    std::array<int, 4> sorted = grounds;
    std::ranges::sort(sorted);
    TileCells cells;
    // Maps use six variations for nine tiles in ten, and some only one. A stand-in's are all alike, so it uses all.
    if (art.is_stand_in(sorted[0]))
        variation = static_cast<int>(hash_together(hash_together(tile.x, tile.y), variation) % MapArt::variations);
    cells.layers[0] = art.full_cell(sorted[0], variation);
    for (int i = 1, count = 1; i < 4; ++i) {
        if (sorted[i] == sorted[i - 1]) continue;
        int mask = 0;
        for (int bit = 0; bit < 4; ++bit) mask |= grounds[bit] == sorted[i] ? 1 << bit : 0;
        cells.layers[count++] = art.corner_cell(sorted[i], mask);
    }
    return cells;
}

bool shows_water(const Document& document, float offset, ivec2 tile) {
    bool flagged = false;
    float water = std::numeric_limits<float>::lowest();
    float ground = std::numeric_limits<float>::max();
    for (const ivec2 step : tile_corners) {
        const Corner& corner = corner_at(document.map()->terrain, tile + step);
        flagged |= corner.water;
        water = std::max(water, corner.water_z(offset));
        ground = std::min(ground, corner.ground_z());
    }
    return flagged && water > ground - deepest_dip;
}

// Broad patches of light and dark, so that wide stretches of one ground do not look flat.
int mottle_at(ivec2 corner) {
    const float noise = tiling_fractal(vec2(corner) / 1024.0f, {96, 96}, 3, 1, 0.85f);
    return std::clamp(static_cast<int>(128 + 95 * noise), 0, 255);
}

// Cliffs do not tilt their neighbours, but ramps do.
Rgba shading_at(const MapSurface& surface, const Document& document, ivec2 at) {
    const MapTerrain& terrain = document.map()->terrain;
    const auto rise_to = [&](ivec2 step) {
        const ivec2 other = document.ground.stored(at + step);
        const ivec2 tile = glm::min(at, other);
        for (const ivec2 beside : {tile, tile - glm::abs(ivec2(step.y, step.x))}) {
            if (terrain.all_tiles().contains(beside) && surface.is_ground(beside))
                return document.ground.at(other.x, other.y) - document.ground.at(at.x, at.y);
        }
        return corner_at(terrain, other).smooth_z() - corner_at(terrain, at).smooth_z();
    };
    const vec3 normal =
        glm::normalize(vec3(rise_to({-1, 0}) - rise_to({1, 0}), rise_to({0, -1}) - rise_to({0, 1}), 2 * tile_size));
    int outside = 0;
    for (const ivec2 offset : tile_corners) {
        const Corner& tile = corner_at(terrain, glm::clamp(at - offset, ivec2(0), surface.kinds.size - 1));
        outside += tile.map_edge || tile.boundary ? 1 : 0;
    }
    return {glm::round(vec2(normal) * 127.0f) + 128.0f, outside * 255 / 4, mottle_at(at)};
}

} // namespace

int cliff_index(const MapTerrain& terrain, ivec2 tile) {
    for (const ivec2 step : tile_corners) {
        if (const int index = corner_at(terrain, tile + step).cliff; index != Corner::no_cliff) return index;
    }
    const Rect around = Rect{tile, tile + 1}.grown(2).clipped(terrain.all_corners());
    for (int y = around.min.y; y < around.max.y; ++y) {
        for (int x = around.min.x; x < around.max.x; ++x) {
            if (const int index = terrain.at(x, y).cliff; index != Corner::no_cliff) return index;
        }
    }
    return 0;
}

MapSurface::MapSurface(const MapTerrain& terrain)
    : kinds(terrain.all_tiles().size()),
      holes(kinds.size),
      taken(kinds.size),
      wet(kinds.size),
      cells(kinds.size),
      shading(kinds.size + 1),
      smooth_heights(shading.size) {}

void MapSurface::update(const Document& document, const std::map<PlacementId, Rect>& footprints, MapArt& art,
                        Rect area) {
    const MapTerrain& terrain = document.map()->terrain;
    const Rect tiles = area.clipped(terrain.all_tiles());
    if (tiles.empty()) return;
    for_each_in(tiles, [&](ivec2 tile) {
        kinds[tile] = tile_kind(terrain, tile);
        holes[tile] = is_ground(tile) ? 0 : 1;
        taken[tile] = 0;
        wet[tile] = shows_water(document, art.water().offset, tile) ? 1 : 0;
    });
    for (const auto& [id, footprint] : footprints)
        for_each_in(footprint.clipped(tiles), [&](ivec2 tile) { holes[tile] = taken[tile] = 1; });

    Grid<u8> grounds(tiles.size() + 1);
    for_each_in({tiles.min, tiles.max + 1}, [&](ivec2 at) {
        grounds[at - tiles.min] = static_cast<u8>(ground_at(*this, terrain, art, at));
        shading[at] = shading_at(*this, document, at);
        smooth_heights[at] = corner_at(terrain, at).smooth_z();
    });
    std::array<bool, MapArt::blight + 1> present{};
    for (const u8 ground : grounds.values) present[ground] = true;
    std::vector<int> used;
    for (int ground = 0; ground <= MapArt::blight; ++ground) {
        if (present[ground]) used.push_back(ground);
    }
    art.require(used);

    for_each_in(tiles, [&](ivec2 tile) {
        const auto ground = [&](int x, int y) -> int { return grounds[tile - tiles.min + ivec2(x, y)]; };
        cells[tile] = cells_of(art, {ground(1, 0), ground(0, 0), ground(1, 1), ground(0, 1)},
                               corner_at(terrain, tile).ground_variation, tile);
    });
}

} // namespace farsight
