#pragma once

#include "gl/device.h"

namespace farsight {

// What a program made of shaders/model.vert and model.frag is for.
enum class ModelProgram : u8 {
    solid,       // no layer discards, so depth can be tested early
    cutout,      // one filter mode, blended by the state
    merged,      // any layers but modulating ones: the shader stands in for the state
    dual_source, // any layers
    depth_only,  // for the shadow map
};

// Each bit is a define that adds code or varyings, so a program has only those that its draws need.
namespace model_feature {
enum : u32 {
    hd = 0x1,            // HD layers are among those drawn
    only_pbr = 0x2,      // and none is lit the classic way
    effects = 0x4,       // particles and ribbons
    discard_backs = 0x8, // culling is off, though some layers have one side
    fog = 0x10,
    shadow_map = 0x20,
    lamps = 0x40,
    channels = 0x80, // the inspector's views of one map
};
}

struct ModelVariant {
    ModelProgram program = ModelProgram::solid;
    u32 features = 0;

    auto operator<=>(const ModelVariant&) const = default;
};

// All that a frame can ask for.
std::vector<ModelVariant> every_model_variant();
// Those that do not depend on the driver.
std::vector<std::string_view> defines_of(ModelVariant variant);
// Compiled on first use.
GLuint model_program(gl::Device& device, ModelVariant variant);

} // namespace farsight
