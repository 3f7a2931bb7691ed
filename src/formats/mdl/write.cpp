#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/mdl/keywords.h"

namespace farsight::mdx {
namespace {

// Floats get the fewest digits that read back the same.
std::string spelled(const auto& value) {
    return fmt::format("{}", value);
}
std::string braced(const auto& values) {
    return fmt::format("{{ {} }}", fmt::join(values, ", "));
}
template <class T, std::size_t Count>
std::string spelled(const std::array<T, Count>& values) {
    return braced(values);
}
template <glm::length_t Count>
std::string spelled(const glm::vec<Count, float>& value) {
    return braced(std::span(&value[0], Count));
}
std::string spelled(const quat& value) {
    return braced(std::array{value.x, value.y, value.z, value.w});
}
std::string spelled(const CellRange& value) {
    return braced(std::array{value.first, value.last, value.repeats});
}
std::string spelled(const SkinWeights& skin) {
    return fmt::format("{{ {}, {} }}", fmt::join(skin.nodes, ", "), fmt::join(skin.weights, ", "));
}

// flag() clears each bit that it writes, so the bits left over are those that have no keyword.
class TextOutput {
public:
    static constexpr bool reading = false;

    explicit TextOutput(Faults& left_out) : left_out_(left_out) {}
    Bytes finish() const { return {text_.begin(), text_.end()}; }

    void line(std::string_view text, std::string_view end = ",\n") {
        text_.append(depth_, '\t').append(text).append(end);
    }

    void block(std::string_view head, auto&& fields) {
        line(head, " {\n");
        ++depth_;
        fields(*this);
        --depth_;
        line("}", "\n");
    }

    std::string in_quotes(std::string text) {
        if (text.find('"') != std::string::npos) left_out_.add("double quotes in names, which became single ones");
        std::ranges::replace(text, '"', '\'');
        return '"' + text + '"';
    }

    template <class T>
    void flag(std::string_view keyword, T& bits, u32 mask = 1) {
        if (u32{bits} & mask) line(keyword);
        bits = static_cast<T>(u32{bits} & ~mask);
    }

    void choice(std::span<const std::string_view> keywords, auto value) {
        line(keywords[std::min(static_cast<std::size_t>(value), keywords.size() - 1)]);
    }

    void value(std::string_view keyword, const auto& value) { line(fmt::format("{} {}", keyword, spelled(value))); }
    void value(std::string_view keyword, const std::string& text) {
        line(fmt::format("{} {}", keyword, in_quotes(text)));
    }
    template <class T>
    void value(std::string_view keyword, const T& given, const T& usual) {
        if (given != usual) value(keyword, given);
    }

    // A static value still counts in sequences that have no keys, so an unusual one is written beside them.
    template <class T>
    bool track(std::string_view keyword, const Track<T>& track, const T& usual, u32 style = when_unusual) {
        const auto spell = [&](T given) {
            if constexpr (std::is_same_v<T, vec3>) {
                if (style & blue_first) std::swap(given.x, given.z);
            }
            return spelled(given);
        };
        if (track.value != usual || ((style & always) && !track.animated()))
            line(fmt::format("static {} {}", keyword, spell(track.value)));
        if (!track.animated()) return false;
        block(fmt::format("{} {}", keyword, track.times.size()), [&](TextOutput&) {
            choice(interpolation_keywords, track.interpolation);
            value("GlobalSeqId", track.global_sequence, none);
            for (std::size_t key = 0; key < track.times.size(); ++key) {
                line(fmt::format("{}: {}", track.times[key], spell(track.keys[key])));
                if (!has_tangents(track.interpolation)) continue;
                line("\tInTan " + spell(track.in_tangents[key]));
                line("\tOutTan " + spell(track.out_tangents[key]));
            }
        });
        return true;
    }

private:
    Faults& left_out_;
    std::string text_;
    std::size_t depth_ = 0;
};

// Writes the dialect of the community's tools, in the game's order of blocks.
class TextWriter {
public:
    TextWriter(StoredModel stored, Faults& left_out) : stored_(std::move(stored)), left_out_(left_out) {}

