#pragma once

#include <span>

#include "render/air_pass.h"
#include "render/decal_pass.h"
#include "render/model_pass.h"
#include "render/terrain_pass.h"

namespace farsight {

class PassTimer;
class Target;

// The passes that hold a scene's state, and the order of a frame. What belongs to a view is in Frame::memory.
struct ScenePasses {
    ScenePasses(gl::Device& device, const Scene& scene)
        : terrain(device, scene), models(device, scene), decals(device, scene) {}

    static void warm_up(gl::Device& device);
    void apply(gl::Device& device, const Changes& changes, std::span<const u32> changed_instances);
    void draw_frame(const Frame& frame, PassTimer& timer, const Target& target);

    TerrainPass terrain;
    ModelPass models;
    DecalPass decals;
    AirPass air;
};

} // namespace farsight
