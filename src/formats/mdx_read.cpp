#include <cmath>
#include <optional>

#include "core/error.h"
#include "formats/mdx_stored.h"

namespace farsight::mdx {
namespace {

constexpr int most_searches_for_a_chunk = 16;

// One record's bytes. Floats come out finite.
struct Input {
    ByteReader bytes;
    u32 version;
    Faults* left_out;

    void operator()(auto&... values) { (get(values), ...); }
    void text(std::string& value, std::size_t size) { value = bytes.read_fixed_string(size); }

    template <class T>
    T read() {
        T value{};
        get(value);
        return value;
    }

    template <class T>
    std::vector<T> counted() {
        std::vector<T> values(bytes.read_count(sizeof(T)));
        for (T& value : values) get(value);
        return values;
    }

    template <class T>
    std::vector<T> tagged(FourCC tag) {
        if (!bytes.accept(tag)) fail("a geoset has no {} array", tag.text());
        return counted<T>();
    }

    // Steps over a record whose size counts its own four bytes, and returns the rest of it.
    Input sized(u32 size) {
        if (size < 4) fail("a record claims to be {} bytes long", size);
        return {ByteReader(bytes.take(size - 4)), version, left_out};
    }
    Input record() { return sized(read<u32>()); }

    template <class T>
    void get(T& value) {
        static_assert(std::is_integral_v<T> || std::is_enum_v<T>);
        value = bytes.read<T>();
    }
    void get(float& value) {
        value = bytes.read<float>();
        if (std::abs(value) <= largest_float) return;
        value = std::isfinite(value) ? std::copysign(largest_float, value) : 0.0f;
        left_out->add(tamed_numbers);
    }
    void get(vec2& value) { (*this)(value.x, value.y); }
    void get(vec3& value) { (*this)(value.x, value.y, value.z); }
    void get(vec4& value) { (*this)(value.x, value.y, value.z, value.w); }
    void get(quat& value) { (*this)(value.x, value.y, value.z, value.w); }
    void get(Extent& value) { (*this)(value.radius, value.min, value.max); }
    void get(CellRange& value) { (*this)(value.first, value.last, value.repeats); }
    template <class T, std::size_t Count>
    void get(std::array<T, Count>& values) {
        for (T& value : values) get(value);
    }
};

template <class T>
void read_track(Input& in, FourCC tag, Track<T>& track) {
    const u32 count = in.read<u32>();
    Track<T> loaded{track.value};
    in(loaded.interpolation, loaded.global_sequence);
    if (loaded.interpolation > Interpolation::bezier) fail("track {} has an unknown interpolation", tag.text());
    const bool curved = has_tangents(loaded.interpolation);
    in.bytes.check_count(count, 4 + sizeof(T) * (curved ? 3 : 1));

    const auto next_value = [&] {
        T value = in.read<T>();
        if constexpr (std::is_same_v<T, vec3>) {
            if (stored_as_bgr(tag)) std::swap(value.x, value.z);
        }
        return value;
    };
    loaded.times.reserve(count);
    loaded.keys.reserve(count);
    for (u32 key = 0; key < count; ++key) {
        loaded.times.push_back(in.read<i32>());
        loaded.keys.push_back(next_value());
        if (!curved) continue;
        loaded.in_tangents.push_back(next_value());
        loaded.out_tangents.push_back(next_value());
    }
    track = std::move(loaded);
}

constexpr std::array<FourCC, 4> lens_tags{"KCVS", "IDUF", "ELAF", "PTSF"};

// A track has no length, so an unknown one ends the record.
template <class Record>
void read_tracks(Input& in, Record& record) {
    for (bool known = true; known;) {
        known = false;
        const auto offer = [&](FourCC tag, auto& track) {
            if (!in.bytes.accept(tag)) return;
            read_track(in, tag, track);
            known = true;
        };
        tracks(record, offer);
        if constexpr (Is<Record, Layer>) offer("KMTF", record.textures[slot::diffuse]);
        if constexpr (std::is_same_v<Record, Camera>) {
            for (const FourCC lens_tag : lens_tags) {
                Track<float> unused;
                offer(lens_tag, unused);
            }
        }
    }
}

bool layer_track_is_next(const Input& in, const Layer& layer) {
    bool found = in.bytes.next_is("KMTF");
    tracks(layer, [&](FourCC tag, const auto&) { found = found || in.bytes.next_is(tag); });
    return found;
}

void read_texture_list(Input& in, StoredLayer& layer) {
    layer.set_shader(in.read<u32>());
    layer.textures[slot::diffuse].value = none;
    const std::size_t count = in.bytes.read_count(8);
    for (std::size_t position = 0; position < count; ++position) {
        Track<i32> texture{in.read<i32>()};
        const u32 stored_slot = in.read<u32>();
        if (in.bytes.accept("KMTF")) read_track(in, "KMTF", texture);
        // Writers fill in the slot carelessly when the position already says it.
        const std::size_t index = count == 1 || count == slot::count ? position : stored_slot;
        if (index == slot::diffuse || (layer.shader == Shader::hd && index < slot::count))
            layer.textures[index] = std::move(texture);
    }
}

StoredLayer read_layer(Input& in) {
    StoredLayer layer;
    in(layer.filter, layer.flags, layer.textures[slot::diffuse].value, layer.texture_animation, layer.uv_set,
       layer.alpha.value);
    if (in.version >= 900) in(layer.emissive_gain.value);
    // Some writers put the fresnel fields of version 1000 into 900 too.
    if (in.version >= 1000 || (in.version >= 900 && in.bytes.remaining() >= 20 && !layer_track_is_next(in, layer)))
        in(layer.fresnel_colour.value, layer.fresnel_opacity.value, layer.fresnel_team_colour.value);
    if (in.version >= 1100) read_texture_list(in, layer);
    read_tracks(in, layer);
    return layer;
}

template <class Element>
std::vector<SkinWeights> read_skin(Input& in) {
    const std::vector<Element> elements = in.counted<Element>();
    std::vector<SkinWeights> skin(elements.size() / 8);
    for (std::size_t vertex = 0; vertex < skin.size(); ++vertex) {
        for (std::size_t i = 0; i < 4; ++i) {
            skin[vertex].nodes[i] = elements[vertex * 8 + i];
            skin[vertex].weights[i] = static_cast<u8>(std::min<u32>(elements[vertex * 8 + 4 + i], 255));
        }
    }
    return skin;
}

struct Chunk {
    FourCC tag;
    ByteView bytes; // with any that follow it and belong to no chunk
    std::size_t stated_size = 0;
};

bool is_known_chunk(FourCC tag) {
    constexpr std::array<FourCC, 23> known{"VERS", "MODL", "SEQS", "GLBS", "TEXS", "MTLS", "TXAN", "GEOS",
                                           "GEOA", "BONE", "HELP", "LITE", "ATCH", "PIVT", "PREM", "PRE2",
                                           "RIBB", "CORN", "EVTS", "CLID", "CAMS", "FAFX", "BPOS"};
    return std::ranges::find(known, tag) != known.end();
}

// Takes the next chunk, if it fits.
std::optional<Chunk> take_chunk(ByteReader& in) {
    ByteReader ahead = in;
    if (ahead.remaining() < 8) return std::nullopt;
    const auto tag = ahead.read<FourCC>();
    const std::size_t size = ahead.read<u32>();
    if (size > ahead.remaining()) return std::nullopt;
    const Chunk chunk{tag, ahead.take(size), size};
    in = ahead;
    return chunk;
}

bool known_chunk_is_next(ByteReader in) {
    return in.remaining() >= 4 && is_known_chunk(in.read<FourCC>());
}

// Steps over unknown chunks, if they lead to a known one or to the end.
bool skip_unknown_chunks(ByteReader& in, Faults& left_out) {
    ByteReader ahead = in;
    while (!ahead.at_end() && !known_chunk_is_next(ahead)) {
        if (!take_chunk(ahead)) return false;
    }
    if (ahead.position() > in.position()) left_out.add("chunks of unknown kinds");
    in = ahead;
    return true;
}

// Some tools state a chunk's size wrongly. The bytes up to the next known chunk then go to the one before.
std::vector<Chunk> split_chunks(ByteView file, Faults& left_out) {
    ByteReader in(file.subspan(4));
    std::vector<Chunk> chunks;
    for (int searches = 0; !in.at_end();) {
        if (known_chunk_is_next(in)) {
            const std::optional<Chunk> chunk = take_chunk(in);
            if (!chunk) fail("the model is cut short in its {} chunk", in.read<FourCC>().text());
            append(chunks, *chunk);
        } else if (!skip_unknown_chunks(in, left_out)) {
            if (++searches > most_searches_for_a_chunk) in.rest();
            for (ByteReader ahead = in; !in.at_end() && !(known_chunk_is_next(in) && take_chunk(ahead)); ahead = in)
                in.skip(1);
            if (!chunks.empty()) chunks.back().bytes = {chunks.back().bytes.data(), file.data() + 4 + in.position()};
        }
    }
    if (std::ranges::all_of(chunks, [](const Chunk& chunk) { return chunk.tag == "VERS"; }))
        fail("the model is cut short: nothing follows its header");
    return chunks;
}

// Reads the chunks as one version lays them out.
class Reader {
public:
    Reader(std::span<const Chunk> chunks, u32 version) {
        model_.version = version;
        for (const Chunk& chunk : chunks) {
            if (refusal.empty()) read_or_abandon(chunk);
        }
    }

