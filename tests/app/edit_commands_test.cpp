#include "app/process.h"
#include "support/edit_fixtures.h"

using namespace farsight;
using namespace farsight::test;
namespace fs = std::filesystem;

namespace {

Outcome edit(const TempFolder& folder, std::string_view steps, std::string_view output) {
    save_text(folder / "edits.json", fmt::format(R"({{"version": 1, "edits": [{}]}})", steps));
    return run_farsight({"edit", folder / "map.w3x", "--script", folder / "edits.json", "-o", folder / output});
}

} // namespace

TEST_CASE("edit runs a script, and the saved map's script creates its units") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map.w3x");
    const Outcome outcome = edit(folder, R"({"op": "raise", "at": [0, 0], "amount": 50},
        {"op": "place", "kind": "unit", "type": "hfoo", "at": [0, 0]})",
                                 "out");
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.empty());
    CHECK(contains(load_text(folder / "out/war3map.j"), "CreateUnit( p, 'hfoo', 0.0, 0.0, 270.000 )"));
    CHECK(open_plain(folder / "out").placements.back().position == vec3(0, 0, 50));
}

TEST_CASE("a bad script names its step and writes nothing") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map.w3x");
    const Bytes before = load(folder / "map.w3x");
    const Outcome outcome =
        edit(folder, R"({"op": "raise", "at": [0, 0]}, {"op": "delete"})", GENERATE("map.w3x", "out"));
    CHECK(outcome.exit_code == 1);
    CHECK(contains(outcome.err, "edits.json: step 2 (delete): nothing is selected"));
    CHECK((load(folder / "map.w3x") == before));
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
}

TEST_CASE("convert goes between archive and folder, and exports heights") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map.w3x");
    CHECK(run_farsight({"convert", folder / "map.w3x", folder / "map"}).exit_code == 0);
    CHECK(run_farsight({"convert", folder / "map", folder / "again.w3x"}).exit_code == 0);
    CHECK(contents_of(*open_archive(folder / "again.w3x")) == contents_of(*map.files));
    CHECK(run_farsight({"convert", folder / "map", folder / "heights.png"}).exit_code == 0);
    CHECK((read_grey_png(load(folder / "heights.png")).pixels == std::vector<u16>(33 * 33, 32768)));
}

TEST_CASE("no command overwrites its input or a map with something else") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map.w3x");
    save_to(map, folder / "map");
    REQUIRE(run_farsight({"convert", folder / "map", folder / "h.png"}).exit_code == 0);
    save_text(folder / "scene.json", R"({"version": 1, "heightmap": "h.png"})");
    save_text(folder / "edits.json", R"({"version": 1, "edits": [{"op": "lower", "at": [0, 0]}]})");
    const std::vector<Words> slips{
        {"render", folder / "map.w3x", "-o", folder / "map.w3x"},
        {"render", folder / "map", "-o", folder / "map.w3x"},
        {"render", folder / "map", "-o", folder / "map/war3map.w3e"},
        {"render", folder / "scene.json", "-o", folder / "h.png"},
        {"render", folder / "scene.json", "-o", folder / "out.png", "--stats", folder / "scene.json"},
        {"convert", folder / "h.png", folder / "h.png"},
        {"edit", folder / "h.png", "--script", folder / "edits.json", "-o", folder / "edits.json"},
    };
    for (const Words& arguments : slips) {
        const Bytes before = load(arguments.back());
        const Outcome outcome = run_farsight(arguments);
        INFO(outcome.err);
        CHECK(outcome.exit_code == 1);
        CHECK(contains(outcome.err, arguments.back() + ": not overwritten"));
        REQUIRE((load(arguments.back()) == before));
    }

    const Bytes heights = load(folder / "h.png");
    CHECK(
        run_farsight({"edit", folder / "h.png", "--script", folder / "edits.json", "-o", folder / "h.png"}).exit_code ==
        0);
    CHECK((load(backup_path_of(folder / "h.png")) == heights));
}

TEST_CASE("a map is saved neither inside its own folder nor over the folder that holds it") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map.w3x");
    save_to(map, folder / "map");
    for (const char* name : {"map/packed.w3x", "map/copy/"}) {
        CHECK(contains(run_farsight({"convert", folder / "map/", folder / name}).err, "inside the map's own folder"));
        CHECK_FALSE(fs::exists(folder / name));
    }
    CHECK(run_farsight({"convert", folder / "map", folder / "map/."}).exit_code == 0);

    fs::rename(folder / "map.w3x", folder / "map/old.w3x");
    CHECK(contains(run_farsight({"convert", folder / "map/old.w3x", folder / "map"}).err,
                   "would become part of the map"));
    CHECK(fs::exists(folder / "map/old.w3x"));
}

TEST_CASE("convert says that it leaves out a linked folder") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map");
    save_text(folder / "art/notes.txt", "shared");
    fs::create_directory_symlink(folder / "art", folder / "map/art");
    const Outcome outcome = run_farsight({"convert", folder / "map", folder / "map.w3x"});
    CHECK(outcome.exit_code == 0);
    CHECK(contains(outcome.err, "map/art: a link to a folder"));
}

TEST_CASE("the example script of the manual runs") {
    const std::string manual = load_text("docs/editing.md");
    const std::size_t start = manual.find("```json\n") + 8;
    const TempFolder folder;
    save_text(folder / "edits.json", manual.substr(start, manual.find("```", start) - start));
    const Outcome outcome =
        run_farsight({"edit", "demo:island", "--script", folder / "edits.json", "-o", folder / "out.w3x"});
    INFO(outcome.err);
    CHECK(outcome.exit_code == 0);
}
