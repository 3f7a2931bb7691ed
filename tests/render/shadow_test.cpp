#include "core/random.h"
#include "render/overlays.h"
#include "render/shared_gl.h"
#include "support/installs.h"
#include "support/shadow_world.h"
#include "support/test.h"

using namespace farsight;

namespace {

constexpr float east = 0;
constexpr float north = 90;

// Draws a world from straight above, four units to a pixel, and compares it with the same view without shadows.
struct Stage : test::ShadowWorld {
    explicit Stage(int tiles = 16) : ShadowWorld(tiles) {}
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() { renderer.show(nullptr); }

    Renderer& renderer = test::shared_renderer();
    ViewOptions options{.light = LightMode::studio, .sun = Sun{east, 45}};
    Overlays overlays;
    Camera camera{.eye = {0, 0, 2000}, .target = vec3(0), .ortho_half = vec2(512)};
    ivec2 size{256};
    Image bare;
    Image marked;
    FrameStats stats;

    void show() {
        renderer.show(nullptr);
        renderer.show(&open());
    }
    void draw_bare() {
        ViewOptions without = options;
        without.hide.decals = without.hide.baked_shadows = true;
        without.shadow_map = false;
        bare = renderer.picture(camera, without, size);
    }
    void draw() {
        draw_bare();
        marked = renderer.picture(camera, options, size, &overlays);
        stats = renderer.stats();
    }
    // As the window does: without waiting for bakes.
    void draw_one_frame() {
        draw_bare();
        stats = renderer.draw(camera, options, size, &overlays);
        Image rows = Image::filled(size.x, size.y);
        glGetTextureImage(renderer.texture(), 0, GL_RGBA, GL_UNSIGNED_BYTE, static_cast<GLsizei>(rows.bytes().size()),
                          rows.pixels.data());
        marked = rows;
        for (int y = 0; y < size.y; ++y) std::copy_n(&rows.at(0, size.y - 1 - y), size.x, &marked.at(0, y));
    }

    ivec2 pixel_of(vec3 point) const { return renderer.view_of(camera, options, size).pixel_of(point).value(); }
    float light_in(ivec2 pixel) const {
        return float(marked.at(pixel.x, pixel.y).g) / float(bare.at(pixel.x, pixel.y).g);
    }
    float light(float x, float y) const { return light_in(pixel_of({x, y, ground_height(document.ground, {x, y})})); }
};

auto about(float value) {
    return Approx(value).margin(0.02);
}

} // namespace

TEST_CASE("shadows: classic multiplies by 1 - opacity / 2, enhanced by 1 - opacity, and overlaps do not stack") {
    Stage stage;
    stage.add_model("a.mdx", test::plate({150, 150}, 20));
    stage.place("a.mdx", {-60, 0});
    stage.place("a.mdx", {60, 0});
    stage.show();
    for (const float opacity : {0.6f, 0.9f}) {
        stage.options.shadow_opacity = opacity;
        for (const auto& [mode, light] : {std::pair{ShadowMode::off, 1.0f},
                                          {ShadowMode::classic, 1 - opacity / 2},
                                          {ShadowMode::enhanced, 1 - opacity}}) {
            stage.options.shadows = mode;
            stage.draw();
            CHECK(stage.light(-150, 0) == about(light));
            CHECK(stage.light(0, 0) == about(light));
            CHECK(stage.light(0, 300) == 1);
        }
    }
    // Large pictures use a smaller mask.
    stage.size = {1101, 1001};
    stage.options.samples = 1;
    stage.draw();
    CHECK(stage.light(0, 130) == about(0.1f));
    CHECK(stage.light(0, 190) == 1);
}

