#include "render/model_store.h"

#include <algorithm>

#include "world/team_colours.h"
#include "formats/mdx.h"
#include "scene/scene.h"

namespace farsight {
namespace {

// Mirrored in shaders/model.vert.
struct InstanceRecord {
    Affine transform;
    vec3 tint;
    u32 team;
};
static_assert(sizeof(InstanceRecord) == 64);

std::vector<u16> quad_indices() {
    std::vector<u16> indices;
    for (u32 quad = 0; quad < quads_per_draw; ++quad) {
        for (const u32 corner : {0, 1, 2, 2, 1, 3}) indices.push_back(static_cast<u16>(4 * quad + corner));
    }
    return indices;
}

// Each triangle, then its reverse. Culling keeps exactly one of the two, so the order of the triangles holds.
std::vector<u16> paired(const std::vector<u16>& indices) {
    std::vector<u16> pairs;
    pairs.reserve(2 * indices.size());
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        for (const std::size_t corner : {0, 1, 2, 0, 2, 1}) pairs.push_back(indices[i + corner]);
    }
    return pairs;
}

bool has_two_sided_layer(const ArtModel& model) {
    return std::ranges::any_of(model.mesh.layers, [&](const MeshLayer& layer) {
        return (model.source->materials[layer.material].layers[layer.layer].flags & mdx::layer_flag::two_sided) != 0;
    });
}

bool has_modulate_2x(const mdx::Model& model) {
    const auto doubles = [](const auto& part) { return part.filter == mdx::FilterMode::modulate_2x; };
    return std::ranges::any_of(model.particle_emitters, doubles) ||
           std::ranges::any_of(model.materials, [&](const mdx::Material& material) {
               return std::ranges::any_of(material.layers, doubles);
           });
}

} // namespace

ModelStore::ModelStore(gl::Device& device, const Scene& scene) : scene_(&scene) {
    const std::vector<u16> quads = quad_indices();
    indices_.append(device, quads);
    indices_.append(device, paired(quads));
    upload_art(device);
    upload_instances(device, 0, scene.instances().size());
}

void ModelStore::update(gl::Device& device, std::span<const u32> changed) {
    upload_art(device);
    for (std::size_t begin = 0, end = 0; begin < changed.size(); begin = end) {
        while (end < changed.size() && changed[end] - changed[begin] == end - begin) ++end;
        upload_instances(device, changed[begin], end - begin);
    }
}

void ModelStore::upload_art(gl::Device& device) {
    const ArtLibrary& library = scene_->library();
    const auto first = static_cast<ModelId>(places_.size());
    std::size_t vertex_bytes = vertices_.size();
    std::size_t index_bytes = indices_.size();
    for (ModelId id = first; id < library.model_count(); ++id) {
        vertex_bytes += std::span(library.model(id).mesh.vertices).size_bytes();
        index_bytes +=
            std::span(library.model(id).mesh.indices).size_bytes() * (has_two_sided_layer(library.model(id)) ? 3 : 1);
    }
    vertices_.reserve(vertex_bytes);
    indices_.reserve(index_bytes);
    for (ModelId id = first; id < library.model_count(); ++id) {
        const Mesh& mesh = library.model(id).mesh;
        doubles_colours_ |= has_modulate_2x(*library.model(id).source);
        places_.push_back({vertices_.append(device, mesh.vertices), indices_.append(device, mesh.indices)});
        if (has_two_sided_layer(library.model(id)))
            places_.back().first_paired_index = indices_.append(device, paired(mesh.indices));
    }
    textures_.update(device, library.textures());
}

void ModelStore::upload_instances(gl::Device& device, std::size_t first, std::size_t count) {
    std::vector<InstanceRecord> records;
    records.reserve(count);
    for (const Instance& instance : scene_->instances().subspan(first, count)) {
        records.push_back(
            {affine_of(instance.transform), instance.tint, glm::packUnorm4x8(vec4(team_colour(instance.team), 1))});
    }
    instances_.write(device, first * sizeof(InstanceRecord), std::as_bytes(std::span(records)));
}

void ModelStore::bind(gl::Device& device) const {
    device.use_indices(indices_.id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, model_binding::vertices, vertices_.id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, model_binding::instances, instances_.id());
    textures_.bind(model_binding::texture_places);
}

} // namespace farsight
