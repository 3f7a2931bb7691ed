#pragma once

#include <functional>

#include "formats/image.h"

// What procedural textures are made of. Every pattern tiles over 0..1.
namespace farsight {

inline vec3 from_hex(u32 rgb) {
    return vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0f;
}
inline Rgba to_pixel(vec4 colour) {
    return Rgba(glm::clamp(colour, 0.0f, 1.0f) * 255.0f + 0.5f);
}

// A square image of `colour_at` each texel's centre.
Image painted(int side, const std::function<vec4(vec2)>& colour_at);

// Value noise in 0..1 on a grid of `cells`.
float value_noise(vec2 uv, ivec2 cells, u64 seed);
// Three octaves of it.
float tiling_clouds(vec2 uv, ivec2 cells, u64 seed);

// 1 in the middle of the square, easing to 0 at its edge.
float soft_disc(vec2 uv);

enum class Substance {
    plain,
    masonry,
    rubble,
    rock,
    planks,
    bark,
    shingles,
    thatch,
    plaster,
    leaves,
    metal,
    cloth,
    water
};

struct Relief {
    float height; // 0..1
    float tone;   // multiplies the base colour; about 0.85 on average
};

Relief relief_of(Substance substance, vec2 uv);

// A relief worked out once on a square grid.
class ReliefMap {
public:
    ReliefMap(Substance substance, int side);

    // The nearest sample.
    Relief at(vec2 uv) const {
        const ivec2 cell = ivec2(uv * static_cast<float>(side_)) % side_;
        return samples_[cell.y * side_ + cell.x];
    }
    // Red follows U and green follows V.
    Image normal_map() const;

private:
    int side_;
    std::vector<Relief> samples_;
};

// Cut-outs, with the brightness in x and the coverage in y: a round spray of leaves, and a fir bough growing upwards.
vec2 leaf_spray(vec2 uv);
vec2 fir_bough(vec2 uv);

} // namespace farsight
