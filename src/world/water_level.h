#pragma once

#include <optional>

#include "core/geometry.h"

namespace farsight {

struct Document;
struct Placement;

// What a tileset adds to a corner's stored water level, for want of the game's tables.
constexpr float usual_water_offset(char tileset) {
    switch (tileset) {
        case 'A':
        case 'G': return -76.8f;
        case 'D': return -96;
        case 'O': return -192;
        default: return -89.6f;
    }
}

// The same from the game's tables, where there are any.
float water_offset_of(const Document& map);

// Outland's water is an abyss: nothing wades or floats in it.
bool water_is_impassable(const Document& map);

// The surface at the nearest corner. Empty where that has no water above its ground, and on what is no map.
std::optional<float> water_surface_at(const Document& document, vec2 position);

// The height at which an object lies when nobody has raised it: the ground's, or for a doodad that floats the water's.
float resting_height(const Document& document, const Placement& placement);

} // namespace farsight
