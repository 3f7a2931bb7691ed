#include "core/random.h"
#include "formats/model_file.h"
#include "support/full_model.h"
#include "support/saved_text.h"
#include "support/test.h"

namespace farsight::mdx {
namespace {

Bytes converted(ByteView bytes, ModelForm form) {
    Warnings warnings;
    return convert_model(bytes, form, warnings);
}

Model read_clean_text(std::string_view text) {
    Warnings warnings;
    Model model = mdx::read(as_bytes(text), warnings);
    CHECK_NONE(warnings.messages());
    return model;
}

std::string text_refusal(const std::string& text) {
    return test::refusal([&] { read_quietly(as_bytes(text)); });
}

// All that poses and draws the model. The flags and quotes that text does not carry do neither.
Bytes drawn_form(Model model) {
    for (Material& material : model.materials) {
        material.flags = 0;
        for (Layer& layer : material.layers) layer.flags &= 0x1FF;
    }
    for (Node& node : model.nodes) {
        node.name += std::to_string(node.object_id);
        node.flags &= node.kind == NodeKind::particle_emitter ? 0x1FFFFF : 0xFF;
    }
    for (Sequence& sequence : model.sequences) std::ranges::replace(sequence.name, '"', '\'');
    model.name += std::to_string(model.stored_layers);
    return write(model);
}

TEST_CASE("mdl: every version comes back from text as the same bytes") {
    Model model = full_model(GENERATE(800, 900, 1000, 1100, 1200, 1300, 1600, 1800));
    CAPTURE(model.version);
    model.nodes[0].flags = node_flag::own_scale | node_flag::own_translation | node_flag::billboard_z;
    model.nodes[0].pivot = {1.0f / 3, -1e-20f, 16777216};
    model.geoset_animations[0].alpha = {0.25f, Interpolation::step, none, {100}, {1}};
    model.events[0].global_sequence = 0;
    const Bytes binary = write(model);
    const std::string text(as_text(converted(binary, ModelForm::text)));
    for (const std::string& saved : test::as_saved(text)) {
        Warnings warnings;
        CHECK(convert_model(as_bytes(saved), ModelForm::binary, warnings) == binary);
        CHECK(warnings.empty());
    }
}

TEST_CASE("mdl: the spellings of different tools give one model") {
    const std::string plain = R"(Version { FormatVersion 1100, }
        Model "M" { BlendTime 150, }
        Textures 2 { Bitmap { Image "a\b.blp", } Bitmap { Image "n.dds", } }
        Materials 1 { Material { SortPrimsFarZ,
            Layer { FilterMode Blend, ShaderTypeId 1, static TextureID 0, static NormalTextureID 1, } } }
        Geoset { Vertices 3 { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 0.00001, 0 }, }
            SkinWeights 3 { { 0, 0, 0, 0, 255, 0, 0, 0 }, { 0, 0, 0, 0, 255, 0, 0, 0 }, { 0, 0, 0, 0, 255, 0, 0, 0 }, }
            Faces 1 6 { Triangles { { 0, 1, 2, 2, 1, 0 }, } } MaterialID 0, Name "Body", }
        Bone "Root" { ObjectId 0, DontInherit { Rotation }, DontInherit { Scaling }, GeosetId Multiple, }
        ParticleEmitter "Gibs" { ObjectId 1, EmitterUsesMDL, Particle { static LifeSpan 2, Path "g.mdl", } }
        ParticleEmitter2 "Smoke" { ObjectId 2, Squirt, AlphaKey, TextureID 0, }
        PivotPoints 3 { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 9 }, })";
    const std::string other = R"(//+--- Exported by a tool
        Version{FormatVersion 1100}
        Model "M"{NumGeosets 1,NumBones 1,NumFaceFX 0,}
        Textures 1{Bitmap{Image "a\b.blp"},Bitmap{Image "n.dds"}}
        Materials{Material{SortPrimitives,Layer{FilterMode blend,Shader "Shader_HD_DefaultUnit",
            static TextureID 1 <= 1,static TextureID 0<=0,TVertexAnimId 4294967295}}}
        Geoset{Vertices 3{{0.,nan,-1.#IND00},{+1.0,0,0},{0,1e-005,0}} /* rows without braces */
            SkinWeights 3{0,0,0,0,255,0,0,0, 0,0,0,0,255,0,0,0, 0,0,0,0,255,0,0,0,}
            Faces 2 6{Triangles{{0,1,2},{2,1,0},}} LevelOfDetailName "Body"}
        Bone "Root"{DontInherit{Rotation,Scaling},Parent -1,	// "none"
        }
        ParticleEmitter "Gibs"{EmitterUsesMdl,LifeSpan 2.0,Path "g.mdl"}
        ParticleEmitter2 "Smoke"{Squirt 1,Transparent,}
        PivotPoints 3{{0,0,0},{0,0,0},{0,0,9}})";
    const Model model = read_clean_text(plain);
    CHECK(write(read_clean_text(other)) == write(model));
    CHECK(model.textures.at(0).path == "a\\b.blp");
    CHECK(model.materials.at(0).layers.at(0).shader == Shader::hd);
    CHECK(model.materials[0].layers[0].textures[slot::normal].value == 1);
    CHECK(model.geosets.at(0).indices.size() == 6);
    CHECK(model.nodes.at(0).flags == (node_flag::own_rotation | node_flag::own_scale));
    CHECK(model.nodes.at(2).pivot.z == 9);
}

