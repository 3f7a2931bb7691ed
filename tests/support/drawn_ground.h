#pragma once

#include "terrain/map_surface.h"
#include "terrain/tessellator.h"

// Reads the surface back from the tessellator's triangles.
namespace farsight::test {

inline std::vector<GroundTriangle> triangles_of(const GroundMesh& mesh) {
    std::vector<GroundTriangle> all;
    for (const GroundMesh::Run& run : mesh.runs) all.insert(all.end(), run.triangles().begin(), run.triangles().end());
    return all;
}

inline GroundMesh mesh_for(const ErrorTree& tree, const GroundView& view) {
    GroundMesh mesh;
    tessellate(tree, view, mesh);
    return mesh;
}

inline int twice_area(ivec2 a, ivec2 b, ivec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// The drawn height at every half cell, counted from the mesh's origin; NaN where nothing is drawn.
inline Grid<float> drawn_heights(const GroundMesh& mesh) {
    const std::vector<GroundTriangle> triangles = triangles_of(mesh);
    ivec2 last(0);
    for (const auto& [a, b, c] : triangles)
        last = glm::max(glm::max(last, a.half_cells()), glm::max(b.half_cells(), c.half_cells()));
    Grid<float> heights(last + 1);
    std::ranges::fill(heights.values, NAN);
    for (const GroundTriangle& triangle : triangles) {
        const ivec2 a = triangle.apex.half_cells();
        const ivec2 b = triangle.left.half_cells();
        const ivec2 c = triangle.right.half_cells();
        const Rect box{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
        for (ivec2 at = box.min; at.y <= box.max.y; ++at.y) {
            for (at.x = box.min.x; at.x <= box.max.x; ++at.x) {
                const double u = twice_area(at, b, c);
                const double v = twice_area(a, at, c);
                const double w = twice_area(a, b, at);
                if (u >= 0 && v >= 0 && w >= 0)
                    heights[at] = (u * triangle.apex.z + v * triangle.left.z + w * triangle.right.z) / (u + v + w);
            }
        }
    }
    return heights;
}

// Calls visit(true place, drawn height) at every `step`th half cell that is drawn.
template <class Visit>
void for_each_drawn(const Heightfield& ground, const GroundMesh& mesh, int step, const Visit& visit) {
    const Grid<float> drawn = drawn_heights(mesh);
    for (ivec2 at(0); at.y < drawn.size.y; at.y += step) {
        for (at.x = 0; at.x < drawn.size.x; at.x += step) {
            if (std::isnan(drawn[at])) continue;
            const vec2 place = mesh.origin + vec2(at) * mesh.half_cell;
            visit(vec3(place, step == 2 ? ground.sample(mesh.first_sample + at / 2) : surface_height(ground, place)),
                  drawn[at]);
        }
    }
}

} // namespace farsight::test
