#include "formats/mdx.h"

#include <nlohmann/json.hpp>

#include "core/random.h"
#include "support/full_model.h"
#include "support/test.h"

using namespace farsight;
using namespace farsight::mdx;

namespace {

template <class T>
bool names(int index, const std::vector<T>& list) {
    return index == none || static_cast<std::size_t>(index) < list.size();
}

// The promises at the top of mdx.h.
bool is_sound(const Model& model) {
    bool sound = true;
    for (const Geoset& geoset : model.geosets) {
        const std::size_t count = geoset.positions.size();
        sound &= names(geoset.material, model.materials) && names(geoset.animation, model.geoset_animations);
        sound &= geoset.normals.size() == count && geoset.uv_sets.at(0).size() == count;
        sound &= geoset.skin.size() + geoset.vertex_groups.size() == count && geoset.indices.size() % 3 == 0;
        for (const vec3& position : geoset.positions) sound &= std::isfinite(position.x + position.y + position.z);
        for (const u16 index : geoset.indices) sound &= index < count;
        for (const u16 group : geoset.vertex_groups) sound &= group < geoset.groups.size();
        for (const std::vector<int>& group : geoset.groups) {
            for (const int node : group) sound &= node != none && names(node, model.nodes);
        }
        for (const SkinWeights& skin : geoset.skin) {
            for (int i = 0; i < 4; ++i) sound &= skin.weights[i] == 0 || names(skin.nodes[i], model.nodes);
        }
    }
    for (const Material& material : model.materials) {
        for (const Layer& layer : material.layers) {
            sound &= names(layer.texture_animation, model.texture_animations);
            for (const Track<i32>& texture : layer.textures) {
                sound &= names(texture.value, model.textures);
                for (const i32 key : texture.keys) sound &= names(key, model.textures);
            }
        }
    }
    for (const Node& node : model.nodes) {
        std::size_t depth = 0;
        for (int up = node.parent; up != none && depth <= max_node_depth; ++depth) up = model.nodes.at(up).parent;
        sound &= depth < max_node_depth && std::ranges::is_sorted(node.rotation.times);
        sound &= names(node.rotation.global_sequence, model.global_sequences);
    }
    for (const ParticleEmitter& emitter : model.particle_emitters)
        sound &= names(emitter.texture, model.textures) && emitter.rows > 0 && emitter.columns > 0;
    for (const Ribbon& ribbon : model.ribbons) sound &= names(ribbon.material, model.materials);
    return sound;
}

std::size_t offset_of(const Bytes& bytes, std::string_view tag) {
    const std::size_t offset = as_text(bytes).find(tag);
    REQUIRE(offset != std::string_view::npos);
    return offset;
}

template <class T>
T peek(const Bytes& bytes, std::size_t offset) {
    return ByteReader(ByteView(bytes).subspan(offset)).read<T>();
}

void poke(Bytes& bytes, std::size_t offset, u32 value) {
    std::memcpy(&bytes.at(offset), &value, 4);
}

// Inserts bytes into the first layer, and keeps the three sizes around it right.
Bytes with_layer_bytes(Bytes bytes, std::size_t offset_in_layer, const Bytes& extra) {
    const std::size_t chunk = offset_of(bytes, "MTLS");
    const std::size_t layer = offset_of(bytes, "LAYS") + 8;
    bytes.insert(bytes.begin() + layer + offset_in_layer, extra.begin(), extra.end());
    for (const std::size_t size : {chunk + 4, chunk + 8, layer})
        poke(bytes, size, peek<u32>(bytes, size) + extra.size());
    return bytes;
}

} // namespace

TEST_CASE("mdx: every version keeps what was written") {
    const u32 version = GENERATE(800, 900, 1000, 1100, 1200, 1300, 1400, 1600, 1800);
    CAPTURE(version);
    const Model original = full_model(version);
    const Bytes bytes = write(original);
    Warnings warnings;
    const Model model = mdx::read(bytes, warnings);
    CHECK(warnings.empty());
    CHECK((model.materials.at(0).layers == original.materials[0].layers));
    CHECK((model.geosets.at(0).skin == original.geosets[0].skin));
    CHECK(model.geosets[0].groups == original.geosets[0].groups);
    CHECK((model.nodes.at(1).rotation == original.nodes[1].rotation));
    CHECK((model.geoset_animations.at(0).colour == original.geoset_animations[0].colour));
    CHECK(model.nodes[0].parent == 1);
    CHECK(model.lights.at(0).intensity.value == 7);
    CHECK(model.particle_emitters.at(0).filter == FilterMode::alpha_test);
    CHECK(model.collision_shapes.at(0).radius == 40);
    CHECK(model.stored_layers == (version == 900 || version == 1000 ? 6 : 1));
    CHECK(write(model) == bytes);
}

