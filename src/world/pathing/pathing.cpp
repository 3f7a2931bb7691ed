#include "world/pathing/pathing.h"

#include <algorithm>

#include "world/appearance.h"
#include "world/changes.h"
#include "world/document.h"

namespace farsight {
namespace {

// In cells from its middle. The longest bridges are 16 tiles long.
constexpr int bridge_reach = 36;

void add_flags(PathingMap& pathing, const PathingMap& layer, Rect cells) {
    for (int y = cells.min.y; y < cells.max.y; ++y) {
        for (int x = cells.min.x; x < cells.max.x; ++x) pathing.at(x, y) |= layer.at(x, y);
    }
}

PathingMap explained_pathing(const Document& map) {
    const MapTerrain& terrain = map.map()->terrain;
    PathingMap pathing = PathingRules::of(map).pathing_of(terrain);
    add_flags(pathing, FootprintLayer(map, Stamper::editor).grid(), all_cells(terrain));
    return pathing;
}

void keep_bridges_open(PathingMap& pathing, const Document& map) {
    const auto& own = map.map()->pathing;
    if (!own || own->cells.size() != pathing.cells.size() || std::ranges::max(own->cells) == 0) return;
    const MapTerrain& terrain = map.map()->terrain;
    std::unordered_map<FourCC, bool> walkable;
    for (const Placement& placement : map.placements) {
        if (placement.kind != PlacementKind::doodad) continue;
        const auto [entry, fresh] = walkable.try_emplace(placement.type);
        if (fresh) entry->second = appearance_of(map, placement, ArtMode::sd).walkable;
        if (!entry->second) continue;
        const ivec2 middle = cell_at(terrain, placement.position);
        for_each_in(Rect{middle, middle}.grown(bridge_reach).clipped(all_cells(terrain)), [&](ivec2 cell) {
            if (own->at(cell.x, cell.y) == 0) pathing.at(cell.x, cell.y) = 0;
        });
    }
}

} // namespace

PathingMap rebuilt_pathing(const Document& map) {
    PathingMap pathing = explained_pathing(map);
    keep_bridges_open(pathing, map);
    return pathing;
}

PathingMap unexplained_pathing(const Document& map) {
    const auto& own = map.map()->pathing;
    if (!own) return blank_pathing(all_cells(map.map()->terrain).size());
    PathingMap rest = explained_pathing(map);
    std::ranges::transform(rest.cells, own->cells, rest.cells.begin(), std::bit_xor<u8>());
    return rest;
}

std::optional<PathingMap> carried_pathing(const Document& map, const MapTerrain& terrain) {
    const Map& old = *map.map();
    if (!old.pathing) return std::nullopt;
    Document next;
    next.body = Map{.terrain = terrain, .content = old.content};
    next.catalogue = map.catalogue;
    PathingMap pathing = PathingRules::of(next).pathing_of(terrain);
    pathing.trailing = old.pathing->trailing;

    const PathingMap old_ground = PathingRules::of(map).pathing_of(old.terrain);
    const FootprintLayer doodads(map, Stamper::editor);
    const ivec2 shift = ivec2(glm::round((old.terrain.origin - terrain.origin) / tile_size)) * cells_per_tile;
    for_each_in(Rect{shift, shift + all_cells(old.terrain).max}.clipped(all_cells(terrain)), [&](ivec2 cell) {
        const ivec2 from = cell - shift;
        const u8 before = old.pathing->at(from.x, from.y);
        u8& flags = pathing.at(cell.x, cell.y);
        flags = with_flags(before, flags ^ old_ground.at(from.x, from.y), flags | doodads.grid().at(from.x, from.y));
    });
    return pathing;
}

Rect hall_around(const MapTerrain& terrain, vec2 start) {
    const ivec2 corner = cell_at(terrain, start + cell_size / 2);
    return {corner - hall_cells / 2, corner + hall_cells / 2};
}

GamePathing::GamePathing(const Document& map)
    : rules_(PathingRules::of(map)),
      doodads_(map, Stamper::editor),
      objects_(map, Stamper::game),
      grid_(blank_pathing(all_cells(map.map()->terrain).size())) {
    combine(map, all_cells(map.map()->terrain));
}

void GamePathing::combine(const Document& map, Rect cells) {
    if (const auto& own = map.map()->pathing) {
        for_each_in(cells, [&](ivec2 cell) { grid_.at(cell.x, cell.y) = own->at(cell.x, cell.y); });
    } else {
        rules_.write(grid_, map.map()->terrain, tiles_of_cells(cells));
        add_flags(grid_, doodads_.grid(), cells);
    }
    add_flags(grid_, objects_.grid(), cells);
}

std::vector<Rect> GamePathing::follow(const Document& map, const Changes& changes) {
    const MapTerrain& terrain = map.map()->terrain;
    if (changes.whole || changes.looks) {
        *this = GamePathing(map);
        return {all_cells(terrain)};
    }
    std::vector<Rect> areas = doodads_.follow(map, changes.placements).areas;
    for (const Rect& area : objects_.follow(map, changes.placements).areas) areas.push_back(area);
    if (!changes.ground.empty()) areas.push_back(cells_of_tiles(tiles_ruled_by(terrain, changes.ground)));
    for (const Rect& area : areas) combine(map, area);
    return areas;
}

} // namespace farsight
