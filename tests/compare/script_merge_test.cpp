#include "compare/text_merge.h"
#include "core/text.h"
#include "support/map_versions.h"
#include "world/script_link.h"

namespace farsight::test {
namespace {

std::multiset<std::string> script_lines_of(const Document& map) {
    const std::string script = with_line_feeds(script_link(map)->script->code.text());
    std::multiset<std::string> lines;
    for (const std::string_view line : split(script, '\n')) lines.emplace(line);
    return lines;
}

// Each side needs new functions in one spot of the script, and changes a call next to the other's.
void check_generated_parts_merge(MapVersions& maps) {
    const auto steps = [&](int side, const char* setting) {
        const bool has_weather = maps.base.info()->version >= 25;
        return fmt::format(R"({{"op": "place", "kind": "unit", "type": "hfoo", "at": [{0}, 0]}},
                              {{"op": "region", "name": "R{0}", "box": [0, 0, {0}, 64]}},
                              {{"op": "camera", "name": "C{0}", "target": [{0}, 0]}},
                              {{"op": "properties", {1}}})",
                           side, has_weather ? setting : R"("author": "Both")");
    };
    const std::string their_steps = steps(128, R"("weather": "RAhr")");
    const Document ours = maps.with(steps(64, R"("fog": {"start": 900, "end": 4000})"));
    const Document theirs = maps.with(their_steps);
    const Document onto_base = maps.merged(maps.base, theirs);
    CHECK(maps.report.conflicts.empty());
    CHECK((script_lines_of(onto_base) == script_lines_of(theirs)));
    CHECK((file_text(onto_base, "war3map.w3c") == file_text(theirs, "war3map.w3c")));

    const Document both = maps.merged(ours, theirs, {MergeSide::theirs});
    CHECK(maps.report.conflicts.empty());
    CHECK((script_lines_of(both) == script_lines_of(maps.edited(ours, their_steps))));
}

} // namespace

TEST_CASE("units that both sides' triggers name are each declared and created once") {
    MapVersions maps(R"({"op": "place", "kind": "unit", "type": "hfoo", "at": [-2048, -512]})");
    const auto side = [&](const char* type, int x) {
        const Document map =
            maps.with(fmt::format(R"({{"op": "place", "kind": "unit", "type": "{}", "at": [{}, 0]}})", type, x));
        const std::string name =
            fmt::format("gg_unit_{}_{:04}", type, first_of_type(map, FourCC(std::string_view(type))).creation_number);
        std::string script = replaced_once(file_text(map, "war3map.j"), "endglobals",
                                           fmt::format("    unit {} = null\r\nendglobals", name));
        const std::size_t creation = script.rfind("set u", script.find(fmt::format("'{}'", type)));
        return maps.with_file(map, "war3map.j", script.replace(creation, std::strlen("set u"), "set " + name));
    };
    const Document merged = maps.merged(side("ogru", -512), side("orai", 512));
    CHECK(maps.report.conflicts.empty());
    const std::string script = file_text(merged, "war3map.j");
    for (const char* type : {"ogru", "orai"}) {
        const std::string name = fmt::format("gg_unit_{}_{:04}", type,
                                             first_of_type(merged, FourCC(std::string_view(type))).creation_number);
        for (const std::string& line : {"unit " + name, "set " + name}) {
            REQUIRE(contains(script, line));
            CHECK(script.find(line) == script.rfind(line));
        }
    }
}

TEST_CASE("a line written by hand into a generated function is not dropped in silence") {
    MapVersions maps(R"({"op": "place", "kind": "unit", "type": "hfoo", "at": [-2048, -512]})");
    const std::string script =
        replaced_once(file_text(maps.base, "war3map.j"), "    set u = ", "    call PauseGame( true )\r\n    set u = ");
    maps.merged(maps.with(R"({"op": "place", "kind": "unit", "type": "ogru", "at": [0, 0]})"),
                maps.with_file(maps.base, "war3map.j", script));
    CHECK(maps.report.conflicts.at(0).theirs == "call PauseGame( true )");
}

TEST_CASE("a generated call that was changed or removed by hand is not dropped in silence") {
    MapVersions maps(R"({"op": "place", "kind": "unit", "type": "Hpal", "at": [512, 512], "facing": 90},
                        {"op": "place", "kind": "unit", "type": "hfoo", "at": [-640, 0]},
                        {"op": "region", "name": "Camp", "box": [0, 0, 1056, 256]})");
    const Document ours = maps.with(R"({"op": "place", "kind": "unit", "type": "ogru", "at": [0, 0]})");
    const Document busy = maps.with(R"({"op": "place", "kind": "unit", "type": "hkni", "at": [128, 0]},
                                       {"op": "properties", "description": "Theirs"})");
    const auto [part, with, reported] = GENERATE(table<std::string, std::string, std::string>({
        {"SetTeams( 1 )", "SetTeams( 2 )", "call SetTeams( 2 )"},
        {"ConvertPlayerColor(0)", "PLAYER_COLOR_PINK", "PLAYER_COLOR_PINK"},
        {"call SetPlayerColor", "// call SetPlayerColor", "removed: call SetPlayerColor"},
        {"    set u = ", "    call SetPlayerName( Player(0), \"Ann\" )\r\n    set u = ", "SetPlayerName"},
        {"    set u = ", "    set bj_lastCreatedUnit = u\r\n    set u = ", "bj_lastCreatedUnit"},
        {"    set u = ", "    call SetUnitState( u, UNIT_STATE_MAX_LIFE, 9 )\r\n    set u = ", "MAX_LIFE"},
        {"    set u = ", "    call CreateUnit( p, 'hmpr', 0.0, 0.0, 0.0 )\r\n    set u = ", "hmpr"},
        {"-640.0", "-650.0", "-650.0"},
        {"90.000", "45.000", "45.000"},
        {"1056.0", "2000.0", "2000.0"},
    }));
    CAPTURE(part);
    const Document theirs = maps.with_file(busy, "war3map.j", replaced_once(file_text(busy, "war3map.j"), part, with));
    maps.merged(ours, theirs);
    REQUIRE(maps.report.conflicts.size() == 1);
    CHECK_THAT(maps.report.conflicts[0].theirs, Catch::Contains(reported));

    maps.merged(maps.with_file(ours, "war3map.j", replaced_once(file_text(ours, "war3map.j"), part, with)), theirs);
    CHECK(maps.report.conflicts.empty());
}

