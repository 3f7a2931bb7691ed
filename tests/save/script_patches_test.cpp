// Which bytes of a script an edit changes, and what the user is told.
#include "formats/map_lists.h"
#include "save/script/patcher.h"
#include "support/saving.h"
#include "support/scripted_maps.h"
#include "world/script_link.h"

namespace farsight::test {
namespace {

constexpr std::string_view select_footman = R"({"op": "select", "type": "hfoo"}, )";

// A footman that a trigger names, a peasant and a crate with a drop.
Document map_with_named_footman() {
    Document map = new_map_after({.tiles = {32, 32}}, R"(
        {"op": "place", "kind": "unit", "type": "hfoo", "at": [100, 200], "hit_points": 50},
        {"op": "place", "kind": "unit", "type": "hpea", "at": [300, 200]},
        {"op": "place", "type": "LTcr", "at": [512, 512], "drops": [{"ratf": 100}]})");
    std::string text = text_in(map, "war3map.j");
    for (const auto& [old, fresh] : std::initializer_list<std::pair<const char*, const char*>>{
             {"endglobals", "    unit gg_unit_hfoo_0001 = null\r\nendglobals"},
             {"set u = CreateUnit( p, 'hfoo'", "set gg_unit_hfoo_0001 = CreateUnit( p, 'hfoo'"},
             {"GetUnitState( u", "GetUnitState( gg_unit_hfoo_0001"},
             {"SetUnitState( u", "SetUnitState( gg_unit_hfoo_0001"},
             {"call MeleeStartingAI(  )",
              "call KillUnit( gg_unit_hfoo_0001 ) // CreateUnit( p, 'hfoo', 100.0, 200.0"}}) {
        text = with_first_replaced(text, old, fresh);
    }
    return with_file(map, "war3map.j", Bytes(text.begin(), text.end()));
}

struct ScriptAfter {
    std::string text;
    std::string notices;
    std::string missed;
};

ScriptAfter script_after(Document map, const std::string& steps) {
    EditSession session(map);
    run_steps(session, steps);
    ScriptAfter after{text_in(saved_in_memory(map), "war3map.j"), notices_of(session)};
    for (const std::string& edit : edits_the_game_will_miss(map)) after.missed += edit + "\n";
    return after;
}

TEST_CASE("script: an edit changes its own tokens, and no other byte") {
    const Document map = map_with_named_footman();
    const auto [step, old, fresh] = GENERATE(table<std::string, std::string, std::string>({
        {R"({"op": "move", "by": [-150, 0]})", "'hfoo', 100.0", "'hfoo', -50.0"},
        {R"({"op": "set", "facing": 45})", "100.0, 200.0, 270.000", "100.0, 200.0, 45.000"},
        {R"({"op": "set", "owner": 3})", "p, 'hfoo'", "Player(3), 'hfoo'"},
        {R"({"op": "set", "type": "hkni"})", "'hfoo'", "'hkni'"},
        {R"({"op": "set", "hit_points": 25})", "0.50 * life", "0.25 * life"},
        {R"({"op": "set", "acquisition": "camp"})", "0.50 * life )\r\n",
         "0.50 * life )\r\n    call SetUnitAcquireRange( gg_unit_hfoo_0001, 200.0 )\r\n"},
        {R"({"op": "select", "type": "LTcr"}, {"op": "set", "drops": [{"ckng": 100}]})", "'ratf'", "'ckng'"},
        {R"({"op": "select", "type": "LTcr"}, {"op": "move", "by": [64, 0]})", "'LTcr', 512.0", "'LTcr', 576.0"},
        {R"({"op": "raise", "at": [100, 200], "amount": 80})", "main", "main"},
    }));
    const ScriptAfter after = script_after(map, std::string(select_footman) + step);
    CHECK(after.text == with_first_replaced(text_in(map, "war3map.j"), old, fresh));
    CHECK(after.missed.empty());
    CHECK(contains(after.notices, "gg_unit_hfoo_0001") == contains(step, "hkni"));
}

TEST_CASE("script: deleting what a trigger names warns, and leaves the name declared") {
    const Document map = map_with_named_footman();
    const ScriptAfter after = script_after(map, std::string(select_footman) + R"({"op": "delete"})");
    CHECK(contains(after.notices, "triggers name as gg_unit_hfoo_0001"));
    CHECK(contains(after.text, "unit gg_unit_hfoo_0001 = null"));
    CHECK(contains(after.text, "KillUnit( gg_unit_hfoo_0001 )"));
    CHECK_FALSE(contains(after.text, "set gg_unit_hfoo_0001"));
    CHECK_FALSE(contains(after.text, "UnitState"));
    CHECK(script_after(map, R"({"op": "select", "type": "hpea"}, {"op": "delete"})").notices.empty());
}

TEST_CASE("script: an object that cannot be patched is named, and the others still are") {
    const Document map = with_script_text(map_with_named_footman(), "'hpea', 300.0", "'hpea', 100.0 * 3");
    const ScriptAfter after = script_after(map, R"({"op": "select", "kind": "unit", "box": [50, 0, 400, 400]},
                                                   {"op": "move", "by": [0, 10]})");
    CHECK(after.text == with_first_replaced(text_in(map, "war3map.j"), "100.0, 200.0", "100.0, 210.0"));
    CHECK(after.missed.starts_with("Peasant (hpea) at (300, 210): no statement"));
    CHECK_FALSE(contains(after.missed, "Footman"));
}

TEST_CASE("script: what its statement cannot say of a destructible is named") {
    const auto missed = [](const std::string& fields) {
        return script_after(map_with_named_footman(), R"({"op": "select", "type": "LTcr"}, {"op": "set", )" + fields)
            .missed;
    };
    CHECK(missed(R"("scale": 1.2})").empty());
    CHECK(contains(missed(R"("scale": [1, 1, 2]})"), "one scale"));
}

TEST_CASE("script: one that is not compiled yet is left alone, and the save says so") {
    const TempFolder folder;
    Document map = with_script_text(map_with_named_footman(), "globals", "library Mine\r\nendlibrary\r\nglobals");
    const std::string before = text_in(map, "war3map.j");
    EditSession session(map);
    run_steps(session, std::string(select_footman) + R"({"op": "move", "by": [0, 10]})");
    CHECK(contains(save_with_warnings(map, folder / "map"), "the game will not get the changes to Footman"));
    CHECK(load_text(folder / "map/war3map.j") == before);
}

TEST_CASE("script: undoing past a save brings back its bytes, and another program's script is patched in turn") {
    const TempFolder folder;
    Document map = map_with_named_footman();
    const std::string first = text_in(map, "war3map.j");
    EditSession session(map);
    run_steps(session, std::string(select_footman) + R"({"op": "delete"})");
    save_to(map, folder / "map");
    REQUIRE(load_text(folder / "map/war3map.j") != first);
    session.undo();
    save_to(map, folder / "map");
    CHECK(load_text(folder / "map/war3map.j") == first);

    const std::string rebuilt = "// built again\r\n" + first;
    save_text(folder / "map/war3map.j", rebuilt);
    run_steps(session, std::string(select_footman) + R"({"op": "move", "by": [0, 10]})");
    save_to(map, folder / "map");
    CHECK(load_text(folder / "map/war3map.j") == with_first_replaced(rebuilt, "100.0, 200.0", "100.0, 210.0"));
}

TEST_CASE("script: units that come from it are edited there, and no unit file appears") {
    const Document map = with_file(map_with_named_footman(), "war3mapUnits.doo", {});
    Document edited = map;
    EditSession session(edited);
    run_steps(session, std::string(select_footman) + R"({"op": "move", "by": [0, 10]})");
    const Document saved = saved_in_memory(edited);
    CHECK_FALSE(saved.files->contains("war3mapUnits.doo"));
    CHECK(text_in(saved, "war3map.j") ==
          with_first_replaced(text_in(map, "war3map.j"), "100.0, 200.0", "100.0, 210.0"));
    const Placement& footman = *std::ranges::find(saved.placements, FourCC("hfoo"), &Placement::type);
    CHECK((footman.position.y == 210 && footman.unit.hit_points == 50 && footman.creation_number == 1));
}

TEST_CASE("script: a waygate follows a region that was made in the same save") {
    const Document map = new_map_after({.tiles = {32, 32}}, R"(
        {"op": "region", "name": "Far", "box": [1000, 1000, 1200, 1200]},
        {"op": "place", "type": "nwgt", "at": [0, 0], "waygate": "Far"})");
    const std::string text = text_in(map, "war3map.j");
    CHECK(contains(text, "WaygateSetDestination( u, GetRectCenterX(gg_rct_Far), GetRectCenterY(gg_rct_Far) )"));
    CHECK(text.find("call CreateRegions") < text.find("call CreateAllUnits"));
    const ScriptAfter renamed = script_after(map, R"({"op": "region", "name": "Far", "rename": "Near"},
        {"op": "select", "type": "nwgt"}, {"op": "duplicate", "by": [512, 0]})");
    CHECK_FALSE((contains(renamed.text, "gg_rct_Far") || contains(renamed.text, "1100.0")));
    CHECK(contains(script_after(map, R"({"op": "region", "name": "Far", "delete": true})").notices, "lead nowhere"));
}

TEST_CASE("script: a waygate that comes from it keeps its region, given by name or by numbers") {
    Document map = new_map_after({.tiles = {32, 32}}, R"(
        {"op": "region", "name": "Around", "box": [900, 900, 1300, 1300]},
        {"op": "region", "name": "Far", "box": [1000, 1000, 1200, 1200]},
        {"op": "place", "type": "nwgt", "at": [0, 0], "waygate": "Far"})");
    const bool by_name = GENERATE(true, false);
    if (!by_name)
        map = with_script_text(map, "GetRectCenterX(gg_rct_Far), GetRectCenterY(gg_rct_Far)", "1100.0, 1100.0");
    map = with_file(map, "war3mapUnits.doo", {});
    const Region& region = map.regions()[by_name ? 1 : 0];
    CHECK(map.placements.back().unit.waygate == region.number);
    const auto after = [&](std::string_view fields) {
        return script_after(map, fmt::format(R"({{"op": "region", "name": "{}", {}}})", region.name, fields)).text;
    };
    CHECK(contains(after(R"("box": [0, 0, 64, 64])"), "GetRectCenterX(gg_rct_" + region.name));
    CHECK_FALSE(contains(after(R"("delete": true)"), "Waygate"));
}

TEST_CASE("script: a waygate names no region that is created after it") {
    Document map = new_map_after({.tiles = {32, 32}}, R"(
        {"op": "region", "name": "Far", "box": [1000, 1000, 1200, 1200]}, {"op": "place", "type": "nwgt", "at": [0, 0]})");
    map = with_script_text(map, "call CreateRegions(  )", "");
    map = with_script_text(map, "call InitBlizzard", "call CreateRegions()\r\ncall InitBlizzard");
    CHECK(contains(script_after(map, R"({"op": "select", "type": "nwgt"}, {"op": "set", "waygate": "Far"})").text,
                   "WaygateSetDestination( u, 1100.0, 1100.0 )"));
}

TEST_CASE("script: triggers keep a camera that is renamed and moved, even if another takes its name") {
    const Document map =
        with_script_text(new_map_after({.tiles = {32, 32}}, R"({"op": "camera", "name": "Boss", "target": [0, 0]})"),
                         "MeleeStartingAI(  )", "CameraSetupApply( gg_cam_Boss, true, true )");
    const std::string text =
        script_after(map, std::string(R"({"op": "camera", "name": "Boss", "rename": "Arena", "target": [700, 700]})") +
                              GENERATE("", R"(, {"op": "camera", "name": "Boss", "target": [0, 0]})"))
            .text;
    CHECK(contains(text, "CameraSetupApply( gg_cam_Arena"));
    CHECK(contains(text, "CameraSetupSetDestPosition( gg_cam_Arena, 700.0, 700.0"));
}

TEST_CASE("script: a change to a type reaches the units that are placed") {
    const Document map = new_map_after({.tiles = {32, 32}}, R"(
        {"op": "define", "kind": "unit", "id": "h000", "base": "hhou", "fields": {"uabi": "A000"}},
        {"op": "place", "type": "h000", "at": [0, 0]}, {"op": "place", "type": "ntav", "at": [512, 0]})");
    const auto [fields, statement] = GENERATE(table<std::string, std::string>({
        {R"("kind": "unit", "id": "h000", "fields": {"uabi": "Agld"})", "SetResourceAmount( u, 12500 )"},
        {R"("kind": "ability", "id": "A000", "base": "Agld")", "SetResourceAmount( u, 12500 )"},
        {R"("kind": "unit", "id": "ntav", "fields": {"utco": {"type": "int", "value": 5}})", "ConvertPlayerColor(5)"},
    }));
    REQUIRE_FALSE(contains(text_in(map, "war3map.j"), statement));
    CHECK(contains(script_after(map, R"({"op": "define", )" + fields + "}").text, statement));
    CHECK(script_after(map, R"({"op": "define", "kind": "unit", "id": "h000", "fields": {"uhpm": 5}})").text ==
          text_in(map, "war3map.j"));
}

TEST_CASE("script: another tileset brings its sounds, also without the game") {
    const Document map = new_map_after({.tiles = {32, 32}}, "");
    CHECK(contains(script_after(map, R"({"op": "tileset", "letter": "N"})").text, "\"NorthrendNight\""));
}

} // namespace
} // namespace farsight::test
