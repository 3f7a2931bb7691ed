#include <optional>

#include "core/error.h"
#include "core/text.h"
#include "formats/mdl/keywords.h"
#include "formats/mdl/tokens.h"

namespace farsight::mdx {
namespace {

constexpr std::size_t most_unknown_keywords_named = 3;

void parse(TextTokens& in, i32& value) {
    value = in.integer();
}
void parse(TextTokens& in, u32& value) {
    value = in.integer();
}
void parse(TextTokens& in, u8& value) {
    value = static_cast<u8>(std::clamp(in.integer(), 0, 255));
}
void parse(TextTokens& in, float& value) {
    value = in.real();
}
void parse(TextTokens& in, std::string& value) {
    value = in.quoted();
}
void parse_braced(TextTokens& in, auto&... parts) {
    const auto check = [&](bool wrong) {
        if (wrong) in.refuse(fmt::format("expected {} numbers between the braces", sizeof...(parts)));
    };
    in.expect('{');
    ((check(in.next_is('}')), parse(in, parts)), ...);
    check(in.next_is_number());
    in.expect('}');
}
void parse(TextTokens& in, vec2& value) {
    parse_braced(in, value.x, value.y);
}
void parse(TextTokens& in, vec3& value) {
    parse_braced(in, value.x, value.y, value.z);
}
void parse(TextTokens& in, vec4& value) {
    parse_braced(in, value.x, value.y, value.z, value.w);
}
void parse(TextTokens& in, quat& value) {
    parse_braced(in, value.x, value.y, value.z, value.w);
}
void parse(TextTokens& in, CellRange& value) {
    parse_braced(in, value.first, value.last, value.repeats);
}
template <class T, std::size_t Count>
void parse(TextTokens& in, std::array<T, Count>& values) {
    std::apply([&](auto&... parts) { parse_braced(in, parts...); }, values);
}

template <class T>
T parsed(TextTokens& in, u32 style = 0) {
    T value{};
    const bool braced = std::is_arithmetic_v<T> && in.accept('{');
    parse(in, value);
    if (braced) in.expect('}');
    if constexpr (std::is_same_v<T, vec3>) {
        if (style & blue_first) std::swap(value.x, value.z);
    }
    return value;
}

// Calls each() for every entry of a block. The counts before it are often wrong after editing, and are not used.
void entries(TextTokens& in, auto&& each) {
    while (in.next_is_number()) in.integer();
    in.expect('{');
    while (!in.accept('}')) {
        if (in.at_end()) in.expected("\"}\"");
        each();
    }
}

// Calls each() for every number of a block, however inner braces and words group them.
void flat_entries(TextTokens& in, auto&& each) {
    std::size_t depth = 0;
    entries(in, [&] {
        do {
            if (in.accept('{')) {
                ++depth;
            } else if (in.accept('}')) {
                --depth;
            } else if (!in.accept("Matrix")) {
                each();
            }
        } while (depth > 0);
    });
}

template <class T>
std::vector<T> parsed_list(TextTokens& in) {
    std::vector<T> values;
    entries(in, [&] { values.push_back(parsed<T>(in)); });
    return values;
}

u16 parsed_index(TextTokens& in, std::string_view of_what) {
    const i32 index = in.integer();
    if (index < -1 || index > UINT16_MAX) in.refuse(fmt::format("{} {} is past the limit of 65535", of_what, index));
    return static_cast<u16>(index);
}

template <class T>
void parse_keys(TextTokens& in, Track<T>& track, u32 style) {
    track = {track.value, Interpolation::step};
    entries(in, [&] {
        if (in.accept("GlobalSeqId")) return parse(in, track.global_sequence);
        if (in.next_is_word()) {
            const auto named = std::ranges::find_if(interpolation_keywords, [&](auto word) { return in.accept(word); });
            if (named == interpolation_keywords.end()) in.expected("a key's time or an interpolation");
            if (track.animated()) in.refuse("the interpolation must come before the keys");
            track.interpolation = static_cast<Interpolation>(named - interpolation_keywords.begin());
            return;
        }
        const i32 time = in.integer();
        in.expect(':');
        track.add(time, parsed<T>(in, style));
        // Where tangents are missing, the curve is flat at its keys.
        const bool is_slope = track.interpolation == Interpolation::hermite && !std::is_same_v<T, quat>;
        const T flat = is_slope ? T{} : track.keys.back();
        const T in_tangent = in.accept("InTan") ? parsed<T>(in, style) : flat;
        const T out_tangent = in.accept("OutTan") ? parsed<T>(in, style) : flat;
        if (!has_tangents(track.interpolation)) return;
        track.in_tangents.push_back(in_tangent);
        track.out_tangents.push_back(out_tangent);
    });
}

// Some tools leave out "static", and some the number of keys.
bool keys_are_next(TextTokens ahead) {
    if (ahead.accept('{')) return ahead.next_is_word();
    if (!ahead.next_is_number()) return false;
    ahead.integer();
    return ahead.next_is('{');
}

struct TextSource {
    TextTokens in;
    StoredModel stored;
    std::size_t unknown_keywords = 0;
};

// One statement whose keyword has been read. The first field of that name reads the rest of it.
class Statement {
public:
    static constexpr bool reading = true;

