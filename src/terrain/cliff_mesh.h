#pragma once

#include <array>
#include <vector>

#include "core/bytes.h"
#include "core/geometry.h"

namespace farsight {

namespace mdx {
struct Model;
}

// Mirrored in shaders/cliff.vert.
struct CliffVertex {
    vec3 position{0}; // from the tile's south-west corner and base layer; the shader adds the smooth height
    u32 normal = 0;   // signed bytes x, y, z, and how much of the surface is rock rather than ground
    vec2 uv{0};       // the game's models only
    float loose = 0;  // how far noise may push it sideways; 0 wherever it meets ground
    float cover = 0;  // in layers, how much the tile rises around it: shades the foot of a wall
};
static_assert(sizeof(CliffVertex) == 32);

struct CliffMesh {
    std::vector<CliffVertex> vertices;
    std::vector<u16> indices;
};

// Corners run anticlockwise from the south-west. Edge i leads from corner i to the next.
inline constexpr std::array<ivec2, 4> tile_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

struct CliffShape {
    std::array<u8, 4> levels{};   // half layers above the base layer, since ramps raise corners by a half
    std::array<bool, 4> slopes{}; // the edge is a straight line, because ground lies beyond it

    auto operator<=>(const CliffShape&) const = default;
};

enum class CliffDetail : u8 { fine, coarse, distant };

// Rock walls between flat ground. An edge's outline depends on that edge alone, so any two fine or coarse tiles meet.
// A distant one cuts the curves of that outline, by up to an eighth of a tile.
CliffMesh generate_cliff(const CliffShape& shape, CliffDetail detail);

// One of the game's cliff or ramp models, turned into place. Throws InputError if it is too large to be one.
CliffMesh cliff_from_model(const mdx::Model& model);

} // namespace farsight
