// Regions, cameras, properties, terrain lists and size.
#include "edit/places.h"
#include "edit/properties.h"
#include "edit/resize.h"
#include "formats/wts.h"
#include "support/edit_steps.h"

using namespace farsight;
using namespace farsight::test;

TEST_CASE("regions and cameras are added, changed and removed by name") {
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, R"(
        {"op": "region", "name": "Camp", "box": [256, 128, -64, 0], "weather": "RAlr", "colour": [1, 2, 3]},
        {"op": "region", "name": "Gate", "box": [0, 0, 32, 32]},
        {"op": "region", "name": "Camp", "rename": "Old camp"},
        {"op": "region", "name": "Gate", "delete": true},
        {"op": "camera", "name": "Intro", "target": [10, 20], "distance": 900},
        {"op": "camera", "name": "Intro", "rotation": 45})");
    REQUIRE(map.regions().size() == 1);
    const Region& camp = map.regions()[0];
    CHECK((camp.name == "Old camp" && camp.min == vec2(-64, 0) && camp.max == vec2(256, 128)));
    CHECK((camp.weather == FourCC("RAlr") && camp.colour == Rgba(1, 2, 3, 255)));
    REQUIRE(map.cameras().size() == 1);
    CHECK((map.cameras()[0].distance == 900 && map.cameras()[0].rotation == 45));

    CHECK(notices_of(session).empty());
    run_steps(session, R"({"op": "region", "name": "Old camp", "weather": "ralr"})");
    CHECK(contains(notices_of(session), "no weather ralr"));

    session.run("Add", [&] { add_region(session, {}); });
    CHECK(map.regions()[1].name == "Region 001");
    CHECK(map.regions()[1].number != map.regions()[0].number);
}

TEST_CASE("a bad setting is refused by its name and range, and changes nothing") {
    const std::pair<const char*, const char*> cases[] = {
        {R"("region", "name": "A_b", "box": [0, 0, 1, 1])", "the script would call both gg_rct_A_b"},
        {R"("region", "name": "A\nb", "box": [0, 0, 1, 1])", "name must be one line"},
        {R"("region", "name": "New")", "\"box\" is missing"},
        {R"("region", "name": "A b", "colour": [0, 0, 300])", "\"colour\" must be from 0 to 255, not 300"},
        {R"("region", "name": "A b", "weather": "rain!")", "\"weather\" must be four characters"},
        {R"("region", "name": "None", "delete": true)", "there is no region \"None\""},
        {R"("camera", "name": "C", "target": [0, 0], "field_of_view": 5)", "field of view must be from 20 to 120"},
        {R"("properties", "name": "")", "the name must have at least one"},
        {R"("properties", "author": "Me", "fog": {"density": 2})", "density must be from 0 to 1, not 2"},
        {R"("properties", "fog": {"start": 900, "end": 800})", "end must be above its start, 900"},
        {R"("properties", "name": "a\n}\nb")", "the name: "},
        {R"("properties", "light": "?")", "must be one of the letters"},
        {R"("player", "slot": 24)", "from 0 to 23"},
        {R"("player", "slot": 0, "delete": true)", "at least one player"},
        {R"("force", "index": 0, "delete": true)", "number of forces must be from 1 to 24"},
        {R"("force", "index": 1, "players": [7])", "there is no player 7"},
        {R"("ground_type", "id": "Zzzz", "delete": true)", "Zzzz is not one of the map's ground types"},
        {R"("ground_type", "id": "Ldrt", "place": 6)", "must be from 0 to 5, not 6"},
        {R"("resize", "west": 500)", "width in tiles must be from 32 to 480, not 532"},
        {R"("resize", "west": -20, "east": 20)", "start location of player 0 would be cut off"},
        {R"("resize", "west": -40, "east": 40)", "the whole map"},
        {R"("playable_area", "south": 30)", "south border must be from 0 to 20, not 30"},
    };
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, R"({"op": "region", "name": "A b", "box": [0, 0, 32, 32]})");
    const Contents before = files_now(map);
    for (const auto& [step, message] : cases) {
        const std::string said = refusal([&, step = step] { run_steps(session, fmt::format("{{\"op\": {}}}", step)); });
        INFO(step << " -> " << said);
        CHECK(contains(said, message));
        CHECK(files_now(map) == before);
    }
}