    explicit Statement(TextSource& source)
        : source_(source), in_(source.in), is_static_(in_.accept("static")), keyword_(in_.word()) {}

    static void each_in_block(TextSource& source, auto&& fields) {
        entries(source.in, [&] { Statement(source).offer(fields); });
    }

    void offer(auto&& fields) {
        fields(*this);
        if (taken_) return;
        if (source_.unknown_keywords++ < most_unknown_keywords_named) {
            source_.stored.faults.add(
                fmt::format("line {}: the unknown keyword {} was passed over", in_.line(), keyword_.substr(0, 40)));
        }
        in_.skip_statement();
    }

    bool is(std::string_view keyword) {
        if (taken_ || !same_word(keyword, keyword_)) return false;
        return taken_ = true;
    }

    void pass_over(std::initializer_list<std::string_view> keywords) {
        if (std::ranges::none_of(keywords, [&](std::string_view keyword) { return is(keyword); })) return;
        source_.stored.left_out.add(fmt::format("{} statements", lower(keyword_)));
        in_.skip_statement();
    }

    template <class T>
    void flag(std::string_view keyword, T& bits, u32 mask = 1) {
        if (!is(keyword)) return;
        if (in_.separated() || !in_.next_is_number() || in_.integer() != 0) bits = static_cast<T>(u32{bits} | mask);
    }

    template <class T>
    void choice(std::span<const std::string_view> keywords, T& value) {
        for (std::size_t index = 0; index < keywords.size(); ++index) {
            if (is(keywords[index])) value = static_cast<T>(index);
        }
    }

    template <class T>
    void value(std::string_view keyword, T& value, const T& /*usual*/ = {}) {
        if (is(keyword)) parse(in_, value);
    }

    template <class T>
    bool track(std::string_view keyword, Track<T>& track, const T& /*usual*/, u32 style = when_unusual) {
        if (!is(keyword)) return false;
        if (!is_static_ && keys_are_next(in_)) {
            parse_keys(in_, track, style);
        } else {
            track.value = parsed<T>(in_, style);
        }
        return true;
    }

    void block(std::string_view keyword, auto&& fields) {
        if (is(keyword)) each_in_block(source_, fields);
    }

private:
    TextSource& source_;
    TextTokens& in_;
    bool is_static_;
    std::string_view keyword_;
    bool taken_ = false;
};

class TextReader {
public:
    explicit TextReader(std::string_view text) : source_{TextTokens(text)} {}

    StoredModel read() {
        try {
            while (!in_.at_end()) Statement(source_).offer([&](Statement& io) { read_top_level(io); });
        } catch (const PastLimit& error) {
            in_.refuse(error.what());
        }
        if (!has_more_than_version_) in_.refuse("the text is cut short: nothing follows its version");
        // The pivots come after the geosets and bones, so a text that has them was not cut before.
        if (stored_.pivots.empty() && announced_ > std::ssize(stored_.geosets) + std::ssize(stored_.nodes))
            stored_.faults.add("it announces more geosets and bones than it has, so it may be cut short");
        if (in_.tamed_a_number()) stored_.left_out.add(tamed_numbers);
        return std::move(stored_);
    }

private:
    void block(auto&& fields) { Statement::each_in_block(source_, fields); }

