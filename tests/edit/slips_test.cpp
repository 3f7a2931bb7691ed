// Steps that are well formed, but would leave a map that does not play as meant.
#include "support/edit_steps.h"
#include "world/minimap.h"
#include "world/owners.h"

namespace farsight::test {

TEST_CASE("a type's id says its kind, and one of another kind is named") {
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, R"({"op": "place", "type": "ngol", "at": [0, 0]})");
    CHECK(map.placements.back().kind == PlacementKind::unit);
    run_steps(session, R"({"op": "place", "kind": "doodad", "type": "hfoo", "at": [0, 0]})");
    CHECK(contains(notices_of(session), "hfoo is no doodad"));

    const auto define = [&](const char* kind, const char* id, const char* base) {
        return refusal([&] {
            run_steps(session,
                      fmt::format(R"({{"op": "define", "kind": "{}", "id": "{}", "base": "{}"}})", kind, id, base));
        });
    };
    CHECK(contains(define("doodad", "D000", "LTlt"), "destructible"));
    CHECK(contains(define("unit", "h000", "ratf"), "item"));
    CHECK(contains(define("unit", "hkni", "hfoo"), "taken"));
    CHECK(define("unit", "h000", "hfoO").empty());
    CHECK(contains(notices_of(session), "no table defines the base hfoO"));
}

TEST_CASE("a start location that becomes a unit gets a unit's defaults") {
    Document map = blank_map();
    map.placements.at(0).unit = {.hit_points = 0, .mana = 0, .gold = 0, .acquire_range = 0, .level = 0};
    map.placements.at(0).scale = vec3(128);
    EditSession session(map);
    run_steps(session, R"({"op": "select", "type": "sloc"}, {"op": "replace", "type": "ngol"})");
    CHECK((map.placements[0].unit == UnitFields() && map.placements[0].scale == vec3(1)));
    session.undo();
    run_steps(session, R"({"op": "select", "type": "sloc"}, {"op": "set", "type": "Hpal", "mana": 0, "level": 3})");
    CHECK(map.placements[0].unit == UnitFields{.mana = 0, .level = 3});
}

TEST_CASE("copying a part that has no start across removes none") {
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, R"({"op": "place", "type": "sloc", "at": [900, 0]})");
    const auto starts = start_locations(map);
    run_steps(session, R"({"op": "copy_across", "from": "west", "mode": "mirror_x"})");
    CHECK(start_locations(map) == starts);
    CHECK(contains(notices_of(session), "no start location"));
}

TEST_CASE("an imported minimap picture takes the place of the drawn one") {
    const TempFolder folder;
    const Bytes picture = write_tga(Image::filled(256, 256, {9, 9, 9, 255}));
    save(folder / "own.tga", picture);
    save_text(folder / "notes.tga", "no picture");
    Document map = blank_map();
    EditSession session(map);
    CHECK(contains(refusal([&] {
                       run_steps(session, R"({"op": "import", "file": "notes.tga", "as": "war3mapMap.tga"})",
                                 folder.path());
                   }),
                   "notes.tga"));
    run_steps(session, R"({"op": "import", "file": "own.tga", "as": "war3mapMap.blp"})", folder.path());
    save_to(map, folder / "map.w3x");
    CHECK((map.files->read("war3mapMap.blp") == picture));
    CHECK_FALSE(map.files->contains(minimap_picture_name));
}

} // namespace farsight::test
