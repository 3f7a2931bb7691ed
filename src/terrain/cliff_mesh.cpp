#include "terrain/cliff_mesh.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/packing.hpp>
#include <span>

#include "core/error.h"
#include "formats/map_terrain.h"
#include "formats/mdx.h"

// A cliff is a stack of slabs, half a layer each, over a flat floor. Marching squares gives each slab's outline, and
// rings of that outline at a few heights are lofted into its wall.
namespace farsight {
namespace {

constexpr float slab_height = layer_height / 2;
// Heights of the rings within the lower and the upper slab of a layer: close together where the lip curves.
constexpr std::array lower_rings{0.0f, 0.22f, 0.6f, 1.0f};
constexpr std::array upper_rings{0.0f, 0.42f, 0.74f, 0.92f, 1.0f};
constexpr std::array distant_rings{0.0f, 1.0f};
// A wall's foot is buried this deep, so that no light shows under it on uneven ground.
constexpr float footing = 8;
// 0 cuts corners with a straight line, 1 with a quarter circle.
constexpr float roundness = 0.55f;
// A little rock shows along the top, which outlines a cliff that faces away from the camera.
constexpr float rim_rock = 0.62f;
constexpr vec3 upwards{0, 0, 1};

// Where a ring meets an edge of the tile.
struct Crossing {
    vec2 place{0};   // 0 to 1 across the tile
    vec2 outward{0}; // along the edge, downhill
    float run = 0;   // sideways per unit of height
    float rock = 0;
    float loose = 0;
    bool foot = false;
};

// A ring's points are in tiles; z is in world units.
struct RingPoint {
    vec3 place;
    vec3 normal = upwards;
    float rock = 0;
    float loose = 0;
};

class CliffBuilder {
public:
    CliffBuilder(const CliffShape& shape, CliffDetail detail) : shape_(shape), detail_(detail) {}

    CliffMesh build() {
        const auto [lowest, highest] = std::ranges::minmax(shape_.levels);
        // From the top down, so that depth testing spares what is covered.
        for (int level = highest; level > lowest; --level) add_slab(level);
        std::vector<RingPoint> floor;
        for (int i = 0; i < 4; ++i) floor.push_back({corner(i, lowest)});
        add_fan({vec3(0.5f, 0.5f, lowest * slab_height)}, floor);
        for (int edge = 0; edge < 4; ++edge) {
            if (shape_.slopes[edge] && level_of(edge) != level_of(edge + 1)) add_skirt(edge, lowest);
        }
        return std::move(mesh_);
    }

private:
    int level_of(int index) const { return shape_.levels[index & 3]; }
    bool has_corner_at(int level) const { return std::ranges::count(shape_.levels, level) > 0; }
    static vec3 corner(int index, int level) { return {tile_corners[index & 3], level * slab_height}; }

    Crossing crossing(int edge, float z) const {
        const bool falls = level_of(edge) > level_of(edge + 1);
        const int high = falls ? edge : edge + 1;
        const int low = falls ? edge + 1 : edge;
        const vec3 top = corner(high, level_of(high));
        const vec3 bottom = corner(low, level_of(low));
        const vec2 outward(bottom - top);
        const float height = top.z - bottom.z;
        const float below_top = top.z - z;
        const float above_foot = z - bottom.z;
        if (shape_.slopes[edge & 3]) return {vec2(top) + outward * (below_top / height), outward, tile_size / height};

        // A leaning wall with a rounded lip, and scree at its foot.
        const float lip = 0.17f * std::exp(-below_top / 8);
        const float scree = 0.17f * std::exp(-above_foot / 20);
        const float lean = 0.2f;
        return {.place = vec2(top) + outward * (0.44f + lean * below_top / height + scree - lip),
                .outward = outward,
                .run = tile_size * (lean / height + scree / 20 + lip / 8),
                .rock = std::min({rim_rock + below_top / 40, 0.3f + above_foot / 24, 1.0f}),
                .loose = 1,
                .foot = above_foot == 0};
    }

    // Leaves the high ground by edge `from` and passes `lows` low corners. The high ground is on its left.
    std::vector<RingPoint> ring(int from, int lows, float z, bool buried) const {
        const Crossing start = crossing(from, z);
        const Crossing end = crossing(from + lows, z);
        const vec2 pivot(tile_corners[(lows == 1 ? from + 1 : from) & 3]);
        const float bulge = roundness * start.loose * end.loose;
        const int segments = detail_ == CliffDetail::fine     ? 5 - lows % 2
                             : detail_ == CliffDetail::coarse ? 1 + lows % 2
                                                              : 1;
        std::vector<RingPoint> points;
        for (int i = 0; i <= segments; ++i) {
            const float t = static_cast<float>(i) / static_cast<float>(segments);
            const vec2 arc(std::cos(t * pi / 2), std::sin(t * pi / 2));
            const vec2 share = glm::mix(vec2(1 - t, t), arc, lows == 2 ? 0 : bulge);
            const Crossing* edge = i == 0 ? &start : i == segments ? &end : nullptr;
            const vec2 place =
                edge ? edge->place : pivot + (start.place - pivot) * share.x + (end.place - pivot) * share.y;
            const vec2 outward = glm::normalize(start.outward * arc.x + end.outward * arc.y);
            // Beside a ramp the wall turns into a bank, which stays rock for most of the way.
            const float firm = std::lerp(start.loose, end.loose, t);
            const float rock = std::lerp(start.rock, end.rock, t) / std::max(firm, 0.45f);
            // The shader adds the ground's own tilt, which on a ramp is all there is.
            const vec3 wall = glm::normalize(vec3(outward, std::lerp(start.run, end.run, t)));
            points.push_back({.place = {place, z - ((edge ? edge->foot : buried) ? footing : 0)},
                              .normal = glm::normalize(glm::mix(upwards, wall, std::min(2 * firm, 1.0f))),
                              .rock = rock,
                              .loose = firm});
        }
        return points;
    }

