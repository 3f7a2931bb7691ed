#include "scene/camera.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

namespace farsight {
namespace {

mat4 perspective(float fov, float aspect, float nearest) {
    const float scale = 1 / std::tan(glm::radians(fov) / 2);
    mat4 matrix(0);
    matrix[0][0] = scale / aspect;
    matrix[1][1] = scale;
    matrix[2][3] = -1;
    matrix[3][2] = nearest;
    return matrix;
}

mat4 parallel(vec2 half, float depth) {
    mat4 matrix = glm::scale(mat4(1), vec3(1.0f / half, 1 / depth));
    matrix[3][2] = 1;
    return matrix;
}

mat4 zoom_to(const Tile& tile) {
    const vec2 scale = 1.0f / (tile.max - tile.min);
    return glm::scale(mat4(1), vec3(scale, 1)) * glm::translate(mat4(1), vec3(1.0f - tile.min - tile.max, 0));
}

} // namespace

Camera Camera::orbit(vec3 target, float distance, float yaw, float pitch) {
    const float heading = glm::radians(yaw);
    const float down = glm::radians(pitch);
    const vec3 forward(std::cos(heading) * std::cos(down), std::sin(heading) * std::cos(down), -std::sin(down));
    return {.eye = target - forward * distance, .target = target};
}

View::View(const Camera& camera, ivec2 picture_size, float view_distance, const Tile& tile)
    : eye(camera.eye),
      orthographic(camera.ortho_half.y > 0),
      view_distance(view_distance),
      size(glm::round(vec2(picture_size) * (tile.max - tile.min))),
      picture_size(picture_size) {
    const float distance = glm::distance(camera.eye, camera.target);
    if (distance > 0) forward = (camera.target - camera.eye) / distance;
    const bool vertical = glm::length(vec2(forward)) < 1e-5f;
    right = glm::normalize(glm::cross(forward, vertical ? vec3(0, 1, 0) : vec3(0, 0, 1)));
    up = glm::cross(right, forward);
    view = glm::translate(mat4(glm::transpose(mat3(right, up, -forward))), -eye);

    const float nearest =
        std::clamp(distance / 200, 0.02f, view_distance > 0 ? std::max(view_distance / 2000, 0.02f) : 8.0f);
    const float aspect = static_cast<float>(picture_size.x) / static_cast<float>(picture_size.y);
    projection = orthographic ? parallel(camera.ortho_half, 4 * distance) : perspective(camera.fov, aspect, nearest);
    focal = projection[1][1] * static_cast<float>(picture_size.y) / 2;
    picture_frustum = Frustum::from(projection * view);
    projection = zoom_to(tile) * projection;
    view_projection = projection * view;

    frustum = Frustum::from(view_projection);
    if (!orthographic && view_distance > 0)
        frustum.planes[4] = picture_frustum.planes[4] = vec4(-forward, glm::dot(forward, eye) + view_distance);
}

Ray View::ray_through(vec2 pixel) const {
    const vec2 clip(2 * pixel.x / static_cast<float>(size.x) - 1, 1 - 2 * pixel.y / static_cast<float>(size.y));
    const vec2 shift = orthographic ? -vec2(projection[3]) : vec2(projection[2]);
    const vec2 plane = (clip + shift) / vec2(projection[0][0], projection[1][1]);
    const vec3 offset = right * plane.x + up * plane.y;
    return orthographic ? Ray{eye + offset, forward} : Ray{eye, glm::normalize(forward + offset)};
}

std::optional<vec2> View::pixel_of(vec3 point) const {
    const vec4 clip = view_projection * vec4(point, 1);
    if (clip.w <= 0) return std::nullopt;
    return (vec2(clip.x, -clip.y) / clip.w + 1.0f) * vec2(size) * 0.5f;
}

} // namespace farsight
