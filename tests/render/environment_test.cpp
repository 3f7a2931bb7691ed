#include "formats/map_lists.h"
#include "render/shared_gl.h"
#include "scene/viewpoint.h"
#include "support/corpus_maps.h"
#include "support/lit_maps.h"

namespace farsight {
namespace {

using namespace test;

constexpr ivec2 probe_size(48, 48);
constexpr float measured_within = 3;

Image probe(const Shown& shown, const Camera& camera, ViewOptions options = {}) {
    options.samples = 1;
    return shown.renderer.picture(camera, options, probe_size);
}

vec3 middle_of(const Image& picture) {
    return {picture.at(picture.width / 2, picture.height / 2)};
}

Camera over(vec2 place, float height = 1000) {
    return {.eye = {place, height}, .target = {place, 0}, .fov = 5};
}

vec3 seen_at(const Shown& shown, vec2 place, const ViewOptions& options = {}) {
    return middle_of(probe(shown, over(place), options));
}

float worst_gap(vec3 a, vec3 b) {
    const vec3 gap = glm::abs(a - b);
    return std::max({gap.r, gap.g, gap.b});
}

Bytes grey_slab(float z) {
    return mdx::write(slab_model(vec2(-100), vec2(100), z, {.path = "Grey.tga"}));
}

MapTerrain flooded_terrain(int tiles) {
    MapTerrain terrain = level_terrain(tiles);
    for (Corner& corner : terrain.corners) corner = {.water_level = Corner::zero_level + 1000, .water = true};
    return terrain;
}

} // namespace

TEST_CASE("environment: white ground has the colours measured in the game at five hours") {
    const Document map = map_of(level_terrain(4), with_ground(grey(255)));
    const Shown shown(map, GENERATE(ArtMode::sd, ArtMode::hd));
    for (const auto& [hour, measured] : {std::pair(0.0f, vec3(79, 135, 203)),
                                         {3, {119, 160, 231}},
                                         {12, {245, 245, 252}},
                                         {18, {235, 230, 249}},
                                         {21, {125, 176, 234}}}) {
        CAPTURE(hour);
        CHECK(worst_gap(seen_at(shown, {0, 0}, {.hour = hour}), measured) <= measured_within);
    }
}

TEST_CASE("environment: slopes have the brightness measured in the game") {
    const auto [fall, red] = GENERATE(table<float, float>({{0, 131}, {0.25f, 99}, {0.5f, 66}, {1, 23}}));
    MapTerrain terrain = level_terrain(4);
    for (int y = 0; y <= 4; ++y) {
        for (int x = 0; x <= 4; ++x) terrain.at(x, y).height -= static_cast<int>((x - 2) * fall * tile_size * 4);
    }
    const Document map = map_of(terrain, with_ground(grey(136)));
    CHECK(seen_at(Shown(map), {0, 0}).r == Approx(red).margin(measured_within));
}

TEST_CASE("environment: a model's unlit side has the colour measured in the game") {
    mdx::Model slab = slab_model(vec2(-100), vec2(100), 50, {.path = "Grey.tga"});
    slab.geosets[0].normals.assign(4, vec3(1, 0, 0));
    Document map = map_of(level_terrain(4), {{"Slab.mdx", mdx::write(slab)}, {"Grey.tga", plain_tga(grey(136))}});
    place_model(map, "Slab.mdx", vec3(0));
    CHECK(worst_gap(seen_at(Shown(map), {0, 0}), {34, 34, 40}) <= measured_within);
}

TEST_CASE("environment: any byte of war3map.shd gives the shadow measured in the game, and spares models") {
    Document map = map_of(level_terrain(4), with_ground(grey(255), {{"war3map.shd", Bytes(256, GENERATE(1, 255))},
                                                                    {"Slab.mdx", grey_slab(5)},
                                                                    {"Grey.tga", plain_tga(grey(255))}}));
    place_model(map, "Slab.mdx", {150, 150, 0});
    const Shown shown(map);
    CHECK(worst_gap(seen_at(shown, {-100, -100}), {128, 128, 138}) <= measured_within);
    CHECK(seen_at(shown, {150, 150}).r == 255);
}

TEST_CASE("environment: fog follows the game's three formulas, by depth and not by distance") {
    const auto [call, amount] = GENERATE(table<std::string, float>({{"0, 500, 2500, 0.5", 0.25f},
                                                                    {"1, 0, 0, 0.0005", 1 - std::exp(-0.5f)},
                                                                    {"2, 0, 0, 0.0008", 1 - std::exp(-0.64f)}}));
    const Bytes script = main_script(fmt::format("call SetTerrainFogEx({}, 0.0, 1.0, 0.2)", call));
    Document map =
        map_of(level_terrain(32),
               with_ground(grey(255),
                           {{"war3map.j", script}, {"Slab.mdx", grey_slab(1)}, {"Grey.tga", plain_tga(grey(136))}}));
    place_model(map, "Slab.mdx", vec3(0));
    const Shown shown(map);
    const vec3 fog(0, 255, 51);
    const Image wide = probe(shown, {.eye = {0, 0, 1000}, .target = vec3(0), .fov = 90});
    CHECK(worst_gap(vec3(wide.at(1, 1)), glm::mix(vec3(245, 245, 252), fog, amount)) <= measured_within);
    CHECK(worst_gap(middle_of(wide), glm::mix(vec3(136), fog, amount)) <= measured_within);

    for (const ViewPreset preset : {ViewPreset::overview, ViewPreset::top}) {
        const Camera camera = preset_camera(shown.scene, preset, probe_size);
        CHECK(share_alike(probe(shown, camera), probe(shown, camera, {.hide = {.fog = true}})) == 1);
    }
    CHECK(seen_at(shown, {900, 0}, {.light = LightMode::studio}).r > 250);
}

TEST_CASE("environment: a torch lights ground and models by the game's formula") {
    const mdx::Model torch = light_model(
        {.intensity = {2}, .ambient_intensity = {0.5f}, .colour = {{1, 0, 0}}, .ambient_colour = {{0, 1, 0}}},
        {0, 0, 100});
    Document map = map_of(level_terrain(16),
                          with_ground(grey(255), {{"war3map.j", main_script(R"(call SetDayNightModels("", ""))")},
                                                  {"Torch.mdx", mdx::write(torch)},
                                                  {"Slab.mdx", grey_slab(1)},
                                                  {"Grey.tga", plain_tga(grey(255))}}));
    const PlacementId id = place_model(map, "Torch.mdx", vec3(0));
    place_model(map, "Slab.mdx", {-512, 512, 0});
    Shown shown(map);
    const auto expected = [](float across) {
        const float squared = across * across + 100 * 100;
        return vec3(2 * 100 / std::sqrt(squared), 0.5f, 0) / (1 + 0.0005f * squared) * 255.0f;
    };
    for (const float across : {0.0f, 128.0f, 256.0f})
        CHECK(worst_gap(seen_at(shown, {across, 0}), expected(across)) <= measured_within);
    CHECK(seen_at(shown, {0, 0}, {.hide = {.lights = true}}) == vec3(0));

    map.find(id)->position = {-512, 512, 1};
    const Changes changes{.placements = {id}};
    shown.renderer.apply(changes, shown.scene.apply(changes));
    CHECK(worst_gap(seen_at(shown, {0, 0}), vec3(0)) <= 1);
    // The slab is lit at its corners.
    CHECK(worst_gap(seen_at(shown, {-512, 512}), expected(100 * std::sqrt(2.0f))) <= measured_within);
}

TEST_CASE("environment: a thousand flickering torches add no draw call, and the strategies agree") {
    mdx::Light light{.colour = {{1, 0.5f, 0}}};
    light.intensity.add(0, 1);
    light.intensity.add(1000, 6);
    Document map =
        map_of(level_terrain(32), with_ground(grey(200), {{"Torch.mdx", mdx::write(light_model(light, {0, 0, 90}))},
                                                          {"Slab.mdx", grey_slab(20)},
                                                          {"Grey.tga", plain_tga(grey(200))}}));
    for (int i = 0; i < 1000; ++i) place_model(map, "Torch.mdx", {i % 32 * 128 - 2000, i / 32 * 128 - 2000, 0});
    place_model(map, "Slab.mdx", vec3(0));
    const Shown shown(map);
    const Camera camera{.eye = {0, 0, 2500}, .target = vec3(0), .fov = 80};
    const Image dark = probe(shown, camera, {.hide = {.lights = true}, .hour = 0});
    const u64 calls = shown.renderer.stats().total().draw_calls;
    const Image lit = probe(shown, camera, {.hour = 0});
    CHECK(shown.renderer.stats().total().draw_calls == calls);
    CHECK(share_alike(lit, dark) < 0.2);
    CHECK(share_alike(lit, probe(shown, camera, {.time_ms = 120, .hour = 0})) < 0.8);
    for (const Submit submit : {Submit::naive, Submit::instanced, Submit::indirect})
        CHECK(share_alike(lit, probe(shown, camera, {.hour = 0, .submit = submit})) == 1);
}

TEST_CASE("environment: transparent ground shows what is below it, or black") {
    Document map =
        map_of(level_terrain(8),
               with_ground({255, 255, 255, 0}, {{"Slab.mdx", grey_slab(-200)}, {"Grey.tga", plain_tga(grey(136))}}));
    const PlacementId below = place_model(map, "Slab.mdx", vec3(0));
    const Shown shown(map);
    CHECK(worst_gap(seen_at(shown, {0, 0}), vec3(136)) <= 1);
    CHECK(seen_at(shown, {300, 0}) == vec3(0));
    CHECK(shown.scene.pick({{10, 20, 500}, {0, 0, -1}}) == below);
}

TEST_CASE("environment: HD ground uses its normal and ORM maps, and ignores war3map.shd") {
    const auto hd_map = [](Rgba normal, u8 occlusion) {
        const auto dds = [](Rgba colour) {
            return write_dds(with_mips(Image::filled(16, 16, colour), TextureFormat::rgba8));
        };
        const std::string stem = "_hd.w3mod/TerrainArt/LordaeronSummer/Lords_Dirt";
        return map_of(level_terrain(4), with_ground(grey(255), {{"war3map.shd", Bytes(256, 255)},
                                                                {stem + "_diffuse.dds", dds(grey(136))},
                                                                {stem + "_normal.dds", dds(normal)},
                                                                {stem + "_orm.dds", dds({occlusion, 255, 0, 255})}}));
    };
    const Document flat = hd_map({128, 128, 255, 255}, 255);
    CHECK(seen_at(Shown(flat, ArtMode::sd), {0, 0}).r == Approx(128).margin(1));
    CHECK(seen_at(Shown(flat), {0, 0}).r == Approx(131).margin(1));
    CHECK(seen_at(Shown(hd_map({192, 128, 255, 255}, 255)), {0, 0}).r == Approx(66).margin(2));
    CHECK(seen_at(Shown(hd_map({128, 128, 255, 255}, 0)), {0, 0}).r == Approx(131 - 23).margin(2));
}

TEST_CASE("environment: classic water takes the objects' light unless its row says otherwise") {
    const bool lit = GENERATE(true, false);
    const std::string row = fmt::format("LSha|-0.7|Wave|1|{}", lit ? 1 : 0);
    const Document map = map_of(flooded_terrain(4), {{"Wave00.tga", plain_tga(grey(255))}},
                                {{"TerrainArt/Water.slk", slk_bytes({"waterID|height|texFile|numTex|lighting", row})}});
    const vec3 midnight = vec3(0.313f, 0.533f, 0.799f) * (0.3f + 1.3f * 0.6157f);
    CHECK(worst_gap(seen_at(Shown(map), {0, 0}, {.hour = 0}), (lit ? midnight : vec3(1)) * 255.0f) <= 1.5f);
}

TEST_CASE("environment: the art mode changes stand-in ground and water in the game's light only") {
    const Document map = map_of(GENERATE(level_terrain(8), flooded_terrain(8)));
    const auto picture = [&](ArtMode art, LightMode light) {
        return probe(Shown(map, art), {.eye = {0, -120, 260}, .target = vec3(0, 0, 100)}, {.light = light});
    };
    CHECK(share_alike(picture(ArtMode::sd, LightMode::game), picture(ArtMode::hd, LightMode::game), 1) < 0.9);
    CHECK(share_alike(picture(ArtMode::sd, LightMode::studio), picture(ArtMode::hd, LightMode::studio), 0) == 1);
}

TEST_CASE("environment: a sky model surrounds the eye and follows the hour, and a stand-in serves without one") {
    mdx::Model dome = slab_model(vec2(-100), vec2(100), 50, {.path = "Red.tga"});
    dome.materials[0].layers[0].filter = mdx::FilterMode::blend;
    dome.materials[0].layers[0].alpha.add(0, 0);
    dome.materials[0].layers[0].alpha.add(1000, 1);
    const auto sky = [&](const std::string& path, const ViewOptions& options) {
        const Document map = map_of(level_terrain(4), {{"war3map.j", main_script("call SetSkyModel(" + path + ")")},
                                                       {"Dome.mdx", mdx::write(dome)},
                                                       {"Red.tga", plain_tga({200, 0, 0, 255})}});
        return middle_of(probe(Shown(map), {.eye = {5000, 0, 900}, .target = {5000, 1, 1900}}, options));
    };
    CHECK(worst_gap(sky(R"("Dome.mdl")", {.hour = 6}), {50, 0, 0}) <= 1);
    CHECK(worst_gap(sky(R"("Dome.mdl")", {.hour = 18}), {150, 0, 0}) <= 1);
    CHECK(sky(R"("Dome.mdl")", {.hide = {.sky = true}}) == vec3(0));
    CHECK(sky("null", {}) == vec3(0));
    const std::string red = R"("Environment\\Sky\\LordaeronWinterSkyRed\\LordaeronWinterSkyRed.mdl")";
    CHECK(sky(red, {}).r > 1.5f * sky(red, {}).b);
    CHECK(sky(red, {.hour = 0}).r < 40);
}

TEST_CASE("environment: weather and fog follow edits, and give way in an overview") {
    Document map = map_of(level_terrain(32), with_ground(grey(20), {{"war3map.w3i", write_map_info({})}}));
    Shown shown(map);
    const Camera camera{.eye = {0, 0, 1400}, .target = vec3(0)};
    const auto picture = [&](const Camera& from, const ViewOptions& options = {}) {
        return shown.renderer.picture(from, options, {160, 160});
    };
    const auto put = [&](Part part) {
        const Changes changes{.files = {part.name}};
        map.map()->content.put(std::move(part));
        shown.renderer.apply(changes, shown.scene.apply(changes));
    };
    const Image clear = picture(camera);
    const Camera whole = preset_camera(shown.scene, ViewPreset::overview, {160, 160});
    const Image overview = picture(whole);

    put(part_from_value(RegionFile{.list = {{.min = {200, -2000}, .max = {2000, 2000}, .weather = "FDgh"}}}));
    const Image misty = picture(camera);
    CHECK(misty.at(130, 80).g > clear.at(130, 80).g + 5);
    CHECK(misty.at(30, 80) == clear.at(30, 80));
    CHECK(picture(camera, {.hide = {.weather = true}}) == clear);

    put(part_from_value(
        MapInfo{.flags = MapInfo::fog_flag, .fog = {.start = 0, .end = 1400, .colour = {90, 0, 0, 255}}}));
    CHECK(worst_gap(vec3(picture(camera).at(30, 80)), {90, 0, 0}) <= 1);
    CHECK(picture(whole) == overview);
}

TEST_CASE("environment: the game's wave models lie on the shores that the map's flags name") {
    MapTerrain terrain = flooded_terrain(4);
    for (int y = 0; y <= 4; ++y) {
        for (int x = 0; x <= 2; ++x) terrain.at(x, y).height += 800;
    }
    // It covers the half of its tile that it faces.
    mdx::Model wave = slab_model({0, -64}, {64, 64}, 60, {.path = "Red.tga"});
    const u32 flags = GENERATE(0x800U, 0x1000U);
    const Document map =
        map_of(terrain, {{"war3map.w3i", write_map_info({.flags = flags})}},
               {{"TerrainArt/Water.slk", slk_bytes({"waterID|height|shoreDir|shoreSFile", "LSha|-0.7|Sea|Line"})},
                {"Sea/Line/Line0.mdx", mdx::write(wave)},
                {"Red.tga", plain_tga({200, 0, 0, 255})}});
    const Shown shown(map);
    CHECK((seen_at(shown, {96, 30}) == vec3(200, 0, 0)) == (flags == 0x1000));
    CHECK(seen_at(shown, {32, 30}) != vec3(200, 0, 0));
}

TEST_CASE("environment: a real map's pool shows through its ground, in green fog", "[corpus]") {
    const Document map = open_plain(corpus("scenes/ZulAman_2018.w3x"));
    const Shown shown(map, ArtMode::sd);
    const Camera camera{.eye = {1900, -4500, 2517}, .target = {694, -2500, 617}, .fov = game_fov};
    const ViewOptions bare{.hide = {.models = true, .water = true, .sky = true}};
    CHECK(middle_of(probe(shown, camera, bare)) == vec3(0));
    ViewOptions unfogged = bare;
    unfogged.hide.fog = true;
    const vec3 gained = vec3(probe(shown, camera, bare).at(40, 0)) - vec3(probe(shown, camera, unfogged).at(40, 0));
    CHECK(gained.g > std::max(gained.r, gained.b) + 5);
}

} // namespace farsight
