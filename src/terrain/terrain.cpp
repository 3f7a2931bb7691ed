#include "terrain/terrain.h"

#include <algorithm>

#include "art/art_reader.h"
#include "core/parallel.h"
#include "storage/assets.h"
#include "terrain/grain.h"
#include "world/document.h"

namespace farsight {
namespace {

// The file's cells are 32 units wide and either lit or dark, which shows as stairs without a blur.
Grid<u8> softened(const BakedShadow* shadow) {
    if (!shadow || std::ranges::all_of(shadow->cells, [](u8 cell) { return cell == 0; })) return {};
    const auto dark = [&](int x, int y) { return shadow->at(x, y) != 0 ? 255 : 0; };
    Grid<u8> soft({shadow->width, shadow->height});
    parallel_runs(shadow->height, 64, [&](std::size_t begin, std::size_t end) {
        std::vector<int> columns(shadow->width + 2);
        for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
            const int south = std::max(y - 1, 0);
            const int north = std::min(y + 1, shadow->height - 1);
            for (int x = 0; x < shadow->width; ++x) columns[x + 1] = dark(x, south) + 2 * dark(x, y) + dark(x, north);
            columns.front() = columns[1];
            columns.back() = columns[shadow->width];
            for (int x = 0; x < shadow->width; ++x)
                soft[{x, y}] = static_cast<u8>((columns[x] + 2 * columns[x + 1] + columns[x + 2]) / 16);
        }
    });
    return soft;
}

} // namespace

MapParts::MapParts(const Document& document, ArtReader& reader)
    : art(document, reader),
      surface(document.map()->terrain),
      cliffs(document, reader),
      water(document.map()->terrain),
      baked_shadow(softened(document.part<BakedShadow>())) {}

Terrain::Terrain(const Document& document, ArtMode mode)
    : document_(&document), reader_(std::make_shared<ArtReader>(document.assets, mode)) {
    if (document.ground.empty()) return;
    grain_ = ground_grain();
    ripples_ = water_ripples();
    build();
}

void Terrain::build() {
    if (!document_->map()) {
        errors_ = ErrorTree(document_->ground);
        return;
    }
    ground_ids_ = document_->map()->terrain.ground_ids;
    cliff_ids_ = document_->map()->terrain.cliff_ids;
    footprints_.clear();
    for (const Placement& placement : document_->placements) {
        if (placement.kind == PlacementKind::terrain_doodad) update_footprint(placement.id);
    }
    map_ = std::make_unique<MapParts>(*document_, *reader_);
    update_map(document_->map()->terrain.all_corners());
    errors_ = ErrorTree(document_->ground, map_->surface.holes.values);
}

bool Terrain::fits_document() const {
    const Heightfield& built = errors_.grid();
    const Heightfield& ground = document_->ground;
    if (built.samples() != ground.samples() || built.spacing != ground.spacing || built.wrap != ground.wrap)
        return false;
    return !map_ ||
           (ground_ids_ == document_->map()->terrain.ground_ids && cliff_ids_ == document_->map()->terrain.cliff_ids);
}

// A terrain doodad replaces the ground under it, but a stand-in would not fill the hole. Returns the tiles affected.
Rect Terrain::update_footprint(PlacementId id) {
    Rect affected;
    if (const auto old = footprints_.extract(id)) affected = old.mapped();
    const Placement* placement = document_->find(id);
    if (!placement || placement->kind != PlacementKind::terrain_doodad || !document_->assets) return affected;
    const Rect tiles = document_->map()->terrain.all_tiles();
    if (!tiles.contains(placement->tile)) return affected;
    const ArtMode mode = reader_->mode();
    if (!document_->assets->find_first(appearance_of(*document_, *placement, mode).models, AssetKind::model, mode))
        return affected;

    // It stands in the middle of its footprint.
    const vec2 half = (vec2(placement->position) - document_->ground.position_of(placement->tile)) / tile_size;
    const ivec2 size(glm::round(glm::clamp(2.0f * half, vec2(0), vec2(tiles.max))));
    return affected.joined(footprints_[id] = {placement->tile, placement->tile + size});
}

void Terrain::update_map(Rect area) {
    map_->surface.update(*document_, footprints_, map_->art, area);
    map_->cliffs.update(map_->surface, map_->art, area);
    map_->water.update(document_->map()->terrain, map_->surface, map_->art.water().offset, area);
}

bool Terrain::is_see_through(vec2 position) const {
    if (!map_) return false;
    const vec2 place = (position - document_->ground.origin) / tile_size;
    const ivec2 tile(glm::clamp(place, vec2(0), vec2(map_->surface.cells.size - 1)));
    return map_->surface.is_ground(tile) && std::ranges::all_of(map_->surface.cells[tile].layers, [&](u16 layer) {
               return layer == TileCells::none || map_->art.is_clear(layer);
           });
}

void Terrain::apply(const Changes& changes) {
    redone_ = {};
    if (document_->ground.empty()) return;
    if (changes.whole || changes.has_file("war3map.shd") || !fits_document()) {
        build();
        redone_.everything = true;
    } else if (!map_) {
        errors_.update(document_->ground, {}, redone_.area = changes.ground);
    } else {
        Rect corners = changes.ground;
        for (const PlacementId id : changes.placements) corners = corners.joined(update_footprint(id));
        if (corners.empty()) return;
        update_map(redone_.area = MapSurface::reach_of(corners));
        errors_.update(document_->ground, map_->surface.holes.values, redone_.area);
    }
}

} // namespace farsight
