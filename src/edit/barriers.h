#pragma once

#include "edit/dab.h"

// Brushes that say where units may go, and leave the ground as it is.
namespace farsight {

// A tile whose south-west corner is painted is unplayable.
void paint_boundary(EditSession& session, const Brush& brush, const Dab& dab);

// Cell by cell, around a point that is given in tiles.
void paint_pathing_cells(EditSession& session, const Brush& brush, vec2 centre);

} // namespace farsight
