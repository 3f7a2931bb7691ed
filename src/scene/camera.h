#pragma once

#include "core/geometry.h"

namespace farsight {

// Up is +Z, or north when looking straight down.
struct Camera {
    vec3 eye{0, -923, 1368};
    vec3 target{0};
    float fov = 45;        // vertical, in degrees
    vec2 ortho_half{0.0f}; // when set, an orthographic view of this half-width and half-height

    // `yaw` is the heading looked along, anticlockwise from east; `pitch` is how far down. Both in degrees.
    static Camera orbit(vec3 target, float distance, float yaw, float pitch);
    bool operator==(const Camera&) const = default;
};

// The part of the whole picture that one target shows, as fractions from its bottom left. Posters use it.
struct Tile {
    vec2 min{0};
    vec2 max{1};
};

// A camera applied to a picture. Depth is reversed: 1 at the near plane, falling towards 0.
struct View {
    View() = default;
    View(const Camera& camera, ivec2 picture_size, float view_distance = 0, const Tile& tile = {});

    vec3 eye{0};
    vec3 right{1, 0, 0};
    vec3 up{0, 0, 1};
    vec3 forward{0, 1, 0};
    bool orthographic = false;
    float view_distance = 0; // 0: no limit
    ivec2 size{1};           // of the tile, in pixels
    ivec2 picture_size{1};
    float focal = 1; // pixels covered by one unit at depth 1; at any depth if orthographic
    mat4 view{1};
    mat4 projection{1};
    mat4 view_projection{1};
    Frustum frustum;
    Frustum picture_frustum; // of all the tiles together

    float depth_of(vec3 point) const { return glm::dot(point - eye, forward); }
    float pixels_per_unit(float depth) const { return orthographic ? focal : focal / glm::max(depth, 1e-3f); }
    // Pixels count from the top left. The ray's direction has length 1.
    Ray ray_through(vec2 pixel) const;
    // Nothing for a point behind the camera.
    std::optional<vec2> pixel_of(vec3 point) const;
};

} // namespace farsight
