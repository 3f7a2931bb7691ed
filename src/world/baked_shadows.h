#pragma once

#include "formats/map_grids.h"

// war3map.shd: what hills, cliffs and doodads cast towards the north-east. These take documents that are maps.
namespace farsight {

struct Document;

inline constexpr const char* baked_shadow_name = "war3map.shd";

BakedShadow cast_shadows(const Document& map);

// Redoes only the cells around those whose light differs between two states of a map of one size. The rest keep what
// the World Editor traced.
void redo_shadows(BakedShadow& shadow, const Document& before, const Document& now);

} // namespace farsight
