#include "core/random.h"
#include "storage/assets.h"
#include "support/test.h"
#include "world/open.h"

namespace farsight {
namespace {

using namespace test;

GreyImage noise_image(int width, int height) {
    GreyImage image{width, height, std::vector<u16>(static_cast<std::size_t>(width) * height)};
    Random random(1);
    for (u16& pixel : image.pixels) pixel = static_cast<u16>(random.next());
    return image;
}

Bytes raw_bytes(const GreyImage& image) {
    const auto* first = reinterpret_cast<const u8*>(image.pixels.data());
    return {first, first + 2 * image.pixels.size()};
}

struct SceneFolder {
    TempFolder folder;
    Warnings warnings;

    SceneFolder() { save(folder / "h.png", write_grey_png(noise_image(64, 64))); }
    Document open(std::string_view name) {
        Progress progress;
        return open_document(folder / name, nullptr, warnings, progress);
    }
    Document open_text(std::string_view json) {
        save_text(folder / "scene.json", json);
        return open("scene.json");
    }
    // `fields` follow the version and the heightmap, and replace them if they name them again.
    Document open_with(std::string_view fields) {
        return open_text(fmt::format(R"({{"version": 1, "heightmap": "h.png", {}}})", fields));
    }
};

} // namespace

TEST_CASE("A heightmap of any size opens sample for sample, with its top row north") {
    const ivec2 size = GENERATE(ivec2(2, 2), ivec2(3, 200), ivec2(65, 65), ivec2(129, 70), ivec2(8192, 2));
    SceneFolder scene;
    const GreyImage image = noise_image(size.x, size.y);
    save(scene.folder / "h.png", write_grey_png(image));
    save(scene.folder / "h.r16", raw_bytes(image));
    const Document bare = scene.open("h.png");
    CHECK(bare.ground.samples().size() == size);
    CHECK(bare.ground.at(0, size.y - 1) == Approx(image.pixels[0] / 65535.0 * bare.landscape()->height_scale));
    CHECK((heightmap_of(bare.ground, bare.landscape()->height_scale).pixels == image.pixels));

    const Document raw =
        scene.open_with(fmt::format(R"("heightmap": "h.r16", "heightmap_size": [{}, {}])", size.x, size.y));
    CHECK((heightmap_of(raw.ground, 100).pixels == image.pixels));
    if (size.x == size.y) CHECK((scene.open("h.r16").ground.heights == bare.ground.heights));
    CHECK(scene.warnings.empty());
}

TEST_CASE("An 8-bit heightmap spans the same heights as a 16-bit one") {
    SceneFolder scene;
    Image image = Image::filled(2, 2, {51, 51, 51, 255});
    image.at(1, 1) = Rgba(255);
    save(scene.folder / "h.png", write_png(image));
    const Heightfield ground = scene.open_with(R"("height_scale": 50)").ground;
    CHECK(ground.at(0, 0) == Approx(10));
    CHECK(ground.at(1, 0) == 50);
}

TEST_CASE("To wrap, a heightmap is resampled to whole patches, with a notice") {
    SceneFolder scene;
    CHECK(scene.open_with(R"("wrap": true)").ground.period() == vec2(64));
    CHECK(scene.warnings.empty());

    GreyImage ramp{100, 5, {}};
    for (int i = 0; i < 500; ++i) ramp.pixels.push_back(static_cast<u16>(i % 100 * 655));
    save(scene.folder / "h.png", write_grey_png(ramp));
    const Heightfield ground = scene.open_with(R"("wrap": true)").ground;
    CHECK(ground.samples().size() == ivec2(128, 64));
    CHECK(ground.at(32, 40) == Approx(25).margin(0.1));
    CHECK(contains(scene.warnings.messages().at(0), "100x5 heightmap was resampled to 128x64"));
}

TEST_CASE("A heightmap that repeats its first row and column at the far edges wraps without resampling") {
    SceneFolder scene;
    const GreyImage period = noise_image(64, 64);
    GreyImage closed{65, 65, {}};
    for (int i = 0; i < 65 * 65; ++i) closed.pixels.push_back(period.pixels[(i / 65 + 63) % 64 * 64 + i % 65 % 64]);
    save(scene.folder / "h.png", write_grey_png(closed));
    CHECK((heightmap_of(scene.open_with(R"("wrap": true)").ground, 100).pixels == period.pixels));
    CHECK(scene.warnings.empty());
}

TEST_CASE("Every field of a scene is read, and written back") {
    SceneFolder scene;
    save(scene.folder / "art/c.png", write_png(Image::filled(5, 3, {1, 2, 3, 255})));
    const Document first = scene.open_with(R"("spacing": 2, "height_scale": 30, "wrap": true, "colour": "art\\c.png",
        "water_level": 4.5, "view_distance": 300, "sun": {"azimuth": 90, "elevation": 30}, // a comment
        "models": [{"file": "a.mdx", "position": [130, 4], "facing": 90, "scale": 0.1, "team": 3},
                   {"file": "b.mdx", "position": [1, 2, 3], "scale": [1, 2, 3]}])");
    const Document second = scene.open_text(scene_json(first));
    CHECK(scene.warnings.empty());
    for (const Document* document : {&first, &second}) {
        const Landscape& landscape = *document->landscape();
        CHECK(document->ground.period() == vec2(128));
        CHECK(landscape.height_scale == 30);
        CHECK(landscape.water_level == 4.5f);
        CHECK(landscape.view_distance == 300);
        CHECK(glm::distance(landscape.to_sun(), vec3(0.866f, 0, 0.5f)) < 1e-3f);
        CHECK(landscape.colour.width == 5);
        const Placement& standing = document->placements.at(0);
        CHECK(standing.position == vec3(2, 4, ground_height(document->ground, {2, 4})));
        CHECK(standing.facing == Approx(pi / 2));
        CHECK(standing.scale == vec3(0.1f));
        CHECK(standing.owner == 3);
        CHECK(document->placements.at(1).position == vec3(1, 2, 3));
        CHECK(document->placements.at(1).scale == vec3(1, 2, 3));
    }
}

TEST_CASE("A scene that cannot be used is refused with the file, the field and the cause") {
    const auto [fields, cause] = GENERATE(table<std::string, std::string>({
        {R"("version": 2)", R"("version" must be the number 1)"},
        {R"("spacing": "1")", R"("spacing" must be a number from)"},
        {R"("spacing": 0)", R"("spacing" must be a number from)"},
        {R"("wrap": 1)", R"("wrap" must be true or false)"},
        {R"("wrap": true,)", "not valid JSON"},
        {R"("sun": 5)", "sun: expected an object"},
        {R"("heightmap": "gone.png")", "gone.png: "},
        {R"("heightmap": "odd.r16")", "10 bytes are no square"},
        {R"("heightmap": "odd.r16", "heightmap_size": [2, 3])", "take 12 bytes, not 10"},
        {R"("heightmap": "line.png")", "each side must be 2 to"},
        {R"("heightmap": "wide.png")", "8194"},
        {R"("models": [{"file": "a.mdx"}])", R"(model 1: "position" must be given)"},
    }));
    SceneFolder scene;
    save(scene.folder / "odd.r16", Bytes(10));
    save(scene.folder / "line.png", write_grey_png(noise_image(9, 1)));
    save(scene.folder / "wide.png", write_grey_png(noise_image(8194, 2)));
    const std::string text = fields;
    const std::string message = refusal([&] { scene.open_with(text); });
    CAPTURE(message);
    CHECK(contains(message, "scene.json: "));
    CHECK(contains(message, cause));
}

TEST_CASE("An unknown field or a missing colour image is only a warning") {
    SceneFolder scene;
    CHECK(scene.open_with(R"("waterlevel": 3, "colour": "gone.png")").landscape()->colour.empty());
    CHECK(contains(scene.warnings.messages().at(0), "\"waterlevel\" was ignored"));
    CHECK(contains(scene.warnings.messages().at(1), "gone.png"));
}

TEST_CASE("The sample scene opens with all of its models") {
    Warnings warnings;
    Progress progress;
    const Document scene = open_document("assets/sample-scene/atoll.json", nullptr, warnings, progress);
    CHECK(warnings.empty());
    CHECK(scene.ground.wrap);
    REQUIRE_FALSE(scene.placements.empty());
    for (const Placement& placement : scene.placements)
        CHECK(scene.assets->find(placement.model, AssetKind::model, ArtMode::hd));
}

} // namespace farsight
