#pragma once

#include <map>
#include <string>

#include "terrain/cliff_mesh.h"
#include "terrain/map_surface.h"

namespace farsight {

// Mirrored in shaders/cliff.vert.
struct CliffInstance {
    static constexpr u32 game_model = 0x100;

    vec3 origin{0}; // the south-west corner, at the base layer
    u32 image = 0;  // a layer of MapArt::cliff_images(), and the flag above
    bool operator==(const CliffInstance&) const = default;
};

// A part of Cliffs::geometry().
struct CliffRange {
    u32 first_vertex = 0;
    u32 first_index = 0;
    u32 index_count = 0;
};

// The cliffs and ramp sides of a map: the game's models where they resolve, else generated ones. Tiles of one shape
// share a mesh.
class Cliffs {
public:
    struct Piece {
        CliffInstance instance;
        std::array<u32, 3> meshes{}; // into meshes(), by CliffDetail
    };
    struct Block {
        Box bounds;
        std::vector<Piece> pieces;
    };

    // `document` and `reader` must outlive it.
    Cliffs(const Document& document, ArtReader& reader);

    // Call after the surface was updated there.
    void update(const MapSurface& surface, const MapArt& art, Rect tiles);

    const std::vector<Block>& blocks() const { return blocks_.values; }
    // These two only grow.
    const std::vector<CliffRange>& meshes() const { return meshes_; }
    const CliffMesh& geometry() const { return geometry_; }

private:
    void add_tile(const MapSurface& surface, const MapArt& art, ivec2 tile, Block& block);
    std::optional<Piece> game_piece(const MapArt& art, Rect tiles);
    Piece generated_piece(const MapSurface& surface, const MapArt& art, ivec2 tile);
    // One for each variation that has a file; nothing in place of a damaged one.
    using Variations = std::vector<std::optional<u32>>;
    const Variations& game_meshes(const std::string& folder, const std::string& letters, bool ramp);
    u32 add_mesh(const CliffMesh& mesh);

    const Document* document_;
    ArtReader* reader_;
    Grid<Block> blocks_;
    std::vector<CliffRange> meshes_;
    CliffMesh geometry_;
    std::map<CliffShape, std::array<u32, 3>> generated_;
    std::map<std::string, Variations> models_;
};

// Cliffs and water are culled and rebuilt in square blocks of this many tiles.
inline constexpr int block_side = 16;
// The blocks that hold any of `tiles`, which must be on the map.
inline Rect blocks_of(Rect tiles) {
    return tiles.empty() ? Rect() : Rect{tiles.min / block_side, (tiles.max + block_side - 1) / block_side};
}

} // namespace farsight
