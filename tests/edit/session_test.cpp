#include "edit/script.h"
#include "edit/selection.h"
#include "formats/map_info.h"
#include "formats/object_data.h"
#include "support/edit_fixtures.h"

using namespace farsight;
using namespace farsight::test;

namespace {

std::string script_refusal(Document& map, const std::string& edits) {
    EditSession session(map);
    return refusal([&] { run_script(session, as_bytes(R"({"version": 1, "edits": [)" + edits + "]}"), {}); });
}

} // namespace

TEST_CASE("a stroke is one step, and cancelling it leaves no trace") {
    Document map = blank_map();
    const Contents blank = encoded(map);
    EditSession session(map);
    const auto stroke = [&] {
        session.begin("Raise");
        for (int i = 0; i < 20; ++i) apply_brush(session, {}, {i * 100 - 1000, 0});
        CHECK(session.unsaved());
    };
    stroke();
    session.cancel();
    CHECK(encoded(map) == blank);
    CHECK_FALSE(session.undo());

    stroke();
    session.commit();
    CHECK(session.history().undo_name() == "Raise");
    CHECK(session.undo());
    CHECK(encoded(map) == blank);
    CHECK(std::ranges::max(map.ground.heights) == 0);
}

TEST_CASE("the unsaved mark follows the history") {
    Document map = blank_map();
    EditSession session(map);
    dab(session, {.amount = 0});
    CHECK_FALSE(session.unsaved());
    dab(session, {});
    session.mark_saved();
    dab(session, {});
    CHECK(session.unsaved());
    session.undo();
    CHECK_FALSE(session.unsaved());
    session.undo();
    CHECK(session.unsaved());
    dab(session, {.kind = BrushKind::lower});
    CHECK(session.unsaved());
    CHECK_FALSE(session.redo());
}