    Bytes write() {
        block("Version", [&] { out_.value("FormatVersion", model_.version); });
        write_header();
        list("Sequences", model_.sequences, [&](Sequence& one) { write_fields(named("Anim", one.name), one); });
        list("GlobalSequences", model_.global_sequences, [&](i32 duration) { out_.value("Duration", duration); });
        list("Textures", model_.textures, [&](Texture& texture) { write_fields("Bitmap", texture); });
        list("Materials", stored_.materials, [&](StoredMaterial& material) { write_material(material); });
        list("TextureAnims", model_.texture_animations,
             [&](TextureAnimation& one) { write_fields("TVertexAnim", one); });
        for (StoredGeoset& geoset : stored_.geosets) block("Geoset", [&] { write_geoset(geoset); });
        for (StoredGeosetAnimation& animation : stored_.geoset_animations) {
            if (!(animation.flags & geoset_uses_colour)) animation.colour.value = vec3(1);
            write_fields("GeosetAnim", animation);
        }
        write_bones();
        write_objects("Light", model_.lights);
        for (const int node : stored_.plain_nodes(NodeKind::helper)) write_node("Helper", node, [](StoredNode&) {});
        write_objects("Attachment", model_.attachments);
        if (!stored_.pivots.empty()) write_values("PivotPoints", stored_.pivots);
        write_objects("ParticleEmitter", model_.model_emitters);
        write_objects("ParticleEmitter2", model_.particle_emitters);
        write_objects("ParticleEmitterPopcorn", model_.popcorn_emitters);
        write_objects("RibbonEmitter", model_.ribbons);
        for (Camera& camera : model_.cameras) write_fields(named("Camera", camera.name), camera);
        write_objects("EventObject", model_.events);
        write_objects("CollisionShape", model_.collision_shapes);
        for (const FaceEffect& effect : model_.face_effects)
            block(named("FaceFX", effect.target), [&] { out_.value("Path", effect.path); });
        if (!model_.bind_pose.empty()) block("BindPose", [&] { write_values("Matrices", model_.bind_pose); });
        return out_.finish();
    }

private:
    std::string named(std::string_view keyword, const std::string& name) {
        return fmt::format("{} {}", keyword, out_.in_quotes(name));
    }

    void block(std::string_view head, auto&& body) {
        out_.block(head, [&](TextOutput&) { body(); });
    }

    void write_fields(std::string_view head, auto& record) {
        block(head, [&] { statements(out_, record); });
    }

    void list(std::string_view keyword, auto& records, auto&& each) {
        if (records.empty()) return;
        block(fmt::format("{} {}", keyword, records.size()), [&] { std::ranges::for_each(records, each); });
    }

    void write_values(std::string_view keyword, const auto& values) {
        block(fmt::format("{} {}", keyword, values.size()), [&] {
            for (const auto& value : values) out_.line(spelled(value));
        });
    }

    void note_flags(u32 unwritten, std::string_view owner) {
        if (unwritten != 0) left_out_.add(fmt::format("flags of {} that other readers do not know", owner));
    }

    void write_header() {
        block(named("Model", model_.name), [&] {
            const auto count = [&](std::string_view keyword, const auto& records) {
                out_.value(keyword, records.size(), std::size_t{0});
            };
            count("NumGeosets", stored_.geosets);
            count("NumGeosetAnims", stored_.geoset_animations);
            count("NumHelpers", stored_.plain_nodes(NodeKind::helper));
            count("NumLights", model_.lights);
            count("NumBones", stored_.plain_nodes(NodeKind::bone));
            count("NumAttachments", model_.attachments);
            count("NumParticleEmitters", model_.model_emitters);
            count("NumParticleEmitters2", model_.particle_emitters);
            count("NumRibbonEmitters", model_.ribbons);
            count("NumEvents", model_.events);
            out_.value("BlendTime", model_.blend_time);
            out_.value("AnimationFile", stored_.animation_file, std::string());
            statements(out_, model_.extent);
        });
    }

    void write_material(StoredMaterial& material) {
        // Not every reader knows TwoSided on a material. It acts only on HD layers, which can say it themselves.
        StoredMaterial drawn = material;
        drawn.fold();
        for (std::size_t index = 0; index < drawn.layers.size(); ++index) {
            if (drawn.layers[index].shader == Shader::hd && (material.flags & material_two_sided))
                material.layers[index].flags |= layer_flag::two_sided;
        }
        material.flags &= ~material_two_sided;
        block("Material", [&] {
            statements(out_, material);
            for (StoredLayer& layer : material.layers) block("Layer", [&] { write_layer(layer); });
        });
        note_flags(material.flags, "materials");
    }

