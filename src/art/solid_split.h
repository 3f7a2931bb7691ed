#pragma once

#include "art/art_model.h"

namespace farsight {

class TextureStore;

// HD models are mostly stored as two-sided and alpha-tested throughout, which forbids culling and early depth tests,
// though few of their triangles need either. This fills MeshPart::splits, once the model's textures are loaded.
void split_solid_triangles(ArtModel& model, const TextureStore& textures);

} // namespace farsight
