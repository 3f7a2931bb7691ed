#pragma once

#include <functional>
#include <span>
#include <vector>

#include "art/art_model.h"

// Which triangles of a mesh can be seen, going by small pictures of it.
namespace farsight {

// For each triangle, whether its back shows from outside the mesh, in any of 32 pictures `side` pixels wide.
std::vector<bool> backs_seen(std::span<const ModelVertex> vertices, std::span<const u16> indices, int side);

// For each triangle, whether it shows in any of 16 pictures from at least `least_rise` (a sine) above the horizon.
// Empty as soon as nearly all have shown, since leaving out the rest would gain little.
// `places_in(picture)` gives the vertices' positions, so that each picture can show another pose.
std::vector<bool> seen_from_above(std::span<const u16> indices, bool two_sided, float least_rise,
                                  const std::function<std::span<const vec3>(int)>& places_in);

} // namespace farsight