TEST_CASE("mdx: records have their published sizes") {
    const auto [version, light_fields, skin_width] = GENERATE(table<u32, u32, u32>(
        {{1100, 44, 1}, {1200, 48, 1}, {1300, 60, 1}, {1400, 60, 2}, {1600, 72, 2}, {1800, 72, 2}}));
    const Bytes bytes = write(full_model(version));
    CHECK(peek<u32>(bytes, offset_of(bytes, "LITE") + 8) == 4 + 96 + light_fields);
    CHECK(peek<u32>(bytes, offset_of(bytes, "PRE2") + 8) == 4 + 96 + 171);
    CHECK(offset_of(bytes, "UVAS") - offset_of(bytes, "SKIN") == 8 + 3 * 8 * skin_width);
    CHECK(peek<float>(bytes, offset_of(bytes, "KGAC") + 20) == 0.3f); // blue comes first
}

TEST_CASE("mdx: version 1400 skins can name more than 256 bones") {
    Model model = full_model(1400);
    model.nodes.resize(400);
    model.geosets[0].skin[0].nodes[0] = 399;
    CHECK(read_quietly(write(model)).geosets.at(0).skin.at(0).nodes[0] == 399);
    model.version = 1100;
    CHECK(test::contains(test::refusal([&] { write(model); }), "256"));
}

TEST_CASE("mdx: variants that other writers produce") {
    SECTION("fresnel fields in version 900") {
        ByteWriter fresnel;
        fresnel.write(std::array{1.0f, 0.0f, 0.0f, 0.75f, 0.0f});
        const Layer layer =
            read_quietly(with_layer_bytes(write(full_model(900)), 32, fresnel.finish())).materials.at(0).layers.at(0);
        CHECK(layer.fresnel_opacity.value == 0.75f);
        CHECK(layer.alpha.keys == std::vector{0.5f});
    }
    SECTION("a camera size with a variant on top") {
        Bytes bytes = write(full_model(1800));
        bytes[offset_of(bytes, "CAMS") + 11] = 3;
        CHECK(read_quietly(bytes).cameras.at(0).target == vec3(4, 5, 6));
    }
    SECTION("shader ids") {
        const auto [id, shader] = GENERATE(table<u32, Shader>({{0, Shader::sd}, {2, Shader::sd}, {24, Shader::hd}}));
        Bytes bytes = write(full_model(1800));
        poke(bytes, offset_of(bytes, "LAYS") + 8 + 52, id);
        CHECK(read_quietly(bytes).materials.at(0).layers.at(0).shader == shader);
    }
    SECTION("an unknown chunk, and VERS last") {
        Bytes bytes = write(full_model(1100));
        const ByteView unknown = as_bytes({"DILG\4\0\0\0\0\0\0\0", 12});
        bytes.insert(bytes.end(), unknown.begin(), unknown.end());
        std::rotate(bytes.begin() + 4, bytes.begin() + 16, bytes.end());
        Warnings warnings;
        CHECK(write(mdx::read(bytes, warnings)) == write(full_model(1100)));
        CHECK(warnings.empty());
    }
}

TEST_CASE("mdx: a false version gives way to the layout") {
    const auto [layout, claimed] = GENERATE(table<u32, u32>({{800, 1300}, {800, 1000}, {1000, 800}, {1100, 800}}));
    const Bytes whole = write(full_model(layout));
    Bytes bytes = whole;
    poke(bytes, 12, claimed);
    Warnings warnings;
    CHECK(write(mdx::read(bytes, warnings)) == whole);
    CHECK(test::contains(warnings.messages().at(0), fmt::format("version {}, but is laid out as {}", claimed, layout)));
}

TEST_CASE("mdx: a chunk of the wrong size loses nothing after it") {
    Model model = full_model(800);
    model.lights[0].colour.add(100, {0, 0.5f, 1});
    const Bytes whole = write(model);
    const std::size_t lights = offset_of(whole, "LITE");
    Bytes bytes = whole;
    std::string said = "LITE chunk states too small a size";
    SECTION("the sizes of the chunk and its record leave out a track") {
        for (const std::size_t size : {lights + 4, lights + 8}) poke(bytes, size, peek<u32>(bytes, size) - 32);
    }
    SECTION("the chunk's alone") {
        poke(bytes, lights + 4, peek<u32>(bytes, lights + 4) - 5);
    }
    SECTION("bytes between chunks") {
        bytes.insert(bytes.begin() + lights, 7, 0xEE);
        said = "7 stray bytes after the BONE chunk";
    }
    Warnings warnings;
    CHECK(write(mdx::read(bytes, warnings)) == whole);
    CHECK(test::contains(warnings.messages().at(0), said));
}

