#include "art/mesh_lod.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <optional>

#include "art/simplifier.h"
#include "art/welding.h"
#include "core/random.h"

namespace farsight {
namespace {

using Indices = std::vector<u32>;
using Vertices = std::vector<ModelVertex>;

constexpr std::size_t fewest_indices_to_simplify = 24;
constexpr std::size_t fewest_dense_indices = 90;
// Classic models have no more. Each of their triangles shows, while HD models have detail under detail.
constexpr std::size_t most_light_indices = 3 * 2000;
constexpr float light_tolerance = 0.88f; // of the usual
// Other meshes get only these levels.
constexpr std::array sparse_levels{2, 5, 7, 9, 11};
constexpr int first_clustered_level = 5;
// In tolerances, of which a pixel is at least 4/3.
constexpr float longest_welded_edge = 6;
// Fronds and rails are each thinner than the error allowed, but together they are the model.
constexpr float least_area_kept = 0.7f;
// An HD model's area is judged from this level on, where the detail under its detail has gone, or its limbs would go
// too.
constexpr int level_of_bare_shape = 6;
constexpr float least_bare_area_kept = 0.65f;
constexpr float most_rise_lost = 0.3f;
// A level must drop this share of the work to earn its memory.
constexpr float least_saving = 0.15f;

bool saves(std::size_t coarse, std::size_t fine) {
    return static_cast<float>(coarse) <= static_cast<float>(fine) * (1 - least_saving);
}

// Edge collapses. They keep seams in place, so they do little for the flat-shaded, many-piece meshes that most
// classic art is.
Indices collapsed(const Indices& indices, std::span<const ModelVertex> vertices, float tolerance) {
    const float* positions = &vertices[0].position.x;
    const float scale = meshopt_simplifyScale(positions, vertices.size(), sizeof(ModelVertex));
    Indices result(indices.size());
    result.resize(meshopt_simplify(result.data(), indices.data(), indices.size(), positions, vertices.size(),
                                   sizeof(ModelVertex), 0, scale > 0 ? tolerance / scale : 1,
                                   meshopt_SimplifyLockBorder, nullptr));
    return result;
}

// Vertex clustering (Rossignac and Borrel, 1993), which works on any mesh. Unlike meshopt_simplifySloppy, a corner
// keeps its UV as it moves, so surfaces keep their colour.
class Clusters {
public:
    Clusters(std::span<const ModelVertex> vertices, float cell_size) : cluster_of_(vertices.size()) {
        std::vector<std::pair<u64, u32>> cells;
        for (u32 i = 0; i < vertices.size(); ++i) {
            const glm::ivec3 cell(glm::clamp(glm::floor(vertices[i].position / cell_size), -1e9f, 1e9f));
            cells.emplace_back(
                hash_together(hash_together(cell.x, cell.y), hash_together(cell.z, vertices[i].joints[0])), i);
        }
        std::ranges::sort(cells);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (i == 0 || cells[i].first != cells[i - 1].first) sums_.emplace_back(0);
            sums_.back() += vec4(vertices[cells[i].second].position, 1);
            cluster_of_[cells[i].second] = static_cast<u32>(sums_.size() - 1);
        }
    }

    Indices surviving(const Indices& indices) const {
        Indices result;
        for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
            const u32 a = cluster_of_[indices[i]], b = cluster_of_[indices[i + 1]], c = cluster_of_[indices[i + 2]];
            if (a != b && b != c && c != a) result.insert(result.end(), &indices[i], &indices[i] + 3);
        }
        return result;
    }

    u32 cluster_of(u32 index) const { return cluster_of_[index]; }
    vec3 place_of(u32 index) const { return vec3(sums_[cluster_of_[index]]) / sums_[cluster_of_[index]].w; }

private:
    std::vector<u32> cluster_of_;
    std::vector<vec4> sums_;
};

// Appends moved copies of the vertices that `indices` uses to `all`, and points it at them. Neighbours that look
// alike share one copy, which spares flat-shaded meshes most of their vertex work.
void copy_vertices(Indices& indices, std::span<const ModelVertex> original, const Clusters* clusters, Vertices& all) {
    constexpr u32 none = 0;
    std::vector<u32> copy_of(original.size(), none);
    std::vector<std::vector<u32>> copies_in(clusters != nullptr ? original.size() : 0);
    const std::size_t first = all.size();
    std::vector<vec3> normal_sums;
    const auto add = [&](const ModelVertex& vertex) {
        all.push_back(vertex);
        normal_sums.push_back(normal_of(vertex));
        return static_cast<u32>(all.size() - 1);
    };
    const auto share = [&](u32 index) {
        constexpr std::size_t most_compared = 16;
        ModelVertex vertex = original[index];
        std::vector<u32>& copies = copies_in[clusters->cluster_of(index)];
        for (const u32 copy : copies) {
            if (glm::distance(all[copy].uv, vertex.uv) < 0.02f &&
                glm::dot(normal_of(all[copy]), normal_of(vertex)) > 0.3f) {
                normal_sums[copy - first] += normal_of(vertex);
                return copy;
            }
        }
        vertex.position = clusters->place_of(index);
        const u32 copy = add(vertex);
        if (copies.size() < most_compared) copies.push_back(copy);
        return copy;
    };
    for (u32& index : indices) {
        if (copy_of[index] == none) copy_of[index] = clusters != nullptr ? share(index) : add(original[index]);
        index = copy_of[index];
    }
    for (std::size_t i = 0; i < normal_sums.size(); ++i)
        all[first + i].normal = packed_normal(glm::normalize(normal_sums[i]));
}

