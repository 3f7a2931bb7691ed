#pragma once

#include "render/frame.h"
#include "render/model_store.h"
#include "render/model_submit.h"
#include "scene/draw_planner.h"

namespace farsight {

class ModelPass {
public:
    ModelPass(gl::Device& device, const Scene& scene);

    void apply(gl::Device& device, std::span<const u32> changed_instances);

    // A frame calls these in order. The plans call no OpenGL, and the second may run on another thread until
    // draw_transparent().
    void plan_opaque(const Frame& frame);
    void plan_transparent(const Frame& frame);
    void upload(const Frame& frame);
    void draw_opaque(const Frame& frame);
    // The layers of opaque materials that write no depth. The sky must be drawn by then.
    void draw_upper_blend(const Frame& frame);
    void draw_transparent(const Frame& frame);

    // The depth of the opaque and alpha-tested layers that `light` sees, into the bound target. The frame block must
    // hold that view: see bind_frame_block().
    void draw_casters(const Frame& frame, const View& light);

    const TextureArrays& textures() const { return store_.textures(); }
    // Whether this frame has a modulate 2x layer, which may lower the scale of the target's colours.
    bool scales_colours() const;

private:
    struct Streamed {
        gl::Slice items, joints, surfaces, quads;
    };
    Streamed stream(gl::Device& device, const DrawList& list) const;
    void bind(const Streamed& streamed) const;
    void draw(const Frame& frame, Stage stage);

    ModelStore store_;
    DrawPlanner planner_;
    ModelSubmitter submitter_;
    DrawList list_;
    DrawList caster_list_;
    Streamed streamed_;
};

} // namespace farsight