    void write_layer(StoredLayer& layer) {
        const auto filter = static_cast<std::size_t>(layer.filter);
        out_.value("FilterMode", filter_keywords[filter < filter_keywords.size() ? filter : 0]);
        if (model_.version >= 1100) out_.value("ShaderTypeId", layer.shader_id);
        out_.track(slot_keywords[slot::diffuse], layer.textures[slot::diffuse], 0, always);
        for (std::size_t index = 1; index < slot::count; ++index)
            out_.track(slot_keywords[index], layer.textures[index], none);
        statements(out_, layer);
        note_flags(layer.flags, "layers");
    }

    void write_geoset(StoredGeoset& geoset) {
        write_values("Vertices", geoset.positions);
        write_values("Normals", geoset.normals);
        for (const std::vector<vec2>& set : geoset.uv_sets) write_values("TVertices", set);
        block("VertexGroup", [&] {
            for (const u16 group : geoset.vertex_groups) out_.line(spelled(group));
        });
        if (!geoset.tangents.empty()) write_values("Tangents", geoset.tangents);
        if (!geoset.skin.empty()) write_values("SkinWeights", geoset.skin);
        block(fmt::format("Faces {} {}", geoset.indices.empty() ? 0 : 1, geoset.indices.size()), [&] {
            block("Triangles", [&] {
                if (!geoset.indices.empty()) out_.line(braced(geoset.indices));
            });
        });
        std::size_t bones = 0;
        for (const std::vector<int>& group : geoset.groups) bones += group.size();
        block(fmt::format("Groups {} {}", geoset.groups.size(), bones), [&] {
            for (const std::vector<int>& group : geoset.groups) out_.line("Matrices " + braced(group));
        });
        statements(out_, geoset.extent);
        for (Extent& extent : geoset.sequence_extents) write_fields("Anim", extent);
        statements(out_, geoset);
        note_flags(geoset.selection_flags, "geosets");
    }

    void write_node(std::string_view keyword, int index, auto&& more) {
        StoredNode& node = stored_.nodes[index];
        block(named(keyword, node.name), [&] {
            statements(out_, node);
            // Readers take one word between these braces.
            for (const auto& [word, mask] : inherited_keywords)
                out_.flag(fmt::format("DontInherit {{ {} }}", word), node.flags, mask);
            more(node);
            motion_statements(out_, node);
        });
        note_flags(node.flags, "nodes");
    }

    void write_bones() {
        for (const int index : stored_.plain_nodes(NodeKind::bone)) {
            write_node("Bone", index, [&](const StoredNode& bone) {
                out_.line("GeosetId " + (bone.geoset == none ? "Multiple" : spelled(bone.geoset)));
                out_.line("GeosetAnimId " + (bone.geoset_animation == none ? "None" : spelled(bone.geoset_animation)));
            });
        }
    }

    void write_objects(std::string_view keyword, auto& records) {
        for (auto& record : records) {
            write_node(keyword, record.node, [&](StoredNode& node) {
                statements(out_, record, node.flags);
                write_lists(record);
            });
        }
    }

    void write_lists(const auto& /*record*/) {}

    void write_lists(const ParticleEmitter& emitter) {
        out_.line("SegmentColor {", "\n");
        for (const vec3& colour : emitter.colours) out_.value("\tColor", vec3(colour.b, colour.g, colour.r));
        out_.line("}");
    }

    void write_lists(const Event& event) {
        block(fmt::format("EventTrack {}", event.times.size()), [&] {
            out_.value("GlobalSeqId", event.global_sequence, none);
            for (const i32 time : event.times) out_.line(spelled(time));
        });
    }

    void write_lists(const CollisionShape& shape) {
        write_values("Vertices", std::span(shape.points).first(shape.shape == sphere_shape ? 1 : 2));
        if (shape.shape >= sphere_shape) out_.value("BoundsRadius", shape.radius);
    }

    StoredModel stored_;
    Model& model_ = stored_.model;
    Faults& left_out_;
    TextOutput out_{left_out_};
};

} // namespace

Bytes write_text(StoredModel& stored) {
    return TextWriter(stored, stored.left_out).write();
}

} // namespace farsight::mdx