TEST_CASE("shadows: classic turns with the model, enhanced follows the sun") {
    Stage stage;
    stage.add_model("bar.mdx", test::plate({140, 25}, 300));
    stage.place("bar.mdx", vec2(0), glm::radians(north));
    stage.show();

    stage.options.shadows = ShadowMode::classic;
    for (const float azimuth : {east, north}) {
        stage.options.sun->azimuth = azimuth;
        stage.draw();
        CHECK(stage.light(0, 110) == about(0.7f));
        CHECK(stage.light(110, 0) == 1);
    }
    stage.options.shadows = ShadowMode::enhanced;
    for (const Sun sun : {Sun{east, 45}, Sun{north, 45}, Sun{215, 45}, Sun{215, 65}}) {
        stage.options.sun = sun;
        stage.draw();
        const vec2 cast = -vec2(sun.direction()) / sun.direction().z * 300.0f;
        CHECK(stage.light(cast.x, cast.y + 110) == about(0.4f));
        CHECK(stage.light(cast.x + 110, cast.y) == 1);
        CHECK(stage.light(0, 0) == 1);
    }
}

TEST_CASE("shadows: a shadow image follows its model and ignores the sun") {
    Stage stage;
    stage.add_model("glow.mdx", test::plate({20, 20}, 100, mdx::FilterMode::additive));
    stage.add_image("ReplaceableTextures/Shadows/Own.tga", Image::filled(8, 8, {0, 0, 0, 255}));
    stage.add_unit_type(
        {{"umdl", "glow.mdx"}, {"ushu", "Own"}, {"ushw", 300.0f}, {"ushh", 80.0f}, {"ushx", 150.0f}, {"ushy", 40.0f}});
    stage.place_unit({-200, 0});
    stage.place_unit({200, 0}, 0);
    stage.show();
    for (const float azimuth : {east, north}) {
        stage.options.sun->azimuth = azimuth;
        stage.draw();
        CHECK(stage.light(-200 + 130, 0) == about(0.4f));
        CHECK(stage.light(-200 + 170, 0) == 1);
        CHECK(stage.light(-200, 130) == 1);
        CHECK(stage.light(200, 130) == about(0.4f));
    }
}

TEST_CASE("shadows: until the bake, the object's image, then the generic one, then a circle") {
    Stage stage;
    // These use up the first frame's bakes.
    for (int i = 0; i < 16; ++i) {
        stage.add_model(fmt::format("{}.mdx", i), test::plate(vec2(10 + i), 10));
        stage.place(fmt::format("{}.mdx", i), {-450, -450});
    }
    stage.add_model("bar.mdx", test::plate({10, 100}, 10));
    stage.add_unit_type(
        {{"umdl", "bar.mdx"}, {"ushu", "Own"}, {"ushw", 400.0f}, {"ushh", 400.0f}, {"ushx", 200.0f}, {"ushy", 200.0f}});
    stage.place_unit(vec2(0));

    const auto first_frame = [&] {
        stage.show();
        stage.draw_one_frame();
        CHECK(stage.stats.unfinished);
        CHECK(stage.stats.decals_drawn == 17);
    };
    first_frame();
    CHECK(stage.light(0, 70) == about(0.4f));
    CHECK(stage.light(0, 150) == Approx(0.7).margin(0.1));
    CHECK(stage.light(170, 170) == 1);

    stage.add_image("ReplaceableTextures/Shadows/Shadow.tga", Image::filled(8, 8, {0, 0, 0, 128}));
    first_frame();
    CHECK(stage.light(170, 170) == about(0.7f));

    Image northern_half = Image::filled(16, 16);
    std::fill_n(northern_half.pixels.begin(), 128, Rgba(0, 0, 0, 255));
    stage.add_image("ReplaceableTextures/Shadows/Own.tga", northern_half);
    first_frame();
    CHECK(stage.light(170, 170) == about(0.4f));
    CHECK(stage.light(170, -170) == 1);

    stage.draw_one_frame();
    CHECK(!stage.stats.unfinished);
    CHECK(stage.light(170, 170) == 1);
    CHECK(stage.light(120, 0) == about(0.4f));
}

