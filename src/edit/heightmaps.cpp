#include "edit/heightmaps.h"

#include "edit/symmetry.h"
#include "formats/resample.h"

namespace farsight {
namespace {

constexpr float white = 65535;

void check(const Document& document, HeightRange range) {
    if (document.ground.empty()) fail("a model has no ground");
    if (!(range.low < range.high)) fail("the low height must be below the high one");
}

} // namespace

HeightRange full_height_range(const Document& document) {
    if (document.landscape()) return {0, document.landscape()->height_scale};
    return {-Corner::zero_level / 4.0f, Corner::zero_level / 4.0f};
}

GreyImage export_heightmap(const Document& document, HeightRange range) {
    check(document, range);
    const Heightfield& ground = document.ground;
    GreyImage image{.width = ground.width, .height = ground.height};
    for (int y = ground.height - 1; y >= 0; --y) {
        for (int x = 0; x < ground.width; ++x) {
            const float z = document.map() ? document.map()->terrain.at(x, y).smooth_z() : ground.at(x, y);
            const float share = std::clamp((z - range.low) / (range.high - range.low), 0.0f, 1.0f);
            image.pixels.push_back(static_cast<u16>(std::lround(share * white)));
        }
    }
    return image;
}

void import_heightmap(EditSession& session, const GreyImage& image, HeightRange range) {
    const SymmetryPause pause(session);
    const Document& document = session.document();
    check(document, range);
    if (image.pixels.empty()) fail("the heightmap is empty");
    const Rect all = document.ground.samples();
    const std::vector<float> grey = resampled(image.pixels, {image.width, image.height}, all.max, GridKind::corners);
    const HeightRange full = full_height_range(document);
    const auto each_height = [&](auto store) {
        for (int y = 0; y < all.max.y; ++y) {
            for (int x = 0; x < all.max.x; ++x) {
                const float share = grey[static_cast<std::size_t>(all.max.y - 1 - y) * all.max.x + x] / white;
                store(x, y, std::clamp(glm::mix(range.low, range.high, share), full.low, full.high));
            }
        }
    };
    if (document.map()) {
        session.change_corners(all, [&](MapTerrain& terrain) {
            each_height([&](int x, int y, float z) {
                terrain.at(x, y).height = std::min<u16>(std::lround(z * 4) + Corner::zero_level, Corner::highest_level);
            });
        });
    } else {
        session.change_heights(
            all, [&](Heightfield& ground) { each_height([&](int x, int y, float z) { ground.at(x, y) = z; }); });
    }
}

} // namespace farsight
