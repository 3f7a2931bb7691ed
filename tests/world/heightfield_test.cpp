#include "world/heightfield.h"

#include "support/random_ground.h"
#include "support/test.h"

namespace farsight {

TEST_CASE("A map's tile is split from north-west to south-east, and objects stand at its bilinear height") {
    const Heightfield ground{.width = 2, .height = 2, .spacing = 128, .heights = {0, 100, 40, 0}};
    CHECK(surface_height(ground, {64, 64}) == 70);
    CHECK(surface_height(ground, {32, 32}) == 35);
    CHECK(surface_height(ground, {96, 96}) == 35);
    CHECK(ground_height(ground, {64, 64}) == 35);
    CHECK(ground_height(ground, {96, 32}) == 58.75f);
    CHECK(ground_height(ground, {900, -900}) == 100);
}

TEST_CASE("Wrapping ground repeats, and its last cell leads back to its first sample") {
    const Heightfield ground = test::RandomGround(4).ground;
    REQUIRE(ground.wrap);
    const vec2 at = ground.origin + vec2(static_cast<float>(ground.width) - 0.5f, 3) * ground.spacing;
    const auto expected = Approx((ground.at(ground.width - 1, 3) + ground.at(0, 3)) / 2).margin(0.01 * ground.spacing);
    CHECK(ground_height(ground, at) == expected);
    CHECK(ground_height(ground, at + vec2(-3, 2) * ground.period()) == expected);
}

TEST_CASE("Picking finds the first point of surface_height() along a ray") {
    for (int seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        const Heightfield ground = test::RandomGround(seed).ground;
        Random random(seed);
        const auto above = [&](float cells) {
            const vec2 at = ground.origin + vec2{random.unit(), random.unit()} * ground.period();
            return vec3(at, surface_height(ground, at) + cells * ground.spacing);
        };
        const vec3 eye = above(15);
        const Ray ray{eye, glm::normalize(above(-1) - eye)};
        const vec3 hit = pick_ground(ground, ray).value();
        const float slack = 0.005f * ground.spacing;
        CHECK(hit.z == Approx(surface_height(ground, vec2(hit))).margin(slack));
        int buried = 0;
        for (int i = 0; i < 500; ++i) {
            const vec3 point = glm::mix(eye, hit, static_cast<float>(i) / 500);
            buried += point.z < surface_height(ground, vec2(point)) - slack ? 1 : 0;
        }
        CHECK(buried == 0);
        CHECK_FALSE(pick_ground(ground, {eye + vec3(0, 0, 200 * ground.spacing), {0.6f, 0, 0.8f}}));
    }
}

} // namespace farsight