TEST_CASE("shadows: come and go with their object, and change with its model") {
    Stage stage;
    stage.add_model("small.mdx", test::plate({50, 50}, 10));
    stage.add_model("large.mdx", test::plate({200, 200}, 10));
    stage.show();
    const PlacementId id = stage.place("small.mdx", vec2(0));
    const auto redraw = [&] {
        const Changes changes{.placements = {id}};
        stage.renderer.apply(changes, stage.scene->apply(changes));
        stage.draw();
    };
    redraw();
    CHECK(stage.light(0, 0) == about(0.4f));
    CHECK(stage.light(0, 150) == 1);
    stage.document.find(id)->model = "large.mdx";
    redraw();
    CHECK(stage.light(0, 150) == about(0.4f));
    stage.document.placements.clear();
    redraw();
    CHECK(stage.marked == stage.bare);
}

TEST_CASE("decals: each blend mode and shape, in one call") {
    Stage stage;
    stage.show();
    const Rgba paint(40, 60, 200, 128);
    stage.overlays.decals = {
        {.centre = {-300, 300}, .colour = paint, .blend = DecalBlend::multiply},
        {.centre = {0, 300}, .colour = paint, .blend = DecalBlend::alpha},
        {.centre = {300, 300}, .colour = paint, .blend = DecalBlend::add},
        ring_decal({-300, 0}, 100, {0, 0, 0, 255}, 4),
        {.centre = {0, 0},
         .half_size = {120, 20},
         .angle = pi / 4,
         .colour = {0, 0, 0, 255},
         .shape = DecalShape::square},
        {.centre = {300, 0},
         .half_size = vec2(100),
         .colour = {0, 0, 0, 255},
         .shape = DecalShape::frame,
         .line_pixels = 4},
        {.centre = {0, -300}, .half_size = vec2(100), .colour = {0, 0, 0, 255}, .shape = DecalShape::soft_disc},
        ring_decal({5000, 0}, 100, paint)};
    stage.draw();
    CHECK(stage.stats[Pass::decals].counters.draw_calls == 1);
    CHECK(stage.stats.decals_drawn == 7);

    const vec3 colour = vec3(paint) / 255.0f;
    const auto error_at = [&](float x, auto&& blend) {
        const ivec2 pixel = stage.pixel_of({x, 300, 0});
        const vec3 expected = glm::min(blend(vec3(stage.bare.at(pixel.x, pixel.y)) / 255.0f), 1.0f);
        return glm::distance(vec3(stage.marked.at(pixel.x, pixel.y)), expected * 255.0f);
    };
    CHECK(error_at(-300, [&](vec3 ground) { return ground * glm::mix(vec3(1), colour, 0.5f); }) < 3);
    CHECK(error_at(0, [&](vec3 ground) { return glm::mix(ground, colour, 0.5f); }) < 3);
    CHECK(error_at(300, [&](vec3 ground) { return ground + colour * 0.5f; }) < 3);

    for (const vec2 dark : {vec2(-200, 0), vec2(70, 70), vec2(400, 90), vec2(0, -300)})
        CHECK(stage.light(dark.x, dark.y) < 0.02f);
    for (const vec2 clear : {vec2(-220, 0), vec2(-205, 95), vec2(70, -70), vec2(300, 0)})
        CHECK(stage.light(clear.x, clear.y) == 1);
    CHECK(stage.light(65, -300) == Approx(0.5).margin(0.15));
}

