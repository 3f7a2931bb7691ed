#pragma once

#include "demos/demo_map.h"

// The ground of demo:island. Places are in tiles from the keep, which stands on the start location. The game's camera
// then shows about 8 tiles to either side, 5 to the south and 9 to the north.
namespace farsight::island {

inline constexpr ivec2 keep_corner(35, 26);
inline constexpr float sea_z = -34;
inline constexpr vec2 field_low(-11, 1);
inline constexpr vec2 field_high(-8, 3);

// The map with its ground shaped, painted and flooded, and nothing on it.
DemoMap bare_map();

// From -0.5 to 0.5, with `cells` features across the map.
float noise(vec2 place, int cells, u64 seed);

// About how many tiles `place` is inside the shape; negative outside.
float inside_oval(vec2 place, vec2 centre, vec2 radii);
float inside_box(vec2 place, vec2 low, vec2 high);
float inland(vec2 place);

float from_road(vec2 place);
// 0 off the mountain and about 1 at its peak.
float up_the_mountain(vec2 place);

} // namespace farsight::island
