#pragma once

#include <span>
#include <vector>

#include "core/bytes.h"
#include "core/geometry.h"

namespace farsight {

// Where a grid's values lie. Enlarging is bilinear in all three.
enum class GridKind {
    pixels,  // each fills a cell; shrinking averages the cells covered
    corners, // the first and last lie on the edges, and stay there; shrinking weighs in every value
    tiling,  // corners whose last cell ends at the first value, so a seam stays closed
};

// Rows of `from.x` values become rows of `to.x`. resized() in image.h is the same for pictures.
std::vector<float> resampled(std::span<const float> values, ivec2 from, ivec2 to, GridKind kind);
std::vector<float> resampled(std::span<const u16> values, ivec2 from, ivec2 to, GridKind kind);

} // namespace farsight
