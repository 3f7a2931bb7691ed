#include "demos/demos.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "formats/image.h"
#include "formats/mdx.h"
#include "storage/assets.h"
#include "support/test.h"
#include "world/appearance.h"
#include "world/map_ground.h"
#include "world/open.h"

namespace farsight {
namespace {

// A demo as the loaders see it, having checked that nothing in it is missing or damaged.
struct Opened {
    Document map;
    std::map<FourCC, mdx::Model> models;
    std::map<std::string, TextureData> textures;

    Opened(std::string_view name, ArtMode art) {
        Warnings warnings;
        Progress progress;
        map = open_demo(name, nullptr, warnings, progress);
        for (const Placement& placement : map.placements) {
            if (models.contains(placement.type)) continue;
            const auto model = map.assets->find_first(appearance_of(map, placement, art).models, AssetKind::model, art);
            REQUIRE(model);
            for (const mdx::Texture& texture : (models[placement.type] = mdx::read(model->read(), warnings)).textures) {
                if (texture.replaceable_id != 0 || textures.contains(texture.path)) continue;
                const auto file = map.assets->find(texture.path, AssetKind::texture, art);
                REQUIRE(file);
                textures[texture.path] = read_texture(file->read());
            }
        }
        CAPTURE(warnings.messages());
        CHECK(warnings.messages().empty());
    }

