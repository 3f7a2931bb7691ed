#pragma once

#include <span>
#include <vector>

#include "render/model_programs.h"
#include "scene/draw_list.h"
#include "scene/view_options.h"

namespace farsight {

// Turns a stage's ordered draws into OpenGL calls, in one of the four ways. The store must be bound.
class ModelSubmitter {
public:
    // What holds for all the draws of a frame.
    struct Setting {
        Submit submit = Submit::merged;
        u32 features = 0;     // of model_feature: fog, shadow map, lamps and channels
        bool classic = false; // HD layers are lit as SD art is
    };

    explicit ModelSubmitter(gl::Device& device) : device_(&device) {}

    void compile_usual_programs();
    void begin_frame(const Setting& setting) { setting_ = setting; }
    void submit(Stage stage, std::span<const Draw> draws);
    void submit_depth_only(std::span<const Draw> draws);

private:
    // The commands of some draws, and what they have between them.
    struct Commands {
        gl::Slice slice;
        u64 triangles = 0;
        u32 states = 0;
        bool modulates = false;
    };

    GLuint program(ModelVariant variant);
    u32 features_of(Stage stage, u32 states, bool one_state) const;
    void use_state(Stage stage, u32 state);
    // `both_windings` lets two-sided layers be drawn while back faces are culled.
    Commands write_commands(std::span<const Draw> draws, bool both_windings = false);
    void draw_singly(Stage stage, std::span<const Draw> draws);
    void draw_by_state(Stage stage, std::span<const Draw> draws);
    void draw_merged(Stage stage, std::span<const Draw> draws);

    gl::Device* device_;
    Setting setting_;
    std::vector<std::pair<ModelVariant, GLuint>> programs_;
};

} // namespace farsight
