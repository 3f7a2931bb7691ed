#pragma once

#include "core/geometry.h"

namespace farsight {

// 24 players, then the four neutral ones.
inline constexpr int team_count = 28;

// Channels in 0..1, in gamma space. A team out of range gets the neutral colour.
vec3 team_colour(int team);

} // namespace farsight
