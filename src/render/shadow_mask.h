#pragma once

#include <functional>
#include <optional>

#include "render/frame.h"
#include "scene/mask_fit.h"

namespace farsight {

// How much of the ground's light the shadow decals stop. One for each view; shaders/shadow_mask.glsl reads it.
class ShadowMask {
public:
    // Binds it for the rest of the frame. With a fit, `draw_shadows` first fills it; without, nothing is shaded.
    void draw(const Frame& frame, const std::optional<MaskFit>& fit, const std::function<void()>& draw_shadows);

private:
    void make_target(ivec2 size);

    ivec2 size_{0};
    gl::Texture cover_;
    gl::Framebuffer target_;
};

} // namespace farsight
