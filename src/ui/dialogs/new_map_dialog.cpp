#include <fmt/format.h>

#include <algorithm>

#include "edit/new_map.h"
#include "ui/kit/widgets.h"
#include "ui/shell/host.h"
#include "world/catalogue.h"
#include "world/open.h"

namespace farsight::ui {
namespace {

void side_row(const char* label, int& tiles) {
    std::vector<std::string> names;
    for (int side = NewMap::side_step; side <= NewMap::longest_side; side += NewMap::side_step)
        names.push_back(fmt::format("{} tiles", side));
    if (int index = tiles / NewMap::side_step - 1; combo(label, index, names)) tiles = (index + 1) * NewMap::side_step;
}

void tileset_row(const Catalogue& catalogue, char& letter) {
    const std::span<const Tileset> tilesets = stock_tilesets();
    std::vector<std::string> names;
    for (const Tileset& tileset : tilesets) names.push_back(catalogue.tileset_name(tileset.letter));
    int index = static_cast<int>(std::ranges::find(tilesets, letter, &Tileset::letter) - tilesets.begin());
    if (combo("Tileset", index, names)) letter = tilesets[index].letter;
}

void player_rows(NewMap& settings) {
    slider("Players", settings.players, 1, NewMap::most_players);
    std::vector<std::string> teams{"Chosen in the lobby"};
    for (int count = 1; count <= settings.players; ++count)
        teams.push_back(fmt::format("{} fixed team{}", count, count == 1 ? "" : "s"));
    settings.teams = std::min(settings.teams, settings.players);
    combo("Teams", settings.teams, teams);
}

void script_rows(NewMap& settings) {
    constexpr std::array rules{"Melee", "Custom"};
    constexpr std::array languages{"JASS", "Lua"};
    if (int index = settings.melee ? 0 : 1; combo("Rules", index, rules)) settings.melee = index == 0;
    tooltip("Melee gives each player a town hall, workers and a way to win. Custom gives nothing.");
    if (int index = settings.lua ? 1 : 0; combo("Script", index, languages)) settings.lua = index == 1;
    tooltip("Lua needs patch 1.31 or later.");
}

bool draw_new_map(Host& host, NewMap& settings) {
    text_input("Map name", settings.name);
    side_row("Width", settings.tiles.x);
    side_row("Height", settings.tiles.y);
    tileset_row(Catalogue(), settings.tileset);
    player_rows(settings);
    script_rows(settings);
    const DialogAnswer answer = dialog_buttons("Create");
    if (answer != DialogAnswer::accept) return answer == DialogAnswer::cancel;
    if (settings.name.empty()) settings.name = NewMap().name;
    const auto make = [settings](const auto& game, Warnings& warnings, Progress& progress) {
        return open_map(new_map_files(settings), settings.name, game, warnings, progress);
    };
    host.open({settings.name, make});
    return true;
}

} // namespace

void show_new_map(Host& host) {
    host.show_dialog(
        {"New map", [&host, settings = NewMap{.players = 2}]() mutable { return draw_new_map(host, settings); }});
}

} // namespace farsight::ui
