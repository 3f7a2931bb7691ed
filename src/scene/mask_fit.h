#pragma once

#include <optional>

#include "scene/camera.h"
#include "scene/height_pyramid.h"

namespace farsight {

// How the shadow mask lies on the ground in view. Its rows run across the view, and its texels widen with distance as
// the picture's pixels do. Heights play no part, so it can be drawn before the ground. shaders/mask_place.glsl has the
// same arithmetic.
struct MaskFit {
    vec2 origin{0};     // the middle of the nearest row
    vec2 ahead{0, 1};   // a unit vector
    float texel = 1;    // the width of one in the nearest row
    float widening = 1; // the share of that width which each unit ahead adds
    float rows_per_doubling = 1;
    ivec2 size{1}; // depends on the picture's size alone

    vec2 texel_of(vec2 point) const;
};

// The pixels that one texel of the mask spans.
float mask_step_for(ivec2 picture_size);

// Every tile of a picture gets the same fit. Nothing if no ground is in view.
std::optional<MaskFit> fit_shadow_mask(const Heightfield& ground, const HeightPyramid& heights, const View& view);

} // namespace farsight