TEST_CASE("decals: a building's splat lies north up, under its shadow") {
    Stage stage;
    Image splat = Image::filled(16, 16, {0, 100, 0, 255});
    std::fill_n(splat.pixels.begin(), 128, Rgba(0, 200, 0, 255));
    stage.add_image("Splats/Yard.tga", splat);
    stage.files->add("Splats/UberSplatData.slk", test::slk_bytes({"Name|Dir|file|Scale", "YARD|Splats|Yard|200"}));
    stage.add_model("a.mdx", test::plate({60, 60}, 10));
    stage.add_unit_type({{"umdl", "a.mdx"}, {"uubs", "YARD"}});
    stage.place_unit(vec2(0));
    stage.show();
    stage.draw();
    const auto green = [&](float x, float y) {
        const ivec2 pixel = stage.pixel_of({x, y, 0});
        return stage.marked.at(pixel.x, pixel.y).g / 255.0f;
    };
    CHECK(green(150, 150) == about(200 / 255.0f));
    CHECK(green(150, -150) == about(100 / 255.0f));
    CHECK(green(0, 35) == about(0.4f * 200 / 255));
    CHECK(stage.light(230, 0) == 1);
    CHECK(stage.stats[Pass::decals].counters.draw_calls == 2);
}

TEST_CASE("decals: shade 99% of their footprint on a sharp ridge, at full and coarse detail") {
    Stage stage(32);
    Random random(8);
    for (int y = 0; y <= 32; ++y) {
        for (int x = 0; x <= 32; ++x)
            stage.document.map()->terrain.at(x, y).height += (x == 16 ? 4 * 240 : 0) + random.below(40);
    }
    stage.add_model("a.mdx", test::plate({300, 300}, 400));
    stage.place("a.mdx", {-64, 0});
    stage.show();
    stage.options.shadows = ShadowMode::classic;

    const Camera above = stage.camera;
    std::vector<u64> triangles;
    for (const float error : {0.0f, 12.0f}) {
        for (const Camera& camera : {above, Camera::orbit({0, 0, 100}, 1300, 60, 56)}) {
            for (const bool overlay : {false, true}) {
                stage.options.terrain_error = error;
                stage.options.hide.models = overlay;
                stage.overlays.decals.assign(
                    overlay ? 1 : 0,
                    {.centre = {-64, 0}, .half_size = vec2(300), .colour = {0, 0, 0, 77}, .shape = DecalShape::square});
                stage.camera = camera;
                stage.draw();
                const View view = stage.renderer.view_of(camera, stage.options, stage.size);
                int footprint = 0;
                int shaded = 0;
                for (int i = 0; i < 256 * 256; i += 3) {
                    const ivec2 pixel(i % 256, i / 256);
                    const auto point = pick_ground(stage.document.ground, view.ray_through(vec2(pixel) + 0.5f));
                    if (!point || std::max(std::abs(point->x + 64), std::abs(point->y)) > 280) continue;
                    ++footprint;
                    shaded += std::abs(stage.light_in(pixel) - 0.7f) < 0.05f ? 1 : 0;
                }
                INFO("error " << error << ", overlay " << overlay << ", orthographic " << view.orthographic);
                REQUIRE(footprint > 2000);
                CHECK(shaded >= 0.99 * footprint);
            }
        }
        triangles.push_back(stage.stats.ground_triangles);
    }
    CHECK(triangles[1] < triangles[0] / 2);
}

TEST_CASE("decals: do not smear down a cliff") {
    Stage stage;
    for (int i = 9 * 17; i < 17 * 17; ++i) stage.document.map()->terrain.corners[i].layer = 4;
    stage.show();
    stage.camera = {.eye = {0, -900, 500}, .target = {0, 64, 128}};
    stage.overlays.decals = {{.half_size = vec2(400), .colour = {0, 0, 0, 128}}};
    stage.draw();
    CHECK(stage.light(0, -100) == about(0.5f));
    CHECK(stage.light(0, 250) == about(0.5f));
    float sum = 0;
    for (int i = 0; i < 100; ++i) sum += stage.light_in(stage.pixel_of({i * 4 - 200, 64, 80 + i % 10 * 10}));
    CHECK(sum / 100 > 0.95f);
}

