#pragma once

#include <array>
#include <vector>

#include "scene/effects.h"

// One frame's models as plain data. The structs marked GPU are mirrored in shaders/model.vert.
namespace farsight {

// GPU: the top three rows of a matrix.
using Affine = glm::mat3x4;
inline Affine affine_of(const mat4& matrix) {
    return Affine(glm::transpose(matrix));
}

// GPU: one instance in view.
struct DrawItem {
    u32 instance = 0;
    u32 first_joint = 0; // or `rigid`
    vec2 shift{0};       // to its copy of a wrapping world

    static constexpr u32 rigid = ~0U;
};
static_assert(sizeof(DrawItem) == 16);

// The low bits of SurfaceRecord::flags; the lowest three hold the filter mode.
namespace surface_flag {
enum : u32 {
    filter_mask = 0x7,
    two_sided = 0x8,
    no_depth_test = 0x10,
    hd = 0x20,
    state_mask = 0x3F, // the bits above need state or a program of their own, unless the shader stands in for it
    unshaded = 0x40,
    unfogged = 0x80,
    sphere_map = 0x100,
    team = 0x200,
    effect = 0x400,  // its vertices are corners of EffectQuads
    classic = 0x800, // an HD layer lit as SD art is
    lifted = 0x1000, // it writes no depth, and is tested as if a hair nearer
};
}

// A TextureId with the two repeat bits on top, or none.
namespace texture_word {
enum : u32 { repeat_u = 1U << 30, repeat_v = 1U << 31, none = ~0U };
}

// One layer at one moment.
struct SurfaceRecord {
    vec4 colour{1};
    vec3 u_row{1, 0, 0};
    u32 flags = 0;
    vec3 v_row{0, 1, 0};
    u32 diffuse = 0;
    glm::uvec4 maps{texture_word::none}; // normal, ORM, emissive, environment
    vec4 fresnel{0};                     // colour, opacity
    float emissive_gain = 0;
    float fresnel_team = 0;
};

// Draws are listed stage by stage. Keeping a material's layers in order takes three stages for opaque ones.
enum class Stage : u8 {
    base,        // the first depth-writing layer of each opaque material; any order will do, so they go by state
    upper_solid, // later depth-writing layers, by layer number, then state
    upper_blend, // their layers that write no depth, and any that lie on those, likewise
    transparent, // far to near, then by priority plane; one instance a draw
};
inline constexpr std::size_t stage_count = 4;

// One layer of `item_count` instances.
struct Draw {
    u32 index_count = 0;
    u32 first_index = 0;
    u32 first_paired_index = 0; // of the same triangles, each followed by its reverse; only if it is two-sided
    u32 base_vertex = 0;
    u32 first_quad = 0; // of an effect
    u32 first_item = 0;
    u32 item_count = 1;
    u32 surface = 0;
    u32 state = 0; // the surface's flags within state_mask
};

// Where a model's mesh lies in the shared buffers.
struct MeshPlace {
    u32 first_vertex = 0;
    u32 first_index = 0;
    u32 first_paired_index = 0;
};

// The shared index buffer starts with this many quads, for effects, and then their paired triangles.
inline constexpr u32 quads_per_draw = 16384;
inline constexpr u32 first_paired_quad_index = 6 * quads_per_draw;
static_assert(quads_per_draw >= max_quads_per_emitter);

struct DrawList {
    std::vector<DrawItem> items;
    std::vector<Affine> joints;
    std::vector<SurfaceRecord> surfaces;
    std::vector<EffectQuad> quads;
    std::array<std::vector<Draw>, stage_count> stages;

    std::vector<Draw>& operator[](Stage stage) { return stages[static_cast<std::size_t>(stage)]; }
    const std::vector<Draw>& operator[](Stage stage) const { return stages[static_cast<std::size_t>(stage)]; }
};

} // namespace farsight
