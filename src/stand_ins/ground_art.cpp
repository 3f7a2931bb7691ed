#include "stand_ins/ground_art.h"

#include <algorithm>
#include <cmath>

#include "stand_ins/ground/painters.h"

namespace farsight {
namespace {

using ground::Canvas;
using ground::Look;

constexpr int side = stand_in_cell_side;
// Each cell is one of this many paintings, with details of its own.
constexpr int painting_count = 7;

Rgba to_pixel(vec3 colour, float alpha) {
    return {glm::clamp(vec4(colour, alpha * 255) + 0.5f, 0.0f, 255.0f)};
}

Rgba* row_of(Image& atlas, int cell, int y) {
    return &atlas.at((cell / 16 * 4 + cell % 4) * side, cell % 16 / 4 * side + y);
}

void put_full(Image& atlas, int cell, const Canvas& canvas) {
    for (int y = 0; y < side; ++y) {
        Rgba* row = row_of(atlas, cell, y);
        for (int x = 0; x < side; ++x) row[x] = to_pixel(vec3(canvas.at(x, y)), 1);
    }
}

// Cuts corner pieces out of paintings. Along a cell's edge the cut depends only on that edge's two corners and on
// values all paintings share, so neighbouring pieces meet.
class Cutter {
public:
    Cutter(const Canvas& sample, ground::Edge edge, u64 seed)
        : edge_(edge),
          shared_noise_(ground::tiling_noise(side, 5, 3, seed)),
          inner_noise_(ground::tiling_noise(side, 3, 2, seed + 1)) {
        for (int i = 0; i < side; ++i) {
            const float along = (i + 0.5f) / side;
            weights_[i] = glm::mix(along, glm::smoothstep(0.0f, 1.0f, along), 0.35f);
            inwards_[i] = std::sin(along * pi);
            for (int x = 0; x < side; ++x) mean_height_ += sample.at(x, i).w / (side * side);
        }
    }

    // Mask bits: SE 1, SW 2, NE 4, NW 8.
    void put_piece(Image& atlas, int mask, const Canvas& canvas) const {
        const auto corner = [mask](int bit) { return (mask & bit) != 0 ? 1.0f : 0.0f; };
        for (int y = 0; y < side; ++y) {
            Rgba* row = row_of(atlas, mask, y);
            const float west = glm::mix(corner(8), corner(2), weights_[y]);
            const float east = glm::mix(corner(4), corner(1), weights_[y]);
            const float* inner = &inner_noise_[(y + mask * 37) % side * side];
            for (int x = 0; x < side; ++x) {
                const vec4 paint = canvas.at(x, y);
                const float cover = west + (east - west) * weights_[x];
                const float ragged = shared_noise_[y * side + x] * 0.14f + (paint.w - mean_height_) * 0.42f +
                                     inner[(x + mask * 53) % side] * inwards_[x] * inwards_[y] * 0.26f;
                // The raggedness dies away at the corners, which must be wholly covered or wholly bare.
                const float depth = cover - 0.46f + ragged * std::min(cover * (1 - cover) * 7, 1.0f);
                const float alpha = glm::smoothstep(-0.5f, 0.5f, depth * edge_.sharpness);
                const float shadow = std::clamp(depth * 7 + 1, 0.0f, 1.0f) * edge_.shadow * (1 - alpha);
                row[x] = to_pixel(vec3(paint) * (shadow > 0 ? glm::mix(0.3f, 1.0f, alpha / (alpha + shadow)) : 1.0f),
                                  alpha + shadow);
            }
        }
    }

private:
    ground::Edge edge_;
    std::vector<float> shared_noise_;
    std::vector<float> inner_noise_;
    std::array<float, side> weights_{};
    std::array<float, side> inwards_{};
    float mean_height_ = 0;
};

Image paint_atlas(const Look& look, u64 seed) {
    Image atlas = Image::filled(8 * side, 4 * side);
    std::vector<Canvas> paintings;
    for (int variant = 0; variant < painting_count; ++variant) {
        Canvas& canvas = paintings.emplace_back(side, seed, variant);
        ground::paint(canvas, look);
        canvas.even_out(look.colour, 0.8f);
    }

    const Cutter cutter(paintings[0], ground::edge_of(look.kind), seed);
    Random random(seed);
    for (int cell = 0; cell < 32; ++cell) {
        const Canvas& painting = paintings[cell % painting_count];
        // There is one piece for each shape of corner, so its details would repeat along every straight border.
        if (cell > 0 && cell < 15) {
            cutter.put_piece(atlas, cell, painting);
            continue;
        }
        Canvas canvas = painting;
        ground::paint_details(canvas, look, random);
        put_full(atlas, cell, canvas);
    }
    return atlas;
}

} // namespace

Image stand_in_ground(FourCC ground_id) {
    return paint_atlas(ground::look_of_ground(ground_id), ground_id.value);
}

Image stand_in_blight(char tileset) {
    return paint_atlas(ground::look_of_blight(tileset), static_cast<u8>(tileset));
}

Image stand_in_cliff(FourCC cliff_id) {
    const Look look = ground::look_of_cliff(cliff_id);
    Canvas canvas(2 * side, cliff_id.value, 0);
    ground::paint(canvas, look);
    canvas.even_out(look.colour, 0.6f);
    Image face = Image::filled(canvas.side(), canvas.side());
    for (int y = 0; y < face.height; ++y) {
        for (int x = 0; x < face.width; ++x) face.at(x, y) = to_pixel(vec3(canvas.at(x, y)), 1);
    }
    return face;
}

} // namespace farsight
