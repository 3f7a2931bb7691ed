#include "world/map_ground.h"

#include "formats/map_info.h"
#include "render/shared_gl.h"
#include "scene/viewpoint.h"
#include "support/terrain_maps.h"
#include "support/test.h"

namespace farsight {
namespace {

using namespace test;

constexpr int tile_pixels = 16;

Image from_top(const Shown& shown, ViewOptions options = {}, int pixels = tile_pixels) {
    options.light = LightMode::studio;
    const ivec2 size = shown.scene.document().ground.cells() * pixels;
    return shown.renderer.picture(preset_camera(shown.scene, ViewPreset::top, size), options, size);
}

// `place` counts tiles from the south-west.
vec3 colour_at(const Image& top, vec2 place) {
    return {top.at(static_cast<int>(place.x * tile_pixels), top.height - 1 - static_cast<int>(place.y * tile_pixels))};
}

// Pearson's, over the two axes of hue. The game's minimap is lit and painted differently from our stand-ins.
float hue_correlation(const Image& a, const Image& b) {
    float sum = 0;
    for (const vec3 axis : {vec3(-1, 1, 0), vec3(-0.5f, -0.5f, 1)}) {
        glm::dvec2 mean(0);
        glm::dvec3 products(0);
        for (std::size_t i = 0; i < a.pixels.size(); ++i) {
            const glm::dvec2 hue(glm::dot(vec3(a.pixels[i]), axis), glm::dot(vec3(b.pixels[i]), axis));
            mean += hue / static_cast<double>(a.pixels.size());
            products += glm::dvec3(hue * hue, hue.x * hue.y) / static_cast<double>(a.pixels.size());
        }
        products -= glm::dvec3(mean * mean, mean.x * mean.y);
        sum += products.z / std::sqrt(products.x * products.y);
    }
    return sum / 2;
}

// `flip` mirrors either axis.
Image part_of(const Image& image, Rect area, glm::bvec2 flip = {false, false}) {
    Image part = Image::filled(area.size().x, area.size().y);
    for (int y = 0; y < part.height; ++y) {
        for (int x = 0; x < part.width; ++x)
            part.at(x, y) =
                image.at(flip.x ? area.max.x - 1 - x : area.min.x + x, flip.y ? area.max.y - 1 - y : area.min.y + y);
    }
    return part;
}

} // namespace

TEST_CASE("Each of 64 ground types is drawn around its own corner") {
    MapTerrain terrain = level_terrain(17);
    terrain.version = 12;
    terrain.ground_ids.clear();
    InstallFiles files;
    std::string table = "ID;P\nC;X1;Y1;K\"tileID\"\nC;X2;K\"file\"\n";
    for (int i = 0; i < 64; ++i) {
        const std::string id = fmt::format("Lg{:02}", i);
        terrain.ground_ids.emplace_back(id);
        table += fmt::format("C;X1;Y{0};K\"{1}\"\nC;X2;K\"{1}\"\n", i + 2, id);
        files[id + ".tga"] = quartered_atlas(30 + i % 8 * 25, 30 + i / 8 * 25, true);
        terrain.at(1 + i % 8 * 2, 1 + i / 8 * 2).ground = i;
    }
    files["TerrainArt/Terrain.slk"] = text_bytes(table + "E\n");
    const Document map = map_of(terrain, files);
    const Image top = from_top(Shown(map));
    int wrong = 0;
    for (int i = 0; i < 64; ++i) {
        const vec2 corner(1 + 2 * ivec2(i % 8, i / 8));
        for (const vec2 side : {vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)}) {
            wrong +=
                glm::distance(vec2(colour_at(top, corner + side * 0.25f)), 30.0f + 25.0f * vec2(i % 8, i / 8)) > 10;
            wrong += glm::distance(vec2(colour_at(top, corner + side * 0.75f)), vec2(30)) > 10;
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("The boundary and war3map.shd darken the ground where they say") {
    MapTerrain terrain = level_terrain(8);
    const Document plain = map_of(terrain);
    const Image before = from_top(Shown(plain));
    terrain.at(5, 1).boundary = terrain.at(6, 1).boundary = terrain.at(5, 2).map_edge = terrain.at(6, 2).map_edge =
        true;
    Bytes shadow(std::size_t{32} * 32);
    for (int i = 0; i < 16; ++i) shadow[(24 + i / 4) * 32 + 4 + i % 4] = 255;
    const Document map = map_of(terrain, {{"war3map.shd", shadow}});
    const Shown shown(map);
    const auto light_at = [&](const Image& top, vec2 place) {
        return colour_at(top, place).g / colour_at(before, place).g;
    };

    const Image top = from_top(shown);
    CHECK(light_at(top, {6, 2}) == Approx(0.4).margin(0.05));
    CHECK(light_at(top, {1.5f, 6.5f}) == Approx(0.6).margin(0.12));
    CHECK(light_at(top, {1.5f, 1.5f}) == 1);
    CHECK(light_at(top, {6.5f, 6.5f}) == 1);
    CHECK(light_at(from_top(shown, {.hide = {.baked_shadows = true}}), {1.5f, 6.5f}) == 1);
}

TEST_CASE("Water lies on flagged tiles, darkens with depth, and moves") {
    MapTerrain terrain = level_terrain(8);
    for (int y = 0; y <= 8; ++y) {
        for (int x = 0; x <= 8; ++x) {
            terrain.at(x, y).height -= x * 160;
            terrain.at(x, y).water = y < 4;
        }
    }
    const Document map = map_of(terrain);
    const Shown shown(map);
    const Image dry = from_top(shown, {.hide = {.water = true}});
    const Image wet = from_top(shown);
    CHECK(colour_at(wet, {1.5f, 2}) == colour_at(dry, {1.5f, 2}));
    CHECK(colour_at(wet, {7.5f, 4.5f}) == colour_at(dry, {7.5f, 4.5f}));
    const vec3 shallow = colour_at(wet, {3.3f, 3.5f});
    const vec3 deep = colour_at(wet, {7.5f, 3.5f});
    CHECK(shallow.b > colour_at(dry, {3.3f, 3.5f}).b + 15);
    CHECK(deep.g < shallow.g - 15);
    CHECK(deep.b > deep.g);
    CHECK(share_alike(from_top(shown, {.time_ms = 4000}), wet, 1) < 0.95);
}

TEST_CASE("The game's water pictures play in turn, in its table's colours") {
    MapTerrain terrain = level_terrain(4);
    for (Corner& corner : terrain.corners) corner = {.water_level = Corner::zero_level + 1000, .water = true};
    const Document map =
        map_of(terrain, {{"Wave00.tga", plain_tga({200, 0, 0, 255})}, {"Wave01.tga", plain_tga({0, 200, 0, 255})}},
               {{"TerrainArt/Water.slk",
                 slk_bytes({"waterID|height|texFile|numTex|texRate|Dmax_R", "LSha|-0.7|Wave|2|10|128"})}});
    const Shown shown(map);
    CHECK(glm::distance(colour_at(from_top(shown, {.time_ms = 250}), {2, 2}), vec3(100, 0, 0)) < 2);
    CHECK(glm::distance(colour_at(from_top(shown, {.time_ms = 150}), {2, 2}), vec3(0, 200, 0)) < 2);
}

TEST_CASE("Generated cliffs and ramps leave no gap, for any layer step, and all terrain takes three calls") {
    const int layers = GENERATE(2, 3, 15);
    const Document map = map_of(rugged_terrain(48, layers, layers));
    const Shown shown(map);
    const auto gaps = [&](const Camera& camera, float error) {
        const Image picture = shown.renderer.picture(
            camera, {.hide = {.water = true}, .terrain_error = error, .samples = 1, .background = vec3(1, 0, 1)},
            {400, 400});
        return std::ranges::count(picture.pixels, Rgba(255, 0, 255, 255));
    };
    for (int turn = 0; turn < 4; ++turn) {
        CAPTURE(layers, turn);
        Camera camera = Camera::orbit({0, 0, layers * 64}, 3000, static_cast<float>(turn * 83 + 10), 62);
        camera.fov = 30;
        // The larger error mixes coarse cliffs with fine ones.
        CHECK(gaps(camera, turn % 2 == 0 ? 1.5f : 5.5f) == 0);
    }
    CHECK(gaps(Camera::orbit(vec3(0), 20000, 0, 60), 1) > 0);
    from_top(shown, {}, 4);
    CHECK(shown.renderer.stats().terrain().draw_calls == 3);
}

TEST_CASE("A map looks the same after edits as when opened afresh") {
    MapTerrain terrain = level_terrain(24);
    terrain.ground_ids.emplace_back("Lgrs");
    Document map = map_of(terrain);
    Image edited;
    {
        Shown shown(map);
        const Image before = from_top(shown);
        Random random(5);
        for (const Rect area : {Rect{{0, 0}, {6, 5}}, Rect{{13, 12}, {19, 25}}}) {
            scramble_corners(map.map()->terrain, area, 4, random);
            const Changes changes{.ground = update_ground(map.ground, map.map()->terrain, area)};
            shown.renderer.apply(changes, shown.scene.apply(changes));
            edited = from_top(shown);
        }
        CHECK(share_alike(edited, before) < 0.9);
    }
    CHECK(share_alike(from_top(Shown(map)), edited, 1) > 0.9995);
}

TEST_CASE("Ponds from the top agrees with its own minimap, and with no mirror image of it", "[corpus]") {
    Warnings warnings;
    Progress progress;
    const Document map = open_document(corpus("maps/1.32_Ponds_v1.4.w3x"), nullptr, warnings, progress);
    constexpr int pixels = 4;
    const Image top = from_top(Shown(map, ArtMode::sd), {.hide = {.models = true}}, pixels);
    const auto [west, east, south, north] = map.info()->border;
    const Rect playable{ivec2(west, north) * pixels, ivec2(top.width, top.height) - ivec2(east, south) * pixels};

    // The minimap is square, with the playable area fitted into its middle.
    const Image minimap = read_image(map.files->read("war3mapMap.blp").value());
    const ivec2 used = playable.size() * minimap.width / std::max(playable.size().x, playable.size().y);
    const Rect middle{(minimap.width - used) / 2, (minimap.width + used) / 2};
    const ivec2 tiles = playable.size() / pixels;
    const auto agreement = [&](glm::bvec2 flip) {
        return hue_correlation(resized(part_of(top, playable), tiles.x, tiles.y),
                               resized(part_of(minimap, middle, flip), tiles.x, tiles.y));
    };
    const float upright = agreement({false, false});
    // The minimap also paints woods green, whatever ground they stand on.
    CHECK(upright > 0.5f);
    for (const glm::bvec2 flip : {glm::bvec2(true, false), glm::bvec2(false, true), glm::bvec2(true, true)})
        CHECK(agreement(flip) < upright - 0.2f);
}

} // namespace farsight
