#include "formats/script_setup.h"

#include <algorithm>

#include "core/error.h"

namespace farsight {
namespace {

using LobbyCalls = std::vector<LobbyCall>;

std::string player_in_slot(const MapPlayer& player) {
    return fmt::format("Player({})", player.slot);
}

std::string control_of(const MapPlayer& player) {
    constexpr const char* controls[] = {"USER", "COMPUTER", "NEUTRAL", "RESCUABLE"};
    return fmt::format("MAP_CONTROL_{}", controls[std::clamp(player.controller, 1, 4) - 1]);
}

LobbyCalls count_calls(const MapInfo& info) {
    const std::string count = std::to_string(info.players.size());
    return {{"SetPlayers", {count}}, {"SetTeams", {count}}};
}

LobbyCalls start_calls(const MapInfo& info) {
    LobbyCalls calls;
    for (const MapPlayer& player : info.players) {
        calls.push_back(
            {"DefineStartLocation",
             {std::to_string(calls.size()), ScriptStyle::real(player.start.x), ScriptStyle::real(player.start.y)}});
    }
    return calls;
}

LobbyCalls slot_calls(const MapInfo& info) {
    constexpr const char* races[] = {"RANDOM", "HUMAN", "ORC", "UNDEAD", "NIGHTELF"};
    constexpr int user = 1;
    constexpr int rescuable = 4;
    LobbyCalls calls;
    for (std::size_t index = 0; index < info.players.size(); ++index) {
        const MapPlayer& player = info.players[index];
        const std::string self = player_in_slot(player);
        const auto add = [&](const char* name, const std::string& value) { calls.push_back({name, {self, value}}); };
        add("SetPlayerStartLocation", std::to_string(index));
        if ((player.fixed_start & 1) != 0) add("ForcePlayerStartLocation", std::to_string(index));
        add("SetPlayerColor", fmt::format("ConvertPlayerColor({})", player.slot));
        add("SetPlayerRacePreference", fmt::format("RACE_PREF_{}", races[std::clamp(player.race, 0, 4)]));
        add("SetPlayerRaceSelectable", player.race == 0 || !(info.flags & fixed_players_flag) ? "true" : "false");
        add("SetPlayerController", control_of(player));
        for (const MapPlayer& other : info.players) {
            if (player.controller == rescuable && other.controller == user)
                calls.push_back({"SetPlayerAlliance", {self, player_in_slot(other), "ALLIANCE_RESCUABLE", "true"}});
        }
    }
    return calls;
}

LobbyCalls team_calls(const MapInfo& info) {
    constexpr std::pair<u32, const char*> alliances[] = {{allied_force_flag, "Ally"},
                                                         {shared_vision_flag, "Vision"},
                                                         {shared_control_flag, "Control"},
                                                         {shared_advanced_control_flag, "FullControl"}};
    LobbyCalls calls;
    for (std::size_t team = 0; team < info.forces.size(); ++team) {
        const MapForce& force = info.forces[team];
        std::vector<std::string> members;
        for (const MapPlayer& player : info.players) {
            if (!is_in_force(force, player.slot)) continue;
            members.push_back(player_in_slot(player));
            calls.push_back({"SetPlayerTeam", {members.back(), std::to_string(team)}});
            if (force.flags & allied_victory_flag)
                calls.push_back({"SetPlayerState", {members.back(), "PLAYER_STATE_ALLIED_VICTORY", "1"}});
        }
        for (const auto& [flag, alliance] : alliances) {
            for (const std::string& a : members) {
                for (const std::string& b : members) {
                    if ((force.flags & flag) && a != b)
                        calls.push_back({fmt::format("SetPlayerAllianceState{}BJ", alliance), {a, b, "true"}});
                }
            }
        }
    }
    return calls;
}

LobbyCalls generic_slot_calls(const MapInfo& info) {
    LobbyCalls calls;
    for (const MapPlayer& player : info.players)
        calls.push_back({"SetPlayerSlotAvailable", {player_in_slot(player), control_of(player)}});
    calls.push_back({"InitGenericPlayerSlots", {}});
    return calls;
}

LobbyCalls in_a_row(std::initializer_list<LobbyCalls> lists) {
    LobbyCalls calls;
    for (const LobbyCalls& list : lists) calls.insert(calls.end(), list.begin(), list.end());
    return calls;
}

ScriptLines spelt_calls(const LobbyCalls& calls, const ScriptStyle& style) {
    ScriptLines lines;
    for (const LobbyCall& call : calls) lines.push_back(style.run(call.name, call.arguments));
    return lines;
}

} // namespace

bool is_generated_function(std::string_view name) {
    constexpr std::string_view whole_names[] = {"CreateAllUnits",
                                                "CreateAllItems",
                                                "CreateAllDestructables",
                                                "CreatePlayerUnits",
                                                "CreatePlayerBuildings",
                                                "CreateNeutralHostile",
                                                "CreateNeutralPassive",
                                                "CreateNeutralHostileBuildings",
                                                "CreateNeutralPassiveBuildings",
                                                "CreateRegions",
                                                "CreateCameras",
                                                "InitCustomPlayerSlots",
                                                "InitCustomTeams"};
    const auto numbered = [&](std::string_view start, std::string_view end) {
        if (!name.starts_with(start) || !name.ends_with(end) || name.size() <= start.size() + end.size()) return false;
        return name.substr(start.size(), name.size() - start.size() - end.size()).find_first_not_of("0123456789") ==
               std::string_view::npos;
    };
    return std::find(std::begin(whole_names), std::end(whole_names), name) != std::end(whole_names) ||
           numbered("CreateUnitsForPlayer", "") || numbered("CreateBuildingsForPlayer", "") ||
           numbered("Unit", "_DropItems") || numbered("Doodad", "_DropItems");
}

std::vector<LobbyCall> lobby_calls(const MapInfo& info) {
    return in_a_row({count_calls(info), start_calls(info), slot_calls(info),
                     info.flags & custom_forces_flag ? team_calls(info) : generic_slot_calls(info)});
}

ScriptLines player_slot_statements(const MapInfo& info, const ScriptStyle& style) {
    return spelt_calls(slot_calls(info), style);
}

ScriptLines team_statements(const MapInfo& info, const ScriptStyle& style) {
    return spelt_calls(team_calls(info), style);
}

ScriptLines config_statements(const MapInfo& info, const ScriptStyle& style) {
    const char* placement = info.players.size() > 1 ? "MAP_PLACEMENT_TEAMS_TOGETHER" : "MAP_PLACEMENT_USE_MAP_SETTINGS";
    const LobbyCalls texts{{"SetMapName", {style.string(info.name)}},
                           {"SetMapDescription", {style.string(info.description)}}};
    const LobbyCall teams{"InitCustomTeams", {}};
    return spelt_calls(in_a_row({texts,
                                 count_calls(info),
                                 {LobbyCall{"SetGamePlacement", {placement}}},
                                 start_calls(info),
                                 {LobbyCall{"InitCustomPlayerSlots", {}}},
                                 info.flags & custom_forces_flag ? LobbyCalls{teams} : generic_slot_calls(info)}),
                       style);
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
