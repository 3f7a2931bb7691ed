#include <nlohmann/json.hpp>

#include "core/random.h"
#include "demos/demos.h"
#include "render/benchmark.h"
#include "render/overlays.h"
#include "render/shared_gl.h"
#include "scene/viewpoint.h"
#include "support/model_yard.h"
#include "support/test.h"
#include "world/open.h"

using namespace farsight;
using mdx::FilterMode;

namespace {

constexpr ivec2 test_size(320, 180);
constexpr double nearly_all = 0.999;

Document opened(const std::string& path) {
    Warnings warnings;
    Progress progress;
    return is_demo(path) ? open_demo(path, nullptr, warnings, progress)
                         : open_document(path, nullptr, warnings, progress);
}

Image exact_picture(Renderer& renderer, const Camera& camera, Submit submit, ivec2 size = test_size) {
    return renderer.picture(camera, {.time_ms = 700, .submit = submit, .exact = true}, size);
}

void check_call_limits(const FrameStats& stats) {
    CHECK(stats.models().draw_calls <= 12);
    CHECK(stats.total().draw_calls <= 24);
}

// Plates with up to five layers of every filter mode and flag, overlapping at all heights.
void scatter_plates(test::ModelYard& yard) {
    Random random(11);
    Image noise = Image::filled(16, 16);
    for (Rgba& pixel : noise.pixels)
        pixel = Rgba(random.below(256), random.below(256), random.below(256), random.below(256));
    yard.add_texture("noise.dds", noise);
    for (int index = 0; index < 60; ++index) {
        std::vector<mdx::Layer> layers;
        for (int count = random.below(5); count >= 0; --count) {
            u32 flags = random.chance(0.5f) ? u32{mdx::layer_flag::two_sided} : 0;
            if (random.chance(0.1f)) flags |= mdx::layer_flag::no_depth_test;
            if (random.chance(0.1f)) flags |= mdx::layer_flag::no_depth_write;
            layers.push_back(test::flat_layer(static_cast<FilterMode>(random.below(7)), 0, flags));
            layers.back().alpha.value = random.between(0.8f, 1);
        }
        mdx::Model model = test::plate_model({layers}, {"noise.dds"});
        if (random.chance(0.3f)) std::ranges::reverse(model.geosets[0].indices);
        const std::string name = fmt::format("{}.mdx", index);
        yard.add_model(name, model);
        for (int copy = 0; copy < 3; ++copy)
            yard.place(name, {random.between(-400, 400), random.between(-200, 200), random.between(0, 200)},
                       random.between(0, 6));
    }
}

const Camera over_plates = Camera::orbit(vec3(0), 700, 90, 70);

} // namespace

TEST_CASE("the four strategies draw one picture, in ever fewer calls") {
    test::ModelYard yard;
    scatter_plates(yard);
    const test::Shown shown(yard.document());
    const Image reference = exact_picture(shown.renderer, over_plates, Submit::naive);
    gl::Counters previous = shown.renderer.stats().models();
    for (const Submit submit : {Submit::instanced, Submit::indirect, Submit::merged}) {
        CHECK(test::share_alike(exact_picture(shown.renderer, over_plates, submit), reference) >= nearly_all);
        const gl::Counters counters = shown.renderer.stats().models();
        CHECK(counters.draw_calls < previous.draw_calls);
        CHECK(counters.triangles == previous.triangles);
        previous = counters;
    }
    check_call_limits(shown.renderer.stats());
    CHECK(shown.renderer.stats()[Pass::transparent].counters.draw_calls == 1);
}

TEST_CASE("a picture drawn in tiles has no seam") {
    test::ModelYard yard;
    yard.add_texture("red.dds", Image::filled(4, 4, Rgba(255, 0, 0, 255)));
    yard.add_model("plate.mdx", test::plate_model({{test::flat_layer(FilterMode::opaque)}}, {"red.dds"}));
    yard.place("plate.mdx", {2090, 0, 0});
    const test::Shown shown(yard.document());
    const Camera camera{.eye = {0, 0, 500}, .target = vec3(0), .ortho_half = {2200, 4}};
    const Image picture =
        shown.renderer.picture(camera, {.shadows = ShadowMode::off, .background = vec3(0)}, {4400, 8});
    // One unit a pixel: the plate spans x = 2040 to 2140, in the second tile.
    for (const int x : {0, 4095, 4096, 4239, 4340, 4399}) CHECK(int{picture.at(x, 4).r} == 0);
    for (const int x : {4240, 4339}) CHECK(int{picture.at(x, 4).r} == 255);
    CHECK(test::contains(test::refusal([&] { shown.renderer.picture(camera, {}, {16385, 1}); }), "16384"));
}

TEST_CASE("the benchmark reports each strategy's own frames") {
    test::ModelYard yard;
    scatter_plates(yard);
    const test::Shown shown(yard.document());
    Benchmark benchmark(shown.scene, {.size = {64, 36}, .frames = 3});
    while (!benchmark.done()) benchmark.step(shown.renderer.gpu_scene(), shown.renderer.view());
    const std::vector<StrategyResult> results = benchmark.results();
    REQUIRE(results.size() == 4);
    CHECK(results[0].typical.models().indirect_commands == 0);
    CHECK(results[0].typical.models().draw_calls > 100);
    CHECK(results[3].submit == Submit::merged);
    check_call_limits(results[3].typical);
    CHECK(results[3].typical.instances_drawn == results[0].typical.instances_drawn);

    std::vector<double> values(200);
    std::iota(values.rbegin(), values.rend(), 1.0);
    CHECK(spread_of(values).median == 100);
    CHECK(spread_of(values).p99 == 198);
}

