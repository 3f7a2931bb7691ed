#pragma once

#include <span>

#include "gl/growing_buffer.h"
#include "render/decal_atlas.h"
#include "render/frame.h"
#include "scene/shadow_list.h"

namespace farsight {

struct Changes;

// What objects and tools lay on the ground, in two calls at most.
class DecalPass {
public:
    DecalPass(gl::Device& device, const Scene& scene);
    static void warm_up(gl::Device& device);

    void apply(gl::Device& device, const Changes& changes, std::span<const u32> changed_instances);
    // Before the ground, which reads the result: every shadow goes into a small mask, where overlapping ones merge
    // rather than stack. `shadow_map` is null while that is off.
    void draw_shadows(const Frame& frame, const ShadowFit* shadow_map);
    // Between the ground and the models: blends splats and overlay decals on, in order, whatever their blend modes.
    void draw_marks(const Frame& frame);

    const HeightPyramid& heights() const { return list_.heights(); }

private:
    void upload_heights(gl::Device& device, Rect squares);
    void upload_cliff_tiles(gl::Device& device, Rect tiles);
    void fill_mask(const Frame& frame, std::span<const u32> shadows, vec2 sweep);
    void bind_for_marks(const Frame& frame);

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
