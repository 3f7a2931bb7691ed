#pragma once

#include "art/simplifier.h"

namespace farsight {

// A flat-shaded mesh has up to three vertices a triangle, and a smooth one half a vertex. This smooths the facets whose
// edges are all within `longest_edge`: their vertices are joined where they have one place and nearly one look. No
// triangle moves, and unused vertices are dropped.
Triangles weld_small_facets(std::span<const ModelVertex> vertices, std::span<const u32> indices, float longest_edge);

} // namespace farsight
