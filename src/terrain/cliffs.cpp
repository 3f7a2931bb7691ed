#include "terrain/cliffs.h"

#include <algorithm>
#include <cmath>

#include "formats/mdx.h"
#include "storage/assets.h"
#include "world/document.h"

namespace farsight {
namespace {

// Past this many shapes, which only noise reaches, new ones go without a fine mesh.
constexpr std::size_t most_fine_shapes = 2000;
constexpr int highest_game_variation = 3;
// Room for the noise that pushes walls about, for bumps on the game's models, and for a ramp model's second tile.
constexpr vec3 overhang{1.5f * tile_size, 1.5f * tile_size, layer_height};

vec3 origin_of(const Document& document, ivec2 tile, int base_layer) {
    return {document.ground.position_of(tile), static_cast<float>(base_layer - 2) * layer_height};
}

} // namespace

Cliffs::Cliffs(const Document& document, ArtMode mode, Warnings& warnings)
    : document_(&document),
      mode_(mode),
      warnings_(&warnings),
      blocks_(blocks_of(document.map()->terrain.all_tiles()).size()) {}

void Cliffs::update(const MapSurface& surface, const MapArt& art, Rect tiles) {
    const Rect map = document_->map()->terrain.all_tiles();
    const Rect blocks = blocks_of(tiles.clipped(map));
    for (int row = blocks.min.y; row < blocks.max.y; ++row) {
        for (int column = blocks.min.x; column < blocks.max.x; ++column) {
            const ivec2 first = ivec2(column, row) * block_side;
            const Rect area = Rect{first, first + block_side}.clipped(map);
            Block& block = blocks_[{column, row}] = {};
            for (int y = area.min.y; y < area.max.y; ++y) {
                for (int x = area.min.x; x < area.max.x; ++x) add_tile(surface, art, {x, y}, block);
            }
            if (!block.bounds.empty()) block.bounds = {block.bounds.min - overhang, block.bounds.max + overhang};
        }
    }
}

void Cliffs::add_tile(const MapSurface& surface, const MapArt& art, ivec2 tile, Block& block) {
    if (surface.is_ground(tile) || surface.taken[tile] != 0) return;
    for (const ivec2 step : tile_corners)
        block.bounds.add(vec3(document_->ground.position_of(tile + step), document_->ground.sample(tile + step)));

    Rect covered{tile, tile + 1};
    if (const auto side = ramp_side_at(document_->map()->terrain, tile))
        covered = {side->first, side->first + side->along + 1};
    const std::optional<Piece> piece = game_piece(art, covered);
    if (!piece) block.pieces.push_back(generated_piece(surface, art, tile));
    if (piece && tile == covered.min) block.pieces.push_back(*piece);
}

// One tile is a cliff, two are the side of a ramp.
std::optional<Cliffs::Piece> Cliffs::game_piece(const MapArt& art, Rect tiles) {
    const MapTerrain& terrain = document_->map()->terrain;
    const bool ramp = tiles.size() != ivec2(1);
    const MapArt::Cliff& cliff = art.cliff(cliff_index(terrain, tiles.min));
    const std::string& folder = ramp ? cliff.art.ramp_models : cliff.art.cliff_models;
    if (folder.empty() || !document_->assets) return std::nullopt;

    const std::array<Corner, 4> corners{terrain.at(tiles.min.x, tiles.max.y), terrain.at(tiles.max.x, tiles.max.y),
                                        terrain.at(tiles.max.x, tiles.min.y), terrain.at(tiles.min.x, tiles.min.y)};
    const int base = std::ranges::min(corners, {}, &Corner::layer).layer;
    std::string letters;
    for (const Corner& corner : corners) {
        if (corner.layer - base > 2) return std::nullopt;
        letters += (ramp && corner.ramp ? "LHX" : "ABC")[corner.layer - base];
    }
    // The highest variation that exists stands for those above it.
    for (int variation = ramp ? 0 : std::min<int>(corners[3].cliff_variation, highest_game_variation); variation >= 0;
         --variation) {
        if (const auto mesh = game_mesh(folder, letters, variation))
            return Piece{
                {origin_of(*document_, tiles.min, base), cliff.skin | CliffInstance::game_model}, *mesh, *mesh};
    }
    return std::nullopt;
}

std::optional<u32> Cliffs::game_mesh(const std::string& folder, const std::string& letters, int variation) {
    const std::string name = fmt::format(R"(Doodads\Terrain\{0}\{0}{1}{2}.mdx)", folder, letters, variation);
    const auto [entry, is_new] = models_.try_emplace(name);
    if (!is_new) return entry->second;
    if (const auto asset = document_->assets->find(name, AssetKind::model, mode_)) {
        try {
            Warnings damage;
            entry->second = add_mesh(cliff_from_model(mdx::read(asset->read(), damage)));
            warnings_->add_from(asset->name, damage);
        } catch (const InputError& error) {
            warnings_->add("{}: {}", asset->name, error.what());
        }
    }
    return entry->second;
}

Cliffs::Piece Cliffs::generated_piece(const MapSurface& surface, const MapArt& art, ivec2 tile) {
    const MapTerrain& terrain = document_->map()->terrain;
    int base = std::numeric_limits<int>::max();
    for (const ivec2 step : tile_corners)
        base = std::min<int>(base, terrain.at(tile.x + step.x, tile.y + step.y).layer);
    const vec3 origin = origin_of(*document_, tile, base);

    CliffShape shape;
    for (int i = 0; i < 4; ++i) {
        const ivec2 at = tile + tile_corners[i];
        const float above_base = document_->ground.at(at.x, at.y) - surface.smooth_heights[at] - origin.z;
        shape.levels[i] = static_cast<u8>(std::lround(above_base / (layer_height / 2)));
    }
    for (int i = 0; i < 4; ++i) {
        const int next = (i + 1) % 4;
        const ivec2 beyond = tile + tile_corners[i] + tile_corners[next] - 1;
        shape.slopes[i] =
            shape.levels[i] != shape.levels[next] && terrain.all_tiles().contains(beyond) && surface.is_ground(beyond);
    }

    const auto [entry, is_new] = generated_.try_emplace(shape);
    auto& [fine, coarse] = entry->second;
    if (is_new) {
        coarse = add_mesh(generate_cliff(shape, false));
        fine = generated_.size() <= most_fine_shapes ? add_mesh(generate_cliff(shape, true)) : coarse;
    }
    return {{origin, art.cliff(cliff_index(terrain, tile)).rock}, fine, coarse};
}

u32 Cliffs::add_mesh(const CliffMesh& mesh) {
    meshes_.push_back({static_cast<u32>(geometry_.vertices.size()), static_cast<u32>(geometry_.indices.size()),
                       static_cast<u32>(mesh.indices.size())});
    geometry_.vertices.insert(geometry_.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
    geometry_.indices.insert(geometry_.indices.end(), mesh.indices.begin(), mesh.indices.end());
    return static_cast<u32>(meshes_.size() - 1);
}

} // namespace farsight