    StoredModel stored;
    std::string refusal;
    bool fits = true; // whether the layout explains every record

private:
    // The records before the damage are kept.
    void read_or_abandon(const Chunk& chunk) {
        const std::string name = chunk.tag.text();
        try {
            Input in{ByteReader(chunk.bytes), model_.version, &stored.left_out};
            read_chunk(chunk, in);
            if (chunk.bytes.size() == chunk.stated_size) return;
            const std::size_t stray = chunk.bytes.size() - std::max(in.bytes.position(), chunk.stated_size);
            faults_.add(stray == 0 ? fmt::format("the {} chunk states too small a size, but was read whole", name)
                                   : fmt::format("{} stray bytes after the {} chunk were passed over", stray, name));
        } catch (const PastLimit& error) {
            fail("{} chunk: {}", name, error.what());
        } catch (const InputError& error) {
            fits = false;
            if (chunk.tag == "GEOS" || chunk.tag == "MTLS") refusal = fmt::format("{} chunk: {}", name, error.what());
            faults_.add(fmt::format("part of the {} chunk is unreadable", name));
        }
    }

    void read_chunk(const Chunk& chunk, Input& in) {
        const FourCC tag = chunk.tag;
        if (tag == "VERS") return;
        if (tag == "MODL") {
            in.text(model_.name, name_size);
            in.text(stored.animation_file, path_size);
            in(model_.extent, model_.blend_time);
        } else if (tag == "BPOS") {
            model_.bind_pose = in.counted<std::array<float, 12>>();
        } else {
            while (in.bytes.position() < chunk.stated_size) read_record(tag, in);
        }
    }

