#include "app/model_info.h"

#include <fmt/format.h>
#include <set>

#include "app/open.h"
#include "art/animation.h"
#include "core/json.h"
#include "core/text.h"
#include "formats/image.h"
#include "storage/assets.h"

namespace farsight {
namespace {

double rounded(double value) {
    return std::round(value * 1000) / 1000 + 0.0;
}

Json describe_texture(ByteView bytes) {
    const TextureData texture = read_texture(bytes);
    const Image image = decode(texture);
    glm::dvec4 mean(0);
    for (const Rgba pixel : image.pixels) mean += glm::dvec4(pixel);
    mean /= static_cast<double>(image.pixels.size());
    return {{"kind", "texture"},
            {"container", image_container(bytes)},
            {"format", name_of(texture.format)},
            {"width", texture.width},
            {"height", texture.height},
            {"mean_rgba", Json::array({rounded(mean.r), rounded(mean.g), rounded(mean.b), rounded(mean.a)})}};
}

Json missing_textures(const mdx::Model& model, const Assets& assets) {
    std::set<std::string> missing;
    for (const mdx::Texture& texture : model.textures) {
        if (texture.replaceable_id != 0 || texture.path.empty()) continue;
        if (!assets.find(texture.path, AssetKind::texture, ArtMode::hd)) missing.insert(texture.path);
    }
    return std::vector(missing.begin(), missing.end());
}

Json not_drawn(const mdx::Model& model) {
    Json list = Json::array();
    for (const mdx::PopcornEmitter& emitter : model.popcorn_emitters)
        list.push_back("PopcornFX emitter: " + emitter.path);
    for (const mdx::ModelEmitter& emitter : model.model_emitters) list.push_back("model emitter: " + emitter.path);
    return list;
}

Json node_positions(const mdx::Model& model, int sequence, float time) {
    if (static_cast<std::size_t>(sequence) >= model.sequences.size()) {
        if (model.sequences.empty()) fail("there is no sequence {}: the model has none", sequence);
        fail("there is no sequence {}: the model has 0 to {}", sequence, model.sequences.size() - 1);
    }
    std::vector<mat4> matrices(model.nodes.size());
    Skeleton(model).pose({sequence, time, time}, nullptr, matrices);
    Json nodes = Json::object();
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const vec3 position = matrices[index] * vec4(model.nodes[index].pivot, 1);
        const std::string id = std::to_string(model.nodes[index].object_id);
        if (!nodes.contains(id))
            nodes.append(id, Json::array({rounded(position.x), rounded(position.y), rounded(position.z)}));
    }
    return nodes;
}

Json describe_model(const mdx::Model& model, const InfoOptions& options) {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    std::size_t skinned = 0;
    for (const mdx::Geoset& geoset : model.geosets) {
        vertices += geoset.positions.size();
        triangles += geoset.indices.size() / 3;
        skinned += geoset.skin.empty() ? 0 : 1;
    }
    const auto is_hd = [](const mdx::Material& material) {
        return std::ranges::count(material.layers, mdx::Shader::hd, &mdx::Layer::shader) > 0;
    };
    Json sequences = Json::array();
    for (const mdx::Sequence& sequence : model.sequences)
        sequences.push_back(fmt::format("{}: {} ({} ms)", sequences.size(), sequence.name, sequence.length()));

    const Assets assets(std::filesystem::absolute(options.path).parent_path(), game_for(options.common));
    Json info{{"kind", "model"},
              {"name", model.name},
              {"version", model.version},
              {"geosets", model.geosets.size()},
              {"skinned_geosets", skinned},
              {"vertices", vertices},
              {"triangles", triangles},
              {"materials", model.materials.size()},
              {"hd_materials", std::ranges::count_if(model.materials, is_hd)},
              {"layers", model.stored_layers},
              {"textures", model.textures.size()},
              {"bones", std::ranges::count(model.nodes, mdx::NodeKind::bone, &mdx::Node::kind)},
              {"sequences", model.sequences.size()},
              {"particle_emitters", model.model_emitters.size()},
              {"particle_emitters2", model.particle_emitters.size()},
              {"popcorn_emitters", model.popcorn_emitters.size()},
              {"ribbons", model.ribbons.size()},
              {"sequence_list", sequences},
              {"textures_missing", missing_textures(model, assets)},
              {"not_drawn", not_drawn(model)}};
    if (options.sequence) info["nodes"] = node_positions(model, *options.sequence, options.time_ms);
    return info;
}

std::string plain(const Json& value) {
    return value.is_string() ? value.text() : value.dump();
}

void print_text(const Json& info) {
    for (const auto& [key, value] : info.members()) {
        std::string label = key;
        std::ranges::replace(label, '_', ' ');
        if (value.is_object()) {
            fmt::print("{}\n", label);
            for (const auto& [id, entry] : value.members()) fmt::print("  {:<18}{}\n", id, plain(entry));
        } else if (!value.is_array() || (value.size() > 0 && value.at(0).is_number())) {
            fmt::print("{:<20}{}\n", label, plain(value));
        } else if (value.size() > 0) {
            fmt::print("{}\n", label);
            for (const Json& entry : value.values()) fmt::print("  {}\n", plain(entry));
        }
    }
}

} // namespace

bool is_model_or_texture(const std::string& path) {
    constexpr std::array<std::string_view, 8> extensions{".mdx", ".mdl", ".blp", ".dds",
                                                         ".tga", ".png", ".jpg", ".jpeg"};
    return std::ranges::find(extensions, extension_of(path)) != extensions.end();
}

void print_model_or_texture_info(const InfoOptions& options) {
    Warnings damage;
    const Json info = in_file(options.path, [&] {
        const Bytes bytes = read_file(options.path);
        const bool named_as_model = extension_of(options.path).starts_with(".md");
        if (mdx::is_model(bytes) || (named_as_model && !image_container(bytes)))
            return describe_model(mdx::read(bytes, damage), options);
        return describe_texture(bytes);
    });
    Warnings warnings;
    warnings.add_from(options.path, damage);
    print_warnings(warnings);
    if (options.json) {
        // Old models hold names in any code page.
        fmt::print("{}\n", info.dump(2));
    } else {
        print_text(info);
    }
}

} // namespace farsight
