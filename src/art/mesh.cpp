#include "art/mesh.h"

#include <algorithm>
#include <map>

#include "art/animation.h"
#include "art/mesh_lod.h"
#include "art/stand_poser.h"

namespace farsight {
namespace {

class MeshBuilder {
public:
    explicit MeshBuilder(const mdx::Model& model) : model_(model) { joint_for({}); }

    Mesh build() {
        for (std::size_t index = 0; index < model_.geosets.size(); ++index) {
            if (model_.geosets[index].drawn()) add_geoset(static_cast<int>(index));
        }
        std::ranges::stable_sort(mesh_.layers, {}, [](const MeshLayer& layer) {
            return std::pair(layer.transparent, layer.transparent ? layer.priority : 0);
        });
        return std::move(mesh_);
    }

private:
    void add_geoset(int index) {
        const mdx::Geoset& geoset = model_.geosets[index];
        const mdx::Material& material = model_.materials[geoset.material];
        std::map<std::size_t, u32> parts; // by UV set
        for (std::size_t i = 0; i < material.layers.size(); ++i) {
            const auto wanted = static_cast<std::size_t>(material.layers[i].uv_set);
            const std::size_t set = wanted < geoset.uv_sets.size() ? wanted : 0;
            const auto [entry, added] = parts.emplace(set, static_cast<u32>(mesh_.parts.size()));
            if (added) add_part(geoset, geoset.uv_sets[set]);
            mesh_.layers.push_back({.part = entry->second,
                                    .geoset = index,
                                    .material = geoset.material,
                                    .layer = static_cast<int>(i),
                                    .transparent = material.transparent(),
                                    .priority = material.priority_plane});
        }
    }

    void add_part(const mdx::Geoset& geoset, const std::vector<vec2>& uvs) {
        MeshPart part{.first_vertex = static_cast<u32>(mesh_.vertices.size()),
                      .vertex_count = static_cast<u32>(geoset.positions.size())};
        part.lods.fill({{static_cast<u32>(mesh_.indices.size()), static_cast<u32>(geoset.indices.size())}});
        mesh_.parts.push_back(part);
        mesh_.indices.insert(mesh_.indices.end(), geoset.indices.begin(), geoset.indices.end());

        std::vector<u16> group_joints;
        for (const std::vector<int>& group : geoset.groups) group_joints.push_back(joint_for(group));
        for (std::size_t i = 0; i < geoset.positions.size(); ++i) {
            ModelVertex vertex{.position = geoset.positions[i], .normal = packed(geoset.normals[i], 0), .uv = uvs[i]};
            if (!geoset.tangents.empty())
                vertex.tangent = packed(vec3(geoset.tangents[i]), geoset.tangents[i].w < 0 ? -1 : 1);
            if (geoset.skin.empty()) {
                vertex.joints[0] = group_joints[geoset.vertex_groups[i]];
            } else {
                weigh(vertex, geoset.skin[i]);
            }
            mesh_.vertices.push_back(vertex);
        }
    }

    void weigh(ModelVertex& vertex, const mdx::SkinWeights& skin) {
        u32 weights = 0;
        int used = 0;
        for (std::size_t i = 0; i < skin.nodes.size(); ++i) {
            if (skin.weights[i] == 0) continue;
            u16& joint = node_joints_[skin.nodes[i]];
            if (joint == 0) joint = joint_for({skin.nodes[i]});
            vertex.joints[used] = joint;
            weights |= u32{skin.weights[i]} << (8 * used++);
        }
        if (used > 1) vertex.weights = weights;
    }

    u16 joint_for(const std::vector<int>& nodes) {
        if (mesh_.joints.size() > UINT16_MAX) return 0;
        const auto [entry, added] = joints_.emplace(nodes, static_cast<u16>(mesh_.joints.size()));
        if (added) mesh_.joints.push_back(nodes);
        return entry->second;
    }

    static u32 packed(vec3 direction, float w) {
        const float length = glm::length(direction);
        return glm::packSnorm4x8(vec4(length > 0 ? direction / length : vec3(0, 0, 1), w));
    }