    void read_record(FourCC tag, Input& in) {
        const auto add = [](auto& list, auto record) { append(list, std::move(record)); };
        if (tag == "SEQS") return add(model_.sequences, read_fields<Sequence>(in));
        if (tag == "GLBS") return add(model_.global_sequences, in.read<i32>());
        if (tag == "TEXS") return add(model_.textures, read_fields<Texture>(in));
        if (tag == "FAFX") return add(model_.face_effects, read_fields<FaceEffect>(in));
        if (tag == "PIVT") return add(stored.pivots, in.read<vec3>());
        if (tag == "MTLS") return add(stored.materials, read_material(in.record()));
        if (tag == "TXAN") return add(model_.texture_animations, read_texture_animation(in.record()));
        if (tag == "GEOS") return add(stored.geosets, read_geoset(in.record()));
        if (tag == "GEOA") return read_geoset_animation(in.record());
        if (tag == "CAMS") return add(model_.cameras, read_camera(in));
        if (tag == "EVTS") return add(model_.events, read_event(in));
        if (tag == "CLID") return add(model_.collision_shapes, read_collision_shape(in));
        if (tag == "BONE" || tag == "HELP") {
            StoredNode& node = stored.nodes[read_node(in, tag == "BONE" ? NodeKind::bone : NodeKind::helper)];
            if (tag == "BONE") in(node.geoset, node.geoset_animation);
            return;
        }
        node_lists(model_, [&]<class Record>(FourCC list_tag, NodeKind kind, std::vector<Record>& list) {
            if (list_tag != tag) return;
            Input body = in.record();
            const int node = read_node(body, kind);
            Record record = read_fields<Record>(body);
            record.node = node;
            read_tracks(body, record);
            read_tracks(in, record); // which some tools leave out of the record's size
            append(list, std::move(record));
        });
    }

