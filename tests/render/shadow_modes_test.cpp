#include "demos/demos.h"
#include "render/shared_gl.h"
#include "scene/viewpoint.h"
#include "support/test.h"
#include "world/document.h"
#include "world/open.h"

using namespace farsight;

namespace {

double mean_green(const Image& image) {
    double sum = 0;
    for (const Rgba pixel : image.pixels) sum += pixel.g;
    return sum / static_cast<double>(image.pixels.size());
}

void check_modes_differ(const Document& document) {
    const test::Shown shown(document);
    constexpr ivec2 size(320, 180);
    const Camera camera = opening_camera(shown.scene, size);
    const auto picture = [&](ShadowMode mode, bool shadow_map) {
        return shown.renderer.picture(camera, {.shadows = mode, .shadow_map = shadow_map, .samples = 1}, size);
    };
    const std::array pictures{picture(ShadowMode::off, false), picture(ShadowMode::classic, false),
                              picture(ShadowMode::enhanced, false), picture(ShadowMode::enhanced, true)};
    for (std::size_t i = 1; i < pictures.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            CAPTURE(i, j);
            CHECK(test::share_alike(pictures[i], pictures[j], 10) < 0.99);
        }
        CHECK(mean_green(pictures[i]) < mean_green(pictures[0]));
        CHECK(mean_green(pictures[i]) > 0.7 * mean_green(pictures[0]));
    }
}

} // namespace

TEST_CASE("shadow modes: each differs from every other on the demos") {
    for (const char* name : {"demo:island", "demo:wrap"}) {
        INFO(name);
        Warnings warnings;
        Progress progress;
        check_modes_differ(open_demo(name, nullptr, warnings, progress));
    }
}

TEST_CASE("shadow modes: each differs from every other on MCFC", "[corpus]") {
    Warnings warnings;
    Progress progress;
    check_modes_differ(open_document(test::corpus("maps/MCFC.w3x"), nullptr, warnings, progress));
}