TEST_CASE("mdl: converting says when a number does not carry over") {
    const auto said = [](ByteView bytes) {
        Warnings warnings;
        convert_model(bytes, ModelForm::binary, warnings);
        return warnings.empty() ? "" : warnings.messages()[0];
    };
    const auto text_with = [](const std::string& number) {
        return "Model \"M\" {} Bone \"B\" {} PivotPoints 1 { { 0, 0, " + number + " }, }";
    };
    for (const char* number : {"1e60", "-1e10", "1e999", "nan", "-1.#IND"})
        CHECK(test::contains(said(as_bytes(text_with(number))), "not converted: numbers past a billion"));
    for (const char* number : {"1e9", "-1e-999"}) CHECK_NONE(said(as_bytes(text_with(number))));
    Model model = read_clean_text(text_with("1"));
    model.nodes.at(0).pivot.z = 1e30f;
    CHECK(test::contains(said(write(model)), "not converted: numbers past a billion"));
}

TEST_CASE("mdl: colours are written blue first") {
    const Model model = read_clean_text(R"(Model "Night" {}
        Light "Sun" { static AmbColor { 1, 0.5, 0 }, Color 1 { Linear, 0: { 1, 0.5, 0 }, } }
        ParticleEmitter2 "P" { TextureID -1, SegmentColor { Color { 1, 0.5, 0 }, }, })");
    const vec3 blue(0, 0.5f, 1);
    CHECK(model.lights.at(0).ambient_colour.value == blue);
    CHECK(model.lights[0].colour.keys.at(0) == blue);
    CHECK(model.particle_emitters.at(0).colours[0] == blue);
}

TEST_CASE("mdl: errors give the line") {
    const std::pair<std::string, std::string> cases[] = {
        {"Geoset {\nVertices 1 {\n{ 0,5, 1,5, 2,5 },", "line 4: expected 3 numbers"},
        {"Bone \"B\" {\nObjectId O,\n}", "line 3: expected a number, not \"O\""},
        {"Bone \"B {\n}", "line 2: a text has no closing quote"},
        {"Bone \"B\" {\nRotation 1 {\nLinear,\n", "line 4: the text is cut short"},
        {"Geoset {\nFaces 1 3 { Triangles {\n{ 0, 1, 70000 }", "line 4: vertex 70000 is past the limit of 65535"},
        {"Materials 1 { Material { Layer {\nFilterMode Shiny,", "line 3: expected a filter mode, not \"Shiny\""},
        {"}", "line 2: expected a keyword"},
        {"", "nothing follows its version"},
    };
    for (const auto& [body, said] : cases) {
        for (const std::string& text : test::as_saved("Version { FormatVersion 800, }\n" + body)) {
            INFO(text_refusal(text));
            CHECK(test::contains(text_refusal(text), said));
        }
    }
    std::string crowd = "Version {}\n";
    for (std::size_t bone = 0; bone <= max_records; ++bone) crowd += "Bone \"\" {}\n";
    CHECK(test::contains(text_refusal(crowd), "line 16386: more than the limit of 16384"));
    CHECK(test::contains(test::refusal([] { read_quietly(test::as_utf16("Version {")); }), "UTF-16"));
}

TEST_CASE("mdl: an unknown keyword is passed over, with a warning") {
    Warnings warnings;
    const std::string text = "Version {}\nBone \"B\" {\nWobble 2 { 0: { 1 }, }\nShiny, Billboarded,\n}";
    CHECK(mdx::read(as_bytes(text), warnings).nodes.at(0).flags == node_flag::billboard);
    CHECK(test::contains(warnings.messages().at(0), "line 3: the unknown keyword Wobble"));
}

TEST_CASE("mdl: converting says what does not carry over") {
    Model model = full_model(800);
    model.name = "The \"best\"";
    Bytes binary = write(model);
    binary.insert(binary.end(), {'M', 'D', 'V', 'I', 0, 0, 0, 0});
    Warnings warnings;
    CHECK(read_quietly(convert_model(binary, ModelForm::text, warnings)).name == "The 'best'");
    for (const char* part : {"chunks of unknown kinds", "double quotes"})
        CHECK(test::contains(warnings.messages().at(0), part));
}

TEST_CASE("mdl: a scrambled text is refused with its line, or converts to what was read") {
    const Bytes whole = converted(write(full_model(GENERATE(800, 1100))), ModelForm::text);
    Random random(8);
    int opened = 0;
    for (int round = 0; round < 400; ++round) {
        Bytes text = whole;
        text[20 + random.below(static_cast<int>(text.size()) - 20)] = "{}\",:09-e x"[random.below(11)];
        const std::string refused = test::refusal([&] {
            const Model model = read_quietly(text);
            REQUIRE(drawn_form(read_quietly(converted(text, ModelForm::text))) == drawn_form(model));
            ++opened;
        });
        if (!refused.empty()) CHECK(refused.starts_with("line "));
    }
    CHECK(opened > 100);
}

TEST_CASE("mdl: every corpus model is the same after MDX to MDL to MDX", "[corpus]") {
    int models = 0;
    int same_bytes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::corpus())) {
        if (entry.path().extension() != ".mdx") continue;
        INFO(entry.path());
        const Bytes original = test::load(entry.path());
        const Bytes text = converted(original, ModelForm::text);
        const Bytes back = converted(text, ModelForm::binary);
        const Bytes wanted = drawn_form(read_quietly(original));
        CHECK((drawn_form(read_quietly(text)) == wanted));
        CHECK((drawn_form(read_quietly(back)) == wanted));
        ++models;
        same_bytes += back == original ? 1 : 0;
    }
    CHECK(models > 500);
    CHECK(same_bytes > models / 2);
}

} // namespace
} // namespace farsight::mdx
