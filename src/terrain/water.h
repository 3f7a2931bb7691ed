#pragma once

#include <functional>

#include "terrain/map_surface.h"

namespace farsight {

// Mirrored in shaders/water.vert. One with no width or no length stands upright.
struct WaterQuad {
    vec2 min{0};
    vec2 max{0};
    vec4 heights{0}; // south-west, south-east, north-west, north-east
    bool operator==(const WaterQuad&) const = default;
};

// A tile on which the game puts one of its three wave models.
struct Shore {
    enum class Shape : u8 { inner_corner, straight, outer_corner }; // one, two or three corners are wet

    vec3 position{0};
    int degrees = 0;
    Shape shape = Shape::straight;
    bool on_cliff = false;
    bool operator==(const Shore&) const = default;
};

// The water of a map. A block whose water is all at one level is one quad, which the shader cuts to its wet tiles.
class Water {
public:
    struct Block {
        Box bounds;
        std::vector<WaterQuad> quads;
        std::vector<Shore> shores;
    };

    explicit Water(const MapTerrain& terrain);

    // Call after the surface was updated there. `offset` is the tileset's.
    void update(const MapTerrain& terrain, const MapSurface& surface, float offset, Rect tiles);
    const std::vector<Block>& blocks() const { return blocks_.values; }

private:
    Grid<Block> blocks_;
};

// Closes the gap between the water's level and the ground below or above it, on the edges that `eye` is outside.
std::vector<WaterQuad> water_sides(const Heightfield& ground, vec2 eye, const std::function<float(ivec2)>& level_at);

} // namespace farsight
