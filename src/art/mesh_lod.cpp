#include "art/mesh_lod.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <optional>

#include "art/simplifier.h"
#include "core/random.h"

namespace farsight {
namespace {

using Indices = std::vector<u32>;
using Vertices = std::vector<ModelVertex>;

constexpr std::size_t fewest_indices_to_simplify = 24;
constexpr std::size_t fewest_dense_indices = 600;
// Other meshes get only these levels.
constexpr std::array sparse_levels{2, 5, 7, 9, 11};
constexpr int first_clustered_level = 5;
// A level must drop this share of the triangles to earn its memory.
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
    const auto normal_of = [](const ModelVertex& vertex) { return vec3(glm::unpackSnorm4x8(vertex.normal)); };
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
        all[first + i].normal = glm::packSnorm4x8(vec4(glm::normalize(normal_sums[i]), 0));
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

// Simplified shapes shrink, which would thin a distant forest. This scales `own`, the vertices of `indices`, back
// towards the area they had.
void restore_area(const Indices& indices, Vertices& all, std::size_t first_own, float area, float furthest_move) {
    const auto [left, centre] = surface_of(indices, all);
    const std::span<ModelVertex> own = std::span(all).subspan(first_own);
    float reach = 0;
    for (const ModelVertex& vertex : own) reach = std::max(reach, glm::distance(vertex.position, centre));
    if (!(left > 0 && left < area)) return;
    const float growth = std::min(std::sqrt(area / left) - 1, furthest_move / reach);
    for (ModelVertex& vertex : own) vertex.position += (vertex.position - centre) * growth;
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

// Every level, each with vertices of its own. Returns false for a mesh of cards, which collapses would only thin.
bool add_dense_lods(Mesh& mesh, MeshPart& part, const Indices& indices, std::span<const ModelVertex> original,
                    float unit, Vertices& all) {
    constexpr float most_open_share = 0.45f;
    Simplifier simplifier(original, indices);
    if (simplifier.open_share() > most_open_share) return false;
    const float scale = std::getenv("K_TOL") ? std::atof(std::getenv("K_TOL")) : 1; // LAB
    const float power = std::getenv("K_POW") ? std::atof(std::getenv("K_POW")) : 0; // LAB
    for (int level = 1; level < lod_count; ++level) {
        part.lods[level] = part.lods[level - 1];
        const std::size_t left =
            simplifier.reduce(unit * lod_errors[level] * scale * std::pow(lod_errors[level] * 75, power));
        if (!saves(3 * left, part.lods[level].count)) continue;
        Triangles triangles = simplifier.result();
        optimise(triangles);
        part.lods[level] = {{static_cast<u32>(mesh.indices.size()), static_cast<u32>(triangles.indices.size())},
                            static_cast<u32>(all.size())};
        mesh.indices.insert(mesh.indices.end(), triangles.indices.begin(), triangles.indices.end());
        all.insert(all.end(), triangles.vertices.begin(), triangles.vertices.end());
    }
    return true;
}

// Returns the part's vertices, with those its levels added.
Vertices add_part_lods(Mesh& mesh, MeshPart& part, float radius, std::span<const float> magnification, bool alone) {
    const auto original = std::span<const ModelVertex>(mesh.vertices).subspan(part.first_vertex, part.vertex_count);
    Vertices all(original.begin(), original.end());
    float most = 0;
    for (const ModelVertex& vertex : original) most = std::max(most, magnification[vertex.joints[0]]);
    const float unit = radius / most;
    if (part.lods[0].count < fewest_indices_to_simplify || !(unit > 1e-6f && unit < 1e9f)) return all;

    const auto first = mesh.indices.begin() + part.lods[0].first;
    Indices smooth(first, first + part.lods[0].count);
    if (alone &&
        smooth.size() >= (std::getenv("K_ALL") ? 3U * std::atoi(std::getenv("K_ALL")) : fewest_dense_indices) &&
        !std::getenv("K_OLD") && add_dense_lods(mesh, part, smooth, original, unit, all))
        return all;

    const float area = surface_of(smooth, original).first;
    for (int level = 1; level < lod_count; ++level) {
        part.lods[level] = part.lods[level - 1];
        if (std::ranges::find(sparse_levels, level) == sparse_levels.end()) continue;
        const float tolerance = unit * lod_errors[level];
        smooth = collapsed(smooth, original, tolerance);
        Indices chosen = smooth;
        const bool may_copy =
            level >= first_clustered_level && all.size() + std::min(smooth.size(), original.size()) <= UINT16_MAX;
        std::optional<Clusters> clusters;
        if (may_copy) {
            Indices rough = clusters.emplace(original, 2 * tolerance).surviving(smooth);
            if (saves(rough.size(), smooth.size())) {
                chosen = std::move(rough);
            } else {
                clusters.reset();
            }
        }
        if (!saves(chosen.size(), part.lods[level].count)) continue;
        meshopt_optimizeVertexCache(chosen.data(), chosen.data(), chosen.size(), original.size());
        if (clusters || (may_copy && level > first_clustered_level)) {
            const std::size_t first_own = all.size();
            copy_vertices(chosen, original, clusters ? &*clusters : nullptr, all);
            restore_area(chosen, all, first_own, area, tolerance);
        }
        part.lods[level] = {{static_cast<u32>(mesh.indices.size()), static_cast<u32>(chosen.size())}};
        mesh.indices.insert(mesh.indices.end(), chosen.begin(), chosen.end());
    }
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
    Vertices vertices;
    for (std::size_t i = 0; i < mesh.parts.size(); ++i) {
        MeshPart& part = mesh.parts[i];
        const Vertices own = add_part_lods(mesh, part, radius, magnification, alone[i]);
        part.first_vertex = static_cast<u32>(vertices.size());
        vertices.insert(vertices.end(), own.begin(), own.end());
    }
    mesh.vertices = std::move(vertices);
}

} // namespace farsight