TEST_CASE("a slot that becomes the computer's is offered as such, as the World Editor does") {
    MapVersions maps(R"({"op": "player", "slot": 1, "start": [256, 0]})");
    const Document theirs = maps.with(R"({"op": "player", "slot": 1, "controller": "computer"})");
    const std::string offer = "SetPlayerSlotAvailable( Player(1), MAP_CONTROL_COMPUTER )";
    CHECK(contains(file_text(theirs, "war3map.j"), offer));
    CHECK(contains(file_text(maps.merged(maps.base, theirs), "war3map.j"), offer));
    CHECK(maps.report.conflicts.empty());
}

TEST_CASE("what both sides added to a new map's script is derived once") {
    MapVersions maps;
    check_generated_parts_merge(maps);
}

TEST_CASE("what both sides added to a real script is derived once", "[corpus]") {
    const std::string name = GENERATE("1.31_w3i28_lua.w3m", "1.32_Ponds_v1.4.w3x", "1.33_Example.w3x", "roc_1.07.w3m",
                                      "2.0.3_TurtleRock_w3e12.w3x", "protected_Conquerer_1.12b.w3x");
    CAPTURE(name);
    MapVersions maps;
    maps.base = open_plain(corpus("maps/" + name));
    check_generated_parts_merge(maps);
}

TEST_CASE("a region or camera that one side renamed has one name in the script") {
    MapVersions maps(
        R"({"op": "region", "name": "A", "box": [0, 0, 64, 64]}, {"op": "region", "name": "B", "box": [0, 0, 96, 96]},
                        {"op": "camera", "name": "C", "target": [0, 0]})");
    const Document renamed = maps.with(
        R"({"op": "region", "name": "A", "rename": "Home"}, {"op": "camera", "name": "C", "rename": "Intro"})");
    CHECK(diff_maps(renamed, maps.merged(maps.base, renamed)).empty());

    Document other = maps.with(R"({"op": "region", "name": "B", "rename": "Away"})");
    other = maps.with_file(other, "war3map.j",
                           replaced_once(file_text(other, "war3map.j"), "    call InitBlizzard",
                                         "    call Show(gg_rct_A, gg_cam_C)\r\n    call InitBlizzard"));
    for (const bool swapped : {false, true}) {
        const Document merged = swapped ? maps.merged(other, renamed) : maps.merged(renamed, other);
        CHECK(maps.report.conflicts.empty());
        const MapScript& script = script_link(merged)->script->code;
        CHECK(contains(script.text(), "Show(gg_rct_Home, gg_cam_Intro)"));
        auto counts = script.count_names();
        CHECK(counts["gg_rct_A"] + counts["gg_rct_B"] + counts["gg_cam_C"] == 0);
        CHECK(counts["gg_rct_Home"] == 3);
        CHECK(counts["gg_rct_Away"] == 2);
    }
}

TEST_CASE("settling a clash of hand-written lines for theirs keeps our generated functions") {
    MapVersions maps;
    const auto side = [&](const char* type, int x) {
        const Document map = maps.with(fmt::format(R"({{"op": "place", "kind": "unit", "type": "{0}", "at": [{1}, 0]}},
                                                      {{"op": "camera", "name": "{0}", "target": [{1}, 0]}})",
                                                   type, x));
        const std::string main = "function main takes nothing returns nothing\r\n";
        const std::string own = fmt::format(
            "function Own takes nothing returns nothing\r\n    call Hi({0})\r\n"
            "endfunction\r\n{1}    local integer i = {0}\r\n",
            x, main);
        return maps.with_file(map, "war3map.j", replaced_once(file_text(map, "war3map.j"), main, own));
    };
    const Document merged = maps.merged(side("hfoo", 128), side("ogru", 256), {MergeSide::theirs});
    CHECK(maps.report.conflicts.size() == 1);
    const ReadScript& script = *script_link(merged)->script;
    CHECK(script.obstacle.empty());
    CHECK(script.creations.size() == 2);
    CHECK(script.code.calls_in(script.code.reach("main"), "CreateCameraSetup").size() == 2);
    CHECK(script.code.text_of(script.code.function("Own")->body) == "call Hi(256)");
    CHECK(script.code.text_of(script.code.function("main")->body).starts_with("local integer i = 256"));
}

TEST_CASE("a line's place follows the changes around it") {
    const std::vector<LineChange> changes = line_changes("a\nb\nc\nd\ne\nf\n", "new\na\nx\nd\nf\nlast\n");
    std::vector<std::size_t> places;
    for (std::size_t line = 0; line <= 6; ++line) places.push_back(line_after(changes, line));
    CHECK(places == std::vector<std::size_t>{0, 2, 2, 3, 4, 4, 5});
}

} // namespace farsight::test
