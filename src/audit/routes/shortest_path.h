#pragma once

#include "audit/routes/clearance.h"

namespace farsight {

// The turning points of a shortest path in eight directions that cuts no corner, with both ends; empty if there is
// none. This is jump point search (Harabor and Grastien, "Improving Jump Point Search", 2014), on words of 64 cells.
std::vector<ivec2> shortest_path(const Clearance& clearance, ivec2 from, ivec2 to);

// Without the turns that a unit, which may walk in any direction, would skip.
std::vector<ivec2> straightened(const Clearance& clearance, const std::vector<ivec2>& path);

} // namespace farsight
