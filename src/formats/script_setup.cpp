#include "formats/script_setup.h"

#include <algorithm>

#include "core/error.h"

namespace farsight {
namespace {

std::string player_in_slot(const MapPlayer& player) {
    return fmt::format("Player({})", player.slot);
}

std::string control_of(const MapPlayer& player) {
    constexpr const char* controls[] = {"USER", "COMPUTER", "NEUTRAL", "RESCUABLE"};
    return fmt::format("MAP_CONTROL_{}", controls[std::clamp(player.controller, 1, 4) - 1]);
}

} // namespace

ScriptLines player_slot_statements(const MapInfo& info, const ScriptStyle& style) {
    constexpr const char* races[] = {"RANDOM", "HUMAN", "ORC", "UNDEAD", "NIGHTELF"};
    ScriptLines lines;
    for (std::size_t index = 0; index < info.players.size(); ++index) {
        const MapPlayer& player = info.players[index];
        const auto add = [&](std::string_view name, std::string value) {
            lines.push_back(style.run(name, {player_in_slot(player), std::move(value)}));
        };
        add("SetPlayerStartLocation", std::to_string(index));
        if (player.fixed_start != 0) add("ForcePlayerStartLocation", std::to_string(index));
        add("SetPlayerColor", fmt::format("ConvertPlayerColor({})", player.slot));
        add("SetPlayerRacePreference", fmt::format("RACE_PREF_{}", races[std::clamp(player.race, 0, 4)]));
        add("SetPlayerRaceSelectable", player.race == 0 || !(info.flags & fixed_players_flag) ? "true" : "false");
        add("SetPlayerController", control_of(player));
    }
    return lines;
}

ScriptLines team_statements(const MapInfo& info, const ScriptStyle& style) {
    ScriptLines lines;
    for (std::size_t team = 0; team < info.forces.size(); ++team) {
        const MapForce& force = info.forces[team];
        std::vector<std::string> members;
        for (const MapPlayer& player : info.players) {
            if (player.slot < 0 || player.slot >= 32 || !(force.players >> player.slot & 1)) continue;
            members.push_back(player_in_slot(player));
            lines.push_back(style.run("SetPlayerTeam", {members.back(), std::to_string(team)}));
            if (force.flags & allied_victory_flag)
                lines.push_back(style.run("SetPlayerState", {members.back(), "PLAYER_STATE_ALLIED_VICTORY", "1"}));
        }
        for (const auto& [flag, name] : {std::pair(allied_force_flag, "SetPlayerAllianceStateAllyBJ"),
                                         std::pair(shared_vision_flag, "SetPlayerAllianceStateVisionBJ")}) {
            for (const std::string& a : members) {
                for (const std::string& b : members) {
                    if ((force.flags & flag) && a != b) lines.push_back(style.run(name, {a, b, "true"}));
                }
            }
        }
    }
    return lines;
}

ScriptLines config_statements(const MapInfo& info, const ScriptStyle& style) {
    const std::string count = std::to_string(info.players.size());
    ScriptLines lines{
        style.run("SetMapName", {style.string(info.name)}),
        style.run("SetMapDescription", {style.string(info.description)}),
        style.run("SetPlayers", {count}),
        style.run("SetTeams", {count}),
        style.run("SetGamePlacement",
                  {info.players.size() > 1 ? "MAP_PLACEMENT_TEAMS_TOGETHER" : "MAP_PLACEMENT_USE_MAP_SETTINGS"}),
    };
    for (std::size_t index = 0; index < info.players.size(); ++index) {
        const vec2 start = info.players[index].start;
        lines.push_back(style.run("DefineStartLocation",
                                  {std::to_string(index), ScriptStyle::real(start.x), ScriptStyle::real(start.y)}));
    }
    lines.push_back(style.run("InitCustomPlayerSlots"));
    if (info.flags & custom_forces_flag) {
        lines.push_back(style.run("InitCustomTeams"));
        return lines;
    }
    for (const MapPlayer& player : info.players)
        lines.push_back(style.run("SetPlayerSlotAvailable", {player_in_slot(player), control_of(player)}));
    lines.push_back(style.run("InitGenericPlayerSlots"));
    return lines;
}

std::vector<std::string> camera_bounds_arguments(vec2 low, vec2 high) {
    const auto edge = [](float at, char sign, const char* side) {
        return fmt::format("{} {} GetCameraMargin(CAMERA_MARGIN_{})", ScriptStyle::real(at), sign, side);
    };
    const std::string left = edge(low.x, '+', "LEFT");
    const std::string bottom = edge(low.y, '+', "BOTTOM");
    const std::string right = edge(high.x, '-', "RIGHT");
    const std::string top = edge(high.y, '-', "TOP");
    return {left, bottom, right, top, left, top, right, bottom};
}

} // namespace farsight
