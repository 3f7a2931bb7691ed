#pragma once

#include "gl/device.h"
#include "terrain/terrain.h"

namespace farsight {

gl::Texture repeating_array(gl::Device& device, const ImageStack& stack);

// The terrain's grids and pictures on the GPU. The ground, cliff and water shaders find them on the same units.
class TerrainTextures {
public:
    TerrainTextures(gl::Device& device, const Document& document, const Terrain& terrain);

    // Uploads these tiles and corners again, and any ground type that is new.
    void update(Rect area);
    // Also binds the block of shaders/terrain.glsl. `baked_shadow` shows war3map.shd.
    void bind(bool baked_shadow) const;

private:
    void upload_new_cells();

    gl::Device* device_;
    const Document* document_;
    const Terrain* terrain_;
    gl::Texture grain_, ripples_;
    gl::Texture tiles_, wet_, shading_, smooth_heights_, baked_shadow_, cells_, relief_, cliff_images_, water_frames_;
    std::size_t cells_uploaded_ = 0;
    std::size_t cell_capacity_ = 0;
};

} // namespace farsight
