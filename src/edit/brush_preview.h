#pragma once

#include <string>
#include <vector>

#include "edit/brushes.h"

namespace farsight {

struct BrushPreview {
    std::vector<ivec2> corners; // those that a dab would change, row by row
    std::string why_not;        // set if there are none
};

// Tries a dab on a copy of the ground around it. For maps, and not for the pathing brush, which changes no corner.
BrushPreview preview_brush(const Document& map, const Brush& brush, vec2 centre);

} // namespace farsight
