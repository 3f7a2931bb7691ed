#include "art/triangle_sight.h"

#include <algorithm>
#include <cmath>

namespace farsight {
namespace {

constexpr int axis_count = 16;

// The first and the last triangle along each pixel's line: a picture from both ends of an axis.
class TwoWayPicture {
public:
    explicit TwoWayPicture(int side) : side_(side), pixels_(static_cast<std::size_t>(side) * side) {}

    // From the `axis`th of axis_count directions, which are spread evenly over the sky above `least_rise`.
    template <class Place>
    void draw(std::span<const u16> indices, int axis, float least_rise, bool backs_too, Place place_of) {
        constexpr float golden_angle = 2.39996f;
        places_.resize(std::ranges::max(indices) + std::size_t{1});
        Box box;
        for (const u16 index : indices) box.add(place_of(index));
        if (!(box.radius() > 1e-6f && box.radius() < 1e9f)) return;

        const auto n = static_cast<float>(axis);
        const float half_side = static_cast<float>(side_) / 2;
        const float rise = glm::mix(least_rise, 1.0f, (n + 0.5f) / axis_count);
        const mat3 turn =
            mat3(glm::angleAxis(std::acos(rise), vec3(1, 0, 0)) * glm::angleAxis(n * golden_angle, vec3(0, 0, 1))) *
            (half_side / box.radius());
        for (std::size_t i = 0; i < places_.size(); ++i) places_[i] = turn * (place_of(i) - box.centre()) + half_side;
        for (std::size_t i = 0; i + 2 < indices.size(); i += 3)
            draw(static_cast<u32>(i / 3), places_[indices[i]], places_[indices[i + 1]], places_[indices[i + 2]],
                 backs_too);
    }

    // These two also clear the picture.
    void note_backs(std::vector<bool>& seen) {
        for (Ends& ends : pixels_) {
            if (!ends.top.faces_up) seen[ends.top.triangle] = true;
            if (ends.bottom.faces_up) seen[ends.bottom.triangle] = true;
            ends = {};
        }
    }
    void note_tops(std::vector<bool>& seen) {
        for (Ends& ends : pixels_) {
            if (ends.top.height > Ends().top.height) seen[ends.top.triangle] = true;
            ends = {};
        }
    }

private:
    struct Hit {
        float height;
        u32 triangle : 31;
        u32 faces_up : 1;
    };
    struct Ends {
        Hit top{-1e30f, 0, 1};
        Hit bottom{1e30f, 0, 0};
    };

    // Corners are in pixels, depth too.
    void draw(u32 triangle, vec3 a, vec3 b, vec3 c, bool backs_too) {
        const ivec2 from = glm::max(ivec2(glm::min(glm::min(a, b), c) + 0.5f), 0);
        const ivec2 to = glm::min(ivec2(glm::max(glm::max(a, b), c) + 0.5f), side_);
        if (from.x >= to.x || from.y >= to.y) return;
        const vec3 ab = b - a, ac = c - a;
        const float area = ab.x * ac.y - ab.y * ac.x;
        if (area == 0 || (area < 0 && !backs_too)) return;
        // Of two sheets that lie back to back, each end sees the one that faces it.
        const float lead = area > 0 ? 0.02f : -0.02f;
        const vec2 to_b = vec2(ac.y, -ac.x) / area, to_c = vec2(-ab.y, ab.x) / area;
        for (int y = from.y; y < to.y; ++y) {
            for (int x = from.x; x < to.x; ++x) {
                const vec2 offset = vec2(x, y) + 0.5f - vec2(a);
                const float u = glm::dot(offset, to_b), v = glm::dot(offset, to_c);
                if (u < 0 || v < 0 || u + v > 1) continue;
                const Hit hit{a.z + u * ab.z + v * ac.z + lead, triangle, area > 0};
                Ends& ends = pixels_[static_cast<std::size_t>(y) * side_ + x];
                if (hit.height >= ends.top.height) ends.top = hit;
                if (hit.height < ends.bottom.height) ends.bottom = hit;
            }
        }
    }

    int side_;
    std::vector<vec3> places_;
    std::vector<Ends> pixels_;
};

} // namespace

std::vector<bool> backs_seen(std::span<const ModelVertex> vertices, std::span<const u16> indices, int side) {
    std::vector<bool> seen(indices.size() / 3);
    TwoWayPicture picture(side);
    for (int axis = 0; axis < axis_count && !seen.empty(); ++axis) {
        picture.draw(indices, axis, 0, true, [&](std::size_t index) { return vertices[index].position; });
        picture.note_backs(seen);
    }
    return seen;
}

std::vector<bool> seen_from_above(std::span<const u16> indices, bool two_sided, float least_rise,
                                  const std::function<std::span<const vec3>(int)>& places_in) {
    std::vector<bool> seen(indices.size() / 3);
    // A few pixels for each triangle that faces the viewer.
    TwoWayPicture picture(static_cast<int>(2 * std::sqrt(seen.size())));
    for (int axis = 0; axis < axis_count && !seen.empty(); ++axis) {
        const std::span<const vec3> places = places_in(axis);
        picture.draw(indices, axis, least_rise, two_sided, [&](std::size_t index) { return places[index]; });
        picture.note_tops(seen);
        if (6 * std::ranges::count(seen, true) > 5 * std::ssize(seen)) return {};
    }
    return seen;
}

} // namespace farsight
