#include "core/error.h"
#include "formats/mdx_stored.h"

namespace farsight::mdx {
namespace {

Extent extent_of(const Box& box) {
    return box.empty() ? Extent{} : Extent{box.radius(), box.min, box.max};
}

Box box_of(const Geoset& geoset) {
    Box box;
    for (const vec3& position : geoset.positions) box.add(position);
    return box;
}

u32 kind_bit(NodeKind kind) {
    switch (kind) {
        case NodeKind::bone: return 0x100;
        case NodeKind::light: return 0x200;
        case NodeKind::event: return 0x400;
        case NodeKind::attachment: return 0x800;
        case NodeKind::model_emitter:
        case NodeKind::particle_emitter:
        case NodeKind::popcorn: return 0x1000;
        case NodeKind::collision: return 0x2000;
        case NodeKind::ribbon: return 0x4000;
        case NodeKind::helper: break;
    }
    return 0;
}

struct Output {
    ByteWriter bytes;
    u32 version;
    Faults& left_out;

    void operator()(const auto&... values) { (put(values), ...); }
    // The last byte is always a NUL.
    void text(std::string_view value, std::size_t size) {
        if (value.size() >= size) left_out.add(fmt::format("the ends of names longer than {} bytes", size - 1));
        bytes.write_fixed_string(value.substr(0, size - 1), size);
    }

    template <class T>
    void tagged(FourCC tag, const std::vector<T>& values) {
        put(tag);
        bytes.write_count(values.size());
        bytes.write_array(values);
    }

    // Writes a size that counts its own four bytes, then the body.
    void record(auto&& body) {
        const std::size_t start = bytes.size();
        put(u32{0});
        body();
        bytes.patch(start, static_cast<u32>(bytes.size() - start));
    }

    void chunk(FourCC tag, auto&& body) {
        (*this)(tag, u32{0});
        const std::size_t start = bytes.size();
        body();
        bytes.patch(start - 4, static_cast<u32>(bytes.size() - start));
    }

    template <class T>
    void list_chunk(FourCC tag, const std::vector<T>& records, auto&& write_one) {
        if (records.empty()) return;
        chunk(tag, [&] {
            for (const T& one : records) write_one(one);
        });
    }

    template <class T>
    void track(FourCC tag, const Track<T>& track) {
        if (!track.animated()) return;
        (*this)(tag, static_cast<u32>(track.times.size()), track.interpolation, track.global_sequence);
        const auto put_value = [&](T value) {
            if constexpr (std::is_same_v<T, vec3>) {
                if (stored_as_bgr(tag)) std::swap(value.x, value.z);
            }
            put(value);
        };
        for (std::size_t key = 0; key < track.times.size(); ++key) {
            put(track.times[key]);
            put_value(track.keys[key]);
            if (!has_tangents(track.interpolation)) continue;
            put_value(track.in_tangents[key]);
            put_value(track.out_tangents[key]);
        }
    }

    void all_tracks(const auto& owner) {
        tracks(owner, [&](FourCC tag, const auto& one) { track(tag, one); });
    }

    void put(const auto& value) { bytes.write(value); }
    void put(const quat& value) { (*this)(value.x, value.y, value.z, value.w); }
};

class Writer {
public:
    explicit Writer(StoredModel& stored)
        : stored_(stored), model_(stored.model), out_{{}, model_.version, stored.left_out} {}

    Bytes write() {
        out_(FourCC("MDLX"));
        out_.chunk("VERS", [&] { out_(model_.version); });
        out_.chunk("MODL", [&] {
            out_.text(model_.name, name_size);
            out_.text(stored_.animation_file, path_size);
            out_(model_.extent, model_.blend_time);
        });
        const auto plain = [&](const auto& record) { fields(out_, record); };
        out_.list_chunk("SEQS", model_.sequences, plain);
        out_.list_chunk("GLBS", model_.global_sequences, out_);
        out_.list_chunk("MTLS", stored_.materials, [&](const StoredMaterial& material) { write_material(material); });
        out_.list_chunk("TEXS", model_.textures, plain);
        out_.list_chunk("TXAN", model_.texture_animations,
                        [&](const TextureAnimation& animation) { out_.record([&] { out_.all_tracks(animation); }); });
        out_.list_chunk("GEOS", stored_.geosets, [&](const StoredGeoset& geoset) { write_geoset(geoset); });
        out_.list_chunk("GEOA", stored_.geoset_animations, [&](const StoredGeosetAnimation& animation) {
            out_.record([&] {
                out_(animation.alpha.value, animation.flags, animation.colour.value, animation.geoset);
                out_.all_tracks(animation);
            });
        });
        write_objects();
        if (model_.version >= 900) {
            out_.list_chunk("FAFX", model_.face_effects, plain);
            if (!model_.bind_pose.empty()) {
                out_.chunk("BPOS", [&] {
                    out_.bytes.write_count(model_.bind_pose.size());
                    out_.bytes.write_array(model_.bind_pose);
                });
            }
        }
        return out_.bytes.finish();
    }

private:
    void write_layer(const StoredLayer& layer) {
        const u32 version = model_.version;
        out_.record([&] {
            out_(layer.filter, layer.flags, version >= 1100 ? 0 : layer.textures[slot::diffuse].value,
                 layer.texture_animation, layer.uv_set, layer.alpha.value);
            if (version >= 900) out_(layer.emissive_gain.value);
            if (version >= 1000)
                out_(layer.fresnel_colour.value, layer.fresnel_opacity.value, layer.fresnel_team_colour.value);
            if (version >= 1100) {
                const u32 count = layer.shader == Shader::hd ? slot::count : 1;
                out_(layer.shader_id, count);
                for (u32 index = 0; index < count; ++index) {
                    out_(layer.textures[index].value, index);
                    out_.track("KMTF", layer.textures[index]);
                }
            } else {
                out_.track("KMTF", layer.textures[slot::diffuse]);
            }
            tracks(layer, [&](FourCC tag, const auto& track) {
                if (version >= (tag == "KMTA" ? 0u : tag == "KMTE" ? 900u : 1000u)) out_.track(tag, track);
            });
        });
    }

