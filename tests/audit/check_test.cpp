#include "audit/check/check.h"

#include <set>

#include "formats/map_lists.h"
#include "support/script_runs.h"
#include "support/scripted_maps.h"

namespace farsight::test {
namespace {

std::vector<Problem> problems_of(const Document& map) {
    Progress progress;
    return check_map(map, progress);
}

// Such as "error missing_start", one to a line, each once.
std::string problem_kinds(const std::vector<Problem>& problems, std::optional<Severity> only = {}) {
    std::set<std::string> kinds;
    for (const Problem& problem : problems) {
        if (!only || problem.severity == only)
            kinds.insert(fmt::format("{} {}", name_of(problem.severity), problem.kind));
    }
    std::string text;
    for (const std::string& kind : kinds) text += (text.empty() ? "" : ", ") + kind;
    return text;
}

std::string problem_messages(const std::vector<Problem>& problems) {
    std::string text;
    for (const Problem& problem : problems) text += problem.message + "\n";
    return text;
}

// Faults are planted in one file at a time, as a tool that knows only that file would.
Document with_unit_records(const Document& map, const std::function<void(std::vector<Placement>&)>& change) {
    std::vector<Placement> placements = map.placements;
    change(placements);
    return with_file(map, "war3mapUnits.doo", write_units(map.map()->unit_layout, placements));
}

Document after_check_steps(Document map, const std::string& steps) {
    EditSession session(map);
    run_steps(session, steps);
    return map;
}

struct PlantedFault {
    const char* name;
    Document map;
    std::string kinds;
    std::optional<vec2> place;
};

// For a melee map with a gold mine.
std::vector<PlantedFault> planted_faults(const Document& map) {
    const auto index_of = [&](FourCC type) {
        return std::ranges::find(map.placements, type, &Placement::type) - map.placements.begin();
    };
    const auto mine = index_of("ngol");
    const auto start = index_of("sloc");
    const vec2 at_mine = map.placements[mine].position;
    const vec2 at_start = map.placements[start].position;
    const int player = map.placements[start].owner;
    const std::string script = map.files->contains("war3map.lua") ? "war3map.lua" : "war3map.j";
    const std::string text = text_in(map, script);
    const auto records = [&](const std::function<void(std::vector<Placement>&)>& change) {
        return with_unit_records(map, change);
    };
    const auto step = [&](std::string_view fields, vec2 at) {
        return after_check_steps(map, fmt::format(R"({{{}, "at": [{}, {}]}})", fields, at.x, at.y));
    };
    const auto copy_of = [&](std::ptrdiff_t index, vec2 by) {
        return records([&](auto& all) {
            all.push_back(all[index]);
            all.back().position += vec3(by, 0);
        });
    };
    const auto without = [&](std::ptrdiff_t index) {
        return records([&](auto& all) { all.erase(all.begin() + index); });
    };
    MapInfo crowded = *map.info();
    crowded.players.push_back({.slot = 24});
    const std::size_t cut = text.find("SetCameraBounds");
    return {
        {"a unit added to the records", copy_of(mine, {0, 8}), "error not_in_script", at_mine + vec2(0, 8)},
        {"a unit deleted from the records", without(mine), "error only_in_script", at_mine},
        {"a unit moved in the records", records([&](auto& all) { all[mine].position.x += 4; }),
         "error not_in_script, error only_in_script", at_mine},
        {"other gold in the records", records([&](auto& all) { all[mine].unit.gold += 1; }), "warning script_mismatch",
         at_mine},
        {"a start deleted from the records", without(start), "error missing_start", at_start},
        {"a second start", copy_of(start, {64, 0}), "error doubled_start", at_start + vec2(64, 0)},
        {"a start moved in the records", records([&](auto& all) { all[start].position.y += 64; }),
         "error start_mismatch", at_start + vec2(0, 64)},
        {"a start that the script lacks", with_script_text(map, "DefineStartLocation", "Nothing"),
         "error missing_start", map.info()->players[0].start},
        {"a tree on a start", step(R"("op": "place", "type": "LTlt")", at_start), "error blocked_start", at_start},
        {"a cliff at a start", step(R"("op": "cliff", "radius": 1)", at_start + vec2(128, 0)), "error blocked_start",
         at_start},
        {"two players on one spot",
         after_check_steps(map, fmt::format(R"({{"op": "select", "type": "sloc", "owner": {}}},
                                               {{"op": "set", "at": [{}, {}]}})",
                                            player == 0 ? 1 : 0, at_start.x, at_start.y)),
         "error doubled_start", at_start},
        {"an unknown unit", step(R"("op": "place", "kind": "unit", "type": "hzzz")", at_mine), "error unknown_type",
         at_mine},
        {"an unknown doodad", step(R"("op": "place", "type": "Lzzz")", at_mine), "error unknown_type", at_mine},
        {"no script", with_file(map, script, {}), "error missing_script"},
        {"half a script", with_file(map, script, Bytes(text.begin(), text.begin() + cut)), "error broken_script"},
        {"no pathing", with_file(map, "war3map.wpm", {}), "error missing_file"},
        {"no settings", with_file(map, "war3map.w3i", {}), "error missing_file"},
        {"a listed import that is not there",
         with_file(map, "war3map.imp", write_imports({.list = {{.path = "Gone.mdx"}}})), "warning missing_file"},
        {"a 25th player", with_file(map, "war3map.w3i", write_map_info(crowded)),
         "error limit, error missing_start, error player_mismatch"},
        {"a unit off the map", records([&](auto& all) { all[mine].position.x = 40000; }),
         "error not_in_script, error off_map, error only_in_script", vec2(40000, at_mine.y)},
    };
}

void check_planted_faults(const Document& map) {
    const std::string usual = problem_messages(problems_of(map));
    for (const PlantedFault& fault : planted_faults(map)) {
        std::vector<Problem> found = problems_of(fault.map);
        std::erase_if(found, [&](const Problem& problem) { return contains(usual, problem.message + "\n"); });
        INFO(map.name << ", " << fault.name << ":\n" << problem_messages(found));
        const bool is_error = fault.kinds.starts_with("error");
        CHECK(problem_kinds(found, is_error ? std::optional(Severity::error) : std::nullopt) == fault.kinds);
        CHECK((!fault.place || std::ranges::any_of(found, [&](const Problem& problem) {
            return problem.position && glm::distance(*problem.position, *fault.place) < 1;
        })));
    }
}

TEST_CASE("check: new maps have no problem") {
    for (const Tileset& tileset : stock_tilesets()) {
        const int players = tileset.letter % 24 + 1;
        const Document map =
            open_files(new_map_files({.tileset = tileset.letter, .players = players, .lua = players % 2 == 0}));
        INFO(tileset.letter);
        CHECK(problem_messages(problems_of(map)).empty());
    }
    CHECK_NONE(
        problem_kinds(problems_of(open_files(new_map_files({.tiles = {32, 32}, .players = 24}))), Severity::error));
}

TEST_CASE("check: each fault planted in a new map is found, at its place") {
    const Document map = new_map_after({.tiles = {32, 32}, .players = 2, .lua = GENERATE(false, true)},
                                       R"({"op": "place", "kind": "unit", "type": "ngol", "at": [512, 384]})");
    REQUIRE(problems_of(map).empty());
    check_planted_faults(map);
}

TEST_CASE("check: set-up that the script lacks, never runs or gets wrong is found") {
    const bool lua = GENERATE(false, true);
    const Document map = new_map_after({.tiles = {32, 32}, .players = 2, .lua = lua}, R"(
        {"op": "region", "name": "Exit", "box": [0, 0, 256, 256]}, {"op": "camera", "name": "C", "target": [0, 0]},
        {"op": "place", "type": "nwgt", "at": [512, 384], "waygate": "Exit"})");
    REQUIRE(problems_of(map).empty());
    const auto kinds_with = [&](std::string_view old, std::string_view fresh) {
        return problem_kinds(problems_of(with_script_text(map, old, fresh)));
    };
    const auto call = [&](std::string_view name, std::string_view arguments = "") {
        return lua ? fmt::format("    {}({})", name, arguments) : fmt::format("call {}( {} )", name, arguments);
    };
    for (const std::string name : {"CreateAllUnits", "CreateRegions", "CreateCameras"}) {
        INFO(name);
        CHECK(kinds_with(call(name), "").starts_with("error not_in_script"));
        CHECK_FALSE(contains(kinds_with(call(name), call("ExecuteFunc", '"' + name + '"')), "error"));
        CHECK(contains(kinds_with("function " + name, "function Other"),
                       lua ? "warning broken_script" : "error broken_script"));
    }
    if (!lua) CHECK(kinds_with("rect gg_rct_Exit", "rect gg_rct_Other") == "error broken_script");
    CHECK(kinds_with(call("InitCustomPlayerSlots"), "") == "warning never_called");
    CHECK(kinds_with("GetRectCenterX(gg_rct_Exit), GetRectCenterY(gg_rct_Exit)", "928.0, 128.0") ==
          "warning script_mismatch");
    CHECK_NONE(kinds_with("GetRectCenterX(gg_rct_Exit), GetRectCenterY(gg_rct_Exit)", "128.0, 128.0"));
    CHECK(kinds_with("0.0, 0.0, 256.0, 256.0", "-32.0, 0.0, 288.0, 256.0") == "warning script_mismatch");
    CHECK(kinds_with(call("SetPlayers", "2"), call("SetPlayers", "1")) == "error player_mismatch");
    CHECK(kinds_with(call("SetPlayers", "2"), call("SetPlayers", "3")) == "warning player_mismatch");
}

TEST_CASE("check: the ladder maps have no error, until one is planted", "[corpus]") {
    const Document map = open_plain(corpus("maps") / GENERATE("2.0.3_TurtleRock_w3e12.w3x", "1.32_Ponds_v1.4.w3x"));
    REQUIRE(is_melee(map));
    REQUIRE(problem_kinds(problems_of(map), Severity::error).empty());
    check_planted_faults(map);
}

// From the bytes of the map's files alone.
bool is_borne_out(const Problem& problem, const Document& map) {
    const auto bytes_of = [&](std::string_view file) { return map.files->contains(file) ? text_in(map, file) : ""; };
    const std::string first_word = problem.message.substr(0, problem.message.find(' '));
    const std::string records = bytes_of("war3mapUnits.doo");
    const auto holds_place = [&](const std::string& bytes) {
        return contains(bytes, std::string(reinterpret_cast<const char*>(&*problem.position), sizeof(vec2)));
    };
    if (problem.kind == "missing_file") return !map.files->contains(first_word);
    if (problem.kind == "missing_script") return script_in(*map.files).text.empty();
    if (problem.kind == "broken_script") return contains(script_in(*map.files).text, "endlibrary");
    // The World Editor gives a map's own items ids from I000 on, and defines them in this file.
    if (problem.kind == "unknown_type") return first_word.starts_with("I0") && !map.files->contains("war3map.w3t");
    if (problem.kind == "missing_start") return holds_place(bytes_of("war3map.w3i")) && !holds_place(records);
    if (problem.kind == "start_mismatch") return holds_place(records) && !holds_place(bytes_of("war3map.w3i"));
    return false;
}

TEST_CASE("check: every error on a corpus map is real", "[corpus]") {
    int errors = 0;
    for (const std::filesystem::path& path : all_corpus_maps()) {
        const Document map = open_plain(path);
        for (const Problem& problem : problems_of(map)) {
            if (problem.severity != Severity::error) continue;
            INFO(path << ": " << problem.message);
            CHECK(is_borne_out(problem, map));
            ++errors;
        }
    }
    CHECK(errors > 10);
}

} // namespace
} // namespace farsight::test