    template <class Record>
    static Record read_fields(Input& in) {
        Record record;
        fields(in, record);
        return record;
    }

    int read_node(Input& outer, NodeKind kind) {
        Input in = outer.record();
        StoredNode node{{.kind = kind}};
        in.text(node.name, name_size);
        in(node.object_id, node.parent, node.flags);
        node.flags &= ~node_kind_bits;
        read_tracks(in, node);
        append(stored.nodes, std::move(node));
        return static_cast<int>(stored.nodes.size()) - 1;
    }

    StoredMaterial read_material(Input in) {
        StoredMaterial material;
        in(material.priority_plane, material.flags);
        if (in.version >= 900 && in.version < 1100) in.text(material.shader, name_size);
        if (!in.bytes.accept("LAYS")) fail("a material has no list of layers");
        const std::size_t count = in.bytes.read_count(28);
        check_record_count(model_.stored_layers += count);
        for (std::size_t i = 0; i < count; ++i) {
            Input layer = in.record();
            material.layers.push_back(read_layer(layer));
            fits = fits && layer.bytes.at_end();
        }
        return material;
    }

    static TextureAnimation read_texture_animation(Input in) {
        TextureAnimation animation;
        read_tracks(in, animation);
        return animation;
    }

    void read_triangles(Input& in, Geoset& geoset) {
        const std::vector<u32> types = in.tagged<u32>("PTYP");
        const std::vector<u32> counts = in.tagged<u32>("PCNT");
        geoset.indices = in.tagged<u16>("PVTX");
        if (std::ranges::all_of(types, [](u32 type) { return type == triangle_list; })) return;

        faults_.add("faces that are not triangles");
        std::vector<u16> triangles;
        std::span<const u16> left = geoset.indices;
        for (std::size_t group = 0; group < std::min(types.size(), counts.size()); ++group) {
            const std::size_t count = std::min<std::size_t>(counts[group], left.size());
            if (types[group] == triangle_list)
                triangles.insert(triangles.end(), left.begin(), left.begin() + count / 3 * 3);
            left = left.subspan(count);
        }
        geoset.indices = std::move(triangles);
    }

    static void read_groups(Input& in, Geoset& geoset) {
        const std::vector<u8> vertex_groups = in.tagged<u8>("GNDX");
        const std::vector<u32> sizes = in.tagged<u32>("MTGC");
        const std::vector<i32> bones = in.tagged<i32>("MATS");
        geoset.vertex_groups.assign(vertex_groups.begin(), vertex_groups.end());
        std::span<const i32> left = bones;
        for (std::size_t group = 0; group < std::min(sizes.size(), max_records); ++group) {
            const std::size_t size = std::min<std::size_t>(sizes[group], left.size());
            geoset.groups.emplace_back(left.begin(), left.begin() + size);
            left = left.subspan(size);
        }
    }

