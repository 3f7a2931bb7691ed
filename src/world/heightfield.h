#pragma once

#include <optional>
#include <vector>

#include "core/geometry.h"

namespace farsight {

// Which diagonal cuts each cell into its two triangles.
enum class CellSplit {
    north_west_to_south_east, // Warcraft maps
    alternating,              // heightmaps: south-west to north-east where x + y is even, as in a triangle bintree
};

// The ground of any document: a grid of heights, west to east, southern row first.
struct Heightfield {
    int width = 0; // samples
    int height = 0;
    float spacing = 1;
    vec2 origin{0};    // where sample (0, 0) lies
    bool wrap = false; // sample `width` is sample 0 again, and likewise in y
    CellSplit split = CellSplit::north_west_to_south_east;
    std::vector<float> heights;

    bool empty() const { return heights.empty(); }
    Rect samples() const { return {{0, 0}, {width, height}}; }
    ivec2 cells() const { return ivec2(width, height) - (wrap ? 0 : 1); }
    // The size of the ground in world units. With wrap on, it repeats at this distance.
    vec2 period() const { return empty() ? vec2(0) : vec2(cells()) * spacing; }
    vec2 position_of(ivec2 sample) const { return origin + vec2(sample) * spacing; }

    float& at(int x, int y) { return heights[static_cast<std::size_t>(y) * width + x]; }
    float at(int x, int y) const { return heights[static_cast<std::size_t>(y) * width + x]; }
    // The stored sample that stands for any pair of coordinates: wrapped, or else clamped.
    ivec2 stored(ivec2 sample) const {
        const ivec2 size(width, height);
        return wrap ? (sample % size + size) % size : glm::clamp(sample, ivec2(0), size - 1);
    }
    float sample(ivec2 anywhere) const {
        const ivec2 inside = stored(anywhere);
        return at(inside.x, inside.y);
    }

    // One period. Reads every sample.
    Box bounds() const;
};

// The height of the triangles drawn at full detail. Outside ground that does not wrap, that of its edge; 0 on empty
// ground.
float surface_height(const Heightfield& ground, vec2 position);

// Where objects stand. On a map the game takes the bilinear height, which leaves the triangles on a twisted tile.
// On a heightmap it is surface_height().
float ground_height(const Heightfield& ground, vec2 position);

// The upward normal of ground_height() over one spacing either way.
vec3 ground_normal(const Heightfield& ground, vec2 position);

// The first point where the ray meets surface_height(). On wrapping ground the point is not brought back into the first
// period, and the search ends after a few periods.
std::optional<vec3> pick_ground(const Heightfield& ground, const Ray& ray);

// The parts of the grid of `size` that `area` stands for: up to four when wrapping, else the one clipped part.
std::vector<Rect> stored_parts(Rect area, ivec2 size, bool wrap);

} // namespace farsight
