#include "formats/model_file.h"

#include <fmt/ranges.h>

#include <numeric>
#include <unordered_map>

#include "core/text.h"
#include "formats/mdx_stored.h"

namespace farsight::mdx {
namespace {

constexpr std::size_t most_vertices_or_triangles = 4'000'000; // summed over layers

StoredModel read_stored(ByteView bytes) {
    if (bytes.empty()) fail("the file is empty");
    if (as_text(bytes).starts_with("MDLX")) return read_binary(bytes);
    if (is_text_model(bytes)) return read_text(bytes);
    if (as_text(bytes).starts_with("\xFF\xFE") || as_text(bytes).starts_with("\xFE\xFF"))
        fail("not a model: if it is a text model in UTF-16, save it as UTF-8");
    fail("not an MDX or MDL model: it starts with neither MDLX nor Version");
}

Material linked_material(StoredMaterial stored) {
    stored.fold();
    Material material{.priority_plane = stored.priority_plane, .flags = stored.flags};
    for (Layer& layer : stored.layers) {
        if (layer.shader == Shader::hd && (stored.flags & material_two_sided)) layer.flags |= layer_flag::two_sided;
        material.layers.push_back(std::move(layer));
    }
    return material;
}

void link_geosets(StoredModel& stored) {
    Model& model = stored.model;
    for (Geoset& geoset : stored.geosets) {
        std::size_t reachable = geoset.skin.empty() ? groups_in_a_byte : 0;
        for (const std::size_t group : geoset.vertex_groups) reachable = std::max(reachable, group + 1);
        if (geoset.groups.size() > reachable) geoset.groups.resize(reachable);
        model.geosets.push_back(std::move(geoset));
    }
    for (StoredGeosetAnimation& animation : stored.geoset_animations) {
        if (!(animation.flags & geoset_uses_colour)) animation.colour.value = vec3(1);
        if (static_cast<std::size_t>(animation.geoset) < model.geosets.size()) {
            model.geosets[animation.geoset].animation = static_cast<int>(model.geoset_animations.size());
        } else if (animation.geoset != none) {
            stored.faults.add("a geoset animation names a geoset that is not there");
        }
        model.geoset_animations.push_back(std::move(animation));
    }
}

// Puts the nodes in order of object id, and turns object ids into indices.
void link_nodes(StoredModel& stored) {
    Model& model = stored.model;
    std::vector<int> order(stored.nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int node) { return static_cast<u32>(stored.nodes[node].object_id); });

    std::vector<int> moved_to(order.size());
    std::unordered_map<int, int> by_id;
    for (const int old_index : order) {
        moved_to[old_index] = static_cast<int>(model.nodes.size());
        Node& node = model.nodes.emplace_back(std::move(stored.nodes[old_index]));
        if (node.object_id < 0) continue;
        by_id.emplace(node.object_id, moved_to[old_index]);
        if (node.object_id < std::ssize(stored.pivots)) node.pivot = stored.pivots[node.object_id];
    }

    // An unknown id becomes an index out of range, for mend() to report.
    const auto index_of = [&](int id) {
        const auto found = by_id.find(id);
        return found != by_id.end() ? found->second : id == none ? none : static_cast<int>(max_records);
    };
    for (Node& node : model.nodes) node.parent = index_of(node.parent);
    for (Geoset& geoset : model.geosets) {
        for (std::vector<int>& group : geoset.groups) std::ranges::transform(group, group.begin(), index_of);
        for (SkinWeights& skin : geoset.skin) std::ranges::transform(skin.nodes, skin.nodes.begin(), index_of);
    }
    node_records(model, [&](auto& record) { record.node = moved_to[record.node]; });
}

// Geosets share materials, so a small file can ask for a vast number of draws.
void check_drawn_size(const Model& model) {
    std::size_t layers = 0;
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    for (const Geoset& geoset : model.geosets) {
        const auto material = static_cast<std::size_t>(geoset.material);
        const std::size_t count = material < model.materials.size() ? model.materials[material].layers.size() : 0;
        layers += count;
        vertices += geoset.positions.size() * std::max<std::size_t>(count, 1);
        triangles += geoset.indices.size() / 3 * count;
    }
    if (layers > max_records) fail("the model draws {} layers; the limit is {}", layers, max_records);
    if (std::max(vertices, triangles) > most_vertices_or_triangles) {
        fail("the model's layers draw {} vertices and {} triangles; the limit is {} of each", vertices, triangles,
             most_vertices_or_triangles);
    }
}

Model linked(StoredModel stored, Warnings& warnings) {
    Model& model = stored.model;
    if (model.version < 800 || model.version > 1800)
        stored.faults.add(fmt::format("unknown version {}", model.version));
    for (StoredMaterial& material : stored.materials) model.materials.push_back(linked_material(std::move(material)));
    link_geosets(stored);
    check_drawn_size(model);
    link_nodes(stored);
    for (const std::string& phrase : mend(model)) stored.faults.add(phrase);
    if (!stored.faults.phrases.empty())
        warnings.add("damaged model, drawn as far as it can be: {}", fmt::join(stored.faults.phrases, "; "));
    return std::move(model);
}

} // namespace

void StoredMaterial::fold() {
    if (layers.empty() || layers[0].shader == Shader::hd || !lower(shader).starts_with("shader_hd")) return;
    for (std::size_t index = 1; index < layers.size() && index < slot::count; ++index)
        layers[0].textures[index] = std::move(layers[index].textures[slot::diffuse]);
    layers[0].set_shader(1);
    layers.resize(1);
}

void StoredMaterial::unfold() {
    if (layers.empty() || layers[0].shader != Shader::hd) return;
    if (shader.empty()) shader = "Shader_HD_DefaultUnit";
    layers.resize(1);
    layers.resize(slot::count);
    for (int index = 1; index < slot::count; ++index)
        std::swap(layers[index].textures[slot::diffuse], layers[0].textures[index]);
    layers[0].set_shader(0);
}

std::vector<int> StoredModel::plain_nodes(NodeKind bone_or_helper) const {
    std::vector<bool> used(nodes.size());
    node_records(model, [&](const auto& record) { used[record.node] = true; });
    std::vector<int> found;
    for (int node = 0; node < std::ssize(nodes); ++node) {
        if (!used[node] && (nodes[node].kind == NodeKind::bone) == (bone_or_helper == NodeKind::bone))
            found.push_back(node);
    }
    return found;
}

void check_record_count(std::size_t count) {
    if (count > max_records) throw PastLimit(fmt::format("more than the limit of {} records of one kind", max_records));
}

bool is_model(ByteView bytes) {
    return as_text(bytes).starts_with("MDLX") || is_text_model(bytes);
}

Model read(ByteView bytes, Warnings& warnings) {
    return linked(read_stored(bytes), warnings);
}

} // namespace farsight::mdx

namespace farsight {

Bytes convert_model(ByteView bytes, ModelForm form, Warnings& warnings) {
    mdx::StoredModel stored = mdx::read_stored(bytes);
    mdx::linked(stored, warnings);
    Bytes converted = form == ModelForm::text ? mdx::write_text(stored) : mdx::write_binary(stored);
    if (!stored.left_out.phrases.empty()) warnings.add("not converted: {}", fmt::join(stored.left_out.phrases, "; "));
    return converted;
}

} // namespace farsight
