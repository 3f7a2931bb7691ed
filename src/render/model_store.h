#pragma once

#include <span>
#include <vector>

#include "gl/growing_buffer.h"
#include "render/texture_arrays.h"
#include "scene/draw_list.h"

namespace farsight {

class Scene;

// Storage buffer bindings, as in shaders/model.vert.
namespace model_binding {
enum : GLuint { surfaces, instances, items, joints, quads, count };
}

// GPU: what a draw's base instance points at.
struct DrawRecord {
    u32 first_item;
    u32 surface;
    u32 first_quad;
};

// GPU: a SurfaceRecord, with its textures' places for their ids.
struct PackedSurface {
    vec3 u_row;
    u32 diffuse;
    vec3 v_row;
    u32 flags;
    vec4 colour;
    glm::uvec2 maps;
    u32 rim;
    u32 gain_and_rim_team;
};
static_assert(sizeof(PackedSurface) == 64);

// What the GPU keeps of a scene's models from frame to frame: meshes, textures and instances.
class ModelStore {
public:
    // Throws InputError if the GPU lacks the storage blocks that models need.
    ModelStore(gl::Device& device, const Scene& scene);

    // Uploads the library's new art, and these instances.
    void update(gl::Device& device, std::span<const u32> changed);
    // Leaves its own vertex array bound.
    void bind() const;
    // After bind(): this frame's DrawRecords.
    static void bind_draws(const gl::Slice& records);
    PackedSurface packed(const SurfaceRecord& surface) const;

    std::span<const MeshPlace> places() const { return places_; }
    const TextureArrays& textures() const { return textures_; }

private:
    void upload_art(gl::Device& device);
    void upload_instances(gl::Device& device, std::size_t first, std::size_t count);

    const Scene* scene_;
    gl::VertexArray attributes_;
    gl::GrowingBuffer vertices_;
    gl::GrowingBuffer indices_;
    gl::GrowingBuffer instances_;
    TextureArrays textures_;
    std::vector<MeshPlace> places_;
};

} // namespace farsight
