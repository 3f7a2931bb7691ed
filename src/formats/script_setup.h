#pragma once

#include "formats/map_info.h"
#include "formats/script_style.h"

// The statements with which the World Editor's scripts repeat war3map.w3i.
namespace farsight {

inline constexpr u32 fixed_players_flag = 0x20; // of MapInfo
inline constexpr u32 custom_forces_flag = 0x40;
inline constexpr u32 allied_force_flag = 0x1; // of MapForce
inline constexpr u32 allied_victory_flag = 0x2;
inline constexpr u32 shared_vision_flag = 0x8;
inline constexpr u32 shared_control_flag = 0x10;
inline constexpr u32 shared_advanced_control_flag = 0x20;

inline bool is_in_force(const MapForce& force, int slot) {
    return (force.players >> (slot & 31) & 1) != 0;
}

// Whether the editor writes a function of this name from the objects, regions, cameras or players.
bool is_generated_function(std::string_view name);

// That patch gave cameras their local angles and near plane.
inline bool is_from_patch_1_31(const MapInfo& info) {
    return info.game_version[0] > 1 || info.game_version[1] >= 31;
}

struct LobbyCall {
    std::string name;
    std::vector<std::string> arguments;
};
// What `config` runs because of a map's players and forces, in the editor's order.
std::vector<LobbyCall> lobby_calls(const MapInfo& info);

// The bodies of InitCustomPlayerSlots and InitCustomTeams.
ScriptLines player_slot_statements(const MapInfo& info, const ScriptStyle& style);
ScriptLines team_statements(const MapInfo& info, const ScriptStyle& style);
// The body of `config`, which calls those two.
ScriptLines config_statements(const MapInfo& info, const ScriptStyle& style);
// For the corners of the playable area.
std::vector<std::string> camera_bounds_arguments(vec2 low, vec2 high);

} // namespace farsight