    void read_fields(auto& record) {
        block([&](Statement& io) { statements(io, record); });
    }

    // A counted block of entries that all start with `keyword`.
    void list(std::string_view keyword, auto&& each) {
        block([&](Statement& io) {
            if (io.is(keyword)) each();
        });
    }

    std::string name() { return in_.next_is('"') ? in_.quoted() : std::string(); }

    void read_top_level(Statement& io) {
        if (io.is("Version")) return block([&](Statement& inner) { inner.value("FormatVersion", model_.version); });
        has_more_than_version_ = true;
        if (io.is("Model")) read_header();
        if (io.is("Sequences")) list("Anim", [&] { read_sequence(); });
        if (io.is("GlobalSequences")) list("Duration", [&] { append(model_.global_sequences, in_.integer()); });
        if (io.is("Textures")) list("Bitmap", [&] { read_fields(append(model_.textures)); });
        if (io.is("Materials")) list("Material", [&] { read_material(append(stored_.materials)); });
        if (io.is("TextureAnims")) list("TVertexAnim", [&] { read_fields(append(model_.texture_animations)); });
        if (io.is("Geoset")) read_geoset(append(stored_.geosets));
        if (io.is("GeosetAnim")) read_fields(append(stored_.geoset_animations));
        if (io.is("PivotPoints")) entries(in_, [&] { append(stored_.pivots, parsed<vec3>(in_)); });
        if (io.is("Camera")) read_camera(append(model_.cameras, {name()}));
        if (io.is("FaceFX")) {
            FaceEffect& effect = append(model_.face_effects, {name()});
            block([&](Statement& inner) { inner.value("Path", effect.path); });
        }
        if (io.is("BindPose")) list("Matrices", [&] { read_bind_pose(); });
        io.pass_over({"Glider", "SoundTracks"});
        read_objects(io);
    }

    void read_header() {
        model_.name = name();
        block([&](Statement& io) {
            io.value("BlendTime", model_.blend_time);
            io.value("AnimationFile", stored_.animation_file);
            io.value("AnimationFileName", stored_.animation_file);
            statements(io, model_.extent);
            if (io.is("NumGeosets") || io.is("NumBones")) announced_ += in_.integer();
            for (const char* count :
                 {"NumGeosetAnims", "NumHelpers", "NumLights", "NumAttachments", "NumParticleEmitters",
                  "NumParticleEmitters2", "NumParticleEmittersPopcorn", "NumPopcornFxEmitters", "NumRibbonEmitters",
                  "NumEvents", "NumFaceFX", "NumCameras", "NumCollisionShapes", "NumSoundEmitters", "NumMeshes"}) {
                if (io.is(count)) in_.integer();
            }
        });
    }

    void read_sequence() {
        Sequence& sequence = append(model_.sequences, {name()});
        block([&](Statement& io) {
            statements(io, sequence);
            io.pass_over({"SyncPoint"});
        });
    }

    void read_material(StoredMaterial& material) {
        block([&](Statement& io) {
            statements(io, material);
            io.flag("TwoSided", material.flags, material_two_sided);
            io.flag("Unfogged", material.flags, 0x4);
            io.flag("SortPrimsNearZ", material.flags, 0x8);
            io.flag("SortPrimitives", material.flags, 0x10);
            if (io.is("RenderMode")) material.flags |= in_.integer();
            if (!io.is("Layer")) return;
            check_record_count(++model_.stored_layers);
            read_layer(material.layers.emplace_back());
        });
    }

