#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/geometry.h"

namespace farsight {

namespace mdx {
struct Model;
}
class Skeleton;

using ModelId = u32;
using TextureId = u32;

// Mirrored in shaders/model.vert.
struct ModelVertex {
    vec3 position{0};
    u32 normal = 0; // signed bytes x, y, z
    vec2 uv{0};
    u32 tangent = 0;             // signed bytes x, y, z, handedness; 0 if the geoset has none
    u32 weights = 255;           // a byte for each of `joints`
    std::array<u16, 4> joints{}; // into Mesh::joints
};
static_assert(sizeof(ModelVertex) == 40);

// As GLM's functions for signed bytes, without their clamping and their slow round(). `normal` has unit length.
inline u32 packed_normal(vec3 normal) {
    const auto byte = [](float value) { return static_cast<u32>(std::lrint(value * 127)) & 255; };
    return byte(normal.x) | byte(normal.y) << 8 | byte(normal.z) << 16;
}

inline vec3 normal_of(const ModelVertex& vertex) {
    const auto part = [&](int shift) { return static_cast<float>(static_cast<std::int8_t>(vertex.normal >> shift)); };
    return vec3(part(0), part(8), part(16)) * (1 / 127.0f);
}

struct IndexRange {
    u32 first = 0;
    u32 count = 0;

    bool operator==(const IndexRange&) const = default;
};

// Level 0 is the mesh as stored. Level n strays from it by about lod_errors[n] of the model's radius, or repeats the
// level before.
inline constexpr auto lod_errors =
    std::to_array<float>({0, 1 / 240.0f, 1 / 160.0f, 1 / 110.0f, 1 / 75.0f, 1 / 50.0f, 1 / 32.0f, 1 / 20.0f, 1 / 13.0f,
                          1 / 9.0f, 1 / 6.4f, 1 / 4.5f});
inline constexpr int lod_count = lod_errors.size();

struct MeshLevel : IndexRange {
    u32 vertex_offset = 0; // where its indices count from, after the part's first vertex

    bool operator==(const MeshLevel&) const = default;
};

// A level's triangles, parted by whether the texture has holes in them.
struct SolidSplit {
    IndexRange solid;
    IndexRange holed;
    bool one_sided = false; // `solid` also has the reverse of each triangle whose back can be seen
};

// An upright object is seen from above if the sine of the eye's angle over its horizon is at least this.
inline constexpr float least_rise_from_above = 0.5f;

// One geoset with one of its UV sets.
struct MeshPart {
    u32 first_vertex = 0;
    u32 vertex_count = 0;
    std::array<MeshLevel, lod_count> lods;
    std::vector<SolidSplit> splits; // by level, or empty
    // What shows from above of each level, or with `splits` of its solid triangles. Empty where all of it is drawn.
    std::array<IndexRange, lod_count> from_above;
};

// One layer of one geoset. Those of a geoset are neighbours, in layer order.
struct MeshLayer {
    u32 part = 0;
    int geoset = 0;
    int material = 0;
    int layer = 0;
    bool transparent = false; // its material is, going by layer 0
    int priority = 0;
};

struct Mesh {
    std::vector<ModelVertex> vertices;
    std::vector<u16> indices;
    std::vector<MeshPart> parts;
    std::vector<MeshLayer> layers; // opaque ones, then transparent ones by priority plane
    // A joint's matrix is the average of these nodes' matrices; the identity if there are none.
    std::vector<std::vector<int>> joints;
};

// What an entry of a model's texture list turned into.
struct TextureUse {
    TextureId id = 0;
    bool team = false;    // multiplied by the team colour
    bool missing = false; // `id` is a neutral stand-in
    bool black = false;   // so it adds no glow
    bool repeat_u = false;
    bool repeat_v = false;
};

// A model ready to draw. A file used with two replaceable textures, or two stand sequences, makes two of these.
struct ArtModel {
    std::string name;   // the path asked for, or what the stand-in shows
    std::string origin; // where the file was found
    bool stand_in = false;
    bool helper = false;
    std::shared_ptr<const mdx::Model> source;
    std::shared_ptr<const Skeleton> skeleton;
    Mesh mesh;
    std::vector<TextureUse> textures;  // one for each texture of `source`
    int stand = -1;                    // -1 if it has no sequences
    Box bounds;                        // of what shows at the start of the stand
    Box reach;                         // of its meshes at any moment of the stand, seen from any side
    std::vector<vec3> stand_positions; // of mesh.vertices at the start of the stand
    std::vector<float> stand_alpha;    // of mesh.layers at that moment
};

} // namespace farsight