TEST_CASE("decals: lie on a ramp, and hold still as the camera moves") {
    Stage stage;
    MapTerrain& terrain = stage.document.map()->terrain;
    for (int i = 9 * 17; i < 17 * 17; ++i) terrain.corners[i].layer = 3;
    for (int i = 0; i < 7 * 3; ++i) terrain.at(5 + i % 7, 8 + i / 7).ramp = true;
    stage.add_model("a.mdx", test::plate({200, 300}, 400));
    stage.place("a.mdx", {0, 128});
    stage.show();
    stage.options.sun->elevation = 90;
    for (int step = 0; step < 6; ++step) {
        stage.camera = Camera::orbit({step * 1.3f, 100, 60}, 900 + step * 150.0f, 90 + step * 7.0f, 50);
        stage.draw();
        for (int y = -64; y <= 320; y += 32) CHECK(stage.light(0, static_cast<float>(y)) == about(0.4f));
    }
}

TEST_CASE("shadows: a tall wall's shadow has no stripes") {
    Stage stage;
    mdx::Model tower;
    for (int floor = 0; floor <= 60; ++floor) test::add_plate(tower, vec2(-150), vec2(150), floor * 8.0f);
    stage.add_model("tower.mdx", tower);
    stage.place("tower.mdx", {300, 0});
    stage.show();
    stage.draw();
    // From the tip of the shadow to its foot, it only ever gets darker.
    float previous = stage.light(-480, 0);
    CHECK(previous == 1);
    float brightening = 0;
    for (int x = -480; x < 200; x += 4) {
        const float light = stage.light(static_cast<float>(x), 0);
        brightening = std::max(brightening, light - previous);
        previous = std::min(previous, light);
    }
    CHECK(brightening < 0.03f);
    CHECK(stage.light(-270, 0) == about(0.4f));
}

TEST_CASE("decals: repeat with a wrapping world, across its seam") {
    Stage stage;
    stage.document.body = Landscape{.view_distance = 4000, .colour = Image::filled(64, 64, Rgba(180))};
    stage.document.ground = {.width = 64,
                             .height = 64,
                             .spacing = 6,
                             .wrap = true,
                             .split = CellSplit::alternating,
                             .heights = std::vector<float>(4096)};
    stage.options.hide.fog = true;
    stage.add_model("a.mdx", test::plate({50, 50}, 5));
    stage.place("a.mdx", {10, 10});
    stage.overlays.decals = {{.centre = {200 + 5 * 384, 200}, .colour = {0, 0, 0, 128}}};
    stage.show();
    stage.draw();
    for (const vec2 copy : {vec2(0), vec2(-384, 0), vec2(0, -384)}) {
        CAPTURE(copy.x, copy.y);
        CHECK(stage.light(copy.x + 35, copy.y + 35) == about(0.4f));
        CHECK(stage.light(copy.x - 20, copy.y - 20) == about(0.4f));
        CHECK(stage.light(copy.x + 200, copy.y + 200) == about(0.5f));
        CHECK(stage.light(copy.x + 200, copy.y) == 1);
    }
}

