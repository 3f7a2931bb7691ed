#include "demos/wrap.h"
#include "render/shared_gl.h"
#include "scene/ground_view.h"
#include "scene/viewpoint.h"
#include "support/drawn_ground.h"
#include "support/test.h"
#include "terrain/terrain.h"
#include "world/document.h"

namespace farsight {
namespace {

using namespace test;

constexpr ivec2 size{400, 225};

const Document& wrap_demo() {
    static const Document demo = [] {
        Progress progress;
        return open_wrap_demo(progress);
    }();
    return demo;
}

Camera moved(Camera camera, vec2 by) {
    return {camera.eye + vec3(by, 0), camera.target + vec3(by, 0)};
}

} // namespace

TEST_CASE("demo:wrap repeats without a seam") {
    const Document& demo = wrap_demo();
    CHECK(demo.ground.period() == vec2(1024));
    CHECK(demo.landscape()->view_distance == 500);
    const Shown shown(demo);
    CHECK(shown.scene.library().problems().empty());
    const auto picture = [&](const Camera& camera) { return shown.renderer.picture(camera, {.time_ms = 700}, size); };

    // From one corner of the period, across both seams.
    const Camera camera{.eye = {512, 512, 110}, .target = {400, 600, 60}};
    const Image here = picture(camera);
    CHECK(shown.renderer.stats().instances_drawn > 50);
    CHECK(shown.renderer.stats().terrain().draw_calls == 2);
    for (const vec2 periods : {vec2(1, 0), vec2(0, -1), vec2(-3000, 5000)})
        CHECK((picture(moved(camera, periods * 1024.0f)) == here));
    CHECK(share_alike(picture(moved(camera, {20, 0})), here, 6) < 0.7);

    // A hair's breadth back is in another period, where ground, water and models are all placed afresh.
    CHECK(share_alike(picture(moved(camera, vec2(-0.001f))), here, 6) > 0.998);
}

TEST_CASE("At the default error demo:wrap takes under a fifth of the exact triangles, and looks the same") {
    const Document& demo = wrap_demo();
    const Shown shown(demo);
    const float usual = ViewOptions().terrain_error;
    constexpr ivec2 full_hd{1920, 1080};
    std::vector cameras{preset_camera(shown.scene, ViewPreset::game, size),
                        preset_camera(shown.scene, ViewPreset::overview, size)};
    for (int i = 0; i < 12; ++i) {
        const vec2 at = vec2(i * 170, i * 85);
        Camera camera = Camera::orbit({at, 0}, 80, static_cast<float>(i * 100), 15);
        const vec3 lift(0, 0, ground_height(demo.ground, vec2(camera.eye)));
        cameras.push_back({camera.eye + lift, camera.target + lift});
    }
    for (const Camera& camera : cameras) {
        const View view(camera, full_hd, demo.landscape()->view_distance);
        const auto triangles = [&](float error) {
            return mesh_for(shown.scene.terrain().errors(), ground_view(demo.ground, view, error)).size();
        };
        CHECK(5 * triangles(usual) <= triangles(0));
    }

    const auto picture = [&](float error) {
        return shown.renderer.picture(cameras[0], {.hide = {.models = true}, .terrain_error = error}, size);
    };
    const Image exact = picture(0);
    CHECK(share_alike(picture(usual), exact, 12) > 0.97);
    CHECK(share_alike(picture(40), exact, 12) < 0.9);
}

TEST_CASE("Fog leaves no trace of ground at the view distance, against the horizon or the blue above it") {
    const Shown shown(wrap_demo());
    const Camera camera{.eye = {-14, -100, 45}, .target = {-14, 100, 60}};
    const auto picture = [&](Hidden hide) {
        hide.models = hide.water = true;
        return shown.renderer.picture(camera, {.hide = hide, .view_distance = 330}, size);
    };
    const Image sky = picture({.terrain = true});
    const Image fogged = picture({});
    const View view(camera, size);
    int beyond = 0;
    int visible = 0;
    for (int y = 0; y < size.y; y += 3) {
        for (int x = 0; x < size.x; x += 3) {
            const auto hit = pick_ground(wrap_demo().ground, view.ray_through(vec2(x, y) + 0.5f));
            if (!hit || glm::distance(*hit, camera.eye) < 325) continue;
            ++beyond;
            visible += glm::distance(vec3(fogged.at(x, y)), vec3(sky.at(x, y))) > 4 ? 1 : 0;
        }
    }
    CHECK(beyond > 500);
    // Those that share a pixel with a nearer ridge.
    CHECK(visible < beyond / 30);
}

TEST_CASE("An edit uploads only the colour patches it touches, and gives the picture of a fresh start") {
    Document scene;
    scene.body = wrap_demo().body;
    scene.ground = wrap_demo().ground;
    scene.assets = wrap_demo().assets;
    const Camera camera{.eye = {0, -70, 80}, .target = {0, 0, 20}};
    Image edited;
    {
        Shown shown(scene);
        const auto uploaded = [&] {
            edited = shown.renderer.picture(camera, {}, size);
            const FrameStats& stats = shown.renderer.stats();
            return stats[Pass::terrain].counters.bytes_uploaded - stats.ground_triangles * sizeof(GroundTriangle);
        };
        constexpr std::size_t patch_bytes = 4 * (64 * 64 * 4 - 1) / 3; // with its mipmaps
        CHECK(uploaded() / patch_bytes == 256);
        CHECK(uploaded() / patch_bytes == 0);
        const Image before = edited;

        const Changes changes{.ground = {{505, 505}, {515, 515}}};
        for (int i = 0; i < 100; ++i) scene.ground.at(505 + i % 10, 505 + i / 10) += 15;
        shown.renderer.apply(changes, shown.scene.apply(changes));
        CHECK(uploaded() / patch_bytes == 4);
        CHECK(share_alike(edited, before) < 0.98);
    }
    CHECK((Shown(scene).renderer.picture(camera, {}, size) == edited));
}

TEST_CASE("Freezing keeps the triangles while the camera moves") {
    const Shown shown(wrap_demo());
    const auto triangles = [&](float height, bool frozen) {
        shown.renderer.picture({.eye = {0, 0, height}, .target = {0, 200, 20}},
                               {.hide = {.models = true}, .terrain_frozen = frozen}, {160, 90});
        return shown.renderer.stats().ground_triangles;
    };
    const u64 low = triangles(40, false);
    CHECK(triangles(300, true) == low);
    CHECK(triangles(300, false) != low);
}

} // namespace farsight