    void write_material(StoredMaterial material) {
        const bool names_shader = model_.version >= 900 && model_.version < 1100;
        names_shader ? material.unfold() : material.fold();
        if (model_.version < 900 && !material.layers.empty() && material.layers[0].shader == Shader::hd)
            out_.left_out.add("HD materials, which need version 900");
        out_.record([&] {
            out_(material.priority_plane, material.flags);
            if (names_shader) out_.text(material.shader, name_size);
            out_(FourCC("LAYS"), static_cast<u32>(material.layers.size()));
            for (const StoredLayer& layer : material.layers) write_layer(layer);
        });
    }

    void check_fits_a_byte(std::span<const u16> indices) const {
        if (std::ranges::any_of(indices, [](u16 index) { return index >= groups_in_a_byte; }))
            fail("a geoset follows more than the 256 bones or groups that version {} can name", model_.version);
    }

    void write_groups(const Geoset& geoset) {
        check_fits_a_byte(geoset.vertex_groups);
        std::vector<u32> sizes;
        std::vector<i32> bones;
        for (const std::vector<int>& group : geoset.groups) {
            sizes.push_back(static_cast<u32>(group.size()));
            bones.insert(bones.end(), group.begin(), group.end());
        }
        out_.tagged("GNDX", std::vector<u8>(geoset.vertex_groups.begin(), geoset.vertex_groups.end()));
        out_.tagged("MTGC", sizes);
        out_.tagged("MATS", bones);
    }

    template <class Element>
    void write_skin(const Geoset& geoset) {
        std::vector<Element> elements;
        for (const SkinWeights& skin : geoset.skin) {
            if (sizeof(Element) == 1) check_fits_a_byte(skin.nodes);
            elements.insert(elements.end(), skin.nodes.begin(), skin.nodes.end());
            elements.insert(elements.end(), skin.weights.begin(), skin.weights.end());
        }
        if (!elements.empty()) out_.tagged("SKIN", elements);
    }

    void write_geoset(const StoredGeoset& geoset) {
        if (model_.version < 900 && !geoset.skin.empty()) out_.left_out.add("skin weights, which need version 900");
        out_.record([&] {
            out_.tagged("VRTX", geoset.positions);
            out_.tagged("NRMS", geoset.normals);
            out_.tagged("PTYP", std::vector<u32>{triangle_list});
            out_.tagged("PCNT", std::vector<u32>{static_cast<u32>(geoset.indices.size())});
            out_.tagged("PVTX", geoset.indices);
            write_groups(geoset);
            out_(geoset.material, geoset.selection_group, geoset.selection_flags);
            if (model_.version >= 900) {
                out_(geoset.lod);
                out_.text(geoset.name, name_size);
            }
            out_(geoset.extent, static_cast<u32>(geoset.sequence_extents.size()));
            out_.bytes.write_array(geoset.sequence_extents);
            if (model_.version >= 900) {
                if (!geoset.tangents.empty()) out_.tagged("TANG", geoset.tangents);
                model_.version >= 1400 ? write_skin<u16>(geoset) : write_skin<u8>(geoset);
            }
            out_(FourCC("UVAS"), static_cast<u32>(geoset.uv_sets.size()));
            for (const std::vector<vec2>& set : geoset.uv_sets) out_.tagged("UVBS", set);
        });
    }

    void write_node(int index, NodeKind kind) {
        const Node& node = stored_.nodes[index];
        out_.record([&] {
            out_.text(node.name, name_size);
            out_(node.object_id, node.parent, (node.flags & ~node_kind_bits) | kind_bit(kind));
            out_.all_tracks(node);
        });
    }

