#include "scene/ground_view.h"

namespace farsight {

GroundView ground_view(const Heightfield& ground, const View& view, float pixel_error) {
    GroundView result{
        .eye = view.eye, .frustum = view.frustum, .pixel_error = pixel_error, .distance = view.view_distance};
    if (view.orthographic) {
        // A far eye with a long lens, for which all of the ground is at much the same distance.
        const float extent = glm::length(ground.period());
        const float away = 20 * extent;
        result.eye = view.eye - view.forward * away;
        result.focal = view.focal * (away + extent + std::abs(view.depth_of(vec3(ground.origin, 0))));
        result.distance = ground.wrap ? glm::length(vec2(view.forward)) * away + extent : 0;
    } else {
        // A change of height shows most in a corner of the picture, where points are nearest the picture's plane
        // for their distance, and upright lines lean the most.
        const vec2 corner = vec2(view.picture_size) / (2 * view.focal);
        const vec2 shift = glm::abs(vec2(view.right.z, view.up.z)) + corner * std::abs(view.forward.z);
        result.focal = view.focal * glm::length(vec3(corner, 1)) * glm::length(shift);
    }
    return result;
}

} // namespace farsight