    void read_layer(StoredLayer& layer) {
        layer.textures[slot::diffuse].value = 0;
        std::optional<u32> shader;
        block([&](Statement& io) {
            statements(io, layer);
            if (io.is("FilterMode") && !in_.separated()) {
                const auto named = std::ranges::find_if(filter_keywords, [&](auto word) { return in_.accept(word); });
                if (named == filter_keywords.end()) in_.expected("a filter mode");
                layer.filter = static_cast<FilterMode>(named - filter_keywords.begin());
            }
            if (io.is("ShaderTypeId")) shader = in_.integer();
            if (io.is("Shader")) shader = shader_id_of(in_.quoted());
            io.flag("BackFacesForShadows", layer.flags, 0x200);
            io.flag("AmbientOcclusion", layer.flags, 0x400);
            for (std::size_t index = 0; index < slot::count; ++index) read_texture(io, layer, index);
        });
        const bool has_hd_slots = std::ranges::any_of(std::span(layer.textures).subspan(1), [](const Track<i32>& slot) {
            return slot.value != none || slot.animated();
        });
        layer.set_shader(shader.value_or(has_hd_slots ? 1 : 0));
        if (layer.shader == Shader::sd) std::fill(layer.textures.begin() + 1, layer.textures.end(), Track<i32>{none});
    }

    static u32 shader_id_of(std::string_view name) {
        if (same_word(name, "Shader_SD_FixedFunction")) return 2;
        if (same_word(name, "Shader_HD_Crystal")) return 24;
        return same_word(name.substr(0, 9), "Shader_HD") ? 1 : 0;
    }

    // The game's own tools name every slot TextureID, and say which it is with "<= SLOT".
    void read_texture(Statement& io, StoredLayer& layer, std::size_t index) {
        Track<i32> texture;
        if (!io.track(slot_keywords[index], texture, 0)) return;
        if (in_.accept('<')) {
            in_.expect('=');
            index = in_.integer();
            if (index >= slot::count) return stored_.left_out.add("textures in unknown slots");
        }
        if (texture.animated()) {
            texture.value = layer.textures[index].value;
            layer.textures[index] = std::move(texture);
        } else {
            layer.textures[index].value = texture.value;
        }
    }

    void read_geoset(StoredGeoset& geoset) {
        geoset.material = 0;
        block([&](Statement& io) {
            statements(io, geoset);
            statements(io, geoset.extent);
            io.value("SelectionFlags", geoset.selection_flags);
            io.value("LevelOfDetailName", geoset.name);
            if (io.is("Vertices")) geoset.positions = parsed_list<vec3>(in_);
            if (io.is("Normals")) geoset.normals = parsed_list<vec3>(in_);
            if (io.is("Tangents")) geoset.tangents = parsed_list<vec4>(in_);
            if (io.is("TVertices")) {
                std::vector<vec2> set = parsed_list<vec2>(in_);
                if (geoset.uv_sets.size() < max_uv_sets) geoset.uv_sets.push_back(std::move(set));
            }
            if (io.is("VertexGroup"))
                flat_entries(in_, [&] { geoset.vertex_groups.push_back(parsed_index(in_, "group")); });
            if (io.is("SkinWeights")) read_skin(geoset);
            if (io.is("Faces")) list("Triangles", [&] { read_triangles(geoset); });
            if (io.is("Groups")) list("Matrices", [&] { append(geoset.groups, parsed_list<i32>(in_)); });
            if (io.is("Anim")) read_fields(append(geoset.sequence_extents));
        });
    }

    void read_triangles(Geoset& geoset) {
        flat_entries(in_, [&] { geoset.indices.push_back(parsed_index(in_, "vertex")); });
    }

    void read_skin(Geoset& geoset) {
        flat_entries(in_, [&] {
            SkinWeights& skin = geoset.skin.emplace_back();
            for (u16& bone : skin.nodes) bone = parsed_index(in_, "bone");
            for (u8& weight : skin.weights) parse(in_, weight);
        });
    }

    void read_bind_pose() {
        std::size_t numbers = 0;
        flat_entries(in_, [&] {
            if (numbers % 12 == 0) model_.bind_pose.emplace_back();
            model_.bind_pose.back()[numbers++ % 12] = in_.real();
        });
    }

    void read_camera(Camera& camera) {
        block([&](Statement& io) {
            statements(io, camera);
            io.pass_over({"Visibility", "DOFDistance", "FocusDistanceKeys", "FocalLength", "FocalLengthKeys", "FStop",
                          "FStopKeys"});
        });
    }

    // Returns its index. A node that has no ObjectId is numbered by its place.
    int read_node(NodeKind kind, auto&& more) {
        const int index = static_cast<int>(stored_.nodes.size());
        StoredNode& node = append(stored_.nodes, {{.name = name(), .kind = kind, .object_id = index}});
        block([&](Statement& io) {
            read_node_statement(io, node);
            more(io, node);
        });
        return index;
    }