TEST_CASE("a flight's slow change of view is no hitch, but a slow frame is") {
    std::vector<double> frame_ms(200);
    std::iota(frame_ms.begin(), frame_ms.end(), 100.0);
    CHECK(unevenness_of(frame_ms).p99 < 1.05);
    for (const int frame : {20, 90, 150}) frame_ms[frame] *= 2;
    CHECK(unevenness_of(frame_ms).p99 == Approx(2).margin(0.05));
}

TEST_CASE("the small demos stay within the call limits and match naive submission") {
    for (const char* name : {"demo:island", "demo:wrap"}) {
        CAPTURE(name);
        const Document document = opened(name);
        const test::Shown shown(document);
        for (const ViewPreset preset : {ViewPreset::game, ViewPreset::overview}) {
            const Camera camera = preset_camera(shown.scene, preset, test_size);
            const Image merged = exact_picture(shown.renderer, camera, Submit::merged);
            check_call_limits(shown.renderer.stats());
            CHECK(shown.renderer.stats().instances_drawn > 0);
            CHECK(test::share_alike(merged, exact_picture(shown.renderer, camera, Submit::naive)) >= nearly_all);
        }
    }
}

TEST_CASE("demo:stress costs indirect thousands of calls, and merged a dozen") {
    const Document document = opened("demo:stress");
    const test::Shown shown(document);

    const Camera overview = preset_camera(shown.scene, ViewPreset::overview, test_size);
    const Image indirect = exact_picture(shown.renderer, overview, Submit::indirect);
    CHECK(shown.renderer.stats().models().draw_calls >= 1387);
    CHECK(shown.renderer.stats().instances_drawn >= 50'000);
    CHECK(test::share_alike(exact_picture(shown.renderer, overview, Submit::merged), indirect) >= nearly_all);
    check_call_limits(shown.renderer.stats());

    const Camera crowd = preset_camera(shown.scene, ViewPreset::game, test_size);
    const Image naive = exact_picture(shown.renderer, crowd, Submit::naive);
    CHECK(test::share_alike(exact_picture(shown.renderer, crowd, Submit::merged), naive) >= nearly_all);
    check_call_limits(shown.renderer.stats());
    const Image reversed =
        shown.renderer.picture(crowd, {.time_ms = 700, .exact = true, .near_to_far = true}, test_size);
    CHECK(test::share_alike(reversed, naive) < 0.9);
}

TEST_CASE("every corpus map renders within the call limits", "[corpus]") {
    const auto expected = nlohmann::json::parse(test::load_text(test::corpus("expected.json")));
    for (const auto& map : expected["maps"].items()) {
        CAPTURE(map.key());
        const Document document = opened(test::corpus(map.key()).string());
        const test::Shown shown(document);
        for (const ViewPreset preset : {ViewPreset::game, ViewPreset::overview}) {
            exact_picture(shown.renderer, preset_camera(shown.scene, preset, test_size), Submit::merged);
            check_call_limits(shown.renderer.stats());
            CHECK(shown.renderer.stats().terrain().triangles > 0);
        }
    }
}

TEST_CASE("a map of every corpus model takes a dozen calls and matches naive submission", "[corpus]") {
    Document document = opened("demo:island");
    document.placements.clear();
    // The models' textures, where they would lie if each model's folder were the map's.
    const auto files = std::make_shared<MemorySource>();
    const auto expected = nlohmann::json::parse(test::load_text(test::corpus("expected.json")));
    for (const auto& texture : expected["textures"].items()) {
        const std::string& name = texture.key();
        const std::size_t inside = name.find('/', name.find('/') + 1);
        if (!name.starts_with("textures/")) files->add(name.substr(inside + 1), test::load(test::corpus(name)));
    }
    int index = 0;
    for (const auto& model : expected["models"].items()) {
        files->add(model.key(), test::load(test::corpus(model.key())));
        const ivec2 cell(index % 27 - 13, index / 27 - 10);
        document.add({.kind = PlacementKind::model,
                      .position = vec3(vec2(cell) * 200.0f, 500),
                      .facing = static_cast<float>(index),
                      .owner = index % 12,
                      .model = model.key()});
        ++index;
    }
    document.assets = std::make_shared<Assets>(std::shared_ptr<const Source>(files), nullptr, 'L');

    const test::Shown shown(document);
    const Camera camera = Camera::orbit({0, -200, 500}, 5500, 90, 56);
    const Image merged = exact_picture(shown.renderer, camera, Submit::merged, {960, 540});
    check_call_limits(shown.renderer.stats());
    CHECK(shown.renderer.stats().instances_drawn > 500);
    CHECK(test::share_alike(merged, exact_picture(shown.renderer, camera, Submit::naive, {960, 540})) >= nearly_all);
}
