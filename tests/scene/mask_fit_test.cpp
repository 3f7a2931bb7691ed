#include "scene/mask_fit.h"

#include "core/random.h"
#include "support/test.h"

using namespace farsight;

namespace {

Heightfield rolling_ground(float relief, bool wrap = false) {
    Heightfield ground{.width = 128, .height = 128, .spacing = 128, .origin = {-9000, -7000}, .wrap = wrap};
    for (int y = 0; y < ground.height; ++y) {
        for (int x = 0; x < ground.width; ++x)
            ground.heights.push_back(relief * std::sin(x * pi / 16) * std::cos(y * pi / 32));
    }
    return ground;
}

} // namespace

TEST_CASE("mask fit: all the ground in view lies in the mask, from any camera") {
    Random random(16);
    int seen = 0, outside = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Heightfield ground = rolling_ground(random.between(0, 1500), trial % 3 == 0);
        const HeightPyramid heights(ground);
        const vec2 aim(random.between(-9000, 7000), random.between(-7000, 9000));
        Camera camera = Camera::orbit({aim, ground_height(ground, aim) + 20}, std::exp2(random.between(5, 15)),
                                      random.between(0, 360), trial % 10 == 0 ? 90 : random.between(-20, 90));
        camera.fov = random.between(10, 120);
        if (trial % 7 == 0) camera.ortho_half = {random.between(500, 9000), random.between(500, 9000)};
        const View view(camera, {64 + random.below(3000), 64 + random.below(2000)}, ground.wrap ? 20000 : 0);
        const std::optional<MaskFit> fit = fit_shadow_mask(ground, heights, view);

        for (int i = 0; i < 2000; ++i) {
            const vec2 place = aim + vec2(random.between(-1, 1), random.between(-1, 1)) * std::exp2(i % 16 + 0.0f);
            const vec2 share = (place - ground.origin) / ground.period();
            if (!ground.wrap && share != glm::clamp(share, 0.0f, 1.0f)) continue;
            if (!view.frustum.touches(vec3(place, ground_height(ground, place)), 0)) continue;
            ++seen;
            const vec2 texel = fit ? fit->texel_of(place) : vec2(-1);
            if (!(texel.x >= 0 && texel.y >= 0 && texel.x <= fit->size.x && texel.y <= fit->size.y)) ++outside;
        }
    }
    CHECK(seen > 100'000);
    CHECK(outside == 0);
}

TEST_CASE("mask fit: on level ground a texel spans about a step of pixels, near and far") {
    const Heightfield ground = rolling_ground(0);
    const HeightPyramid heights(ground);
    const ivec2 size(1920, 1080);
    const float step = mask_step_for(size);
    for (const float pitch : {12.0f, 30.0f, 56.0f, 90.0f}) {
        const View view(Camera::orbit(vec3(0), 1650, 70, pitch), size);
        const MaskFit fit = fit_shadow_mask(ground, heights, view).value();
        const auto texel_under = [&](vec2 pixel) {
            const Ray ray = view.ray_through(pixel);
            return fit.texel_of(ray.at(-ray.origin.z / ray.direction.z));
        };
        for (const vec2 pixel : {vec2(960, 540), vec2(10, 1070), vec2(1900, 500)}) {
            CAPTURE(pitch, pixel.x);
            CHECK(texel_under(pixel + vec2(step, 0)).x - texel_under(pixel).x == Approx(1).margin(0.1));
            CHECK(texel_under(pixel - vec2(0, step)).y - texel_under(pixel).y > 0.55f);
        }
    }
}

TEST_CASE("mask fit: the tiles of a poster share one, and a view of the sky has none") {
    const Heightfield ground = rolling_ground(400);
    const HeightPyramid heights(ground);
    const ivec2 size(16384, 9000);
    const MaskFit whole = fit_shadow_mask(ground, heights, View(Camera(), size)).value();
    const MaskFit tile = fit_shadow_mask(ground, heights, View(Camera(), size, 0, {vec2(0.75f), vec2(1)})).value();
    CHECK(tile.texel_of({300, 200}) == whole.texel_of({300, 200}));
    CHECK(std::max(whole.size.x, whole.size.y) < 4200);
    CHECK_FALSE(fit_shadow_mask(ground, heights, View({.eye = {0, 0, 900}, .target = {0, 10, 1000}}, size)));
}
