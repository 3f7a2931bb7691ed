#pragma once

#include <algorithm>

#include "core/random.h"
#include "edit/brushes.h"
#include "world/document.h"

namespace farsight {

// The cells of a grid under one application of a brush.
struct Dab {
    // `middle` is in cells. On a wrapping grid `area` may cross the seam, but covers no cell twice.
    Dab(const Brush& of, vec2 middle, ivec2 grid_size, bool wrap, vec2 cells_per_unit = vec2(1))
        : brush(of), centre(middle), scale(cells_per_unit) {
        area = {glm::ceil(centre - brush.radius * scale), ivec2(glm::floor(centre + brush.radius * scale)) + 1};
        const ivec2 start = wrap ? ivec2(glm::round(centre)) - grid_size / 2 : ivec2(0);
        area = area.clipped({start, start + grid_size});
    }

    // Calls visit(cell, weight) wherever the weight is above 0.
    template <class Visit>
    void for_each(Visit visit) const {
        for (int y = area.min.y; y < area.max.y; ++y) {
            for (int x = area.min.x; x < area.max.x; ++x) {
                const float weight = brush.weight((vec2(x, y) - centre) / scale);
                if (weight > 0) visit(ivec2(x, y), weight);
            }
        }
    }

    const Brush& brush;
    vec2 centre;
    vec2 scale;
    Rect area;
};

inline vec2 grid_position(const Heightfield& ground, vec2 position) {
    constexpr float far_outside = 1e7f;
    return glm::clamp((position - ground.origin) / ground.spacing, -far_outside, far_outside);
}

inline ivec2 nearest_corner(const Document& map, vec2 position) {
    return map.ground.stored(glm::round(grid_position(map.ground, position)));
}

// A height or a water level as a corner holds it.
inline u16 stored_level(float z, u16 before) {
    // A map may already go past the game's range.
    const float highest = std::max(before, Corner::highest_level);
    return static_cast<u16>(std::clamp(std::round(z * 4) + Corner::zero_level, 0.0f, highest));
}

inline u64 hash_at(ivec2 cell, const Brush& brush) {
    return hash_together(hash_together(brush.seed, cell.x), cell.y);
}

// As often as in maps from the World Editor: each group of four tiles has a common one and three ever rarer.
inline u8 random_ground_variation(u64 hash) {
    constexpr std::array<int, 18> weights{85, 10, 4, 1, 85, 10, 4, 1, 85, 10, 4, 1, 85, 10, 4, 1, 85, 85};
    int left = static_cast<int>(hash % 570);
    u8 variation = 0;
    while (left >= weights[variation]) left -= weights[variation++];
    return variation;
}

inline void lay_ground(Corner& corner, int ground, u64 hash) {
    if (corner.ground == ground) return;
    corner.ground = static_cast<u8>(ground);
    corner.ground_variation = random_ground_variation(hash);
}

// The corners of `area` as a terrain of their own, in the same place.
inline MapTerrain cropped(const MapTerrain& terrain, Rect area) {
    MapTerrain part{
        terrain.version,   terrain.tileset, terrain.custom_tileset, terrain.ground_ids,
        terrain.cliff_ids, area.size().x,   area.size().y,          terrain.origin + vec2(area.min) * tile_size};
    for (int y = area.min.y; y < area.max.y; ++y) {
        const Corner* row = &terrain.at(area.min.x, y);
        part.corners.insert(part.corners.end(), row, row + part.width);
    }
    return part;
}

} // namespace farsight
