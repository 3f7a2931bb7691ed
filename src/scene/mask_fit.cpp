#include "scene/mask_fit.h"

#include <algorithm>
#include <cmath>

#include "scene/viewpoint.h"

namespace farsight {
namespace {

// In texels for each step of the picture. Valleys are seen wider than level ground, and a low view reaches far.
constexpr vec2 spare_room(1.25f, 2.5f);
constexpr float margin_texels = 2;

// The corners of the part of `box` that the frustum holds: wherever three planes meet inside all the others.
std::vector<vec3> corners_in_view(const Frustum& frustum, const Box& box) {
    std::vector<glm::dvec4> planes(frustum.planes.begin(), frustum.planes.end());
    for (int axis = 0; axis < 3; ++axis) {
        planes.emplace_back(glm::dmat3(1)[axis], -box.min[axis]);
        planes.emplace_back(-glm::dmat3(1)[axis], box.max[axis]);
    }
    const double tolerance = 1e-7 * box.radius();
    std::vector<vec3> corners;
    for (auto a = planes.begin(); a != planes.end(); ++a) {
        for (auto b = a + 1; b != planes.end(); ++b) {
            for (auto c = b + 1; c != planes.end(); ++c) {
                const glm::dmat3 normals{glm::dvec3(*a), glm::dvec3(*b), glm::dvec3(*c)};
                if (std::abs(glm::determinant(normals)) < 1e-9) continue;
                const glm::dvec4 point(-glm::dvec3(a->w, b->w, c->w) * glm::inverse(normals), 1);
                if (std::ranges::all_of(planes, [&](auto plane) { return glm::dot(plane, point) >= -tolerance; }))
                    corners.emplace_back(point);
            }
        }
    }
    return corners;
}

Box box_around(std::span<const vec3> points) {
    Box box;
    for (const vec3 point : points) box.add(point);
    return box;
}

std::vector<vec3> ground_in_view(const Heightfield& ground, const HeightPyramid& heights, const View& view) {
    // Cliff models stray a little from the heightfield.
    const float slack = ground.spacing / 4;
    const vec2 reach = ground.period() * (most_periods_in_view + 1);
    const vec2 low = ground.wrap ? vec2(view.eye) - reach : ground.origin;
    const vec2 high = ground.wrap ? vec2(view.eye) + reach : ground.origin + ground.period();

    // Each round narrows the heights to those of the ground that the last one found.
    Box found{vec3(low, 0), vec3(high, 0)};
    std::vector<vec3> corners;
    for (int round = 0; round < 3 && !found.empty(); ++round) {
        const vec2 slab = heights.range(vec2(found.min), vec2(found.max));
        corners = corners_in_view(view.picture_frustum, {vec3(low, slab.x - slack), vec3(high, slab.y + slack)});
        found = box_around(corners);
    }
    return corners;
}

float mean_height(const Heightfield& ground, const Box& area) {
    constexpr int side = 4;
    float sum = 0;
    for (int i = 0; i < side * side; ++i)
        sum += ground_height(ground,
                             vec2(area.min) + vec2(area.size()) * (vec2(i % side, i / side) + 1.5f) / (side + 2.0f));
    return sum / (side * side);
}

} // namespace

vec2 MaskFit::texel_of(vec2 point) const {
    const float width = texel * (1 + widening * glm::dot(point - origin, ahead));
    return {glm::dot(point - origin, vec2(ahead.y, -ahead.x)) / width + static_cast<float>(size.x) / 2,
            std::log2(width / texel) * rows_per_doubling};
}

// Shadows are soft, so they need only about 640 by 360 texels.
float mask_step_for(ivec2 picture_size) {
    constexpr float longest_side = 4096;
    const vec2 size(picture_size);
    const vec2 least = size * spare_room / longest_side;
    return std::max({std::clamp(std::round(std::sqrt(size.x * size.y / (640 * 360))), 1.0f, 4.0f), least.x, least.y});
}

std::optional<MaskFit> fit_shadow_mask(const Heightfield& ground, const HeightPyramid& heights, const View& view) {
    std::vector<vec3> corners = ground_in_view(ground, heights, view);
    if (corners.empty()) return std::nullopt;
    const float rise = mean_height(ground, box_around(corners)) - view.eye.z;
    const vec2 right(view.right), ahead(-right.y, right.x);
    for (vec3& corner : corners) corner = (corner - view.eye) * mat3(vec3(right, 0), vec3(ahead, 0), vec3(0, 0, 1));
    const Box seen = box_around(corners);

    const float step = mask_step_for(view.picture_size);
    const vec2 room = glm::ceil(vec2(view.picture_size) * spare_room / step);
    const float per_depth = step / view.focal;
    float texel = per_depth, growth = 0; // the latter for each unit ahead
    if (!view.orthographic) {
        const float level = std::max(glm::dot(vec2(view.forward), ahead), 0.0f);
        const float clearance = std::abs(view.eye.z - ground_height(ground, vec2(view.eye))) + ground.spacing / 16;
        texel *= std::max(level * seen.min.y + view.forward.z * rise, clearance / 2);
        growth = level * per_depth;
    }
    for (const vec3 corner : corners)
        texel = std::max(texel, std::abs(corner.x) / (room.x / 2) - growth * (corner.y - seen.min.y));

    // A logarithm too near 0 has few digits left, so even a parallel view's texels widen a little.
    const float nearest = seen.min.y - margin_texels * texel, depth = seen.max.y - nearest;
    const float widening = std::max(growth / texel, 0.05f / depth);
    const float square_rows = std::numbers::ln2_v<float> / (widening * texel);
    const float foreshortening = std::max(std::abs(view.forward.z), 0.6f);
    return MaskFit{
        .origin = vec2(view.eye) + ahead * nearest,
        .ahead = ahead,
        .texel = texel,
        .widening = widening,
        .rows_per_doubling = std::min(square_rows * foreshortening, room.y / std::log2(1 + widening * depth)),
        .size = ivec2(room + 2 * margin_texels)};
}

} // namespace farsight
