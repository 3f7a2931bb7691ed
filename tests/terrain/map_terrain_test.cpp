#include "support/terrain_maps.h"
#include "support/test.h"
#include "terrain/terrain.h"

namespace farsight {
namespace {

using namespace test;

InstallFiles two_grounds() {
    return {{"TerrainArt/Terrain.slk", slk_bytes({"tileID|dir|file", "Ldrt|Art|Wide", "Lrok|Art|Square"})},
            {"Art/Wide.tga", quartered_atlas(10, 0, true)},
            {"Art/Square.tga", quartered_atlas(20, 0, false)}};
}

// For each layer of a tile, bottom up: the atlas's red, and the cell's number.
std::vector<std::pair<int, int>> layers_of(const Terrain& terrain, ivec2 tile) {
    std::vector<std::pair<int, int>> layers;
    for (const u16 layer : terrain.map()->surface.cells[tile].layers) {
        if (layer == TileCells::none) break;
        const Image cell = decode(terrain.map()->art.ground_cells().layers.at(layer));
        const Rgba solid = *std::ranges::find(cell.pixels, 255, [](Rgba pixel) { return pixel.a; });
        layers.emplace_back(solid.r, solid.b / 4);
    }
    return layers;
}

// Each model is a slab whose height tells which it is.
InstallFiles cliff_models(const std::map<std::string, float>& heights) {
    InstallFiles files{{"TerrainArt/CliffTypes.slk", slk_bytes({"cliffID|cliffModelDir|rampModelDir|texFile|groundTile",
                                                                "CLdi|Cliffs|CliffTrans|Skin|Ldrt"})}};
    for (const auto& [name, z] : heights) {
        files[fmt::format("Doodads/Terrain/{}.mdx", name)] =
            mdx::write(slab_model({-128, 0}, {0, 128}, z, {.path = "Skin.tga"}));
    }
    return files;
}

// The bounds of the game's model that stands at a tile, if one does.
std::optional<Box> game_model_at(const Document& map, const Terrain& terrain, ivec2 tile) {
    const Cliffs& cliffs = terrain.map()->cliffs;
    for (const Cliffs::Piece& piece : cliffs.blocks()[0].pieces) {
        if (vec2(piece.instance.origin) != map.ground.position_of(tile)) continue;
        if ((piece.instance.image & CliffInstance::game_model) == 0) continue;
        Box box;
        for (u32 i = 0; i < 4; ++i)
            box.add(piece.instance.origin +
                    cliffs.geometry().vertices[cliffs.meshes()[piece.meshes[0]].first_vertex + i].position);
        return box;
    }
    return std::nullopt;
}

// Higher ground from row 4 northwards.
MapTerrain step_north(int layers) {
    MapTerrain terrain = level_terrain(8);
    for (int y = 4; y <= 8; ++y) {
        for (int x = 0; x <= 8; ++x) terrain.at(x, y).layer += layers;
    }
    return terrain;
}

std::vector<std::array<float, 4>> pieces_of(const Cliffs& cliffs) {
    std::vector<std::array<float, 4>> pieces;
    for (const Cliffs::Block& block : cliffs.blocks()) {
        for (const auto& [instance, meshes] : block.pieces) {
            const u32 fine = meshes[0];
            const vec3 at = instance.origin + cliffs.geometry().vertices[cliffs.meshes()[fine].first_vertex].position;
            pieces.push_back({at.x, at.y, at.z, static_cast<float>(cliffs.meshes()[fine].index_count)});
        }
    }
    return pieces;
}

} // namespace

TEST_CASE("A tile's lowest ground is a full cell, and each higher one the mask of its corners") {
    MapTerrain corners = level_terrain(4);
    corners.ground_ids.emplace_back("Lrok");
    corners.at(1, 1).ground = 1;
    const Document map = map_of(corners, two_grounds());
    const Terrain terrain(map, ArtMode::sd);
    using Layers = std::vector<std::pair<int, int>>;
    CHECK(layers_of(terrain, {0, 1}) == Layers{{10, 16}, {20, 1}});
    CHECK(layers_of(terrain, {1, 1}) == Layers{{10, 16}, {20, 2}});
    CHECK(layers_of(terrain, {0, 0}) == Layers{{10, 16}, {20, 4}});
    CHECK(layers_of(terrain, {1, 0}) == Layers{{10, 16}, {20, 8}});
    CHECK(layers_of(terrain, {3, 3}) == Layers{{10, 16}});
}

TEST_CASE("Variations choose cells as the game does") {
    const auto [variation, wide, square] = GENERATE(table<int, int, int>(
        {{0, 16, 0}, {1, 17, 15}, {15, 31, 15}, {2, 18, 0}, {16, 15, 0}, {17, 0, 15}, {18, 16, 0}, {31, 29, 15}}));
    MapTerrain corners = level_terrain(4);
    corners.ground_ids.emplace_back("Lrok");
    for (Corner& corner : corners.corners) corner.ground_variation = variation;
    for (const ivec2 step : tile_corners) corners.at(3 + step.x, 3 + step.y).ground = 1;
    const Document map = map_of(corners, two_grounds());
    const Terrain terrain(map, ArtMode::sd);
    CHECK(layers_of(terrain, {0, 0}).at(0).second == wide);
    CHECK(layers_of(terrain, {3, 3}).at(0).second == square);
}

TEST_CASE("Blight ranks above every ground, and a cliff's own ground above blight") {
    MapTerrain corners = step_north(1);
    corners.ground_ids.emplace_back("Lrok");
    for (Corner& corner : corners.corners) corner.ground = 1;
    corners.at(1, 1).blight = corners.at(5, 3).blight = true;
    const Document map = map_of(corners, two_grounds());
    const Terrain terrain(map, ArtMode::sd);
    const MapParts& parts = *terrain.map();
    CHECK(parts.surface.cells[{1, 1}].layers[1] == parts.art.corner_cell(MapArt::blight, 2));
    CHECK(layers_of(terrain, {5, 2}) == std::vector<std::pair<int, int>>{{10, 16}, {20, 3}});
}

TEST_CASE("The game's cliff models are named by their corners, and turned into place") {
    MapTerrain corners = step_north(1);
    corners.at(2, 3).cliff_variation = 1;
    corners.at(3, 3).cliff_variation = 6;
    const Document map = map_of(corners, cliff_models({{"Cliffs/CliffsBBAA0", 5}, {"Cliffs/CliffsBBAA1", 6}}));
    const Terrain terrain(map, ArtMode::sd);
    const Box first = game_model_at(map, terrain, {1, 3}).value();
    CHECK(first.min == vec3(map.ground.position_of({1, 3}), 5));
    CHECK(first.max == vec3(map.ground.position_of({2, 4}), 5));
    CHECK(game_model_at(map, terrain, {2, 3}).value().min.z == 6);
    CHECK(game_model_at(map, terrain, {3, 3}).value().min.z == 5);
}

TEST_CASE("One of the game's ramp models covers the two tiles of a ramp's side") {
    MapTerrain corners = step_north(1);
    for (int y = 2; y <= 4; ++y) corners.at(3, y).ramp = corners.at(4, y).ramp = true;
    const Document map =
        map_of(corners, cliff_models({{"CliffTrans/CliffTransBHLA0", 7}, {"CliffTrans/CliffTransHBAL0", 8}}));
    const Terrain terrain(map, ArtMode::sd);
    CHECK(game_model_at(map, terrain, {2, 2}).value().min.z == 7);
    CHECK(game_model_at(map, terrain, {4, 2}).value().min.z == 8);
    CHECK(terrain.map()->cliffs.blocks()[0].pieces.size() == 5 + 2);
    for (const auto& [row, z] : {std::pair(2.0f, 0.0f), {2.5f, 32}, {3, 64}, {3.5f, 96}, {4, 128}})
        CHECK(ground_height(map.ground, map.ground.origin + vec2(3.5f, row) * tile_size) == z);
}

TEST_CASE("Cliffs are generated where the game has no model, or a damaged one") {
    InstallFiles files = cliff_models({});
    files["Doodads/Terrain/Cliffs/CliffsBBAA0.mdx"] = text_bytes("no model");
    const int layers = GENERATE(1, 2, 12);
    const Document map = map_of(step_north(layers), files);
    const Terrain terrain(map, ArtMode::sd);
    CHECK(terrain.map()->cliffs.blocks()[0].pieces.size() == 8);
    CHECK_FALSE(game_model_at(map, terrain, {1, 3}));
}

TEST_CASE("A terrain doodad replaces ground and cliffs only if its model is there") {
    const bool has_model = GENERATE(true, false);
    InstallFiles files{{"Doodads/Doodads.slk", slk_bytes({"doodID|file|pathTex", "YCx1|Gate|Gate.tga"})},
                       {"Gate.tga", write_tga(Image::filled(12, 8))}};
    if (has_model) files["Gate.mdx"] = mdx::write(slab_model({-192, -128}, {192, 128}, 0, {.path = "Skin.tga"}));
    Document map = map_of(step_north(1), files);
    const PlacementId gate = map.add({.kind = PlacementKind::terrain_doodad, .type = "YCx1"});
    map.find(gate)->tile = {2, 2};
    map.find(gate)->position = {map.ground.origin + vec2(3.5f, 3) * tile_size, 0};
    Terrain terrain(map, ArtMode::sd);
    CHECK(std::ranges::count(terrain.map()->surface.holes.values, 1) == (has_model ? 11 : 8));
    CHECK(terrain.map()->cliffs.blocks()[0].pieces.size() == (has_model ? 5 : 8));

    map.placements.clear();
    terrain.apply({.placements = {gate}});
    CHECK(std::ranges::count(terrain.map()->surface.holes.values, 1) == 8);
    CHECK(terrain.map()->cliffs.blocks()[0].pieces.size() == 8);
}

TEST_CASE("Updating a map's terrain equals rebuilding it") {
    Document map = map_of(rugged_terrain(70, 3, 1), two_grounds());
    Terrain terrain(map, ArtMode::sd);
    Random random(2);
    for (int edit = 0; edit < 12; ++edit) {
        CAPTURE(edit);
        const ivec2 first{random.below(72) - 2, random.below(72) - 2};
        const Rect area = Rect{first, first + 3 + random.below(3)}.clipped(map.map()->terrain.all_corners());
        scramble_corners(map.map()->terrain, area, 3, random);
        terrain.apply({.ground = update_ground(map.ground, map.map()->terrain, area)});
        CHECK_FALSE(terrain.redone().everything);

        const Terrain rebuilt(map, ArtMode::sd);
        CHECK((map.ground.heights == ground_of(map.map()->terrain).heights));
        CHECK((terrain.errors() == rebuilt.errors()));
        CHECK((terrain.map()->surface == rebuilt.map()->surface));
        CHECK((pieces_of(terrain.map()->cliffs) == pieces_of(rebuilt.map()->cliffs)));
        CHECK(std::ranges::equal(terrain.map()->water.blocks(), rebuilt.map()->water.blocks(), {}, &Water::Block::quads,
                                 &Water::Block::quads));
    }
}

TEST_CASE("Water is closed only on the edges that face the eye") {
    const Heightfield ground = ground_of(level_terrain(4));
    const auto deep = [](ivec2) { return 50.0f; };
    CHECK(water_sides(ground, {0, 0}, deep).empty());
    CHECK(water_sides(ground, {0, -900}, [](ivec2) { return -9.0f; }).at(0).heights == vec4(-9, -9, 1, 1));
    CHECK(water_sides(ground, {900, 900}, deep).size() == 8);
    CHECK(water_sides(ground, {0, -900}, deep).at(0) == WaterQuad{{-256, -256}, {-128, -256}, {50, 50, -1, -1}});
}

} // namespace farsight