// The area of some triangles, and their centre.
std::pair<float, vec3> surface_of(const Indices& indices, std::span<const ModelVertex> vertices) {
    vec4 sum(0);
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        const vec3 a = vertices[indices[i]].position, b = vertices[indices[i + 1]].position,
                   c = vertices[indices[i + 2]].position;
        sum += vec4((a + b + c) / 3.0f, 1) * glm::length(glm::cross(b - a, c - a));
    }
    return {sum.w / 2, sum.w > 0 ? vec3(sum) / sum.w : vec3(0)};
}

// Simplified shapes shrink, which would thin a distant forest. This scales them back towards the area they had.
void restore_area(Triangles& triangles, float area, float furthest_move) {
    const auto [left, centre] = surface_of(triangles.indices, triangles.vertices);
    float reach = 0;
    for (const ModelVertex& vertex : triangles.vertices)
        reach = std::max(reach, glm::distance(vertex.position, centre));
    if (!(left > 0 && left < area)) return;
    const float growth = std::min(std::sqrt(area / left) - 1, furthest_move / reach);
    for (ModelVertex& vertex : triangles.vertices) vertex.position += (vertex.position - centre) * growth;
}

Box box_of(const Triangles& triangles) {
    Box box;
    for (const u32 index : triangles.indices) box.add(triangles.vertices[index].position);
    return box;
}

// A slab collapses to its middle, and a floor would then sink into whatever it lies on.
void restore_top_of_slab(Triangles& triangles, const Box& whole) {
    constexpr float thickest_slab = 0.2f; // of its length
    if (triangles.indices.empty() || whole.size().z > thickest_slab * glm::length(vec2(whole.size()))) return;
    const float sunk = std::max(whole.max.z - box_of(triangles).max.z, 0.0f);
    for (ModelVertex& vertex : triangles.vertices) vertex.position.z += sunk;
}

// How far the normals point up, on average over what is seen from above; 0 if nothing is.
float mean_rise_of_normals(const Triangles& triangles) {
    vec2 sum(0, 1e-20f);
    for (std::size_t i = 0; i + 2 < triangles.indices.size(); i += 3) {
        const ModelVertex &a = triangles.vertices[triangles.indices[i]],
                          &b = triangles.vertices[triangles.indices[i + 1]],
                          &c = triangles.vertices[triangles.indices[i + 2]];
        const float area = std::max(glm::cross(b.position - a.position, c.position - a.position).z, 0.0f);
        sum += vec2((normal_of(a) + normal_of(b) + normal_of(c)).z / 3, 1) * area;
    }
    return sum.x / sum.y;
}

// Near triangles first as far as the vertex cache allows, then vertices in order of use.
void optimise(Triangles& triangles) {
    Indices& indices = triangles.indices;
    Vertices& vertices = triangles.vertices;
    if (indices.empty()) return;
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices.size());
    meshopt_optimizeOverdraw(indices.data(), indices.data(), indices.size(), &vertices[0].position.x, vertices.size(),
                             sizeof(ModelVertex), 1.05f);
    meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(), vertices.data(), vertices.size(),
                                sizeof(ModelVertex));
}

// Appends a part's levels, each with vertices of its own.
class LevelWriter {
public:
    LevelWriter(Mesh& mesh, MeshPart& part, Vertices& all, const Triangles& whole)
        : mesh_(mesh),
          part_(part),
          all_(all),
          area_(surface_of(whole.indices, whole.vertices).first),
          box_(box_of(whole)),
          rise_(mean_rise_of_normals(whole)),
          work_(part.lods[0].count / 3 + all.size()) {}

    float area() const { return area_; }

    // From `level` on, these are drawn, if they spare the GPU enough triangles and vertices.
    void offer(int level, Triangles triangles, float least_area_share) {
        const std::size_t work = triangles.indices.size() / 3 + triangles.vertices.size();
        if (!saves(work, work_) || triangles.vertices.size() > UINT16_MAX) return;
        if (surface_of(triangles.indices, triangles.vertices).first < least_area_share * area_) return;
        // A top that is left with the normals of its bevel would go dark.
        if (least_area_share > 0 && mean_rise_of_normals(triangles) < rise_ - most_rise_lost) return;
        work_ = work;
        restore_top_of_slab(triangles, box_);
        optimise(triangles);
        const IndexRange range{static_cast<u32>(mesh_.indices.size()), static_cast<u32>(triangles.indices.size())};
        std::fill(part_.lods.begin() + level, part_.lods.end(), MeshLevel{range, static_cast<u32>(all_.size())});
        mesh_.indices.insert(mesh_.indices.end(), triangles.indices.begin(), triangles.indices.end());
        all_.insert(all_.end(), triangles.vertices.begin(), triangles.vertices.end());
    }

private:
    Mesh& mesh_;
    MeshPart& part_;
    Vertices& all_;
    float area_;
    Box box_;
    float rise_;
    std::size_t work_;
};

