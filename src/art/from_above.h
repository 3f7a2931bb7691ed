#pragma once

#include "art/art_model.h"

namespace farsight {

// Maps are seen from above, where undersides and the insides of a tree's crown never show. This fills
// MeshPart::from_above, after the solid triangles have been split off.
void add_views_from_above(ArtModel& model);

} // namespace farsight
