// New maps and their starts, as programs that share no map code with Farsight read them.
#include <nlohmann/json.hpp>

#include "support/script_runs.h"
#include "support/scripted_maps.h"

namespace farsight::test {
namespace {

nlohmann::json lobbies_of(std::vector<Document>& maps) {
    const TempFolder folder;
    std::string command = "node tools/peers/read_lobby.js";
    for (std::size_t i = 0; i < maps.size(); ++i) {
        save_to(maps[i], folder / fmt::format("{}.w3x", i));
        command += fmt::format(" '{}'", maps[i].path.string());
    }
    command += fmt::format(" > '{}'", (folder / "seen.json").string());
    REQUIRE(std::system(command.c_str()) == 0); // NOLINT(bugprone-command-processor): the test's own paths
    return nlohmann::json::parse(load_text(folder / "seen.json"));
}

// The playable area of a new map of 64 by 64 tiles is 52 tiles square, around (0, -256).
vec2 icon_of_start(vec2 start) {
    const vec2 pixel = glm::floor(128.0f + 256.0f * (start - vec2(0, -256)) / (52 * 128.0f));
    return {pixel.x, 256 - pixel.y};
}

TEST_CASE("new maps: each player has one start, the same in all four places, also after edits") {
    constexpr const char* second = R"({"op": "select", "type": "sloc", "owner": 1}, )";
    const std::vector<std::pair<std::string, std::vector<int>>> cases{
        {"", {0, 1, 2}},
        {second + std::string(R"({"op": "move", "by": [-512, 320]})"), {0, 1, 2}},
        {second + std::string(R"({"op": "set", "owner": 2})"), {0, 1, 2}},
        {second + std::string(R"({"op": "delete"})"), {0, 2}},
        {second + std::string(R"({"op": "duplicate", "by": [-640, 0]})"), {0, 1, 2}},
        {R"({"op": "place", "kind": "unit", "type": "sloc", "at": [64, 128], "owner": 7})", {0, 1, 2, 7}},
    };
    std::vector<Document> maps;
    std::vector<ScriptText> scripts;
    for (const auto& [steps, players] : cases) {
        for (const bool lua : {false, true}) {
            maps.push_back(new_map_after({.players = 3, .lua = lua}, steps));
            scripts.push_back(script_in(*maps.back().files));
        }
    }
    const std::vector<ScriptOutcome> runs = run_scripts(scripts);
    const nlohmann::json lobbies = lobbies_of(maps);
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const auto& [steps, players] = cases[i / 2];
        const nlohmann::json& lobby = lobbies.at(i);
        INFO(steps << "\n" << lobby.dump() << "\n" << runs[i].log);
        for (const char* list : {"players", "records", "icons"}) REQUIRE(lobby[list].size() == players.size());
        REQUIRE(runs[i].objects.size() == players.size());
        CHECK(contains(runs[i].log, fmt::format("players\t{}\n", players.size())));
        for (std::size_t index = 0; index < players.size(); ++index) {
            const MadeObject& start = runs[i].objects[index];
            const nlohmann::json entry{players[index], start.position.x, start.position.y};
            const vec2 icon = icon_of_start(start.position);
            CHECK(start.owner == players[index]);
            CHECK(lobby["players"][index] == entry);
            CHECK(std::count(lobby["records"].begin(), lobby["records"].end(), entry) == 1);
            CHECK(std::count(lobby["icons"].begin(), lobby["icons"].end(), nlohmann::json{icon.x, icon.y}) == 1);
        }
    }
}

TEST_CASE("new maps: the trigger file holds the melee trigger that the script runs") {
    std::vector<Document> maps{open_files(new_map_files({.tiles = {32, 32}})),
                               open_files(new_map_files({.tiles = {32, 32}, .melee = false}))};
    const nlohmann::json lobbies = lobbies_of(maps);
    REQUIRE(lobbies[0]["triggers"].size() == 1);
    const std::vector<std::string> names = lobbies[0]["triggers"][0];
    REQUIRE(names.size() == 9);
    CHECK(names[0] == "MapInitializationEvent");
    std::string actions;
    for (const std::string& name : std::span(names).subspan(1)) actions += fmt::format("    call {}(  )\r\n", name);
    CHECK(contains(text_in(maps[0], "war3map.j"), "returns nothing\r\n" + actions + "endfunction"));
    CHECK(lobbies[1]["triggers"].empty());
    for (std::size_t i = 0; i < maps.size(); ++i) {
        CHECK(lobbies[i]["trigger_texts"] == lobbies[i]["triggers"].size());
        CHECK(lobbies[i]["trigger_bytes"] == maps[i].files->size_of("war3map.wtg").value());
    }
}

TEST_CASE("new maps: starts are spread evenly, and on an oblong map each has one opposite") {
    constexpr float two_snaps = 2 * 46; // to the grid of 64
    const vec2 middle(0, -256);
    for (const int count : {3, 4, 7, 24}) {
        INFO(count << " players");
        const std::vector<MapPlayer> square = open_files(new_map_files({.players = count})).info()->players;
        const float radius = glm::distance(square[0].start, middle);
        CHECK(radius > 2000);
        for (int i = 0; i < count; ++i) {
            CHECK(glm::distance(square[i].start, square[(i + 1) % count].start) ==
                  Approx(2 * radius * std::sin(pi / count)).margin(two_snaps));
        }
        if (count % 2 != 0) continue;
        const Document oblong = open_files(new_map_files({.tiles = {96, 32}, .players = count}));
        const std::vector<MapPlayer>& players = oblong.info()->players;
        for (int i = 0; i < count / 2; ++i)
            CHECK(glm::distance(players[i].start + players[i + count / 2].start, 2.0f * middle) <= two_snaps);
    }
}

} // namespace
} // namespace farsight::test
