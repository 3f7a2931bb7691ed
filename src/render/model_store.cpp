#include "render/model_store.h"

#include <algorithm>

#include "core/error.h"
#include "formats/mdx.h"
#include "scene/scene.h"
#include "world/team_colours.h"

namespace farsight {
namespace {

// Mirrored in shaders/model.vert.
struct InstanceRecord {
    Affine transform;
    vec3 tint;
    u32 team;
};
static_assert(sizeof(InstanceRecord) == 64);

std::vector<u16> effect_indices() {
    std::vector<u16> indices;
    for (u32 quad = 0; quad < quads_per_draw; ++quad) {
        for (const u32 corner : {0, 1, 2, 2, 1, 3}) indices.push_back(static_cast<u16>(4 * quad + corner));
    }
    return indices;
}

// Each triangle, then its reverse. Culling keeps exactly one of the two, so the order of the triangles holds.
// Both end in the same corner, from which flat values such as the handedness are taken.
std::vector<u16> paired(const std::vector<u16>& indices) {
    std::vector<u16> pairs;
    pairs.reserve(2 * indices.size());
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        for (const std::size_t corner : {0, 1, 2, 1, 0, 2}) pairs.push_back(indices[i + corner]);
    }
    return pairs;
}

bool has_two_sided_layer(const ArtModel& model) {
    return std::ranges::any_of(model.mesh.layers, [&](const MeshLayer& layer) {
        return (model.source->materials[layer.material].layers[layer.layer].flags & mdx::layer_flag::two_sided) != 0;
    });
}

enum AttributeBinding : u8 { vertex_binding, draw_binding };

// The attributes of shaders/model.vert, all as whole words.
gl::VertexArray make_model_attributes() {
    gl::VertexArray array = gl::make_vertex_array();
    const auto add = [&](GLuint location, AttributeBinding binding, GLint words, GLuint offset) {
        glEnableVertexArrayAttrib(array.id(), location);
        glVertexArrayAttribIFormat(array.id(), location, words, GL_UNSIGNED_INT, offset);
        glVertexArrayAttribBinding(array.id(), location, binding);
    };
    add(0, vertex_binding, 4, offsetof(ModelVertex, position));
    add(1, vertex_binding, 4, offsetof(ModelVertex, uv));
    add(2, vertex_binding, 2, offsetof(ModelVertex, joints));
    add(3, draw_binding, 3, 0);
    // No draw has this many instances, so all of them read the record at its base instance.
    glVertexArrayBindingDivisor(array.id(), draw_binding, 1U << 30);
    return array;
}

} // namespace

ModelStore::ModelStore(gl::Device& device, const Scene& scene) : scene_(&scene), attributes_(make_model_attributes()) {
    if (const int blocks = device.limits().vertex_storage_blocks; blocks < int{model_binding::count}) {
        fail("Farsight needs {} storage blocks in a vertex shader, and this GPU's driver allows {}",
             int{model_binding::count}, blocks);
    }
    // Effects use no attributes, but their corners still fetch them.
    vertices_.reserve(std::size_t{4} * quads_per_draw * sizeof(ModelVertex));
    const std::vector<u16> quads = effect_indices();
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
        places_.push_back({vertices_.append(device, mesh.vertices), indices_.append(device, mesh.indices)});
        if (has_two_sided_layer(library.model(id)))
            places_.back().first_paired_index = indices_.append(device, paired(mesh.indices));
    }
    textures_.update(device, library.textures());
}

void ModelStore::upload_instances(gl::Device& device, std::size_t first, std::size_t count) {
    device.check_block_size(scene_->instances().size() * sizeof(InstanceRecord), "objects");
    std::vector<InstanceRecord> records;
    records.reserve(count);
    for (const Instance& instance : scene_->instances().subspan(first, count)) {
        records.push_back(
            {affine_of(instance.transform), instance.tint, glm::packUnorm4x8(vec4(team_colour(instance.team), 1))});
    }
    instances_.write(device, first * sizeof(InstanceRecord), std::as_bytes(std::span(records)));
}

void ModelStore::bind() const {
    glBindVertexArray(attributes_.id());
    glVertexArrayElementBuffer(attributes_.id(), indices_.id());
    glVertexArrayVertexBuffer(attributes_.id(), vertex_binding, vertices_.id(), 0, sizeof(ModelVertex));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, model_binding::instances, instances_.id());
    textures_.bind();
}

void ModelStore::bind_draws(const gl::Slice& records) {
    glBindVertexBuffer(draw_binding, records.buffer, static_cast<GLintptr>(records.offset), sizeof(DrawRecord));
}

PackedSurface ModelStore::packed(const SurfaceRecord& surface) const {
    constexpr u32 repeats = texture_word::repeat_u | texture_word::repeat_v;
    constexpr float strongest_rim = 5; // as in shaders/model_data.glsl
    const auto map = [&](int index) {
        const u32 word = surface.maps[index];
        return word == texture_word::none ? 0xFFFF : textures_.place_of(word & ~repeats) & 0xFFFF;
    };
    const bool has_rim = surface.fresnel.a > 0;
    return {.u_row = surface.u_row,
            .diffuse = textures_.place_of(surface.diffuse & ~repeats) | (surface.diffuse & repeats),
            .v_row = surface.v_row,
            .flags = surface.flags,
            .colour = surface.colour,
            .maps = {map(0) | map(1) << 16, map(2) | map(3) << 16},
            .rim = has_rim ? glm::packUnorm4x8(surface.fresnel / vec4(1, 1, 1, strongest_rim)) : 0,
            .gain_and_rim_team = (surface.flags & surface_flag::hd) == 0
                                     ? 0
                                     : glm::packHalf2x16({surface.emissive_gain, has_rim ? surface.fresnel_team : 0})};
}

} // namespace farsight
