#include "world/pathing/pathing.h"

#include "edit/rebuild.h"
#include "edit/script.h"
#include "formats/object_data.h"
#include "support/edit_fixtures.h"
#include "world/map_files.h"

namespace farsight::test {
namespace {

constexpr PlacementKind scenery = PlacementKind::doodad;
constexpr u8 open_land = PathingMap::no_water;

u8 flags_at(const Document& map, const PathingMap& grid, vec2 point) {
    const ivec2 cell = cell_at(map.map()->terrain, point);
    return grid.at(cell.x, cell.y);
}
u8 saved_flags_at(const Document& map, vec2 point) {
    return flags_at(map, *map.map()->pathing, point);
}
bool same_cells(const PathingMap& a, const PathingMap& b) {
    return a == b;
}
Document reopened_in_memory(const Document& map) {
    return open_files(layered(encode_map(map), map.files));
}

void edit_at_random(EditSession& session, Random& random) {
    constexpr std::array<FourCC, 6> types{"LRrk", "LTlt", "YS03", "YSaw", "LPlp", "VOal"};
    constexpr std::array brushes{BrushKind::cliff, BrushKind::ramp, BrushKind::water, BrushKind::lower,
                                 BrushKind::blight};
    const Document& map = session.document();
    const vec2 at(random.between(-1000, 1000), random.between(-1000, 1000));
    const std::array some{map.placements[random.below(static_cast<int>(map.placements.size()))].id};
    switch (random.below(8)) {
        case 0: return dab(session, {.kind = brushes[random.below(5)], .radius = 2, .amount = 70}, at);
        case 1: return session.run("Move", [&] { move_objects(session, some, vec3(at / 8.0f, 0)); });
        case 2: return session.run("Turn", [&] { rotate_objects(session, some, pi / 2); });
        case 3:
            if (map.placements.size() > 1) session.run("Delete", [&] { session.remove(some); });
            return;
        case 4: session.undo(); return;
        case 5: put(session, PlacementKind::unit, "hbar", at); return;
        default: put(session, scenery, types[random.below(6)], at);
    }
}

TEST_CASE("pathing: doodads go into the file, and trees and buildings only into the game's view") {
    Document map = blank_map();
    EditSession session(map);
    put(session, scenery, "LRrk", {0, 512});
    put(session, scenery, "LTlt", {512, 0});
    put(session, PlacementKind::unit, "htow", {-768, 0});
    CHECK(saved_flags_at(map, {-60, 570}) == solid_cell);
    CHECK(saved_flags_at(map, {-70, 570}) == open_land);
    CHECK(saved_flags_at(map, {512, 0}) == open_land);
    CHECK(saved_flags_at(map, {-768, 0}) == open_land);
    const GamePathing game(map);
    CHECK(flags_at(map, game.grid(), {512, 0}) == solid_cell);
    CHECK(flags_at(map, game.grid(), {-768, 0}) == solid_cell);
    CHECK(flags_at(map, game.grid(), {-768, 240}) == (open_land | PathingMap::no_build));
}

TEST_CASE("pathing: a map's own image gives the footprint, turned with the doodad") {
    Document map = blank_map();
    EditSession session(map);
    const PlacementId rock = put(session, scenery, "LRrk", {0, 0});
    Image image = Image::filled(4, 2, {0, 0, 0, 255});
    image.at(3, 0) = {255, 0, 0, 255}; // north-east
    session.run("Import", [&] {
        session.set_file("Corner.tga", write_tga(image));
        session.set_part(ObjectData{.stock = {{"LRrk", {}, {{"dptx", "Corner.tga"}}}}}, "war3map.w3d");
    });
    CHECK(saved_flags_at(map, {48, 16}) == no_ground_movement);
    CHECK(saved_flags_at(map, {-16, 48}) == open_land);
    session.run("Turn", [&] { rotate_objects(session, std::array{rock}, pi / 2); });
    CHECK(saved_flags_at(map, {48, 16}) == open_land);
    CHECK(saved_flags_at(map, {-16, 48}) == no_ground_movement);
}

TEST_CASE("pathing: after any edits the kept file and the live view equal ones made afresh") {
    Document map = blank_map();
    if (GENERATE(false, true)) map.map()->pathing.reset();
    const std::optional<PathingMap> first = map.map()->pathing;
    EditSession session(map);
    GamePathing live(map);
    Random random(11);
    for (int i = 1; i <= 300; ++i) {
        edit_at_random(session, random);
        live.follow(map, session.take_changes());
        if (i % 20 != 0) continue;
        if (first) REQUIRE(same_cells(*map.map()->pathing, rebuilt_pathing(map)));
        REQUIRE(same_cells(live.grid(), GamePathing(map).grid()));
    }
    while (session.undo()) {
    }
    CHECK((map.map()->pathing == first) == true);
}

TEST_CASE("pathing: a footprint survives a cliff that is raised, saved and lowered again") {
    Document map = blank_map();
    EditSession session(map);
    for (int x = -256; x <= 256; x += 128) put(session, scenery, "LRrk", {x, 128});
    const PathingMap before = *map.map()->pathing;
    dab(session, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = 1, .level = 3});
    Document again = reopened_in_memory(map);
    EditSession later(again);
    dab(later, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = 1, .level = 2});
    CHECK(same_cells(*again.map()->pathing, before));
}

