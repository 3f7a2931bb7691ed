#pragma once

#include <span>

#include "gl/growing_buffer.h"
#include "render/decal_atlas.h"
#include "render/frame.h"
#include "scene/shadow_list.h"

namespace farsight {

struct Changes;

// Marks the ground that is in the depth buffer, so it runs after the terrain and before the models. Three calls at
// most:
//   1. every shadow goes into a small mask, where overlapping ones merge rather than stack;
//   2. the mask darkens the ground;
//   3. splats and overlay decals are blended on, in order, whatever their blend modes.
class DecalPass {
public:
    DecalPass(gl::Device& device, const Scene& scene);
    static void warm_up(gl::Device& device);

    void apply(gl::Device& device, const Changes& changes, std::span<const u32> changed_instances);
    // `shadow_map` is null while that is off. `baked_shadow` is the texture of war3map.shd, or 0.
    void draw(const Frame& frame, const ShadowFit* shadow_map, GLuint baked_shadow);

    const HeightPyramid& heights() const { return list_.heights(); }

private:
    void upload_heights(gl::Device& device, Rect squares);
    void upload_cliff_tiles(gl::Device& device, Rect tiles);
    void bind(const Frame& frame, vec2 sweep, std::size_t shadow_count, GLuint baked_shadow);
    void draw_mask(const Frame& frame, std::span<const u32> shadows);
    void draw_marks(const Frame& frame, std::span<const Decal> marks);

    const Scene* scene_;
    ShadowList list_;
    gl::GrowingBuffer decals_;
    gl::GrowingBuffer looks_;
    gl::GrowingBuffer quad_indices_;
    gl::Texture heights_;
    gl::Texture cliff_tiles_;
    DecalAtlas silhouettes_;
    DecalAtlas pictures_;
};

} // namespace farsight
