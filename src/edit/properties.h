#pragma once

#include <span>

#include "edit/session.h"
#include "formats/script_setup.h"

// Commands on what war3map.w3i says of a map. The script follows when the map is saved.
namespace farsight {

// By the stored number: controllers count from 1, the others from 0.
inline constexpr std::array<const char*, 4> controller_names{"user", "computer", "neutral", "rescuable"};
inline constexpr std::array<const char*, 5> race_names{"selectable", "human", "orc", "undead", "night_elf"};
inline constexpr std::array<const char*, 3> fog_style_names{"linear", "exponential", "exponential_squared"};

struct ForceOption {
    u32 flag;
    const char* name;
};
inline constexpr std::array<ForceOption, 5> force_options{{
    {allied_force_flag, "allied"},
    {allied_victory_flag, "allied_victory"},
    {shared_vision_flag, "shared_vision"},
    {shared_control_flag, "shared_control"},
    {shared_advanced_control_flag, "shared_advanced_control"},
}};

// The map's settings with their text in place of references. Throws InputError if it has none that can be edited.
MapInfo editable_info(const Document& map);
// Takes what editable_info() gave, changed. Throws InputError, naming the field, for a bad value or one that the map's
// version has no room for. The tileset, the playable area and the list of players have commands of their own.
void set_properties(EditSession& session, MapInfo wanted);

bool same_slots(const MapInfo& a, const MapInfo& b);
// With a start location, in the first force.
void add_player(EditSession& session, int slot, vec2 start);
// Its start location goes too. Its units stay.
void remove_player(EditSession& session, int slot);
// Takes the player out of every other force.
void put_in_force(MapInfo& info, int slot, std::size_t force);
// With no players.
void add_force(MapInfo& info);
// Its players join the first force that is left.
void remove_force(MapInfo& info, std::size_t force);

} // namespace farsight