TEST_CASE("pathing: painted flags outlast edits, undo exactly, and go in a rebuild") {
    Document map = blank_map();
    EditSession session(map);
    const PathingMap before = *map.map()->pathing;
    const ivec2 cell = cell_at(map.map()->terrain, {0, 0});
    session.run("Paint", [&] {
        session.paint_pathing({cell, cell + 1},
                              [&](PathingMap& grid) { grid.at(cell.x, cell.y) |= PathingMap::no_fly; });
    });
    dab(session, {.kind = BrushKind::blight});
    CHECK(saved_flags_at(map, {0, 0}) == (open_land | PathingMap::no_fly | PathingMap::blight));
    CHECK(flags_at(map, unexplained_pathing(map), {0, 0}) == PathingMap::no_fly);

    MapTerrain moved = map.map()->terrain;
    moved.origin.x -= tile_size;
    CHECK((carried_pathing(map, moved)->at(cell.x + cells_per_tile, cell.y) & PathingMap::no_fly) != 0);

    session.run("Rebuild", [&] { rebuild(session, Rebuilt::pathing); });
    CHECK(saved_flags_at(map, {0, 0}) == (open_land | PathingMap::blight));
    session.undo();
    CHECK((saved_flags_at(map, {0, 0}) & PathingMap::no_fly) != 0);
    while (session.undo()) {
    }
    CHECK(same_cells(*map.map()->pathing, before));
}

TEST_CASE("pathing: a footprint that is only a likeness is said to be one") {
    Document map = blank_map();
    EditSession session(map);
    put(session, scenery, "LRrk", {0, 0});
    CHECK(session.take_notices().empty());
    put(session, scenery, "YSca", {0, 0});
    CHECK(contains(session.take_notices().at(0), "footprint of Cathedral"));
}

TEST_CASE("pathing: the cells under a bridge stay open, and moving it gives a notice") {
    Document map = blank_map();
    const PlacementId bridge = map.add({.type = "YT00"});
    const ivec2 cell = cell_at(map.map()->terrain, {0, 0});
    map.map()->pathing->at(cell.x, cell.y) = 0;
    EditSession session(map);
    dab(session, {.kind = BrushKind::water, .falloff = 0, .amount = 100});
    session.run("Rebuild", [&] { rebuild(session, Rebuilt::pathing); });
    CHECK(saved_flags_at(map, {0, 0}) == 0);
    CHECK((saved_flags_at(map, {64, 0}) & PathingMap::no_walk) != 0);
    CHECK(session.take_notices().empty());
    session.run("Move", [&] { move_objects(session, std::array{bridge}, {128, 0, 0}); });
    CHECK(contains(session.take_notices().at(0), "under bridges"));
}

TEST_CASE("pathing: Outland's water stops everything, at the level where it was painted") {
    Document map = open_files(new_map_files({.tiles = {32, 32}, .tileset = 'O'}));
    EditSession session(map);
    dab(session, {.kind = BrushKind::water, .falloff = 0, .amount = 20, .level = -10});
    CHECK(water_surface_at(map, {0, 0}) == -10);
    CHECK(map.map()->terrain.at(16, 16).water_z(-192) == -10);
    CHECK(saved_flags_at(map, {0, 0}) == solid_cell);
}

TEST_CASE("pathing: a rebuild from a blank file agrees with the World Editor's", "[corpus]") {
    int compared = 0;
    for (const std::filesystem::path& path : corpus_maps()) {
        Document map = open_plain(path);
        if (!map.map()->pathing) continue;
        const Bytes theirs = map.map()->pathing->cells;
        std::ranges::fill(map.map()->pathing->cells, 0);
        EditSession session(map);
        run_script(session, as_bytes(R"({"version": 1, "edits": [{"op": "rebuild", "what": "pathing"}]})"), {});
        std::size_t differing = 0;
        for (std::size_t i = 0; i < theirs.size(); ++i) differing += theirs[i] != map.map()->pathing->cells[i] ? 1 : 0;
        const double percent = 100 - 100.0 * static_cast<double>(differing) / static_cast<double>(theirs.size());
        INFO(path.filename().string()); // run with -s to see the figures
        CHECK(percent >= (contains(path.string(), "TurtleRock") ? 100 : 99.6));
        ++compared;
    }
    CHECK(compared >= 16);
}

TEST_CASE("pathing: the footprints of Ponds survive a cliff that is saved and lowered again", "[corpus]") {
    Document map = open_plain(corpus("maps/1.32_Ponds_v1.4.w3x"));
    const PathingMap before = *map.map()->pathing;
    const vec2 at(1536, -3328);
    EditSession session(map);
    dab(session, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = 1}, at);
    REQUIRE_FALSE(same_cells(*map.map()->pathing, before));
    Document again = reopened_in_memory(map);
    EditSession later(again);
    dab(later, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = 1, .layer_step = -1}, at);
    CHECK(same_cells(*again.map()->pathing, before));
}

} // namespace
} // namespace farsight::test
