#include "terrain/cliffs.h"

#include <algorithm>
#include <cmath>

#include "art/art_reader.h"
#include "formats/mdx.h"
#include "storage/assets.h"
#include "world/document.h"

namespace farsight {
namespace {

// Past this many shapes, which only noise reaches, new ones go without a fine mesh.
constexpr std::size_t most_fine_shapes = 2000;
constexpr std::size_t most_game_variations = 8;
// Room for the noise that pushes walls about, for bumps on the game's models, and for a ramp model's second tile.
constexpr vec3 overhang{1.5f * tile_size, 1.5f * tile_size, layer_height};

vec3 origin_of(const Document& document, ivec2 tile, int base_layer) {
    return {document.ground.position_of(tile), static_cast<float>(base_layer - 2) * layer_height};
}

} // namespace

Cliffs::Cliffs(const Document& document, ArtReader& reader)
    : document_(&document), reader_(&reader), blocks_(blocks_of(document.map()->terrain.all_tiles()).size()) {}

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
    if (folder.empty()) return std::nullopt;

    const std::array<Corner, 4> corners{terrain.at(tiles.min.x, tiles.max.y), terrain.at(tiles.max.x, tiles.max.y),
                                        terrain.at(tiles.max.x, tiles.min.y), terrain.at(tiles.min.x, tiles.min.y)};
    const int base = std::ranges::min(corners, {}, &Corner::layer).layer;
    std::string letters;
    for (const Corner& corner : corners) {
        const std::string_view by_height = ramp && corner.ramp ? "LHX" : "ABC";
        letters += by_height[std::min(corner.layer - base, 2)];
    }
    const Variations& meshes = game_meshes(folder, letters, ramp);
    const std::optional<u32> mesh = meshes.empty() ? std::nullopt : meshes[corners[3].cliff_variation % meshes.size()];
    if (!mesh) return std::nullopt;
    return Piece{{origin_of(*document_, tiles.min, base), cliff.skin | CliffInstance::game_model},
                 {*mesh, *mesh, *mesh}};
}

const Cliffs::Variations& Cliffs::game_meshes(const std::string& folder, const std::string& letters, bool ramp) {
    const std::string stem = fmt::format(R"(Doodads\Terrain\{0}\{0}{1})", folder, letters);
    const auto [entry, is_new] = models_.try_emplace(stem);
    Variations& meshes = entry->second;
    while (is_new && meshes.size() < (ramp ? 1 : most_game_variations)) {
        const std::string name = fmt::format("{}{}.mdx", stem, meshes.size());
        // The game has no model for some ramps.
        const bool expected = meshes.empty() && !ramp;
        const auto model = reader_->model(name, expected ? ArtReader::Need::expected : ArtReader::Need::optional);
        if (!model && !reader_->find_model(name)) break;
        meshes.emplace_back();
        try {
            if (model) meshes.back() = add_mesh(cliff_from_model(*model));
        } catch (const InputError& error) {
            reader_->note({name, error.what(), true});
        }
    }
    return meshes;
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
    auto& [fine, coarse, distant] = entry->second;
    if (is_new) {
        distant = add_mesh(generate_cliff(shape, CliffDetail::distant));
        coarse = add_mesh(generate_cliff(shape, CliffDetail::coarse));
        fine = generated_.size() <= most_fine_shapes ? add_mesh(generate_cliff(shape, CliffDetail::fine)) : coarse;
    }
    return {{origin, art.cliff(cliff_index(terrain, tile)).rock}, entry->second};
}

u32 Cliffs::add_mesh(const CliffMesh& mesh) {
    meshes_.push_back({static_cast<u32>(geometry_.vertices.size()), static_cast<u32>(geometry_.indices.size()),
                       static_cast<u32>(mesh.indices.size())});
    geometry_.vertices.insert(geometry_.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
    geometry_.indices.insert(geometry_.indices.end(), mesh.indices.begin(), mesh.indices.end());
    return static_cast<u32>(meshes_.size() - 1);
}

} // namespace farsight
