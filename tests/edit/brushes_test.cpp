#include "edit/heightmaps.h"
#include "formats/map_lists.h"
#include "support/edit_fixtures.h"
#include "world/map_ground.h"

using namespace farsight;
using namespace farsight::test;

namespace {

int highest_step(const MapTerrain& terrain) {
    int highest = 0;
    for (int y = 0; y + 1 < terrain.height; ++y) {
        for (int x = 0; x + 1 < terrain.width; ++x) {
            const auto [low, high] = std::minmax({terrain.at(x, y).layer, terrain.at(x + 1, y).layer,
                                                  terrain.at(x, y + 1).layer, terrain.at(x + 1, y + 1).layer});
            highest = std::max(highest, high - low);
        }
    }
    return highest;
}

int count_tiles(const MapTerrain& terrain, TileKind kind) {
    int count = 0;
    for (int i = 0; i < 32 * 32; ++i) count += tile_kind(terrain, {i % 32, i / 32}) == kind ? 1 : 0;
    return count;
}

u8 pathing_at(const Document& map, int corner_x, int corner_y) {
    return map.map()->pathing->at(corner_x * cells_per_tile, corner_y * cells_per_tile);
}

} // namespace

TEST_CASE("raising follows the brush's size, shape and falloff, and reports only its rectangle") {
    Document map = blank_map();
    EditSession session(map);
    dab(session, {.radius = 4, .falloff = 0.5f, .amount = 100});
    CHECK(map.ground.at(16, 16) == 100);
    CHECK(map.ground.at(18, 16) == 100);
    CHECK(map.ground.at(19, 16) == 50);
    CHECK(map.ground.at(20, 16) == 0);
    CHECK(map.ground.at(19, 19) == 0);
    CHECK(session.take_changes().ground == Rect{{11, 11}, {22, 22}});

    dab(session, {.kind = BrushKind::lower, .shape = BrushShape::square, .radius = 4, .falloff = 0, .amount = 10});
    CHECK(map.ground.at(20, 20) == -10);
    CHECK(map.ground.at(21, 20) == 0);
    dab(session, {.amount = 1e6f});
    CHECK(map.map()->terrain.at(16, 16).height == Corner::highest_level);
}

TEST_CASE("smooth, flatten and noise") {
    Document map = blank_map();
    EditSession session(map);
    dab(session, {.radius = 0.5f, .amount = 90});
    dab(session, {.kind = BrushKind::smooth, .falloff = 0});
    CHECK(map.ground.at(16, 16) == 10);
    CHECK(map.ground.at(15, 15) == 10);
    CHECK(map.ground.at(17, 17) == 10);
    dab(session, {.kind = BrushKind::flatten, .falloff = 0});
    CHECK(map.ground.at(19, 16) == 10);

    dab(session, {.kind = BrushKind::noise, .falloff = 0, .amount = 8, .seed = 3});
    const std::vector<float> first = map.ground.heights;
    CHECK(std::ranges::max(first) > 14);
    CHECK(std::ranges::max(first) <= 18);
    session.undo();
    dab(session, {.kind = BrushKind::noise, .falloff = 0, .amount = 8, .seed = 3});
    CHECK(map.ground.heights == first);
}

TEST_CASE("ground and blight are painted on whole corners") {
    Document map = blank_map();
    EditSession session(map);
    dab(session, {.kind = BrushKind::ground, .radius = 1, .ground = 4}, {30, -50});
    CHECK(std::ranges::count(map.map()->terrain.corners, 4, &Corner::ground) == 5);
    CHECK(contains(refusal([&] { dab(session, {.kind = BrushKind::ground, .ground = 6}); }), "no ground 6"));
    dab(session, {.kind = BrushKind::blight});
    CHECK((pathing_at(map, 16, 16) & PathingMap::blight) != 0);
    dab(session, {.kind = BrushKind::blight, .erase = true});
    CHECK(pathing_at(map, 16, 16) == PathingMap::no_water);
}

TEST_CASE("no cliff is ever more than two layers high") {
    Document map = blank_map();
    EditSession session(map);
    dab(session, {.kind = BrushKind::cliff, .radius = 1, .level = 9, .cliff = 1});
    CHECK(map.ground.at(16, 16) == 7 * layer_height);
    CHECK(map.map()->terrain.at(18, 16).layer == 7);
    CHECK(map.map()->terrain.at(21, 16).layer == 2);
    CHECK(map.map()->terrain.at(20, 16).cliff == 1);
    CHECK((pathing_at(map, 20, 16) & PathingMap::no_walk) != 0);

    Random random(5);
    for (int i = 0; i < 300; ++i) {
        const Brush brush{.kind = BrushKind::cliff,
                          .shape = static_cast<BrushShape>(i % 2),
                          .radius = random.between(0.5f, 5),
                          .level = random.below(highest_cliff_layer + 1)};
        dab(session, brush, {random.between(-2300, 2300), random.between(-2300, 2300)});
        REQUIRE(highest_step(map.map()->terrain) <= 2);
    }
}