    template <class Test>
    std::ptrdiff_t count_models(Test test) const {
        return std::ranges::count_if(models, [&](const auto& entry) { return test(entry.second); });
    }
    template <class Test>
    std::ptrdiff_t count_instances(Test test) const {
        return std::ranges::count_if(map.placements,
                                     [&](const Placement& placement) { return test(models.at(placement.type)); });
    }
};

std::vector<mdx::Layer> layers_of(const mdx::Model& model) {
    std::vector<mdx::Layer> layers;
    for (const mdx::Geoset& geoset : model.geosets) {
        const std::vector<mdx::Layer>& own = model.materials[geoset.material].layers;
        layers.insert(layers.end(), own.begin(), own.end());
    }
    return layers;
}

bool uses(const mdx::Model& model, mdx::Shader shader) {
    return std::ranges::count(layers_of(model), shader, &mdx::Layer::shader) > 0;
}
bool is_hd(const mdx::Model& model) {
    return uses(model, mdx::Shader::hd);
}
bool is_transparent(const mdx::Model& model) {
    return std::ranges::any_of(model.materials, &mdx::Material::transparent);
}
bool is_animated(const mdx::Model& model) {
    return std::ranges::any_of(model.nodes, [](const mdx::Node& node) { return node.rotation.times.size() > 1; });
}

TEST_CASE("demos: names") {
    CHECK(is_demo("demo:island"));
    CHECK_FALSE(is_demo("maps/demo:island.w3x"));
    CHECK(test::contains(test::refusal([] { demo_files("demo:atlantis"); }),
                         "demo:island, demo:wrap, demo:army and demo:stress"));
    CHECK(test::contains(test::refusal([] { demo_files("demo:wrap"); }), "not a Warcraft map"));
}

TEST_CASE("demos: the island is the same bytes every time") {
    const auto first = demo_files("demo:island");
    const auto second = demo_files("demo:island");
    REQUIRE(first->list() == second->list());
    for (const std::string& name : first->list()) CHECK((first->read(name) == second->read(name)));
}

TEST_CASE("demos: the island has cliffs, ramps, a shore and classic art") {
    const Opened island("demo:island", ArtMode::sd);
    const MapTerrain& terrain = island.map.map()->terrain;
    std::set<TileKind> kinds;
    for (int y = 0; y < terrain.height - 1; ++y) {
        for (int x = 0; x < terrain.width - 1; ++x) kinds.insert(tile_kind(terrain, {x, y}));
    }
    CHECK(kinds.size() == 4);
    CHECK(terrain.at(0, 0).water);
    CHECK_FALSE(terrain.at(terrain.width / 2, terrain.height / 2).water);
    CHECK(island.count_models([](const mdx::Model& model) { return model.version != 800 || is_hd(model); }) == 0);
    CHECK(island.count_models(is_animated) >= 10);
    CHECK(island.count_models([](const mdx::Model& model) { return !model.particle_emitters.empty(); }) >= 3);
    CHECK(island.count_models([](const mdx::Model& model) { return !model.ribbons.empty(); }) >= 1);
}

TEST_CASE("demos: the island's HD art spans three versions, with one mixed model") {
    const Opened island("demo:island", ArtMode::hd);
    // The start location is the one model with no HD variant.
    CHECK(island.count_models(is_hd) == std::ssize(island.models) - 1);
    for (const u32 version : {900, 1000, 1100})
        CHECK(island.count_models([&](const mdx::Model& model) { return model.version == version; }) > 0);
    CHECK(island.count_models([](const mdx::Model& model) { return is_hd(model) && uses(model, mdx::Shader::sd); }) ==
          1);
    for (const auto& [path, texture] : island.textures) {
        if (path.ends_with("_Normal.dds")) CHECK(texture.format == TextureFormat::bc5);
        if (path.ends_with("_ORM.dds")) CHECK(texture.format == TextureFormat::bc3);
    }
}

// Projects each transparent instance near the centre as a disc, through the game's camera, onto a coarse picture.
void check_crowd(const Opened& stress) {
    constexpr ivec2 size(192, 108);
    const vec3 forward(0, std::cos(glm::radians(56.0f)), -std::sin(glm::radians(56.0f)));
    const vec3 up = glm::cross(vec3(1, 0, 0), forward);
    const float focal = size.y / 2.0f / std::tan(glm::radians(22.5f));
    std::vector<int> depths(static_cast<std::size_t>(size.x) * size.y);
    int members = 0;
    for (const Placement& placement : stress.map.placements) {
        const mdx::Model& model = stress.models.at(placement.type);
        if (glm::length(vec2(placement.position)) > 1000 || !is_transparent(model)) continue;
        ++members;
        const vec3 offset = placement.position + forward * 1650.0f;
        const float scale = focal / glm::dot(offset, forward);
        const vec2 centre = vec2(size) / 2.0f + vec2(offset.x, glm::dot(offset, up)) * scale;
        const float radius = model.extent.max.x * scale;
        const auto layers = static_cast<int>(model.materials[0].layers.size());
        const Rect area = Rect{centre - radius, centre + radius + 1.0f}.clipped({{0, 0}, size});
        for (int y = area.min.y; y < area.max.y; ++y) {
            for (int x = area.min.x; x < area.max.x; ++x)
                depths[y * size.x + x] += glm::distance(vec2(x, y), centre) < radius ? layers : 0;
        }
    }
    const auto covered = static_cast<float>(std::ssize(depths) - std::ranges::count(depths, 0));
    CHECK(members == 2000);
    CHECK(covered / depths.size() == Approx(0.55).margin(0.05));
    CHECK(std::accumulate(depths.begin(), depths.end(), 0) / covered == Approx(8).margin(2));
}

TEST_CASE("demos: the army has the weight of real HD art") {
    const Opened army("demo:army", ArtMode::hd);
    for (const auto& [type, model] : army.models) {
        CAPTURE(model.name);
        const mdx::Layer layer = layers_of(model).at(0);
        CHECK(layer.shader == mdx::Shader::hd);
        CHECK(layer.filter == mdx::FilterMode::alpha_test);
        if (!model.name.starts_with("Soldier")) continue;
        CHECK(model.geosets.at(0).indices.size() / 3 >= 10'000);
        CHECK(model.geosets.at(0).indices.size() / 3 <= 30'000);
        CHECK(std::abs(std::ssize(model.nodes) - 100) <= 10);
    }
    CHECK(army.count_instances([](const mdx::Model& model) { return model.name.starts_with("Soldier"); }) > 4800);
    CHECK(army.count_instances([](const mdx::Model& model) { return model.name.starts_with("Tree"); }) > 200);
}

TEST_CASE("demos: the stress map meets its specification") {
    const Opened stress("demo:stress", ArtMode::hd);
    CHECK(stress.map.map()->terrain.all_tiles().size() == ivec2(480));
    CHECK(stress.map.placements.size() == 50'000);
    CHECK(stress.count_instances(is_animated) >= 5000);
    CHECK(stress.count_instances(is_transparent) >= 5000);
    CHECK(stress.count_models(is_hd) == Approx(600).margin(100));

    std::set<std::pair<float, float>> meshes;
    std::set<std::size_t> layer_counts;
    std::set<std::size_t> triangle_counts;
    std::set<mdx::FilterMode> modes;
    u32 flags = 0;
    for (const auto& [type, model] : stress.models) {
        meshes.emplace(model.extent.radius, model.extent.max.z);
        layer_counts.insert(layers_of(model).size());
        std::size_t triangles = 0;
        for (const mdx::Geoset& geoset : model.geosets) triangles += geoset.indices.size() / 3;
        triangle_counts.insert(triangles);
        for (const mdx::Layer& layer : layers_of(model)) {
            modes.insert(layer.filter);
            flags |= layer.flags;
        }
    }
    CHECK(meshes.size() == 3000);
    CHECK(layer_counts == std::set<std::size_t>{1, 2, 3, 4, 5});
    CHECK(*triangle_counts.begin() >= 200);
    CHECK(*triangle_counts.rbegin() <= 400);
    CHECK(modes.size() == 7);
    CHECK(flags == 0x1F3);

    std::set<Bytes> pictures;
    std::set<TextureFormat> formats;
    std::set<std::pair<int, int>> sizes;
    for (const auto& [path, texture] : stress.textures) {
        pictures.insert(texture.levels[0]);
        formats.insert(texture.format);
        sizes.emplace(texture.width, texture.height);
    }
    CHECK(pictures.size() >= 1000);
    CHECK(formats.size() == 5);
    CHECK(sizes.size() >= 10);
    check_crowd(stress);
}

} // namespace
} // namespace farsight
