#include "scene/shadow_fit.h"

#include <algorithm>
#include <cmath>

#include "scene/scene.h"
#include "world/document.h"

namespace farsight {
namespace {

// Of the map's half-width; shaders/shadow_map.glsl fades out over the rest.
constexpr float inner_share = 0.9f;
constexpr float widths_per_doubling = 3;

// Points that span the frustum between two heights, no further than `range` from the eye over the ground.
std::vector<vec3> span_frustum(const View& camera, vec2 heights, float range, const Box& limits) {
    constexpr int rays = 4;
    std::vector<vec3> points;
    for (int i = 0; i < rays * rays; ++i) {
        const Ray ray = camera.ray_through(vec2(camera.size) * vec2(i % rays, i / rays) / float{rays - 1});
        const float longest = range / std::max(glm::length(vec2(ray.direction)), 1e-3f);
        for (const float height : {heights.x, heights.y}) {
            const float distance = ray.direction.z < -1e-4f ? (height - ray.origin.z) / ray.direction.z : longest;
            const vec3 point(vec2(ray.at(std::clamp(distance, 0.0f, longest))), height);
            points.push_back(glm::clamp(point, limits.min, limits.max));
        }
    }
    return points;
}

std::optional<ShadowFit> fit_objects(const Scene& scene, vec3 to_sun) {
    Box box;
    for (const Instance& instance : scene.instances())
        box.add(scene.model(instance).reach.transformed(instance.transform));
    if (box.radius() <= 0) return std::nullopt;
    std::array<vec3, 8> corners{};
    for (int i = 0; i < 8; ++i) corners[i] = box.corner(i);
    return fit_around(corners, to_sun, box.radius());
}

} // namespace

bool ShadowFit::covers(const Box& box) const {
    const Box seen = box.transformed(view.view_projection);
    return std::max({-seen.min.x, -seen.min.y, seen.max.x, seen.max.y}) <= inner_share;
}

ShadowFit fit_around(std::span<const vec3> receivers, vec3 to_sun, float caster_reach) {
    const View sun({.eye = to_sun, .target = vec3(0)}, ivec2(shadow_map_side));
    const mat3 axes(sun.right, sun.up, to_sun);
    Box box;
    for (const vec3 point : receivers) box.add(point * axes);

    const float needed = std::max({box.size().x, box.size().y, 1e-2f}) / inner_share * 1.002f;
    const float width = std::exp2(std::ceil(std::log2(needed) * widths_per_doubling) / widths_per_doubling);
    const float texel = width / shadow_map_side;
    const vec2 centre = glm::round(vec2(box.centre()) / texel) * texel;
    const vec3 eye = axes * vec3(centre, box.max.z + caster_reach);
    // A parallel view reaches four times as far as its target. The corners of the square lie deeper than the
    // receivers do, the more so under a low sun.
    const float depth = box.size().z + caster_reach + 2 * width;
    const Camera camera{.eye = eye, .target = eye - to_sun * depth / 4.0f, .ortho_half = vec2(width / 2)};
    return {View(camera, ivec2(shadow_map_side)), texel};
}

std::optional<ShadowFit> fit_shadow_map(const Scene& scene, const HeightPyramid& heights, const View& camera,
                                        vec3 to_sun) {
    const Heightfield& ground = scene.document().ground;
    if (ground.empty()) return fit_objects(scene, to_sun);

    // In cells: a tile of a map is as wide as a tree, a cell of a heightmap much less.
    const float object_height = ground.spacing * (scene.document().map() ? 3.0f : 20.0f);
    const float eye_height = std::abs(camera.eye.z - ground_height(ground, vec2(camera.eye)));
    const float range = std::max(4 * eye_height, 10 * object_height);

    Box limits{vec3(-1e9f), vec3(1e9f)};
    if (!ground.wrap) limits = {vec3(ground.origin, -1e9f), vec3(ground.origin + ground.period(), 1e9f)};
    // Each round narrows the heights to those of the ground that the last one found.
    vec2 slab = heights.range();
    std::vector<vec3> receivers;
    for (int round = 0; round < 3; ++round) {
        receivers = span_frustum(camera, slab + vec2(0, object_height), range, limits);
        Box found;
        for (const vec3 point : receivers) found.add(point);
        slab = heights.range(vec2(found.min), vec2(found.max));
    }
    return fit_around(receivers, to_sun, range + 10 * object_height);
}

} // namespace farsight
