// new, check, play and info --objects.
#include <nlohmann/json.hpp>
#include <thread>

#include "app/process.h"
#include "formats/map_info.h"
#include "support/installs.h"
#include "support/scripted_maps.h"

namespace farsight::test {
namespace {

// Stands in for Wine. It notes what it was given, and then waits as a game would, until its notes are removed.
class MockWine {
public:
    MockWine() {
        save_text(program(), R"(#!/bin/sh
printf '%s\n' "$WINEPREFIX" "$PWD" "$@" > "$0.part" && /bin/mv "$0.part" "$0.notes"
while [ -e "$0.notes" ]; do /bin/sleep 0.1; done
)");
        std::filesystem::permissions(program(), std::filesystem::perms::owner_all);
    }
    std::filesystem::path program() const { return folder_ / "wine"; }
    std::string notes() const {
        for (int i = 0; i < 6000 && !std::filesystem::exists(folder_ / "wine.notes"); ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        return load_text(folder_ / "wine.notes");
    }

private:
    TempFolder folder_;
};

TEST_CASE("new makes the map that was asked for, which check passes") {
    const TempFolder folder;
    const std::string name = R"(Duel "at" \ 100% {dawn})";
    const Outcome made = run_farsight({"new", folder / "duel.w3x", "--size", "96x64", "--tileset", "B", "--players",
                                       "6", "--teams", "2", "--name", name, "--lua"});
    REQUIRE((made.exit_code == 0 && made.err.empty()));
    const Document map = open_plain(folder / "duel.w3x");
    CHECK(map.name == name);
    CHECK((map.tileset() == 'B' && map.map()->terrain.all_tiles().size() == ivec2(96, 64)));
    CHECK((map.info()->players.size() == 6 && map.info()->forces.size() == 2));
    CHECK(contains(text_in(map, "war3map.lua"), "MeleeStartingUnits"));

    const Outcome checked = run_farsight({"check", folder / "duel.w3x", "--json"});
    const auto report = nlohmann::json::parse(checked.out);
    CHECK((checked.exit_code == 0 && report.at("problems").empty() && report.contains("fairness")));

    REQUIRE(run_farsight({"new", folder / "custom", "--custom"}).exit_code == 0);
    CHECK_FALSE(contains(load_text(folder / "custom/war3map.j"), "Melee"));
}

TEST_CASE("new refuses bad values, and replaces nothing") {
    const TempFolder folder;
    for (const auto& [option, value] : {std::pair("--players", "25"),
                                        {"--players", "0"},
                                        {"--size", "50x64"},
                                        {"--size", "512x64"},
                                        {"--tileset", "E"},
                                        {"--teams", "3"}}) {
        const Outcome outcome = run_farsight({"new", folder / "map.w3x", option, value});
        INFO(option << " " << value << ": " << outcome.err);
        CHECK((outcome.exit_code == 2 && contains(outcome.err, option)));
    }
    CHECK(std::filesystem::is_empty(folder.path()));
    save_text(folder / "map.w3x", "mine");
    CHECK(run_farsight({"new", folder / "map.w3x"}).exit_code == 1);
    CHECK(load_text(folder / "map.w3x") == "mine");
}

TEST_CASE("check ends in 3 on an error, and gives its kind and place") {
    const TempFolder folder;
    Document map = new_map_after({.tiles = {32, 32}}, R"({"op": "place", "type": "LTlt", "at": [0, 0]})");
    save_to(map, folder / "map.w3x");
    const Outcome words = run_farsight({"check", folder / "map.w3x"});
    CHECK(words.exit_code == 3);
    CHECK(words.out.starts_with("error: the start of player 1 at (0, 0)"));
    const Outcome json = run_farsight({"check", folder / "map.w3x", "--json"});
    const auto problem = nlohmann::json::parse(json.out).at("problems").at(0);
    CHECK((json.exit_code == 3 && problem.at("severity") == "error" && problem.at("kind") == "blocked_start"));
    CHECK(problem.at("position") == nlohmann::json{0, 0});
    CHECK(run_farsight({"check", "demo:wrap"}).exit_code == 1);
}

TEST_CASE("info lists objects, and says which come from the script") {
    const TempFolder folder;
    Document map = new_map_after({.tiles = {32, 32}}, R"({"op": "place", "type": "LTlt", "at": [512, 0]},
        {"op": "place", "kind": "unit", "type": "hfoo", "at": [10, 20], "owner": 4, "facing": 90})");
    save_to(map, folder / "map");
    for (const char* source : {"file", "script"}) {
        const auto objects =
            nlohmann::json::parse(run_farsight({"info", folder / "map", "--json", "--objects"}).out).at("objects");
        REQUIRE(objects.size() == 3);
        CHECK((objects[0]["type"] == "LTlt" && objects[0]["source"] == "file"));
        CHECK(objects[2] == nlohmann::json{{"kind", "unit"},
                                           {"type", "hfoo"},
                                           {"category", "unit"},
                                           {"owner", 4},
                                           {"position", {10, 20, 0}},
                                           {"facing", 90},
                                           {"source", source}});
        std::filesystem::remove(folder / "map/war3mapUnits.doo");
    }
}

TEST_CASE("play starts the install on a copy, and no shell sees the arguments") {
    const TempFolder folder;
    const MockWine wine;
    const std::filesystem::path prefix = folder / "it's $(touch x); `pre` \"fix\"";
    const std::filesystem::path state = folder / "state & $HOME *";
    const std::filesystem::path install = prefix / "drive_c/Program Files (x86)/Warcraft III";
    const bool classic = GENERATE(false, true);
    classic ? write_mpq(install / "War3.mpq", self_named({"a.txt"})) : write_casc(install, self_named({"a.txt"}));
    const std::filesystem::path game = install / (classic ? "War3.exe" : "_retail_/x86_64/Warcraft III.exe");
    save_text(game, "");
    Document map = blank_map();
    save_to(map, folder / "map");

    const Environment environment{
        {"XDG_STATE_HOME", state}, {"WINE", classic ? wine.program() : ""}, {"PATH", wine.program().parent_path()}};
    const Outcome outcome = run_farsight({"play", folder / "map", "--game", install}, environment);
    INFO(outcome.err);
    REQUIRE(outcome.exit_code == 0);
    const std::filesystem::path copy = state / "farsight/play/FarsightTest.w3x";
    std::string in_wine = "Z:" + copy.string();
    std::ranges::replace(in_wine, '/', '\\');
    CHECK(wine.notes() == fmt::format("{}\n{}\n{}\n{}-loadfile\n{}\n", prefix.string(), game.parent_path().string(),
                                      game.string(), classic ? "" : "-launch\n", in_wine));
    CHECK(contents_of(*open_archive(copy)) == contents_of(*map.files));
}

TEST_CASE("play says why it cannot") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map");
    const auto cause = [&](const std::string& wine) {
        const Outcome outcome = run_farsight({"play", folder / "map", "--game", folder / "deep/down/game"},
                                             {{"WINE", wine}, {"PATH", folder / "nothing"}});
        CHECK(outcome.exit_code == 1);
        return outcome.err;
    };
    CHECK(contains(cause(""), "no install of Warcraft III"));
    write_mpq(folder / "deep/down/game/War3.mpq", self_named({"a.txt"}));
    CHECK(contains(cause(""), "but not its program"));
    save_text(folder / "deep/down/game/war3.exe", "");
    CHECK(contains(cause(""), "needs Wine"));
    CHECK(contains(cause(folder / "absent"), "cannot start"));
    std::filesystem::remove(folder / "map/war3map.j");
    CHECK(contains(cause(folder / "absent"), "has no script"));
}

} // namespace
} // namespace farsight::test
