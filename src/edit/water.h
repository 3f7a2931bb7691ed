#pragma once

#include <functional>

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

// Runs `reshape`, which moves the ground of `area` up or down. Water then flows over the banks that sank, into the
// hollow behind. Where there is no hollow to hold it, they rise again.
void reshape_near_water(EditSession& session, Rect area, const std::function<void()>& reshape);

// Whether the water at `wet` stands over `beside`, which is not water at the same level.
bool is_open_water(const MapTerrain& terrain, float water_offset, ivec2 wet, ivec2 beside);
// Raises banks against open water at or beside `corners`, except where `was_open`. Of two waters the lower gives way.
// The result does not depend on the order of the corners.
void bank_open_water(EditSession& session, const std::vector<ivec2>& corners,
                     const std::function<bool(ivec2, ivec2)>& was_open);

} // namespace farsight
