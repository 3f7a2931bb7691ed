#include "art/welding.h"

#include <algorithm>
#include <tuple>

namespace farsight {
namespace {

// What the triangles around a vertex come to.
struct FacetSums {
    float area = 0;
    float longest_edge = 0;
    vec3 normal{0};
    vec2 uv{0};
};

auto place_and_skin(const ModelVertex& vertex) {
    return std::tie(vertex.position.x, vertex.position.y, vertex.position.z, vertex.weights, vertex.joints);
}

bool look_alike(const ModelVertex& a, const ModelVertex& b) {
    constexpr float widest_uv_gap = 0.02f;
    constexpr float least_cosine = 0.1f;
    return glm::distance(a.uv, b.uv) < widest_uv_gap && glm::dot(normal_of(a), normal_of(b)) > least_cosine &&
           a.tangent >> 24 == b.tangent >> 24;
}

} // namespace

Triangles weld_small_facets(std::span<const ModelVertex> vertices, std::span<const u32> indices, float longest_edge) {
    std::vector<FacetSums> sums(vertices.size());
    std::vector<u32> used;
    used.reserve(vertices.size());
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        const vec3 a = vertices[indices[i]].position, b = vertices[indices[i + 1]].position,
                   c = vertices[indices[i + 2]].position;
        const float area = std::max(1e-12f, glm::length(glm::cross(b - a, c - a)));
        const float longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
        for (const u32 index : indices.subspan(i, 3)) {
            FacetSums& sum = sums[index];
            if (sum.area == 0) used.push_back(index);
            const vec3 normal = normal_of(vertices[index]);
            // Maps are seen from above.
            const float seen = area * (1 + 0.7f * normal.z);
            sum = {sum.area + seen, std::max(sum.longest_edge, longest), sum.normal + normal * seen,
                   sum.uv + vertices[index].uv * seen};
        }
    }

    std::vector<u32> leader(vertices.size()), small_ones;
    for (const u32 index : used) {
        leader[index] = index;
        const vec3 at = vertices[index].position;
        if (sums[index].longest_edge <= longest_edge && std::isfinite(at.x + at.y + at.z)) small_ones.push_back(index);
    }
    std::ranges::stable_sort(small_ones, {}, [&](u32 index) { return place_and_skin(vertices[index]); });
    std::vector<u32> leaders_here;
    for (const u32 index : small_ones) {
        constexpr std::size_t most_compared = 16;
        if (!leaders_here.empty() && place_and_skin(vertices[leaders_here[0]]) != place_and_skin(vertices[index]))
            leaders_here.clear();
        const auto alike =
            std::ranges::find_if(leaders_here, [&](u32 other) { return look_alike(vertices[other], vertices[index]); });
        if (alike == leaders_here.end()) {
            if (leaders_here.size() < most_compared) leaders_here.push_back(index);
            continue;
        }
        leader[index] = *alike;
        sums[*alike].area += sums[index].area;
        sums[*alike].normal += sums[index].normal;
        sums[*alike].uv += sums[index].uv;
    }

    Triangles welded;
    welded.vertices.reserve(used.size());
    welded.indices.reserve(indices.size());
    std::vector<u32> written(vertices.size());
    for (const u32 index : used) {
        if (leader[index] != index) continue;
        written[index] = static_cast<u32>(welded.vertices.size());
        ModelVertex& vertex = welded.vertices.emplace_back(vertices[index]);
        if (!(glm::length(sums[index].normal) > 0)) continue;
        vertex.normal = packed_normal(glm::normalize(sums[index].normal));
        vertex.uv = sums[index].uv / sums[index].area;
    }
    for (const u32 index : indices.first(indices.size() / 3 * 3)) welded.indices.push_back(written[leader[index]]);
    return welded;
}

} // namespace farsight
