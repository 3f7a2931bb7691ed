#include "terrain/colour_patch.h"

#include <algorithm>
#include <map>

#include "support/test.h"

namespace farsight {
namespace {

Heightfield level_ground(int side, bool wrap) {
    Heightfield ground{.width = side, .height = side, .wrap = wrap, .split = CellSplit::alternating};
    ground.heights.assign(static_cast<std::size_t>(side) * side, 20);
    return ground;
}

} // namespace

TEST_CASE("The patches that an edit touches hold every texel whose bake changes") {
    const bool wrap = GENERATE(true, false);
    Heightfield ground = level_ground(1024, wrap);
    Landscape landscape{.sun_bearing = 60, .sun_elevation = 10};
    Changes changes;
    if (GENERATE(true, false)) {
        landscape.colour = Image::filled(1024, 1024, {90, 140, 60, 255});
        changes.colour = {{0, 1020}, {4, 1024}};
    }
    changes.ground = {{66, 0}, {70, 4}};

    // The edits are near the south-west corner.
    const auto bake_near = [&] {
        std::map<std::pair<int, int>, Image> baked;
        for (const int y : {15, 0, 1}) {
            for (const int x : {15, 0, 1, 2}) baked[{x, y}] = bake_patch(ground, landscape, landscape.to_sun(), {x, y});
        }
        return baked;
    };
    const auto before = bake_near();
    for (int i = 0; i < 16; ++i) {
        ground.at(66 + i % 4, i / 4) = 90;
        if (!landscape.colour.empty()) landscape.colour.at(i % 4, 1020 + i / 4) = {255, 0, 0, 255};
    }
    const std::vector<Rect> touched = patches_touched(ground, landscape, landscape.to_sun(), changes);
    int changed = 0;
    for (const auto& [place, image] : bake_near()) {
        if (image == before.at(place)) continue;
        const ivec2 patch(place.first, place.second);
        CAPTURE(wrap, patch.x, patch.y);
        CHECK(std::ranges::any_of(touched, [&](const Rect& area) { return area.contains(patch); }));
        ++changed;
    }
    CHECK(changed >= 2);
    int count = 0;
    for (const Rect& area : touched) count += area.size().x * area.size().y;
    CHECK(count <= 8);
}

TEST_CASE("Light is baked in: slopes face the sun, and ridges cast shadows") {
    Heightfield ground = level_ground(1024, true);
    for (int y = 0; y < 1024; ++y) {
        for (int x = 22; x <= 42; ++x) ground.at(x, y) += 10 - std::abs(static_cast<float>(x - 32));
    }
    const Landscape landscape{.sun_bearing = 90, .sun_elevation = 20, .colour = Image::filled(8, 8, Rgba(200))};
    const Image baked = bake_patch(ground, landscape, landscape.to_sun(), {0, 0});
    const int open = baked.at(55, 9).g;
    CHECK(baked.at(37, 9).g > open + 30);
    CHECK(baked.at(27, 9).g < open - 30);
    CHECK(baked.at(16, 9).g < open - 30);
}

} // namespace farsight