TEST_CASE("shadows: 50,000 decals over 3,000 silhouettes take one call, a ring another, and 65 MiB") {
    Stage stage(64);
    for (int i = 0; i < 3000; ++i)
        stage.add_model(fmt::format("{}.mdx", i), test::plate(4.0f + vec2(ivec2(i % 50, i / 50)) * 0.1f, 5));
    for (int i = 0; i < 50'000; ++i)
        stage.place(fmt::format("{}.mdx", i % 3000), vec2(ivec2(i % 250 - 125, i / 250 - 100)) * 32.0f);
    stage.show();
    stage.options.sun->elevation = 90;
    stage.options.samples = 1;
    stage.camera.ortho_half = vec2(4096);
    stage.overlays.decals = {ring_decal(vec2(0), 500, Rgba(255))};
    stage.renderer.picture(stage.camera, stage.options, stage.size, &stage.overlays);
    const FrameStats stats = stage.renderer.stats();
    CHECK(stats.decals_drawn == 50'001);
    CHECK(stats[Pass::decals].counters.draw_calls == 2);
    CHECK(!stats.unfinished);
    CHECK(stats.silhouette_bytes >= std::size_t{3000} * 64 * 64 * 4);
    CHECK(stats.silhouette_bytes <= std::size_t{65} << 20);

    // The last placement, close up: its own rectangle, from a late layer of the atlas.
    const vec2 last = vec2(124, 99) * 32.0f;
    stage.camera = {.eye = {last, 2000}, .target = {last, 0}, .ortho_half = vec2(64)};
    stage.draw();
    CHECK(stage.stats.decals_drawn < 50);
    CHECK(stage.light(last.x + 7, last.y + 6) == about(0.4f));
    CHECK(stage.light(last.x + 7, last.y + 10) == 1);
}

TEST_CASE("shadow map: alpha-tested casters shade ground and models, once") {
    Stage stage;
    Image leaf = Image::filled(8, 8, Rgba(255));
    std::fill_n(leaf.pixels.begin(), 32, Rgba(255, 255, 255, 0));
    stage.add_image("plate.tga", leaf);
    stage.add_model("leaf.mdx", test::plate({100, 200}, 300, mdx::FilterMode::alpha_test, mdx::layer_flag::two_sided));
    mdx::Model table = test::plate({40, 30}, 10);
    table.geosets[0].indices = {0, 1, 2, 0, 2, 3};
    stage.add_model("table.mdx", table);
    stage.place("leaf.mdx", {150, 0});
    stage.place("table.mdx", {-150, 150});
    stage.show();

    stage.draw();
    CHECK(stage.stats[Pass::shadow_map].counters.draw_calls == 0);
    CHECK(stage.light(-150, 150) == 1);
    stage.options.shadow_map = true;
    for (const ShadowMode mode : {ShadowMode::off, ShadowMode::enhanced}) {
        stage.options.shadows = mode;
        stage.draw();
        CHECK(stage.light(-150, 60) == about(0.4f));
        CHECK(stage.light(-150, -100) == 1);
        CHECK(stage.light(-150, 150) < 0.8f);
        CHECK(stage.light(150, 100) == 1);
        CHECK(stage.stats[Pass::shadow_map].counters.indirect_commands >= 2);
        CHECK(stage.stats[Pass::shadow_map].counters.draw_calls <= 4);
    }
}

TEST_CASE("shadow map: cliffs cast") {
    Stage stage;
    for (int i = 9 * 17; i < 17 * 17; ++i) stage.document.map()->terrain.corners[i].layer = 4;
    stage.show();
    stage.options.sun = Sun{north, 35};
    stage.options.shadow_map = true;
    stage.draw();
    CHECK(stage.light(0, -150) == about(0.4f));
    CHECK(stage.light(0, -450) == 1);
    CHECK(stage.light(0, 250) == 1);
}

TEST_CASE("shadows: a map's baked shadows are a layer that can be hidden, and do not stack with decals") {
    Stage stage;
    Bytes cells(std::size_t{64} * 64);
    std::fill_n(cells.begin(), 32 * 64, 255);
    stage.files->add("war3map.shd", cells);
    stage.add_model("a.mdx", test::plate({100, 100}, 10));
    stage.place("a.mdx", {-300, 0});
    stage.show();
    stage.draw();
    CHECK(stage.light(0, -200) < 0.8f);
    CHECK(stage.light(0, 200) == 1);
    // Most baked shadows are those of doodads, which have decals too.
    CHECK(stage.light(-300, -60) == about(0.4f));
    CHECK(stage.light(-300, 60) == about(0.4f));
    stage.options.hide.baked_shadows = true;
    stage.draw();
    CHECK(stage.light(0, -200) == 1);
    CHECK(stage.light(-300, -60) == about(0.4f));
}