TEST_CASE("a property's text changes only its own entry of the string table") {
    const auto files = new_map_files({.tiles = {32, 32}});
    Warnings warnings;
    MapInfo info = read_map_info(*files->read("war3map.w3i"), warnings);
    info.name = "TRIGSTR_007";
    info.author = info.description = "TRIGSTR_002";
    files->add("war3map.w3i", write_map_info(info));
    files->add_text("war3map.wts", "STRING 7\n// the title\n{\nOld\n}\n\nSTRING 2\n{\nBoth\n}\n\n");
    Document map = open_files(files);
    EditSession session(map);
    run_steps(session, R"({"op": "properties", "name": "|cffff0000Новая|r", "author": "Me"})");
    CHECK(as_text(files_now(map).files.at("war3map.wts")) ==
          "STRING 7\n// the title\n{\n|cffff0000Новая|r\n}\n\nSTRING 2\n{\nBoth\n}\n\nSTRING 8\n{\nMe\n}\n\n");
    CHECK(map.name == "Новая");
    CHECK(editable_info(map).description == "Both");
}

TEST_CASE("players come and go with their start locations, and are always in one force") {
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, R"(
        {"op": "player", "slot": 5, "start": [256, 0], "race": "orc", "controller": "computer"},
        {"op": "player", "slot": 2, "start": [-256, 0], "name": "Guest"},
        {"op": "force", "index": 1, "name": "Horde", "players": [5], "allied": true},
        {"op": "player", "slot": 0, "delete": true})");
    const MapInfo info = editable_info(map);
    REQUIRE(info.players.size() == 2);
    CHECK((info.players[0].name == "Guest" && info.players[1].race == 2 && info.players[1].controller == 2));
    CHECK((info.forces[1].players == 1U << 5 && (info.forces[0].players & 1U << 5) == 0));
    CHECK((info.flags & custom_forces_flag) != 0);
    REQUIRE(map.placements.size() == 2);
    CHECK((map.placements[0].owner == 5 && vec2(map.placements[0].position) == info.players[1].start));
}

TEST_CASE("what is painted keeps its type as the lists change") {
    Document map = blank_map();
    EditSession session(map);
    const MapTerrain& terrain = map.map()->terrain;
    const auto ground_at = [&](int x) { return terrain.ground_ids.at(terrain.at(x, 16).ground).text(); };
    const auto buildable = [&] { return (map.map()->pathing->at(64, 64) & PathingMap::no_build) == 0; };
    run_steps(session, R"(
        {"op": "ground", "ground": "Lgrs", "at": [0, 0], "radius": 2},
        {"op": "ground_type", "id": "Lgrs", "place": 0},
        {"op": "ground_type", "id": "Ldro", "delete": true})");
    CHECK((ground_at(16) == "Lgrs" && ground_at(8) == "Ldrt" && buildable()));
    run_steps(session, R"({"op": "ground_type", "id": "Lrok", "replaces": "Lgrs"})");
    CHECK((ground_at(16) == "Lrok" && terrain.ground_ids.size() == 4 && !buildable()));
    run_steps(session, R"({"op": "ground_type", "id": "Zsan", "replaces": "Lrok"}, {"op": "tileset", "letter": "W"})");
    CHECK((ground_at(16) == "Zsan" && ground_at(8) == "Wdrt" && buildable()));
    CHECK((map.info()->tileset == 'W' && terrain.cliff_ids.front() == FourCC("CWgr")));
    CHECK_FALSE(contains(notices_of(session), "Capitals"));
    run_steps(session, R"({"op": "ground_type", "id": "zsan"})");
    CHECK(contains(notices_of(session), "ground type zsan. Capitals"));
}