    void read_node_statement(Statement& io, StoredNode& node) {
        statements(io, node);
        motion_statements(io, node);
        io.flag("DontInheritTranslation", node.flags, node_flag::own_translation);
        io.flag("DontInheritRotation", node.flags, node_flag::own_rotation);
        io.flag("DontInheritScaling", node.flags, node_flag::own_scale);
        io.block("DontInherit", [&](Statement& inner) {
            for (const auto& [keyword, mask] : inherited_keywords) inner.flag(keyword, node.flags, mask);
        });
    }

    template <class Record>
    void read_object(NodeKind kind, std::vector<Record>& records, Record record = {}) {
        record.node = read_node(kind, [&](Statement& io, StoredNode& node) {
            statements(io, record, node.flags);
            read_lists(io, record);
        });
        append(records, std::move(record));
    }

    void read_lists(Statement& /*io*/, const auto& /*record*/) {}

    void read_lists(Statement& io, ParticleEmitter& emitter) {
        if (io.is("Transparent")) emitter.filter = FilterMode::alpha_test;
        if (!io.is("SegmentColor")) return;
        std::size_t next = 0;
        list("Color", [&] {
            if (next == emitter.colours.size()) in_.refuse("an emitter has three colours, and this is a fourth");
            emitter.colours[next++] = parsed<vec3>(in_, blue_first);
        });
    }

    void read_lists(Statement& io, Event& event) {
        if (!io.is("EventTrack")) return;
        entries(in_, [&] {
            if (in_.accept("GlobalSeqId")) return parse(in_, event.global_sequence);
            if (!in_.accept("DontInterp")) event.times.push_back(in_.integer());
        });
    }

    void read_lists(Statement& io, CollisionShape& shape) {
        io.value("BoundsRadius", shape.radius);
        if (!io.is("Vertices")) return;
        const std::vector<vec3> points = parsed_list<vec3>(in_);
        std::copy_n(points.begin(), std::min(points.size(), shape.points.size()), shape.points.begin());
    }

    // The values given here are those that tools leave out.
    void read_objects(Statement& io) {
        const bool bone = io.is("Bone");
        if (bone || io.is("Helper")) {
            read_node(bone ? NodeKind::bone : NodeKind::helper, [](Statement& inner, StoredNode& node) {
                inner.value("GeosetId", node.geoset);
                inner.value("GeosetAnimId", node.geoset_animation);
            });
        }
        if (io.is("Light")) read_object(NodeKind::light, model_.lights);
        if (io.is("Attachment"))
            read_object(NodeKind::attachment, model_.attachments, {.id = static_cast<u32>(model_.attachments.size())});
        if (io.is("ParticleEmitter")) read_object(NodeKind::model_emitter, model_.model_emitters);
        if (io.is("ParticleEmitter2"))
            read_object(NodeKind::particle_emitter, model_.particle_emitters, {.life = 0, .middle = 0, .texture = 0});
        if (io.is("ParticleEmitterPopcorn") || io.is("PopcornFxEmitter"))
            read_object(NodeKind::popcorn, model_.popcorn_emitters, {.life = {1}, .rate = {1}, .speed = {1}});
        if (io.is("RibbonEmitter"))
            read_object(NodeKind::ribbon, model_.ribbons, {.life = 0, .rate = 0, .material = 0});
        if (io.is("EventObject")) read_object(NodeKind::event, model_.events);
        if (io.is("CollisionShape")) read_object(NodeKind::collision, model_.collision_shapes);
    }

    TextSource source_;
    TextTokens& in_ = source_.in;
    StoredModel& stored_ = source_.stored;
    Model& model_ = stored_.model;
    i64 announced_ = 0;
    bool has_more_than_version_ = false;
};

} // namespace

bool is_text_model(ByteView bytes) {
    TextTokens in(as_text(bytes));
    return in.accept("Version") ? in.next_is('{') : in.accept("Model") && in.next_is('"');
}

StoredModel read_text(ByteView bytes) {
    return TextReader(as_text(bytes)).read();
}

} // namespace farsight::mdx
