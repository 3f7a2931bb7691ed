#include "ui/view/camera_control.h"

#include <algorithm>
#include <cmath>

#include "scene/viewpoint.h"
#include "world/heightfield.h"

namespace farsight::ui {
namespace {

constexpr float steepest = 89;

bool is_top_view(const Camera& camera) {
    return camera.ortho_half.y > 0;
}

View axes_of(const Camera& camera) {
    return {camera, ivec2(1)};
}

// Heading and pitch, in degrees.
vec2 angles_of(const Camera& camera) {
    const View axes = axes_of(camera);
    return glm::degrees(
        vec2(std::atan2(axes.right.x, -axes.right.y), std::asin(glm::clamp(-axes.forward.z, -1.f, 1.f))));
}

void translate(Camera& camera, vec3 amount) {
    camera.eye += amount;
    camera.target += amount;
}

void place(Camera& camera, vec3 target, float distance, vec2 angles) {
    const float fov = camera.fov;
    camera = Camera::orbit(target, distance, angles.x, angles.y);
    camera.fov = fov;
}

void keep_above_ground(Camera& camera, const Heightfield& ground) {
    if (ground.empty()) return;
    const float lowest = ground_height(ground, vec2(camera.eye)) + human_scale(ground) * 0.4f;
    translate(camera, {0, 0, std::max(lowest - camera.eye.z, 0.0f)});
    camera = within_period(ground, camera);
}

void keep_over_ground(Camera& camera, const Heightfield& ground) {
    if (!ground.empty() && !ground.wrap) {
        const vec2 target(camera.target);
        translate(camera, {glm::clamp(target, ground.origin, ground.origin + ground.period()) - target, 0});
    }
    keep_above_ground(camera, ground);
}

// Slides the target along the line of sight, so the picture stays the same.
void rest_target_on_ground(Camera& camera, const Heightfield& ground) {
    if (ground.empty() || is_top_view(camera)) return;
    const auto hit = pick_ground(ground, {camera.eye, axes_of(camera).forward});
    const float distance = hit ? glm::distance(*hit, camera.eye) : 0;
    if (distance > human_scale(ground) * 0.1f && distance < 4 * reach_of(camera)) camera.target = *hit;
}

} // namespace

float human_scale(const Heightfield& ground) {
    if (ground.empty()) return 100;
    return ground.split == CellSplit::alternating ? 2 * ground.spacing : ground.spacing;
}

float reach_of(const Camera& camera) {
    return is_top_view(camera) ? camera.ortho_half.y / std::tan(glm::radians(camera.fov) / 2)
                               : glm::distance(camera.eye, camera.target);
}

void slide(Camera& camera, const Heightfield& ground, vec3 amount) {
    const vec3 right = axes_of(camera).right;
    const vec3 step = right * amount.x + vec3(-right.y, right.x, 0) * amount.y;
    const vec2 from(camera.target);
    // Rise with the land, but only by a share of the way each step, so that cliffs do not jolt the view.
    const float gap = ground.empty() ? 0 : ground_height(ground, from + vec2(step)) - camera.target.z;
    const float rise = gap * std::min(2 * glm::length(step) / reach_of(camera), 1.0f);
    translate(camera, step + vec3(0, 0, amount.z + (is_top_view(camera) ? 0 : rise)));
    keep_over_ground(camera, ground);
}

void drag(Camera& camera, const Heightfield& ground, vec3 grabbed, const Ray& ray) {
    const vec3 normal = ground.empty() ? -axes_of(camera).forward : vec3(0, 0, 1);
    const float approach = glm::dot(ray.direction, normal);
    const float distance = glm::dot(grabbed - ray.origin, normal) / approach;
    if (approach > -0.03f || distance <= 0) return; // at the horizon a pixel is any distance
    translate(camera, grabbed - ray.at(distance));
    keep_over_ground(camera, ground);
}

void zoom(Camera& camera, const Heightfield& ground, vec3 anchor, float factor) {
    rest_target_on_ground(camera, ground);
    const float reach = reach_of(camera);
    const float nearest = ground.empty() ? 1 : human_scale(ground);
    const float farthest = ground.empty() ? 1e5f : 3 * glm::length(ground.period());
    factor = std::clamp(reach * factor, std::min(nearest, reach), std::max(farthest, reach)) / reach;
    if (is_top_view(camera)) {
        translate(camera, {vec2(anchor - camera.target) * (1 - factor), 0});
        camera.ortho_half *= factor;
    } else {
        camera.eye = anchor + (camera.eye - anchor) * factor;
        camera.target = anchor + (camera.target - anchor) * factor;
    }
    keep_over_ground(camera, ground);
}

void orbit(Camera& camera, const Heightfield& ground, vec2 degrees) {
    rest_target_on_ground(camera, ground);
    const vec2 before = angles_of(camera);
    const float flattest = ground.empty() ? -steepest : std::min(2.0f, before.y);
    const vec2 angles(before.x + degrees.x, std::clamp(before.y + degrees.y, flattest, steepest));
    place(camera, camera.target, reach_of(camera), angles);
    keep_above_ground(camera, ground);
}

void look_around(Camera& camera, vec2 degrees) {
    const vec2 angles = angles_of(camera) + degrees;
    const vec3 eye = camera.eye;
    place(camera, camera.target, reach_of(camera), {angles.x, std::clamp(angles.y, -steepest, steepest)});
    translate(camera, eye - camera.eye);
}

void fly(Camera& camera, const Heightfield& ground, vec3 amount) {
    const View axes = axes_of(camera);
    translate(camera, axes.right * amount.x + axes.forward * amount.y + vec3(0, 0, amount.z));
    keep_above_ground(camera, ground);
}

void look_at(Camera& camera, const Heightfield& ground, vec3 point, float radius) {
    const float least = ground.empty() ? 1 : human_scale(ground) * (radius > 0 ? 7 : 13);
    const float distance = std::max(least, radius * 3);
    if (is_top_view(camera)) {
        translate(camera, {vec2(point - camera.target), 0});
        camera.ortho_half *= distance / reach_of(camera);
        return;
    }
    const vec2 angles = angles_of(camera);
    place(camera, point, distance, {angles.x, ground.empty() ? angles.y : std::clamp(angles.y, 30.0f, steepest)});
    keep_above_ground(camera, ground);
}

void centre_on(Camera& camera, const Heightfield& ground, vec2 place) {
    rest_target_on_ground(camera, ground);
    const float rise =
        is_top_view(camera) ? 0 : ground_height(ground, place) - ground_height(ground, vec2(camera.target));
    translate(camera, {place - vec2(camera.target), rise});
    keep_over_ground(camera, ground);
}

} // namespace farsight::ui
