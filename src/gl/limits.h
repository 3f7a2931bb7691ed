#pragma once

#include <cstddef>

namespace farsight::gl {

// The limits of a driver that Farsight can come up against. The defaults are the least that OpenGL 4.5 promises.
struct Limits {
    int target_side = 16384;
    int depth_samples = 1;
    int fragment_textures = 16;
    int vertex_storage_blocks = 0;
    std::size_t storage_block_bytes = std::size_t{1} << 27;
    bool any_sampler_index = false; // an index into an array of samplers may differ within one call
};

// Those of the current context.
Limits driver_limits();

} // namespace farsight::gl
