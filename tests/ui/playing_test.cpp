// What the window offers for maps that are to be played.
#include "formats/map_info.h"
#include "support/scripted_maps.h"
#include "ui/shell_rig.h"

namespace farsight::ui {
namespace {

// Tall, so that the whole inspector is in sight.
constexpr ivec2 tall_window{1100, 1500};

void open_saved(ShellRig& rig, Document map) {
    test::save_to(map, rig.folder / "played");
    rig.open((rig.folder / "played").string());
}

const Placement& inspect_type(ShellRig& rig, FourCC type) {
    const Placement& object = *std::ranges::find(rig.workspace().document.placements, type, &Placement::type);
    rig.workspace().open.select({object.id});
    rig.shell.show_panel("Inspect");
    rig.settle();
    return object;
}

TEST_CASE("the inspector shows the fields that apply to a type, and no others") {
    ShellRig rig(0, tall_window);
    const std::vector<std::pair<std::string, std::string>> types{
        {"Hpal", "Facing,Player,Hit points,Mana,Acquisition,Hero level,Slot 1,Add a drop,"},
        {"nogr", "Facing,Player,Hit points,Acquisition,Add a drop,"},
        {"ngol", "Facing,Player,Hit points,Gold,Add a drop,"},
        {"ratf", ""},
        {"sloc", "Player,"},
        {"LTcr", "Facing,Life,Add a drop,"},
        {"LRrk", "Facing,"}};
    std::string steps;
    for (const auto& [type, fields] : types) {
        steps += fmt::format(R"({}{{"op": "place", "kind": "{}", "type": "{}", "at": [0, 0]}})",
                             steps.empty() ? "" : ",", type[0] == 'L' ? "doodad" : "unit", type);
    }
    open_saved(rig, test::new_map_after({.tiles = {32, 32}}, steps));
    for (const auto& [type, fields] : types) {
        inspect_type(rig, FourCC(type));
        std::string shown;
        for (const std::string field : {"Facing", "Life", "Player", "Hit points", "Mana", "Gold", "Acquisition",
                                        "Hero level", "Slot 1", "Add a drop"}) {
            if (rig.has(field)) shown += field + ",";
        }
        INFO(type);
        CHECK(shown == fields);
    }
}

TEST_CASE("drops, inventory and acquisition are set in the inspector, and saved to the script") {
    ShellRig rig(0, tall_window);
    open_saved(rig, test::new_map_after({.tiles = {32, 32}},
                                        R"({"op": "place", "kind": "unit", "type": "Hpal", "at": [500, 0]})"));
    inspect_type(rig, "Hpal");
    for (const auto& [widget, search] :
         {std::pair("Add a drop", U"ratf"), {"Add a choice to drop 1", U"ckng"}, {"Slot 2", U"phea"}}) {
        rig.click(widget);
        rig.type(search);
        rig.press(Key::enter);
    }
    rig.click("Acquisition");
    rig.click("Camp");
    rig.press(Key::s, ctrl);
    const std::string script = test::load_text(rig.folder / "played/war3map.j");
    for (const char* call : {"RandomDistAddItem( 'ratf', 50 )", "RandomDistAddItem( 'ckng', 50 )",
                             "UnitAddItemToSlotById( u, 'phea', 1 )", "SetUnitAcquireRange( u, 200.0 )"}) {
        INFO(call << " in\n" << script);
        CHECK(test::contains(script, call));
    }
    rig.click("Clear Drop 1.1");
    CHECK(rig.value("Drop 1") == "Crown of Kings +5");
}

TEST_CASE("the Problems tab follows edits, and leads to each place") {
    ShellRig rig(0);
    open_saved(rig, test::new_map_after({.tiles = {32, 32}, .players = 2}, ""));
    rig.choose("Map", "Check for problems");
    CHECK(rig.value("Errors") == "0");
    Workspace& workspace = rig.workspace();
    const vec2 start = workspace.document.info()->players[1].start;
    workspace.open.edit("Plant", [&](EditSession& session) {
        place(session, new_placement(workspace.document, PlacementKind::doodad, "LTlt", start));
    });
    rig.settle();
    CHECK(rig.value("Errors") == "1");
    rig.click("Show");
    CHECK(glm::distance(vec2(workspace.view.camera.target), start) < 1);
    rig.press(Key::z, ctrl);
    CHECK(rig.value("Errors") == "0");
}

TEST_CASE("an edit that the game will miss is named before the save") {
    ShellRig rig(0);
    const Document map =
        test::new_map_after({.tiles = {32, 32}}, R"({"op": "place", "kind": "unit", "type": "hfoo", "at": [500, 0]})");
    open_saved(rig, test::with_script_text(map, "500.0", "250.0 * 2"));
    inspect_type(rig, "hfoo");
    rig.choose("Edit", "Delete");
    rig.press(Key::s, ctrl);
    CHECK(rig.value("missed edits").starts_with("Footman (hfoo) at (500, 0)"));
    CHECK(rig.value("unsaved") == "yes");
    rig.click("Save anyway");
    CHECK(rig.value("unsaved") == "no");
}

TEST_CASE("the window makes a map with teams in Lua, and says why it cannot test it in the game") {
    ShellRig rig(0);
    rig.press(Key::n, ctrl);
    for (const char* widget : {"Teams", "2 fixed teams", "Script", "Lua", "Create"}) rig.click(widget);
    const Document& map = rig.workspace().document;
    CHECK((map.info()->forces.size() == 2 && map.files->contains("war3map.lua")));
    rig.click("Test in game");
    CHECK(test::contains(rig.value("failure"), "no install of Warcraft III"));
}

} // namespace
} // namespace farsight::ui
