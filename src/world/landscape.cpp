#include "world/landscape.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/limits.h"
#include "formats/resample.h"

namespace farsight {
namespace {

constexpr float white = 65535;

int whole_patches(int samples) {
    return std::max(1, (samples + patch_side / 2) / patch_side) * patch_side;
}

// Terrain generators write 2^n + 1 samples, of which a tiling map's last row and column repeat its first.
Heightfield without_repeated_edges(Heightfield ground) {
    const ivec2 last = ground.samples().max - 1;
    if (last % patch_side != ivec2(0)) return ground;
    for (int x = 0; x <= last.x; ++x) {
        if (ground.at(x, 0) != ground.at(x, last.y)) return ground;
    }
    for (int y = 0; y <= last.y; ++y) {
        if (ground.at(0, y) != ground.at(last.x, y)) return ground;
    }
    auto out = ground.heights.begin() + last.x;
    for (int y = 1; y < last.y; ++y) out = std::copy_n(&ground.at(0, y), last.x, out);
    ground.heights.erase(out, ground.heights.end());
    ground.width = last.x;
    ground.height = last.y;
    return ground;
}

} // namespace

vec3 Landscape::to_sun() const {
    const float bearing = glm::radians(sun_bearing);
    const float elevation = glm::radians(sun_elevation);
    return {vec2(std::sin(bearing), std::cos(bearing)) * std::cos(elevation), std::sin(elevation)};
}

GreyImage heightmap_of(const Heightfield& ground, float height_scale) {
    GreyImage image{ground.width, ground.height, {}};
    image.pixels.reserve(ground.heights.size());
    for (int y = ground.height - 1; y >= 0; --y) {
        for (int x = 0; x < ground.width; ++x) {
            const float share = std::clamp(ground.at(x, y) / height_scale, 0.0f, 1.0f);
            image.pixels.push_back(static_cast<u16>(std::lround(share * white)));
        }
    }
    return image;
}

Heightfield ground_of(const GreyImage& heightmap, float spacing, float height_scale, bool wrap, Warnings& warnings) {
    const ivec2 size(heightmap.width, heightmap.height);
    if (std::min(size.x, size.y) < 2 || std::max(size.x, size.y) > limits::heightmap_side)
        fail("the heightmap is {}x{}; each side must be 2 to {}", size.x, size.y, limits::heightmap_side);

    Heightfield ground{size.x, size.y, spacing, vec2(0), wrap, CellSplit::alternating, {}};
    ground.heights.resize(heightmap.pixels.size());
    for (int y = 0; y < size.y; ++y) {
        const u16* row = &heightmap.pixels[static_cast<std::size_t>(size.y - 1 - y) * size.x];
        for (int x = 0; x < size.x; ++x) ground.at(x, y) = static_cast<float>(row[x]) / white * height_scale;
    }
    if (wrap) ground = without_repeated_edges(std::move(ground));
    if (const ivec2 fitted(whole_patches(size.x), whole_patches(size.y)); wrap && fitted != ground.cells()) {
        warnings.add("the {}x{} heightmap was resampled to {}x{}: wrapping needs multiples of {}", size.x, size.y,
                     fitted.x, fitted.y, patch_side);
        ground.heights = resampled(ground.heights, ground.cells(), fitted, GridKind::tiling);
        ground.width = fitted.x;
        ground.height = fitted.y;
    }
    ground.origin = ground.period() * -0.5f;
    return ground;
}

} // namespace farsight
