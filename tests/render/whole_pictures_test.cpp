#include "demos/demos.h"
#include "render/shared_gl.h"
#include "scene/viewpoint.h"
#include "support/test.h"
#include "world/document.h"

using namespace farsight;

namespace {

constexpr ivec2 whole_size(384, 216);

Document demo_document(std::string_view name) {
    Warnings warnings;
    Progress progress;
    return open_demo(name, nullptr, warnings, progress);
}

struct PictureGap {
    double mean = 0;  // of a channel
    double drift = 0; // of the mean colour, which shows thinning
};

// Over the pixels that models cover in `exact`, or that differ.
PictureGap gap_on_models(const Image& picture, const Image& exact, const Image& bare) {
    glm::dvec3 sum(0), absolute(0);
    double count = 0;
    for (std::size_t i = 0; i < exact.pixels.size(); ++i) {
        if (exact.pixels[i] == bare.pixels[i] && picture.pixels[i] == bare.pixels[i]) continue;
        const glm::dvec3 gap = glm::dvec3(picture.pixels[i]) - glm::dvec3(exact.pixels[i]);
        sum += gap;
        absolute += glm::abs(gap);
        count += 1;
    }
    REQUIRE(count > 300);
    const auto per_channel = [&](glm::dvec3 total) { return (total.r + total.g + total.b) / (3 * count); };
    return {per_channel(absolute), per_channel(glm::abs(sum))};
}

// Levels of detail promise an error under a pixel, so they must change the picture less than a shift of that much.
void check_near_exact(const test::Shown& shown, const Camera& camera, double most_triangles) {
    ViewOptions options{.shadows = ShadowMode::off};
    const Image usual = shown.renderer.picture(camera, options, whole_size);
    const auto triangles = static_cast<double>(shown.renderer.stats().models().triangles);
    options.exact = true;
    const Image exact = shown.renderer.picture(camera, options, whole_size);
    CHECK(triangles < most_triangles * static_cast<double>(shown.renderer.stats().models().triangles));
    options.hide.models = true;
    const Image bare = shown.renderer.picture(camera, options, whole_size);

    Image shifted = exact;
    std::shift_right(shifted.pixels.begin(), shifted.pixels.end(), 1);
    for (std::size_t i = 0; i < exact.pixels.size(); ++i) {
        if (exact.pixels[i] == bare.pixels[i]) shifted.pixels[i] = bare.pixels[i];
    }
    const PictureGap gap = gap_on_models(usual, exact, bare);
    CHECK(gap.mean < 0.75 * gap_on_models(shifted, exact, bare).mean);
    CHECK(gap.drift < 4);
}

} // namespace

// To renew one, look at what this writes, then keep it:
// farsight render demo:island --exact --size 384x216 --hour HOUR -o tests/render/island_at_HOUR.png
TEST_CASE("whole pictures: the island looks as stored, by day and by night") {
    const Document document = demo_document("demo:island");
    const test::Shown shown(document);
    const Camera camera = preset_camera(shown.scene, ViewPreset::game, whole_size);
    for (const int hour : {12, 23}) {
        CAPTURE(hour);
        const Image stored = read_image(test::load(fmt::format("tests/render/island_at_{}.png", hour)));
        const Image found =
            shown.renderer.picture(camera, {.hour = static_cast<float>(hour), .exact = true}, whole_size);
        // Drivers differ in how they filter textures and place samples.
        CHECK(test::share_alike(found, stored, 16) > 0.95);
    }
}

TEST_CASE("whole pictures: the island's levels of detail stay near the exact picture") {
    const Document document = demo_document("demo:island");
    const test::Shown shown(document);
    check_near_exact(shown, preset_camera(shown.scene, ViewPreset::overview, whole_size), 0.95);
}

TEST_CASE("whole pictures: so do the army's, with a fraction of the triangles") {
    Document document = demo_document("demo:army");
    std::erase_if(document.placements, [](const Placement& placement) {
        return glm::length(vec2(placement.position)) > 1000 || placement.creation_number % 5 != 0;
    });
    const test::Shown shown(document);
    for (const float distance : {900.0f, 4000.0f}) {
        CAPTURE(distance);
        check_near_exact(shown, Camera::orbit(vec3(0), distance, 60, 25), 0.2);
    }
}
