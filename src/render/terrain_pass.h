#pragma once

#include <memory>

#include "render/frame.h"

namespace farsight {

struct Changes;
struct GroundView;

// Ground in one call, cliffs in another, and later in the frame water in a third.
class TerrainPass {
public:
    TerrainPass(gl::Device& device, const Scene& scene);
    ~TerrainPass();

    // Call after each Scene::apply().
    void apply(const Changes& changes);
    void draw(const Frame& frame);
    // The cliffs' depth, for the shadow map.
    void draw_casters(const Frame& frame, const View& light);
    // Reads the depth of all that was drawn before.
    void draw_water(const Frame& frame);

private:
    struct Parts;
    void draw_ground(const Frame& frame);
    void draw_cliffs(const Frame& frame, const GroundView& view, GLuint program);

    gl::Device* device_;
    const Scene* scene_;
    std::unique_ptr<Parts> parts_; // null without ground
};

} // namespace farsight
