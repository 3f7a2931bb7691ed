#include "app/model_info.h"

#include <fmt/format.h>
#include <set>

#include "app/open.h"
#include "art/animation.h"
#include "core/json.h"
#include "core/limits.h"
#include "core/unicode.h"
#include "formats/image.h"
#include "platform/paths.h"
#include "storage/assets.h"
#include "storage/file_kind.h"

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

bool names_are_utf8(const mdx::Model& model) {
    return is_utf8(model.name) && std::ranges::all_of(model.sequences, is_utf8, &mdx::Sequence::name) &&
           std::ranges::all_of(model.textures, is_utf8, &mdx::Texture::path);
}

// A heightmap may have a sample more on each side than a texture.
bool is_largest_heightmap(const std::string& path) {
    constexpr std::size_t size_offset = 16;
    const Bytes png = in_file(path, [&] { return read_file(to_path(path)); });
    if (png.size() < size_offset + 8 || !as_text(png).starts_with("\x89PNG")) return false;
    ByteReader in(ByteView(png).subspan(size_offset));
    const u64 width = in.read_big_endian(4);
    return std::max(width, in.read_big_endian(4)) == limits::heightmap_side;
}

Json describe_model(const mdx::Model& model, const InfoOptions& options, Warnings& warnings) {
    if (!names_are_utf8(model)) warnings.add_text(std::string(not_utf8_warning));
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

    const Assets assets(std::filesystem::absolute(to_path(options.path)).parent_path(), game_for(options.common));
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
    return terminal_safe(value.is_string() ? value.text() : value.dump());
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
    const FileKind kind = file_kind_of(path);
    if (std::error_code error; std::filesystem::is_directory(to_path(path), error)) return false;
    return kind == FileKind::model || kind == FileKind::texture ||
           (kind == FileKind::png && !is_largest_heightmap(path));
}

void print_model_or_texture_info(const InfoOptions& options) {
    Warnings damage;
    const Json info = in_file(options.path, [&] {
        const Bytes bytes = read_file(to_path(options.path));
        const bool named_as_model = file_kind_of(options.path) == FileKind::model;
        if (mdx::is_model(bytes) || (named_as_model && !image_container(bytes)))
            return describe_model(mdx::read(bytes, damage), options, damage);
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