    StoredGeoset read_geoset(Input in) {
        StoredGeoset geoset;
        geoset.positions = in.tagged<vec3>("VRTX");
        geoset.normals = in.tagged<vec3>("NRMS");
        read_triangles(in, geoset);
        read_groups(in, geoset);
        in(geoset.material, geoset.selection_group, geoset.selection_flags);
        if (in.version >= 900) {
            in(geoset.lod);
            in.text(geoset.name, name_size);
        }
        in(geoset.extent);
        geoset.sequence_extents = in.counted<Extent>();
        while (true) {
            if (in.bytes.accept("TANG")) {
                geoset.tangents = in.counted<vec4>();
            } else if (in.bytes.accept("SKIN")) {
                geoset.skin = in.version >= 1400 ? read_skin<u16>(in) : read_skin<u8>(in);
            } else if (in.bytes.accept("UVAS")) {
                for (std::size_t left = in.bytes.read_count(8); left > 0; --left) {
                    std::vector<vec2> set = in.tagged<vec2>("UVBS");
                    if (geoset.uv_sets.size() < max_uv_sets) geoset.uv_sets.push_back(std::move(set));
                }
            } else {
                break;
            }
        }
        fits = fits && in.bytes.at_end();
        return geoset;
    }

    void read_geoset_animation(Input in) {
        StoredGeosetAnimation animation;
        in(animation.alpha.value, animation.flags, animation.colour.value, animation.geoset);
        read_tracks(in, animation);
        append(stored.geoset_animations, std::move(animation));
    }

    Camera read_camera(Input& outer) {
        const u32 size_word = outer.read<u32>();
        const u32 variant = size_word >> 24;
        Input in = outer.sized(size_word & 0xFFFFFF);
        Camera camera;
        in.text(camera.name, name_size);
        in(camera.position, camera.field_of_view, camera.far_clip, camera.near_clip);
        if (variant == 1 || variant == 2) in.bytes.skip(12);
        in(camera.target);
        const std::string_view keys = as_text(ByteReader(in.bytes).rest());
        if (std::ranges::any_of(lens_tags, [&](FourCC tag) { return keys.find(tag.text()) != std::string_view::npos; }))
            stored.left_out.add("the lens tracks of cameras");
        read_tracks(in, camera);
        return camera;
    }

    Event read_event(Input& in) {
        Event event{read_node(in, NodeKind::event)};
        if (in.bytes.accept("KEVT")) {
            const u32 count = in.read<u32>();
            in(event.global_sequence);
            event.times = in.bytes.read_array<i32>(count);
        }
        return event;
    }

    CollisionShape read_collision_shape(Input& in) {
        CollisionShape shape{read_node(in, NodeKind::collision)};
        fields(in, shape);
        return shape;
    }

    Model& model_ = stored.model;
    Faults& faults_ = stored.faults;
};

// Tools that protect or optimise a model change its version and leave its layout.
StoredModel read_chunks(std::span<const Chunk> chunks, u32 version) {
    Reader stated(chunks, version);
    for (const u32 layout : {800U, 1000U, 900U, 1100U, 1200U, 1300U, 1400U, 1600U}) {
        if (stated.fits) break;
        Reader other(chunks, layout);
        if (!other.fits) continue;
        other.stored.faults.add(fmt::format("it claims version {}, but is laid out as {}", version, layout));
        return std::move(other.stored);
    }
    if (!stated.refusal.empty()) fail("{}", stated.refusal);
    return std::move(stated.stored);
}

} // namespace

StoredModel read_binary(ByteView bytes) {
    Faults left_out;
    const std::vector<Chunk> chunks = split_chunks(bytes, left_out);
    u32 version = 800;
    for (const Chunk& chunk : chunks) {
        if (chunk.tag == "VERS") version = in_file("VERS", [&] { return ByteReader(chunk.bytes).read<u32>(); });
    }
    StoredModel stored = read_chunks(chunks, version);
    for (const std::string& phrase : left_out.phrases) stored.left_out.add(phrase);
    return stored;
}

} // namespace farsight::mdx