    void write_records(FourCC tag, NodeKind kind, const auto& records) {
        out_.list_chunk(tag, records, [&](const auto& record) {
            out_.record([&] {
                write_node(record.node, kind);
                fields(out_, record);
                out_.all_tracks(record);
            });
        });
    }

    // In the game's own order, which decides between nodes that share an object id.
    void write_objects() {
        out_.list_chunk("BONE", stored_.plain_nodes(NodeKind::bone), [&](int node) {
            write_node(node, NodeKind::bone);
            out_(stored_.nodes[node].geoset, stored_.nodes[node].geoset_animation);
        });
        write_records("LITE", NodeKind::light, model_.lights);
        out_.list_chunk("HELP", stored_.plain_nodes(NodeKind::helper),
                        [&](int node) { write_node(node, NodeKind::helper); });
        write_records("ATCH", NodeKind::attachment, model_.attachments);
        out_.list_chunk("PIVT", stored_.pivots, out_);
        write_records("PREM", NodeKind::model_emitter, model_.model_emitters);
        write_records("PRE2", NodeKind::particle_emitter, model_.particle_emitters);
        write_records("CORN", NodeKind::popcorn, model_.popcorn_emitters);
        write_records("RIBB", NodeKind::ribbon, model_.ribbons);
        out_.list_chunk("CAMS", model_.cameras, [&](const Camera& camera) { write_camera(camera); });
        out_.list_chunk("EVTS", model_.events, [&](const Event& event) {
            write_node(event.node, NodeKind::event);
            out_(FourCC("KEVT"), static_cast<u32>(event.times.size()), event.global_sequence);
            out_.bytes.write_array(event.times);
        });
        out_.list_chunk("CLID", model_.collision_shapes, [&](const CollisionShape& shape) {
            write_node(shape.node, NodeKind::collision);
            fields(out_, shape);
        });
    }

    void write_camera(const Camera& camera) {
        out_.record([&] {
            out_.text(camera.name, name_size);
            out_(camera.position, camera.field_of_view, camera.far_clip, camera.near_clip, camera.target);
            out_.all_tracks(camera);
        });
    }

    const StoredModel& stored_;
    const Model& model_;
    Output out_;
};

// A skinned geoset lists every bone as a group of its own. Version 800 keeps only each vertex's heaviest bone.
StoredGeoset stored_geoset(Geoset geoset, const Model& model) {
    for (const SkinWeights& skin : geoset.skin) {
        while (geoset.groups.size() <= std::ranges::max(skin.nodes) && geoset.groups.size() < model.nodes.size())
            geoset.groups.push_back({static_cast<int>(geoset.groups.size())});
        const auto heaviest = std::ranges::max_element(skin.weights) - skin.weights.begin();
        if (model.version < 900) geoset.vertex_groups.push_back(skin.nodes[heaviest]);
    }
    const Extent extent = extent_of(box_of(geoset));
    return {std::move(geoset), 0, 0, extent};
}

void fill_extents(Model& model) {
    Box box;
    for (const Geoset& geoset : model.geosets) box.add(box_of(geoset));
    const auto fill = [&](Extent& extent) {
        if (extent.min == vec3(0) && extent.max == vec3(0)) extent = extent_of(box);
    };
    fill(model.extent);
    for (Sequence& sequence : model.sequences) fill(sequence.extent);
}

StoredModel stored_form(Model model) {
    mend(model);
    fill_extents(model);
    StoredModel stored;
    for (Material& material : std::exchange(model.materials, {})) {
        StoredMaterial& added = stored.materials.emplace_back();
        added.priority_plane = material.priority_plane;
        added.flags = material.flags;
        for (const Layer& layer : material.layers)
            added.layers.push_back({layer, layer.shader == Shader::hd ? 1U : 0U});
    }
    // The file links them the other way round, so an animation shared by geosets is written once for each.
    for (Geoset& geoset : std::exchange(model.geosets, {})) {
        if (geoset.animation != none) {
            stored.geoset_animations.push_back({model.geoset_animations[geoset.animation], geoset_uses_colour,
                                                static_cast<int>(stored.geosets.size())});
        }
        stored.geosets.push_back(stored_geoset(std::move(geoset), model));
    }
    model.geoset_animations.clear();
    for (Node& node : std::exchange(model.nodes, {})) {
        node.object_id = static_cast<int>(stored.nodes.size());
        stored.pivots.push_back(node.pivot);
        stored.nodes.push_back({std::move(node)});
    }
    stored.model = std::move(model);
    return stored;
}

} // namespace

Bytes write_binary(StoredModel& stored) {
    return Writer(stored).write();
}

Bytes write(const Model& model) {
    StoredModel stored = stored_form(model);
    return write_binary(stored);
}

} // namespace farsight::mdx
