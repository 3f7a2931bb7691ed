#pragma once

#include "stand_ins/kit/model_parts.h"

namespace farsight {

class MemorySource;

// What an HD model grows over its leaves: nothing, round sprays on a crown, or boughs on the skirts of a fir.
enum class Foliage { plain, sprays, boughs };

// `mesh` in PBR materials of stone, timber, tile and metal. With `sd_lights`, its unlit parts keep an SD layer.
mdx::Model hd_model(const MeshBuilder& mesh, std::string_view name, Foliage foliage, bool sd_lights);

// Adds the textures that those models name, except the kit's own.
void add_hd_textures(MemorySource& files);

} // namespace farsight
