#pragma once

#include <span>
#include <vector>

#include "art/art_model.h"

namespace farsight {

class TextureStore;

// HD models are mostly stored as two-sided and alpha-tested throughout, which forbids culling and early depth tests,
// though few of their triangles need either. This fills MeshPart::splits, once the model's textures are loaded.
void split_solid_triangles(ArtModel& model, const TextureStore& textures);

// For each triangle, whether its back shows from outside the mesh, in any of 32 pictures `side` pixels wide.
std::vector<bool> backs_seen(std::span<const ModelVertex> vertices, std::span<const u16> indices, int side);

} // namespace farsight