// Returns false for a mesh of cards, which collapses would only thin.
bool add_dense_lods(LevelWriter& levels, const Triangles& whole, float unit, bool light) {
    constexpr float most_open_share = 0.45f;
    std::optional<Simplifier> simplifier(std::in_place, whole.vertices, whole.indices);
    if (simplifier->open_share() > most_open_share) return false;
    Triangles smoothed;
    float least_share = light ? least_area_kept : 0;
    for (int level = 1; level < lod_count; ++level) {
        const float tolerance = unit * lod_errors[level];
        simplifier->reduce(tolerance);
        const Triangles reduced = simplifier->result();
        Triangles welded = weld_small_facets(reduced.vertices, reduced.indices, longest_welded_edge * tolerance);
        // Hard edges are seams, which hold the collapses back. Once most are gone, it pays to start again.
        if (2 * welded.vertices.size() < reduced.vertices.size()) {
            smoothed = welded;
            simplifier.emplace(smoothed.vertices, smoothed.indices);
            simplifier->reduce(0.7f * tolerance);
            welded = simplifier->result();
        }
        if (!light && level == level_of_bare_shape)
            least_share = least_bare_area_kept * surface_of(welded.indices, welded.vertices).first / levels.area();
        levels.offer(level, std::move(welded), least_share);
    }
    return true;
}

void add_sparse_lods(LevelWriter& levels, const Triangles& whole, float unit) {
    Indices smooth = whole.indices;
    for (const int level : sparse_levels) {
        const float tolerance = unit * lod_errors[level];
        smooth = collapsed(smooth, whole.vertices, tolerance);
        Triangles chosen{.indices = smooth};
        std::optional<Clusters> clusters;
        if (level >= first_clustered_level) {
            Indices rough = clusters.emplace(whole.vertices, 2 * tolerance).surviving(smooth);
            if (saves(rough.size(), smooth.size())) {
                chosen.indices = std::move(rough);
            } else {
                clusters.reset();
            }
        }
        copy_vertices(chosen.indices, whole.vertices, clusters ? &*clusters : nullptr, chosen.vertices);
        if (clusters || level > first_clustered_level) restore_area(chosen, levels.area(), tolerance);
        levels.offer(level, weld_small_facets(chosen.vertices, chosen.indices, longest_welded_edge * tolerance),
                     least_area_kept);
    }
}

// Returns the part's vertices, with those its levels added.
Vertices add_part_lods(Mesh& mesh, MeshPart& part, float radius, std::span<const float> magnification, bool alone,
                       bool light) {
    const auto original = std::span<const ModelVertex>(mesh.vertices).subspan(part.first_vertex, part.vertex_count);
    Vertices all(original.begin(), original.end());
    float most = 0;
    for (const ModelVertex& vertex : original) most = std::max(most, magnification[vertex.joints[0]]);
    const float unit = radius / most * (light ? light_tolerance : 1);
    if (part.lods[0].count < fewest_indices_to_simplify || !(unit > 1e-6f && unit < 1e9f)) return all;

    const auto first = mesh.indices.begin() + part.lods[0].first;
    const Triangles whole{all, Indices(first, first + part.lods[0].count)};
    LevelWriter levels(mesh, part, all, whole);
    const bool dense = alone && whole.indices.size() >= fewest_dense_indices;
    if (!dense || !add_dense_lods(levels, whole, unit, light)) add_sparse_lods(levels, whole, unit);
    return all;
}

} // namespace

void add_lods(Mesh& mesh, float radius, std::span<const float> magnification) {
    // The parts of one geoset, one for each UV set, lie on each other. So their shape must not depend on their UVs.
    std::vector<bool> alone(mesh.parts.size(), true);
    for (std::size_t i = 1; i < mesh.layers.size(); ++i) {
        const MeshLayer &below = mesh.layers[i - 1], &above = mesh.layers[i];
        if (below.geoset == above.geoset && below.part != above.part) alone[below.part] = alone[above.part] = false;
    }
    const bool light = mesh.indices.size() <= most_light_indices;
    Vertices vertices;
    for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
        MeshPart& part = mesh.parts[i];
        const Vertices own = add_part_lods(mesh, part, radius, magnification, alone[i], light);
        part.first_vertex = static_cast<u32>(vertices.size());
        vertices.insert(vertices.end(), own.begin(), own.end());
    }
    mesh.vertices = std::move(vertices);
}

} // namespace farsight
