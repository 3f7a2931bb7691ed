// Values for which a map's files, in the form that they have, lack the room.
#include "save/script/patcher.h"
#include "support/scripted_maps.h"
#include "world/script_link.h"

namespace farsight::test {
namespace {

constexpr std::string_view strong_hero_and_rich_tree = R"(
    {"op": "place", "type": "Hpal", "at": [0, 0], "strength": 30, "agility": 31},
    {"op": "place", "type": "LTlt", "at": [512, 0], "drops": [{"ratf": 100}]})";

const Placement& last_of_type(const Document& map, FourCC type) {
    const auto found = std::ranges::find(map.placements.rbegin(), map.placements.rend(), type, &Placement::type);
    REQUIRE(found != map.placements.rend());
    return *found;
}

TEST_CASE("old files: their version is raised for a value that needs it, and only then", "[corpus]") {
    Document map = open_plain(corpus("maps") / GENERATE("1.31_w3i28_lua.w3m", "2.0.3_w3i33_w3e11.w3x"));
    REQUIRE(map.map()->unit_layout.subversion == 9);
    const Contents before = files_now(map);
    EditSession session(map);
    run_steps(session, R"({"op": "place", "type": "Hpal", "at": [0, 256]})");
    CHECK(saved_in_memory(map).map()->unit_layout.subversion == 9);

    run_steps(session, strong_hero_and_rich_tree);
    CHECK_NONE(notices_of(session));
    const Document saved = saved_in_memory(map);
    CHECK(saved.placements.size() == map.placements.size());
    CHECK(last_of_type(saved, "Hpal").unit == last_of_type(map, "Hpal").unit);
    CHECK(last_of_type(saved, "Hpal").unit.agility == 31);
    CHECK(last_of_type(saved, "LTlt").item_sets == std::vector<ItemSet>{{{"ratf", 100}}});
    const std::string script = text_in(saved, script_link(saved)->script->file);
    CHECK((contains(script, "SetHeroAgi") && contains(script, "ratf")));

    while (session.undo()) {
    }
    CHECK(files_now(map) == before);
}

TEST_CASE("old files: what the map's game cannot read is named", "[corpus]") {
    Document map = open_plain(corpus("maps/roc_1.07.w3m"));
    EditSession session(map);
    run_steps(session, strong_hero_and_rich_tree);
    const std::string notices = notices_of(session);
    CHECK((contains(notices, "strength") && contains(notices, "drops")));
    CHECK(saved_in_memory(map).map()->doodad_layout.version == 7);

    const CopiedObjects newer{{{.type = "LTlt", .skin = "ATtr", .roll = 1}}};
    session.run("Paste", [&] { paste_objects(session, newer, {0, 0}); });
    const std::string pasted = notices_of(session);
    CHECK((contains(pasted, "skin") && contains(pasted, "roll")));
}

TEST_CASE("old files: a camera's near plane reaches the script, or is named") {
    const bool newer = GENERATE(false, true);
    const bool made_earlier = GENERATE(false, true);
    Document map = new_map_after({.tiles = {32, 32}, .lua = newer},
                                 made_earlier ? R"({"op": "camera", "name": "C", "target": [0, 0]})" : "");
    if (newer && made_earlier) map = with_script_text(map, "CAMERA_FIELD_NEARZ", "CAMERA_FIELD_LOCAL_YAW");
    EditSession session(map);
    run_steps(session, R"({"op": "camera", "name": "C", "target": [8, 0]})");
    CHECK_NONE(edits_the_game_will_miss(map));
    run_steps(session, R"({"op": "camera", "name": "C", "near_plane": 50})");
    const std::vector<std::string> missed = edits_the_game_will_miss(map);
    CHECK((missed.size() == 1 && contains(missed[0], "near plane")) != newer);
    const std::string script = text_in(saved_in_memory(map), newer ? "war3map.lua" : "war3map.j");
    CHECK(contains(script, newer ? "CAMERA_FIELD_NEARZ, 50.0" : "NEARZ") == newer);
}

} // namespace
} // namespace farsight::test
