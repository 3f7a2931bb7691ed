#include "demos/demos.h"
#include "render/shared_gl.h"
#include "scene/viewpoint.h"
#include "support/model_yard.h"
#include "support/test.h"

using namespace farsight;

namespace {

void add_coloured_plate(test::ModelYard& yard, Rgba colour) {
    yard.add_texture("plate.dds", Image::filled(4, 4, colour));
    yard.add_model("plate.mdx", test::plate_model({{test::flat_layer(mdx::FilterMode::opaque)}}, {"plate.dds"}));
    yard.place("plate.mdx", vec3(0));
}

const Camera over_plate{.eye = {0, 0, 500}, .target = vec3(0), .ortho_half = {80, 80}};

Rgba middle_of(const GpuView& view, int side) {
    Rgba pixel(0);
    glGetTextureSubImage(view.texture(), 0, side / 2, side / 2, 0, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, 4, &pixel);
    return pixel;
}

} // namespace

TEST_CASE("views: two scenes are on the GPU at once, and each view keeps its picture") {
    constexpr Rgba red(255, 0, 0, 255), blue(0, 0, 255, 255);
    test::ModelYard first, second;
    add_coloured_plate(first, red);
    add_coloured_plate(second, blue);
    Progress progress;
    const Scene red_scene(first.document(), ArtMode::hd, progress),
        blue_scene(second.document(), ArtMode::hd, progress);

    Gpu& gpu = test::shared_renderer().gpu();
    GpuScene reds(gpu, red_scene), blues(gpu, blue_scene);
    GpuView left(gpu), right(gpu);
    left.draw(reds, over_plate, {}, ivec2(32));
    right.draw(blues, over_plate, {}, ivec2(16));
    CHECK(middle_of(left, 32) == red);
    CHECK(middle_of(right, 16) == blue);
    left.draw(blues, over_plate, {}, ivec2(32));
    CHECK(middle_of(left, 32) == blue);
}

TEST_CASE("views: a minimap leaves another view's frozen terrain and figures alone") {
    Warnings warnings;
    Progress progress;
    const Document document = open_demo("demo:island", nullptr, warnings, progress);
    const test::Shown shown(document);
    constexpr ivec2 size(96, 54);
    const Camera overview = preset_camera(shown.scene, ViewPreset::overview, size);
    const ViewOptions frozen{.hide = {.models = true}, .terrain_frozen = true};
    shown.renderer.draw(preset_camera(shown.scene, ViewPreset::game, size), frozen, size);
    const Image before = shown.renderer.picture(overview, frozen, size);
    const u64 triangles = shown.renderer.stats().ground_triangles;

    GpuView minimap(shown.renderer.gpu());
    CHECK((minimap.picture(shown.renderer.gpu_scene(), overview, {.hide = {.models = true}}, size) != before));
    CHECK(minimap.stats().ground_triangles != triangles);
    CHECK(shown.renderer.stats().ground_triangles == triangles);
    CHECK((shown.renderer.picture(overview, frozen, size) == before));
}

TEST_CASE("views: a driver's limits are kept to, or named") {
    test::ModelYard yard;
    add_coloured_plate(yard, Rgba(255, 0, 0, 255));
    mdx::Model many = test::plate_model({{test::flat_layer(mdx::FilterMode::opaque)}}, {"plate.dds"});
    many.geosets[0].positions.resize(5000);
    mdx::mend(many);
    yard.add_model("many.mdx", many);
    for (int i = 0; i < 99; ++i) yard.place("many.mdx", {10 * i, 0, -5});
    const test::Shown shown(yard.document());
    gl::Limits limits = gl::driver_limits();
    const auto picture = [&] {
        Renderer renderer(limits);
        renderer.show(&shown.scene);
        return renderer.picture(over_plate, {}, ivec2(32));
    };

    SECTION("vertices need not fit a storage block, and a picture need not fit a target") {
        limits.storage_block_bytes = 64 << 10;
        limits.target_side = 16;
        CHECK((picture() == shown.renderer.picture(over_plate, {}, ivec2(32))));
    }
    SECTION("objects must") {
        limits.storage_block_bytes = 4 << 10;
        CHECK(test::contains(test::refusal(picture),
                             "the objects take 6 KiB, and this GPU's driver lets a shader read 4 KiB"));
    }
    SECTION("too few storage blocks") {
        limits.vertex_storage_blocks = 4;
        CHECK(test::contains(test::refusal(picture), "needs 5 storage blocks in a vertex shader"));
    }
}

TEST_CASE("views: a target too large for the GPU is refused, and the view still works") {
    test::ModelYard yard;
    add_coloured_plate(yard, Rgba(255, 0, 0, 255));
    const test::Shown shown(yard.document());
    const Image before = shown.renderer.picture(over_plate, {}, ivec2(32));
    const int most = gl::driver_limits().target_side;
    const std::string message = test::refusal([&] { shown.renderer.draw(over_plate, {}, {most + 1, 8}); });
    CHECK(test::contains(message, std::to_string(most)));
    CHECK((shown.renderer.picture(over_plate, {}, ivec2(32)) == before));
}