    const mdx::Model& model_;
    Mesh mesh_;
    std::map<std::vector<int>, u16> joints_;
    std::vector<u16> node_joints_ = std::vector<u16>(model_.nodes.size());
};

std::span<const ModelVertex> vertices_of(const Mesh& mesh, const MeshPart& part) {
    return std::span(mesh.vertices).subspan(part.first_vertex, part.vertex_count);
}

// The rest-pose box of the vertices that each joint carries, over the parts that may show during the stand.
std::vector<Box> joint_boxes(const ArtModel& model, const StandPoser& poser) {
    const Mesh& mesh = model.mesh;
    const int samples = surfaces_change(*model.source, model.stand) ? StandPoser::samples : 1;
    std::vector<bool> counted(mesh.parts.size());
    std::vector<Box> boxes(mesh.joints.size());
    for (const MeshLayer& layer : mesh.layers) {
        for (int sample = 0; sample < samples && !counted[layer.part]; ++sample) {
            if (poser.alpha(layer, sample) <= 0) continue;
            counted[layer.part] = true;
            for (const ModelVertex& vertex : vertices_of(mesh, mesh.parts[layer.part])) {
                for (int i = 0; i < 4 && vertex.weights >> (8 * i) != 0; ++i)
                    boxes[vertex.joints[i]].add(vertex.position);
            }
        }
    }
    return boxes;
}

// Sets the model's reach. Returns the most that each joint magnifies.
std::vector<float> measure_reach(ArtModel& model, StandPoser& poser) {
    const std::vector<Box> boxes = joint_boxes(model, poser);
    std::vector<float> magnification(boxes.size(), 0);
    const bool turns = model.skeleton->has_billboards();
    const bool moves = model.skeleton->moves(model.stand);
    for (int sample = 0; sample < (turns || moves ? StandPoser::samples : 1); ++sample) {
        const mat3 axes(glm::quat(vec3(0, -0.5f * static_cast<float>(sample % 4),
                                       2 * pi * static_cast<float>(sample) / StandPoser::samples)));
        const Viewer viewer{axes[0], axes[1], axes[2]};
        const std::span<const mat4> joints = poser.pose(sample, turns ? &viewer : nullptr);
        for (std::size_t i = 0; i < joints.size(); ++i) {
            model.reach.add(boxes[i].transformed(joints[i]));
            for (int axis = 0; axis < 3; ++axis)
                magnification[i] = std::max(magnification[i], glm::length(vec3(joints[i][axis])));
        }
    }
    if ((turns || moves) && !model.reach.empty()) {
        // For what happens between the samples.
        const vec3 margin = model.reach.size() * 0.1f;
        model.reach = {model.reach.min - margin, model.reach.max + margin};
    }
    return magnification;
}

void measure_stand(ArtModel& model, StandPoser& poser) {
    const std::span<const mat4> joints = poser.pose(0, nullptr);
    for (const ModelVertex& vertex : model.mesh.vertices)
        model.stand_positions.push_back(posed_position(vertex, joints));
    for (const MeshLayer& layer : model.mesh.layers) {
        model.stand_alpha.push_back(poser.alpha(layer, 0));
        if (model.stand_alpha.back() <= 0) continue;
        const MeshPart& part = model.mesh.parts[layer.part];
        for (u32 i = 0; i < part.vertex_count; ++i) model.bounds.add(model.stand_positions[part.first_vertex + i]);
    }
}

} // namespace

void build_mesh(ArtModel& model) {
    model.skeleton = std::make_shared<Skeleton>(*model.source);
    model.mesh = MeshBuilder(*model.source).build();
    StandPoser poser(model);
    const std::vector<float> magnification = measure_reach(model, poser);
    add_lods(model.mesh, model.reach.radius(), magnification);
    measure_stand(model, poser);
}

void pose_joints(const Mesh& mesh, std::span<const mat4> nodes, std::span<mat4> joints) {
    for (std::size_t i = 0; i < mesh.joints.size(); ++i) {
        const std::vector<int>& group = mesh.joints[i];
        if (group.size() <= 1) {
            joints[i] = group.empty() ? mat4(1) : nodes[group[0]];
            continue;
        }
        mat4 sum(0);
        for (const int node : group) sum += nodes[node];
        joints[i] = sum / static_cast<float>(group.size());
    }
}

vec3 posed_position(const ModelVertex& vertex, std::span<const mat4> joints) {
    vec4 sum(0);
    for (int i = 0; i < 4 && vertex.weights >> (8 * i) != 0; ++i) {
        sum +=
            joints[vertex.joints[i]] * vec4(vertex.position, 1) * static_cast<float>(vertex.weights >> (8 * i) & 255);
    }
    return vec3(sum) / sum.w;
}

} // namespace farsight
