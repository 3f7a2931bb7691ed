#pragma once

#include <array>
#include <span>

#include "gl/device.h"
#include "scene/draw_list.h"
#include "scene/view_options.h"

namespace farsight {

// Turns a stage's ordered draws into OpenGL calls, in one of the four ways. The buffers must be bound.
class ModelSubmitter {
public:
    explicit ModelSubmitter(gl::Device& device) : device_(&device) {}

    void compile_usual_programs();
    // Whether shading needs each pixel's place in the world: for fog, or the shadow map.
    void set_needs_world(bool needed) { needs_world_ = needed; }
    void submit(Stage stage, std::span<const Draw> draws, const ViewOptions& options);
    void submit_depth_only(std::span<const Draw> draws);

private:
    enum Kind : u8 { solid, cutout, merged, dual_source, caster, kind_count };

    GLuint program(Kind kind, bool hd);
    void use_classic_state(Stage stage, u32 state, const ViewOptions& options);
    // `both_windings` lets two-sided layers be drawn while back faces are culled.
    gl::Slice write_commands(std::span<const Draw> draws, bool both_windings = false);
    void draw_singly(Stage stage, std::span<const Draw> draws, const ViewOptions& options);
    void draw_by_state(Stage stage, std::span<const Draw> draws, const ViewOptions& options);
    void draw_merged(Stage stage, std::span<const Draw> draws, const ViewOptions& options);

    gl::Device* device_;
    bool needs_world_ = false;
    std::array<std::array<GLuint, 4>, kind_count> programs_{}; // by kind, then by HD and world
    // Of the draws that write_commands() last saw.
    u64 triangles_ = 0;
    u32 states_ = 0;
    bool modulates_ = false;
};

} // namespace farsight