    std::span<const float> rings_of(int level) const {
        if (detail_ == CliffDetail::distant) return distant_rings;
        if (level % 2 == 1) return lower_rings;
        return upper_rings;
    }

    void add_slab(int level) {
        const auto high = [&](int index) { return level_of(index) >= level; };
        const std::span<const float> heights = rings_of(level);
        std::vector<RingPoint> outline;
        vec3 corner_sum(0);
        float corner_count = 0;
        for (int from = 0; from < 4; ++from) {
            if (!high(from)) continue;
            outline.push_back({corner(from, level)});
            corner_sum += corner(from, level);
            ++corner_count;
            int lows = 0;
            while (!high(from + 1 + lows)) ++lows;
            if (lows == 0) continue;

            std::vector<RingPoint> points;
            for (const float height : heights) {
                const float z = (static_cast<float>(level - 1) + height) * slab_height;
                points = ring(from, lows, z, height == 0 && has_corner_at(level - 1));
                add_ring(points, height > 0);
            }
            for (const RingPoint& point : points) outline.push_back({point.place, upwards, point.rock, point.loose});
        }
        if (!has_corner_at(level)) return;

        vec2 outline_sum(0);
        for (const RingPoint& point : outline) outline_sum += vec2(point.place);
        const vec2 hub =
            glm::mix(vec2(corner_sum) / corner_count, outline_sum / static_cast<float>(outline.size()), 0.25f);
        const float inset = std::min({hub.x, hub.y, 1 - hub.x, 1 - hub.y});
        add_fan({.place = {hub, level * slab_height}, .loose = 2 * inset}, outline);
    }

    u16 add(const RingPoint& point) {
        const vec2 at(point.place);
        const auto rise = [&](int index) {
            return std::clamp((corner(index, level_of(index)).z - point.place.z) / layer_height, -1.0f, 1.0f);
        };
        mesh_.vertices.push_back(
            {.position = {at * tile_size, point.place.z},
             .normal = glm::packSnorm4x8(vec4(point.normal, point.rock)),
             .loose = point.loose,
             .cover = std::lerp(std::lerp(rise(0), rise(1), at.x), std::lerp(rise(3), rise(2), at.x), at.y)});
        return static_cast<u16>(mesh_.vertices.size() - 1);
    }

    void add_triangle(int a, int b, int c) {
        for (const int index : {a, b, c}) mesh_.indices.push_back(static_cast<u16>(index));
    }

    void add_ring(const std::vector<RingPoint>& points, bool join_to_last) {
        const int first = static_cast<int>(mesh_.vertices.size());
        const int count = static_cast<int>(points.size());
        for (const RingPoint& point : points) add(point);
        for (int above = first; join_to_last && above + 1 < first + count; ++above) {
            const int below = above - count;
            const bool rising = ((above - first) + first / count) % 2 == 0;
            add_triangle(below, below + 1, rising ? above + 1 : above);
            add_triangle(rising ? below : below + 1, above + 1, above);
        }
    }

    void add_fan(const RingPoint& hub, const std::vector<RingPoint>& outline) {
        const int centre = add(hub);
        const int count = static_cast<int>(outline.size());
        for (const RingPoint& point : outline) add(point);
        for (int i = 0; i < count; ++i) add_triangle(centre, centre + 1 + i, centre + 1 + (i + 1) % count);
    }

    // Rings touch a slope between its ends, where the ground has no vertices. This shows through any pinhole there.
    void add_skirt(int edge, int lowest) {
        const int first = add({corner(edge, lowest)});
        add({corner(edge + 1, lowest)});
        add({corner(edge + 1, level_of(edge + 1))});
        add({corner(edge, level_of(edge))});
        add_triangle(first, first + 1, first + 2);
        add_triangle(first, first + 2, first + 3);
    }

    CliffShape shape_;
    CliffDetail detail_;
    CliffMesh mesh_;
};

} // namespace

CliffMesh generate_cliff(const CliffShape& shape, CliffDetail detail) {
    return CliffBuilder(shape, detail).build();
}

CliffMesh cliff_from_model(const mdx::Model& model) {
    const auto turned = [](vec3 v) { return vec3(v.y, -v.x, v.z); };
    CliffMesh mesh;
    for (const mdx::Geoset& geoset : model.geosets) {
        if (!geoset.drawn()) continue;
        const std::size_t first = mesh.vertices.size();
        if (first + geoset.positions.size() > 0x10000) fail("a cliff model may have 65536 vertices at most");
        for (std::size_t i = 0; i < geoset.positions.size(); ++i) {
            const float length = glm::length(geoset.normals[i]);
            const vec3 normal = length > 0 ? turned(geoset.normals[i]) / length : upwards;
            mesh.vertices.push_back({.position = turned(geoset.positions[i]),
                                     .normal = glm::packSnorm4x8(vec4(normal, 1)),
                                     .uv = geoset.uv_sets[0][i]});
        }
        for (const u16 index : geoset.indices) mesh.indices.push_back(static_cast<u16>(first + index));
    }
    if (mesh.indices.empty()) fail("the cliff model has no triangles");
    return mesh;
}

} // namespace farsight
