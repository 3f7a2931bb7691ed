#pragma once

#include <map>

#include "core/geometry.h"

// A map numbers its four neutral owners after its players, of whom it has 12 or 24. Teams always count 24.
namespace farsight {

struct Document;

inline constexpr int hostile_team = 24;
inline constexpr int passive_team = 27;
inline constexpr int neutral_owners = 4;

// 12 in maps from before patch 1.29, else 24.
int player_slots(const Document& map);
// The number that the map stores for a player's or a neutral team.
int owner_of_team(const Document& map, int team);

// By player: the placed start locations, or where there are none those of the map's info.
std::map<int, vec2> start_locations(const Document& map);

} // namespace farsight
