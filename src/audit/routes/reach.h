#pragma once

#include <span>

#include "audit/routes/clearance.h"

// Surveys of a whole map's ground.
namespace farsight {

enum class Reach : u8 { none, reached, sealed };

// For each cell, southern row first: whether a unit from one of the `areas` can cover it, or only one that is
// elsewhere already.
std::vector<Reach> reach_from(const Clearance& clearance, std::span<const int> areas);

// The passages that units up to a collision size of 31 can walk through, and larger ones cannot. Each is the bounds
// of its cells. Dead ends are left out, and so is what cannot be reached from `origins`, unless no unit fits at those
// cells.
std::vector<Rect> narrow_gaps(const PathingMap& pathing, std::span<const ivec2> origins = {});

} // namespace farsight