TEST_CASE("a ramp goes only on a cliff one layer high, and can be walked") {
    Document map = blank_map();
    EditSession session(map);
    const Brush ramp{.kind = BrushKind::ramp, .shape = BrushShape::square, .radius = 1};
    const vec2 east_edge(4 * tile_size, 0);
    dab(session, ramp, east_edge);
    dab(session, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = 4, .level = 4});
    dab(session, ramp, east_edge);
    CHECK(std::ranges::count(map.map()->terrain.corners, true, &Corner::ramp) == 0);

    dab(session, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = 4, .level = 3});
    CHECK((pathing_at(map, 20, 16) & PathingMap::no_walk) != 0);
    dab(session, ramp, east_edge);
    CHECK(count_tiles(map.map()->terrain, TileKind::ramp_side) == 4);
    CHECK(map.ground.at(21, 16) == layer_height / 2);
    CHECK((pathing_at(map, 20, 16) & PathingMap::no_walk) == 0);

    SECTION("erasing") {
        dab(session, {.kind = BrushKind::ramp, .shape = BrushShape::square, .radius = 1, .erase = true}, east_edge);
    }
    SECTION("moving its cliff") {
        dab(session, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = 4, .level = 4});
    }
    CHECK(std::ranges::count(map.map()->terrain.corners, true, &Corner::ramp) == 0);
}

TEST_CASE("water digs its bed, and blocks walking where it is deep") {
    Document map = blank_map();
    EditSession session(map);
    dab(session, {.kind = BrushKind::water, .radius = 4, .falloff = 1, .amount = 100});
    CHECK(map.map()->terrain.at(16, 16).water_z(-89.6f) == Approx(-16).margin(0.25));
    CHECK(map.map()->terrain.at(21, 16).water_level == map.map()->terrain.at(16, 16).water_level);
    CHECK(map.ground.at(16, 16) == -116);
    CHECK(pathing_at(map, 16, 16) == (PathingMap::no_walk | PathingMap::no_build));
    CHECK(pathing_at(map, 19, 16) == (PathingMap::no_build | PathingMap::no_water)); // the shore floats no boat
    CHECK(pathing_at(map, 22, 16) == PathingMap::no_water);
    dab(session, {.kind = BrushKind::water, .radius = 4, .erase = true});
    CHECK(pathing_at(map, 16, 16) == PathingMap::no_water);
}

TEST_CASE("pathing that the terrain does not explain is kept") {
    Document map = blank_map();
    map.map()->pathing->at(20 * cells_per_tile, 16 * cells_per_tile) |= PathingMap::no_walk;
    const PathingMap before = *map.map()->pathing;
    EditSession session(map);
    dab(session, {.kind = BrushKind::cliff, .radius = 4, .level = 3});
    CHECK_FALSE(*map.map()->pathing == before);
    dab(session, {.kind = BrushKind::cliff, .radius = 4, .level = 2});
    CHECK(*map.map()->pathing == before);
}

TEST_CASE("a scene is sculpted and painted across its seam") {
    const TempFolder folder;
    Document scene = wrapping_scene(folder);
    const std::vector<float> flat = scene.ground.heights;
    EditSession session(scene);
    dab(session, {.radius = 4, .amount = 10}, {-32, 0});
    CHECK(scene.ground.at(0, 32) == Approx(flat[0] + 10));
    CHECK(scene.ground.at(62, 32) == scene.ground.at(2, 32));
    CHECK(scene.ground.at(62, 32) > flat[0]);
    CHECK(scene.placements[0].position.z == scene.ground.at(1, 32));

    dab(session, {.kind = BrushKind::colour, .radius = 4, .falloff = 0, .colour = {1, 0, 0}}, {-32, 20});
    const Image& image = scene.landscape()->colour;
    const int row = image.height * 12 / 64;
    CHECK(image.at(0, row) == Rgba(255, 0, 0, 255));
    CHECK(image.at(image.width - 1, row) == Rgba(255, 0, 0, 255));
    CHECK(image.at(0, image.height - 1 - row) != Rgba(255, 0, 0, 255));
    dab(session, {.radius = 500, .falloff = 0, .amount = 1});
    CHECK(scene.ground.at(32, 0) == Approx(flat[0] + 1));
    CHECK(contains(refusal([&] { dab(session, {.kind = BrushKind::cliff}); }), "for maps"));

    while (session.undo()) {
    }
    CHECK(scene.ground.heights == flat);
    CHECK(image.empty());
}

TEST_CASE("a heightmap of any size is stretched over the map, north up") {
    Document map = blank_map();
    EditSession session(map);
    session.run("Import", [&] { import_heightmap(session, {2, 2, {65535, 65535, 0, 0}}, {0, 320}); });
    CHECK(map.ground.at(5, 32) == 320);
    CHECK(map.ground.at(5, 8) == 80);

    GreyImage stripes{1001, 7, {}};
    for (int i = 0; i < 7007; ++i) stripes.pixels.push_back(i % 1001 % 2 == 0 ? 65535 : 0);
    session.run("Import", [&] { import_heightmap(session, stripes, {0, 100}); });
    CHECK(map.ground.at(9, 9) == Approx(50).margin(1));
    session.run("Import", [&] { import_heightmap(session, {1, 1, {65535}}, {0, 100}); });
    CHECK(map.ground.at(9, 9) == 100);
}

TEST_CASE("an exported heightmap imports without loss") {
    Document map = blank_map();
    EditSession session(map);
    dab(session, {.kind = BrushKind::noise, .radius = 30, .falloff = 0, .amount = 3000});
    dab(session, {.kind = BrushKind::cliff});
    const MapTerrain rough = map.map()->terrain;
    const Bytes png = write_grey_png(export_heightmap(map, full_height_range(map)));
    dab(session, {.kind = BrushKind::flatten, .radius = 30});
    session.run("Import", [&] { import_heightmap(session, read_grey_png(png), full_height_range(map)); });
    CHECK(map.map()->terrain == rough);
}
