#pragma once

#include "core/random.h"
#include "world/heightfield.h"
#include "world/landscape.h"
#include "world/tiling_noise.h"

namespace farsight::test {

// Ground for property tests. The seed picks a heightmap, a wrapping heightmap or a map with holes, and its relief.
struct RandomGround {
    Heightfield ground;
    std::vector<u8> holes;

    explicit RandomGround(int seed) {
        Random random(seed);
        ground.wrap = seed % 3 == 1;
        ground.split = seed % 3 == 2 ? CellSplit::north_west_to_south_east : CellSplit::alternating;
        const auto side = [&] { return ground.wrap ? patch_side * (1 + random.below(2)) : 2 + random.below(140); };
        ground.width = side();
        ground.height = side();
        ground.spacing = std::array{1.0f, 0.3f, 128.0f}[random.below(3)];
        ground.origin = vec2(ground.cells()) * ground.spacing * -random.unit();
        for (int y = 0; y < ground.height; ++y) {
            for (int x = 0; x < ground.width; ++x)
                ground.heights.push_back(relief(seed, {x, y}, random) * ground.spacing);
        }
        if (seed % 6 != 2) return;
        holes.resize(static_cast<std::size_t>(ground.cells().x) * ground.cells().y);
        for (u8& hole : holes) hole = random.chance(0.004f) ? 1 : 0;
    }

    bool covers(ivec2 cell) const {
        if (ground.wrap) return true;
        return Rect{{0, 0}, ground.cells()}.contains(cell) &&
               (holes.empty() || holes[static_cast<std::size_t>(cell.y) * ground.cells().x + cell.x] == 0);
    }

private:
    // In cells. None of these meets itself at the edges.
    static float relief(int seed, ivec2 at, Random& random) {
        const float hills = tiling_fractal(vec2(at) / 171.0f, {3, 3}, 5, seed) * 14;
        switch (seed % 5) {
            case 0: return hills;
            case 1: return random.unit() * 0.4f;
            case 2: return random.chance(0.003f) ? random.between(-9, 9) : 0;
            case 3: return std::floor(hills / 3) * 3;
            default: return hills * 0.2f + static_cast<float>(at.x - at.y) * 0.3f + random.unit() * 0.05f;
        }
    }
};

} // namespace farsight::test
