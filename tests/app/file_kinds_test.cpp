// Text models, raw heightmaps and odd names, through the program.
#include "app/process.h"
#include "core/json.h"
#include "core/text.h"
#include "support/edit_fixtures.h"
#include "support/tiny_map.h"

namespace farsight::test {
namespace {

Bytes coloured_slab(const std::string& texture) {
    return mdx::write(slab_model(vec2(-50), vec2(50), 10, {texture}));
}

Image small_picture_of(const std::filesystem::path& path) {
    const TempFolder folder;
    REQUIRE(run_farsight({"render", path, "-o", folder / "out.png", "--size", "64x64"}).exit_code == 0);
    return read_image(load(folder / "out.png"));
}

TEST_CASE("convert turns a model into text and back, and each form draws as itself") {
    const TempFolder folder;
    save(folder / "Red.tga", plain_tga({255, 0, 0, 255}));
    save(folder / "Blue.tga", plain_tga({0, 0, 255, 255}));
    save(folder / "a.mdx", coloured_slab("Red.tga"));
    const Image red = small_picture_of(folder / "a.mdx");
    CHECK(run_farsight({"convert", folder / "a.mdx", folder / "a.mdl"}).err.empty());
    CHECK(load_text(folder / "a.mdl").starts_with("Version {"));
    CHECK(run_farsight({"info", folder / "a.mdl"}).out == run_farsight({"info", folder / "a.mdx"}).out);

    save(folder / "a.mdx", coloured_slab("Blue.tga"));
    CHECK((small_picture_of(folder / "a.mdl") == red));
    CHECK((small_picture_of(folder / "a.mdx") != red));
    CHECK(run_farsight({"convert", folder / "a.mdl", folder / "a.mdx"}).exit_code == 0);
    CHECK(load(folder / "a.mdx") == coloured_slab("Red.tga"));
    CHECK(load(backup_path_of(folder / "a.mdx")) == coloured_slab("Blue.tga"));
    CHECK(contains(run_farsight({"convert", folder / "a.mdl", folder / "a.obj"}).err, ".mdx or .mdl"));
}

TEST_CASE("a model's names cannot steer the terminal") {
    const TempFolder folder;
    const std::string escape = "\x1B[2J\xC2\x9B";
    mdx::Model model = slab_model(vec2(-50), vec2(50), 10, {escape + ".blp"});
    model.name = model.sequences[0].name = escape;
    save(folder / "a.mdx", mdx::write(model));
    save_text(folder / "b.mdl", "Version { FormatVersion \"" + escape + "\" }");
    for (const Words& command : {Words{"info", folder / "a.mdx"}, Words{"info", folder / "b.mdl"},
                                 Words{"render", folder / "a.mdx", "-o", folder / "a.png", "--size", "16x16"}}) {
        const Outcome outcome = run_farsight(command);
        const std::string shown = outcome.out + outcome.err;
        CHECK(contains(lower(shown), "[2j"));
        CHECK(shown.find_first_of("\x1B\x9B") == std::string::npos);
    }
}

TEST_CASE("heightmaps of other kinds open, or say why not") {
    const TempFolder folder;
    const auto facts_of = [&](const char* name) {
        return Json::parse(run_farsight({"info", folder / name, "--json"}).out);
    };
    save(folder / "square.raw", Bytes(std::size_t{2} * 33 * 33));
    CHECK(facts_of("square.raw")["width"] == Json(33));
    save(folder / "wide.png", write_grey_png({8193, 2, std::vector<u16>(std::size_t{8193} * 2)}));
    CHECK(facts_of("wide.png")["width"] == Json(8193));
    save_text(folder / "hill.tif", std::string("II*\0 and so on", 14));
    CHECK(contains(run_farsight({"info", folder / "hill.tif"}).err, "TIFF"));
    CHECK(contains(run_farsight({"audit", folder / "hill.tif"}).err, "TIFF"));
}

TEST_CASE("a raw heightmap is imported at the size given, and a guess is said") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map.w3x");
    Bytes east_is_high;
    for (int sample = 0; sample < 128 * 32; ++sample) east_is_high.resize(sample * 2 + 2, sample % 128 < 64 ? 0 : 255);
    save(folder / "wide.r16", east_is_high);
    const auto import_with = [&](std::string_view more) {
        save_text(folder / "edits.json", fmt::format(R"({{"version": 1, "edits": [
            {{"op": "import_heightmap", "file": "wide.r16", "low": 0, "high": 100{}}}]}})",
                                                     more));
        return run_farsight({"edit", folder / "map.w3x", "--script", folder / "edits.json", "-o", folder / "out.w3x"});
    };
    CHECK(contains(import_with("").err, "was read as 64x64"));
    CHECK_FALSE(contains(import_with(R"(, "size": [128, 32])").err, "was read as"));
    const Document imported = open_plain(folder / "out.w3x");
    CHECK(ground_height(imported.ground, {-1000, 300}) == 0);
    CHECK(ground_height(imported.ground, {1000, 300}) == 100);
}

TEST_CASE("placing a type in the wrong case gives a note") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map.w3x");
    save_text(folder / "edits.json", R"({"version": 1, "edits": [{"op": "place", "type": "ltlt", "at": [0, 0]}]})");
    const Outcome outcome =
        run_farsight({"edit", folder / "map.w3x", "--script", folder / "edits.json", "-o", folder / "out.w3x"});
    CHECK(outcome.exit_code == 0);
    CHECK(contains(outcome.err, "no table defines the type ltlt"));
}

} // namespace
} // namespace farsight::test
