#pragma once

#include "edit/dab.h"

namespace farsight {

// Sets the layer, and terraces the land around so that no step is over two layers: the game has no higher cliff.
// Ramps on a corner that moved are removed.
void paint_cliff(EditSession& session, const Brush& brush, const Dab& dab);

// Ramps go only where the game can build them: at least a tile wide, on a straight cliff one layer high with a tile
// of room below it.
void paint_ramp(EditSession& session, const Brush& brush, const Dab& dab);

// Whether a corner's ramp flag is part of a ramp, or of the level ground that the World Editor flags beside one.
bool belongs_to_ramp(const MapTerrain& terrain, ivec2 corner);

// Why a corner has the ramp flag. The World Editor also makes diagonal ramps, and flags some level ground beside them.
enum class RampReason { none, beside_floor, on_floor, in_straight_ramp };

RampReason ramp_reason(const MapTerrain& terrain, ivec2 at);

} // namespace farsight