TEST_CASE("mdx: unusable files are refused with their cause") {
    const auto refusal = [](ByteView bytes) { return test::refusal([&] { read_quietly(bytes); }); };
    CHECK(test::contains(refusal({}), "empty"));
    CHECK(test::contains(refusal(as_bytes("MDLX")), "cut short"));
    CHECK(test::contains(refusal(as_bytes("BLP1....")), "not an MDX"));

    Bytes bytes = write(full_model(800));
    CHECK(test::contains(refusal(ByteView(bytes).first(offset_of(bytes, "PVTX"))), "cut short in its GEOS"));
    poke(bytes, offset_of(bytes, "VRTX") + 4, 0x7FFFFFFF);
    CHECK(test::contains(refusal(bytes), "GEOS"));

    Model crowded = full_model(800);
    crowded.global_sequences.resize(max_records + 1);
    CHECK(test::contains(refusal(write(crowded)), "limit"));
    crowded = full_model(800);
    crowded.materials[0].layers.resize(200);
    crowded.geosets.resize(100, crowded.geosets[0]);
    CHECK(test::contains(refusal(write(crowded)), "limit"));
    crowded.geosets.resize(1);
    crowded.geosets[0].indices.resize(std::size_t{3} * 20'001);
    CHECK(test::contains(refusal(write(crowded)), "4000200 triangles"));
}

TEST_CASE("mdx: several bad ids give one warning") {
    Bytes bytes = write(full_model(800));
    poke(bytes, offset_of(bytes, "LAYS") + 8 + 12, 77);    // texture
    bytes[offset_of(bytes, "GNDX") + 8] = 9;               // matrix group
    poke(bytes, offset_of(bytes, "BONE") + 8 + 88, 0);     // its own parent
    poke(bytes, offset_of(bytes, "VRTX") + 8, 0x7FC00000); // not a number
    Warnings warnings;
    const Model model = mdx::read(bytes, warnings);
    REQUIRE(warnings.size() == 1);
    for (const char* part : {"texture", "matrix group", "ancestor"})
        CHECK(test::contains(warnings.messages()[0], part));
    CHECK(is_sound(model));
    CHECK(model.geosets.at(0).indices.size() == 3);
}

TEST_CASE("mdx: cut and scrambled files are refused or sound") {
    const Bytes whole = write(full_model(GENERATE(800, 1000, 1800)));
    int opened = 0;
    int unsound = 0;
    const auto attempt = [&](ByteView bytes) {
        test::refusal([&] {
            unsound += is_sound(read_quietly(bytes)) ? 0 : 1;
            ++opened;
        });
    };
    for (std::size_t size = 0; size < whole.size(); ++size) attempt(Bytes(whole.begin(), whole.begin() + size));
    CHECK(opened < 100); // only cuts between chunks go unnoticed

    Random random(3);
    for (int round = 0; round < 1500; ++round) {
        Bytes bytes = whole;
        for (int change = 0; change < 12; ++change)
            bytes[random.below(static_cast<int>(bytes.size()))] = random.chance(0.5f) ? 255 : random.below(8);
        attempt(bytes);
    }
    CHECK(opened > 200);
    CHECK(unsound == 0);
}

TEST_CASE("mdx: corpus models match independent readers", "[corpus]") {
    const auto expected = nlohmann::json::parse(test::load_text(test::corpus("expected.json"))).at("models");
    REQUIRE(expected.size() > 500);
    for (const auto& entry : expected.items()) {
        INFO(entry.key());
        Warnings warnings;
        const Model model = mdx::read(test::load(test::corpus(entry.key())), warnings);
        std::map<std::string, std::size_t> counts{
            {"version", model.version},
            {"geosets", model.geosets.size()},
            {"materials", model.materials.size()},
            {"layers", model.stored_layers},
            {"textures", model.textures.size()},
            {"bones", std::ranges::count(model.nodes, NodeKind::bone, &Node::kind)},
            {"sequences", model.sequences.size()},
            {"particle_emitters", model.model_emitters.size()},
            {"particle_emitters2", model.particle_emitters.size()},
            {"popcorn_emitters", model.popcorn_emitters.size()},
            {"ribbons", model.ribbons.size()}};
        for (const Geoset& geoset : model.geosets) {
            counts["vertices"] += geoset.positions.size();
            counts["triangles"] += geoset.indices.size() / 3;
            counts["skinned_geosets"] += geoset.skin.empty() ? 0 : 1;
        }
        for (const auto& count : counts) {
            INFO(count.first);
            const auto wanted = entry.value().value(count.first, nlohmann::json());
            if (!wanted.is_null()) CHECK(count.second == wanted.get<std::size_t>());
        }
        CHECK(is_sound(model));
        CHECK(warnings.size() <= 1);
        if (test::contains(entry.key(), "v800_bad_")) CHECK(warnings.size() == 1);

        const Bytes rewritten = write(model);
        CHECK((write(read_quietly(rewritten)) == rewritten));
    }
}