TEST_CASE("resizing keeps world coordinates, and says first what it would cut off") {
    Document map = open_files(new_map_files({.tiles = {64, 64}}));
    EditSession session(map);
    run_steps(session, R"(
        {"op": "raise", "at": [512, 512], "amount": 100},
        {"op": "region", "name": "West", "box": [-4000, 0, -1000, 500]})");
    const PlacementId lost = put(session, PlacementKind::doodad, "LTlt", {-3500, 0});
    const PlacementId kept = put(session, PlacementKind::doodad, "LTlt", {-2500, 0});
    const float height = ground_height(map.ground, vec2(512, 512));

    const ResizeEffect effect = effect_of(map, {.added = {-8, 4, 12, 0}});
    CHECK(effect.lost_objects == std::vector{lost});
    CHECK((effect.trimmed_regions.size() == 1 && effect.obstacle.empty()));
    run_steps(session, R"({"op": "resize", "west": -8, "east": 4, "south": 12})");
    CHECK(map.map()->terrain.origin == vec2(-3072, -5632));
    CHECK(ground_height(map.ground, vec2(512, 512)) == height);
    CHECK((!map.find(lost) && map.find(kept)->flags == 3));
    CHECK(map.regions()[0].min.x == -3072);
    CHECK(map.info()->playable_size == ivec2(48, 64));
    CHECK(map.info()->camera_bounds[0] == vec2(-3072 + 6 * 128 + 512, -5632 + 4 * 128 + 256));
    CHECK(files_now(map).files.at("war3map.shd").size() == 60 * 76 * 16);
    CHECK((map.map()->pathing->at(23, 100) == 0xCE && map.map()->pathing->at(24, 100) == 0x40));
}

TEST_CASE("growing a map and cutting it back restores its files", "[corpus]") {
    for (const char* name : {"roc_1.07.w3m", "1.32_Ponds_v1.4.w3x", "2.0.3_TurtleRock_w3e12.w3x", "hivewe_test_map",
                             "ForestDefense_0.18w_signed.w3x", "w3e12_64_tiles", "protected_DotA_6.8_AI.w3x",
                             "protected_Conquerer_1.12b.w3x"}) {
        Document map = open_plain(corpus("maps") / name);
        EditSession session(map);
        const Contents before = files_now(map);
        for (const bool keep : {false, true}) {
            session.run("Grow", [&] { resize_map(session, {{4, 8, 12, 4}, keep}); });
            CHECK(files_now(map) != before);
            session.run("Cut", [&] { resize_map(session, {{-4, -8, -12, -4}, keep}); });
            for (const auto& [file, bytes] : files_now(map).files) {
                INFO(name << ", " << file << (keep ? ", keeping the playable area" : ""));
                CHECK((bytes == before.files.at(file)));
            }
        }
    }
}

TEST_CASE("the boundary and pathing brushes close and open cells") {
    Document map = blank_map();
    EditSession session(map);
    const Contents before = files_now(map);
    const auto cell = [&](int x, int y) { return map.map()->pathing->at(64 + x, 64 + y); };
    run_steps(session, R"(
        {"op": "pathing", "at": [40, 10], "radius": 0.125},
        {"op": "pathing", "at": [-10, -10], "radius": 0.125, "no_fly": true},
        {"op": "boundary", "at": [512, 0], "radius": 0.5})");
    CHECK((cell(1, 0) == 0xCA && cell(0, 0) == 0x40 && cell(2, 0) == 0x40 && cell(-1, -1) == 0x44));
    CHECK((cell(16, 0) == 0xCE && cell(19, 3) == 0xCE && cell(15, 0) == 0x40));
    run_steps(session, R"(
        {"op": "pathing", "at": [0, 0], "radius": 1, "no_walk": true, "no_fly": true, "no_build": true, "erase": true},
        {"op": "boundary", "at": [512, 0], "erase": true})");
    CHECK(files_now(map) == before);
}