TEST_CASE("history forgets its oldest steps past the memory cap") {
    Document map = blank_map();
    EditSession session(map, 100'000);
    for (int i = 0; i < 50; ++i) dab(session, {});
    CHECK(session.history().bytes() <= 100'000);
    int undone = 0;
    while (session.undo()) ++undone;
    CHECK(undone > 2);
    CHECK(undone < 50);
    CHECK(map.ground.at(16, 16) == 16.0f * (50 - undone));
    CHECK(session.unsaved());
}

TEST_CASE("objects follow the ground unless their height is fixed") {
    Document map = blank_map();
    EditSession session(map);
    const PlacementId floating = put(session, PlacementKind::doodad, "LTlt", {10, 10});
    const PlacementId fixed = put(session, PlacementKind::doodad, "LTlt", {20, 20});
    put(session, PlacementKind::doodad, "LTlt", {1500, 0});
    map.find(floating)->position.z = 5;
    map.find(fixed)->flags |= Placement::fixed_z_flag;
    session.take_changes();
    dab(session, {.falloff = 0, .amount = 40});
    CHECK(map.find(floating)->position.z == 45);
    CHECK(map.find(fixed)->position.z == 0);
    CHECK(session.take_changes().placements == std::vector<PlacementId>{1, floating});
    CHECK(session.take_notices().empty());

    session.run("Move", [&] { move_objects(session, std::array{floating}, {1e6f, 0, 0}); });
    CHECK(map.find(floating)->position == vec3(2048, 10, 5));
}

TEST_CASE("objects are rotated, scaled, copied and deleted as a group") {
    Document map = blank_map();
    EditSession session(map);
    const std::vector ids{put(session, PlacementKind::doodad, "LTlt", {100, 0}),
                          put(session, PlacementKind::unit, "hfoo", {300, 0})};
    CHECK(session.take_notices().empty());
    session.run("Rotate", [&] { rotate_objects(session, ids, pi / 2); });
    CHECK(glm::distance(map.find(ids[0])->position, vec3(200, -100, 0)) < 0.01f);
    CHECK(std::cos(map.find(ids[0])->facing) == Approx(1));
    session.run("Scale", [&] { scale_objects(session, ids, vec3(2)); });
    CHECK(map.find(ids[0])->scale == vec3(2));
    CHECK(map.find(ids[1])->scale == vec3(1));

    std::vector<PlacementId> copies;
    session.run("Paste", [&] { copies = paste_objects(session, copy_objects(map, ids), {-500, 0}); });
    CHECK(glm::distance(map.find(copies.at(1))->position, vec3(-500, 100, 0)) < 0.01f);
    CHECK(map.find(copies[1])->creation_number != map.find(ids[1])->creation_number);
    CHECK(find_objects(map, {.box = Box{{-600, -200, 0}, {-400, 200, 0}}}) == copies);

    const std::vector<Placement> before = map.placements;
    session.run("Delete", [&] { session.remove(ids); });
    CHECK(map.find(ids[0]) == nullptr);
    session.undo();
    CHECK(map.placements == before);
    CHECK(contains(refusal([&] { session.run("Copy", [&] { duplicate_objects(session, ids, {0, 2000}); }); }),
                   "outside"));
    CHECK(map.placements == before);
}

TEST_CASE("the palette is searched by words of the name, id and category") {
    Document map = blank_map();
    EditSession session(map);
    put(session, PlacementKind::doodad, "D00X", {0, 0});
    const auto found = [&](const char* search) {
        std::string ids;
        for (const PaletteItem& item : palette_of(map)) ids += matches(item, search) ? item.type.text() : "";
        return ids;
    };
    CHECK(found("TREE summer ltl") == "LTlt");
    CHECK(found("d00x") == "D00X");
    CHECK(found("item potion healing phea") == "phea");
}

TEST_CASE("without the game, a stock building that the map changes stays a building in the palette") {
    const auto files = new_map_files({.tiles = {32, 32}});
    files->add("war3map.w3u", write_object_data({.stock = {{"htow", {}, {{"uhpm", 900}}}}}, ObjectFile::units));
    const std::vector<PaletteItem> items = palette_of(open_files(files));
    const auto hall = std::ranges::find(items, FourCC("htow"), &PaletteItem::type);
    REQUIRE(hall != items.end());
    CHECK(hall->name == "Town Hall");
    CHECK(hall->category == Category::building);
}

TEST_CASE("a script runs every operation") {
    const TempFolder folder;
    save(folder / "h.png", write_grey_png({1, 1, {65535}}));
    Document map = blank_map();
    EditSession session(map);
    run_script(session,
               as_bytes("\xEF\xBB\xBF"
                        R"({"version": 1, "edits": [
        {"op": "import_heightmap", "file": "h.png", "low": 0, "high": 8},
        {"op": "raise", "at": [[0, 0], [0, 0]], "amount": 10, "radius": 2},
        {"op": "lower", "at": [1024, 1024]}, {"op": "smooth", "at": [1024, 1024]}, {"op": "noise", "at": [1024, 1024]},
        {"op": "flatten", "at": [1024, 1024], "height": 33},
        {"op": "ground", "at": [0, 0], "ground": "Lgrs"}, {"op": "blight", "at": [0, 0]},
        {"op": "cliff", "at": [-1024, -1024], "shape": "square", "cliff": "CLgr"},
        {"op": "ramp", "at": [-640, -1024], "radius": 1},
        {"op": "water", "at": [1024, -1024], "height": 0, "depth": 64},
        {"op": "place", "type": "LTlt", "at": [0, 0], "scale": 2, "facing": 0, "variation": 3},
        {"op": "copy"}, {"op": "paste", "at": [1500, 0]}, {"op": "duplicate", "by": [0, 100]},
        {"op": "move", "by": [0, 28]}, {"op": "rotate", "by": 90}, {"op": "scale", "by": [1, 1, 2]},
        {"op": "select", "type": "LTlt", "index": 1}, {"op": "delete"}, {"op": "undo"}, {"op": "redo"},
        {"op": "place", "kind": "unit", "type": "hfoo", "at": [0, 0], "owner": 3},
        {"op": "set", "hit_points": 50, "type": "hkni"}]})"),
               folder.path());
    CHECK(map.ground.at(16, 16) == 28);
    CHECK(map.ground.at(24, 24) == 33);
    CHECK(map.map()->terrain.at(16, 16).ground == 4);
    CHECK(map.map()->terrain.at(16, 16).blight);
    CHECK(map.map()->terrain.at(8, 8).layer == 3);
    CHECK(map.map()->terrain.at(12, 8).ramp);
    CHECK(map.map()->terrain.at(24, 8).water);
    REQUIRE(map.placements.size() == 4);
    CHECK(map.placements[1].position == vec3(0, 0, 28));
    CHECK(map.placements[2].position == vec3(1500, 128, 8));
    CHECK(map.placements[2].scale == vec3(2, 2, 4));
    CHECK(map.placements[2].facing == Approx(pi / 2));
    CHECK(map.placements[2].variation == 3);
    CHECK(map.placements[3].type == FourCC("hkni"));
    CHECK(map.placements[3].owner == 3);
    CHECK(map.placements[3].unit.hit_points == 50);
}

