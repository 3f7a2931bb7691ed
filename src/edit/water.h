#pragma once

#include "edit/dab.h"

// Water on a map always ends at a bank, or joins other water at its own level.
namespace farsight {

// Units wade the first, and only ships cross the second.
inline constexpr float shallow_water_depth = 36;
inline constexpr float deep_water_depth = 128;

// The surface that the water brush takes on at a point, where it is given none.
float natural_water_level(const Document& map, const Brush& brush, vec2 point);

// Where the land beside the new water is too low, it is raised into a bank.
void paint_water(EditSession& session, const Brush& brush, const Dab& dab);

// The corners of `area` that hold water back. Pass them to spill_water() once their heights have changed.
std::vector<ivec2> banks_in(const Document& map, Rect area);
// Water flows over the banks that sank, into the hollow behind. Where there is no hollow to hold it, they rise again.
void spill_water(EditSession& session, const std::vector<ivec2>& banks);

} // namespace farsight
