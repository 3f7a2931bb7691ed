#include "edit/script.h"
#include "formats/map_lists.h"
#include "save/recovery.h"
#include "support/edit_fixtures.h"
#include "support/test.h"

namespace farsight::test {

TEST_CASE("a part needs no code of its own to be undone, recovered and saved") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map.w3x");
    const Contents first = contents_of(*map.files);
    EditSession session(map);
    session.run("Edit", [&] {
        session.set_part(ImportFile{.list = {{13, "Notes.txt"}}});
        session.set_file("Notes.txt", {'h', 'i'});
        session.remove_file("war3map.w3c");
    });
    CHECK(session.take_changes().has_file("WAR3MAP.IMP"));
    const auto check_edited = [](const Document& copy) {
        CHECK(copy.imports()[0].path == "Notes.txt");
        CHECK(current_files(copy)->size_of("notes.txt") == 2);
        CHECK_FALSE(current_files(copy)->contains("war3map.w3c"));
    };
    check_edited(map);

    RecoveryWriter(folder / "recovery").write(map);
    Warnings warnings;
    Progress progress;
    check_edited(open_recovery(find_recoveries(folder / "recovery").at(0), nullptr, warnings, progress));
    save_to(map, folder / "map.w3x");
    check_edited(open_plain(folder / "map.w3x"));

    // The stored map no longer has what this brings back.
    REQUIRE(session.undo());
    save_to(map, folder / "map.w3x");
    CHECK(contents_of(*open_plain(folder / "map.w3x").files) == first);
}

TEST_CASE("a part that could not be read whole keeps its bytes, and cannot be edited") {
    const TempFolder folder;
    const auto files = new_map_files({.tiles = {32, 32}});
    const Bytes cut{5, 0, 0, 0, 9, 0, 0, 0, 1, 2, 3};
    files->add("war3map.w3r", cut);
    Document map = open_files(files);
    EditSession session(map);
    CHECK(contains(refusal([&] { session.run("Edit", [&] { session.set_part(RegionFile()); }); }),
                   "could not be read whole"));
    save_to(map, folder / "map");
    CHECK(load(folder / "map/war3map.w3r") == cut);
}

TEST_CASE("a step that paints, replaces the terrain and paints again undoes whole") {
    Document map = blank_map();
    const Contents before = encoded(map);
    EditSession session(map);
    session.run("Mixed", [&] {
        apply_brush(session, {.kind = BrushKind::blight}, {0, 0});
        MapTerrain terrain = map.map()->terrain;
        std::ranges::reverse(terrain.ground_ids);
        session.replace_terrain(terrain, map.map()->pathing);
        apply_brush(session, {.kind = BrushKind::raise}, {512, 0});
    });
    const Contents after = encoded(map);
    CHECK_FALSE(after == before);
    session.undo();
    CHECK(encoded(map) == before);
    session.redo();
    CHECK(encoded(map) == after);
}

TEST_CASE("a script's undo takes back the edit before it, even one that changed nothing") {
    const auto after = [](const char* steps) {
        Document map = blank_map();
        EditSession session(map);
        run_script(session,
                   as_bytes(fmt::format(R"({{"version": 1, "edits": [{{"op": "raise", "at": [0, 0]}}, {}]}})", steps)),
                   ".");
        return std::pair(ground_height(map.ground, {0, 0}), map.count(PlacementKind::doodad));
    };
    using Result = std::pair<float, std::size_t>;
    CHECK(after(R"({"op": "ramp", "at": [1024, 0]}, {"op": "undo"})") == Result(16, 0));
    CHECK(after(R"({"op": "ramp", "at": [1024, 0]}, {"op": "undo"}, {"op": "undo"})") == Result(0, 0));
    CHECK(after(R"({"op": "place", "type": "LTlt", "at": [0, 0]}, {"op": "select"}, {"op": "copy"}, {"op": "undo"})") ==
          Result(16, 0));
    CHECK(after(R"({"op": "place", "type": "LTlt", "at": [0, 0]}, {"op": "duplicate", "by": [128, 0]},
                   {"op": "select", "type": "LTlt", "index": 0}, {"op": "delete"}, {"op": "select", "type": "LTlt", "index": 0},
                   {"op": "delete"}, {"op": "undo"}, {"op": "move", "by": [0, 128]})") == Result(16, 1));
}

} // namespace farsight::test