TEST_CASE("a bad script names the step and the cause") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"op": "dig"})", R"(step 2 (dig): "op" is "dig", but must be one of: raise)"},
        {R"({"op": "raise"})", R"(step 2 (raise): "at" is missing)"},
        {R"({"op": "raise", "at": [0, 0], "radus": 2})", R"("radus" is not a field here)"},
        {R"({"op": "raise", "at": [0, 0], "radius": 1e300})", R"("radius" must be a number from 0.5 to 512)"},
        {R"({"op": "raise", "at": ["0", 0]})", R"("at" must be a point)"},
        {R"({"op": "raise", "at": [9000, 0]})", "off the ground"},
        {R"({"op": "ground", "at": [0, 0], "ground": "Wsnw"})", "one of: Ldrt"},
        {R"({"op": "colour", "at": [0, 0], "colour": [1, 2, 3]})", "for scenes"},
        {R"({"op": "place", "type": "tree!", "at": [0, 0]})", "four characters"},
        {R"({"op": "place", "type": "LTlt", "at": [0, 0], "roll": 5})", "patch 3.0"},
        {R"({"op": "move", "by": [1, 1]})", "nothing is selected"},
        {R"({"op": "select", "type": "none"})", "no object matches"},
        {R"({"op": "import_heightmap", "file": "absent.png"})", "absent.png"},
        {R"({"op": "redo"})", "nothing to redo"},
        {"7", "step 2: expected an object"},
        {"", "not valid JSON"}};
    Document map = blank_map();
    const Contents blank = encoded(map);
    for (const auto& [edit, message] : cases) {
        const std::string given = script_refusal(map, R"({"op": "raise", "at": [0, 0], "amount": 0},)" + edit);
        INFO(given);
        CHECK(contains(given, message));
        CHECK(encoded(map) == blank);
    }
    EditSession session(map);
    CHECK(contains(refusal([&] { run_script(session, as_bytes(R"({"version": 2, "edits": []})"), {}); }), "version 2"));
}

TEST_CASE("a new map has the chosen size and tileset, and opens without a warning") {
    for (const Tileset& tileset : stock_tilesets()) {
        Warnings warnings;
        Progress progress;
        const Document map =
            open_map(new_map_files({"Mine", {32, 64}, tileset.letter}), "", nullptr, warnings, progress);
        CHECK(warnings.empty());
        CHECK(map.name == "Mine");
        CHECK(map.ground.cells() == ivec2(32, 64));
        CHECK(map.map()->terrain.ground_ids.at(0)[0] == tileset.letter);
    }
    CHECK(contains(refusal([] { new_map_files({.tiles = {33, 32}}); }), "multiple of 32"));
    CHECK(contains(refusal([] { new_map_files({.tileset = '?'}); }), "tileset"));
}

TEST_CASE("a new map has the World Editor's border", "[corpus]") {
    const Document theirs = open_plain(corpus("maps/ydwe.w3x"));
    const Document ours = open_files(new_map_files({}));
    CHECK(ours.info()->camera_bounds == theirs.info()->camera_bounds);
    CHECK(ours.info()->border == theirs.info()->border);
    CHECK(std::ranges::equal(ours.map()->terrain.corners, theirs.map()->terrain.corners, {}, &Corner::map_edge,
                             &Corner::map_edge));
    CHECK(*ours.map()->pathing == *theirs.map()->pathing);
}

TEST_CASE("a scene takes only what its file can hold, and offers the models beside it") {
    const TempFolder folder;
    Document scene = wrapping_scene(folder);
    EditSession session(scene);
    CHECK(contains(refusal([&] { put(session, PlacementKind::doodad, "LTlt", {0, 0}); }), "a scene holds"));
    const auto shrink = [&] { scale_objects(session, std::array{scene.placements[0].id}, vec3(1e-7f)); };
    CHECK(contains(refusal([&] { session.run("Scale", shrink); }), "cannot be under"));
    save_text(folder / "Tower.MDX", "MDLX");
    CHECK(std::ranges::count(palette_of(scene), "Tower.MDX", &PaletteItem::model) == 1);
}
