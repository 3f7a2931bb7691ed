#pragma once

#include <span>

#include "art/art_model.h"

namespace farsight {

// Gives each part its coarser levels, which may add vertices past its vertex_count. `radius` is what lod_errors are
// shares of, and `magnification` is the most that each joint scales its vertices.
void add_lods(Mesh& mesh, float radius, std::span<const float> magnification);

} // namespace farsight
