#pragma once

#include <span>
#include <vector>

#include "scene/decals.h"

// The cursors that several tools draw on the ground.
namespace farsight::ui {

struct ToolInput;

inline constexpr Rgba adding_colour{130, 210, 255, 255};
inline constexpr Rgba erasing_colour{255, 170, 110, 255};

inline Rgba faded(Rgba colour, u8 alpha) {
    return {colour.r, colour.g, colour.b, alpha};
}

// By which [, ] or Ctrl+wheel change a brush's radius in this frame.
float radius_factor(const ToolInput& input);

Decal box_decal(vec2 min, vec2 max, Rgba colour, DecalShape shape, float line_pixels = 2);
// A tile-sized square around each of a map's corners, counted from `origin`. Neighbours in a row share one decal.
void add_corner_patches(std::vector<Decal>& decals, vec2 origin, std::span<const ivec2> corners, Rgba colour);

} // namespace farsight::ui
