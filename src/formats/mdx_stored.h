#pragma once

#include "formats/mdx.h"
#include "formats/mdx_layout.h"

// A model as a file holds it, binary (MDX) or text (MDL). Nothing is mended, sorted or renumbered, and what only the
// game and modelling tools use is kept, so converting one form to the other changes no meaning.
namespace farsight::mdx {

struct StoredLayer : Layer {
    u32 shader_id = 0; // from version 1100

    void set_shader(u32 id) {
        shader_id = id;
        shader = id == 0 || id == 2 ? Shader::sd : Shader::hd;
    }
};

struct StoredMaterial {
    std::vector<StoredLayer> layers;
    int priority_plane = 0;
    u32 flags = 0;
    std::string shader; // versions 900 and 1000, where an HD material spends a layer on each texture slot

    // Between that form and one HD layer. Each does nothing to an SD material.
    void fold();
    void unfold();
};

// Groups and skin weights name object ids, and a skinned geoset may have groups too.
struct StoredGeoset : Geoset {
    u32 selection_group = 0;
    u32 selection_flags = 0;
    Extent extent;
    std::vector<Extent> sequence_extents;
};

struct StoredGeosetAnimation : GeosetAnimation {
    u32 flags = 0;
    int geoset = none;
};

// The parent is an object id, and the pivot is in StoredModel::pivots.
struct StoredNode : Node {
    int geoset = none; // bones only
    int geoset_animation = none;
};

struct StoredModel {
    Model model; // without the four lists that follow
    std::vector<StoredMaterial> materials;
    std::vector<StoredGeoset> geosets;
    std::vector<StoredGeosetAnimation> geoset_animations;
    std::vector<StoredNode> nodes; // in the file's order
    std::vector<vec3> pivots;      // by object id
    std::string animation_file;
    Faults faults;   // damage met in reading
    Faults left_out; // sound parts of the file that are not kept here

    // Indices into `nodes`: the bones, or else every other node that no record uses.
    std::vector<int> plain_nodes(NodeKind bone_or_helper) const;
};

// Appends to a list of a model being read. Throws InputError past max_records.
void check_record_count(std::size_t count);
template <class T>
T& append(std::vector<T>& list, T record = {}) {
    check_record_count(list.size() + 1);
    return list.emplace_back(std::move(record));
}

bool is_text_model(ByteView bytes);
StoredModel read_binary(ByteView bytes);
StoredModel read_text(ByteView bytes);
// These add what their form cannot hold to `stored.left_out`.
Bytes write_binary(StoredModel& stored);
Bytes write_text(StoredModel& stored);

} // namespace farsight::mdx
