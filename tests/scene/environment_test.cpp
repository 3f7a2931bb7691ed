#include "scene/environment.h"

#include <numeric>

#include "scene/lamps.h"
#include "scene/scene.h"
#include "scene/viewpoint.h"
#include "support/corpus_maps.h"
#include "support/lit_maps.h"
#include "terrain/terrain.h"
#include "world/stock_grounds.h"

namespace farsight {
namespace {

using namespace test;

Scene scene_in_sd(const Document& document) {
    Progress progress;
    return {document, ArtMode::sd, progress};
}

MapEnvironment asked_by(const InstallFiles& files) {
    return EnvironmentWish(map_of(level_terrain(4), files)).value();
}

// Dry in the west, and 160.4 deep from the middle eastwards.
MapTerrain half_sea() {
    MapTerrain terrain = level_terrain(8);
    for (int y = 0; y <= 8; ++y) {
        for (int x = 4; x <= 8; ++x) terrain.at(x, y) = {.height = Corner::zero_level - 1000, .water = true};
    }
    return terrain;
}

} // namespace

TEST_CASE("environment: the script's certain calls outrank the map's properties") {
    const MapInfo info{
        .flags = MapInfo::fog_flag, .fog = {.start = 10, .end = 20}, .weather = "SNls", .light_tileset = 'A'};
    const MapEnvironment stored = asked_by({{"war3map.w3i", write_map_info(info)}});
    CHECK(stored.fog.value().end == 20);
    CHECK(contains(stored.lights.value().objects, "DNCAshenvaleUnit"));
    CHECK(stored.weather == std::vector<WeatherArea>{{"SNls"}});

    const Bytes script = main_script(R"(local weathereffect we
        call SetTerrainFogEx(0, 100, 200, 0.5, 1, 0, 0)
        set gg_rct_Camp = Rect(-10, -20, 30, 40)
        set we = AddWeatherEffect(gg_rct_Camp, 'RAhr')
        call EnableWeatherEffect(we, true)
        set we = AddWeatherEffect(gg_rct_Camp, 'FDgh')
        call TriggerAddAction(gg_trg_Start, function Start)
        call TriggerAddAction(gg_trg_Later, function Later)
        call ConditionalTriggerExecute(gg_trg_Start)
        call SetSkyModel(udg_sky)
        if udg_night then
            call SetTimeOfDay(1)
        endif)",
                                     R"(function Start takes nothing returns nothing
        call SetTerrainFogExBJ(0, 300, 400, 0, 0, 50, 100)
        call SetSkyModel("Sky.mdl")
        call SetTimeOfDay(21.5)
        call AddWeatherEffectSaveLast(GetPlayableMapRect(), 'WNcw')
        call EnableWeatherEffect(GetLastCreatedWeatherEffect(), true)
        endfunction
        function Later takes nothing returns nothing
        call ResetTerrainFogBJ()
        endfunction)");
    const MapEnvironment asked = asked_by({{"war3map.w3i", write_map_info(info)}, {"war3map.j", script}});
    CHECK(asked.fog == Fog{0, 300, 400, 0, {0, 0.5f, 1}});
    CHECK(asked.sky == "Sky.mdl");
    CHECK(asked.hour == 21.5f);
    CHECK(asked.weather == std::vector<WeatherArea>{{"RAhr", {-10, -20}, {30, 40}}, {"WNcw"}});
    CHECK(asked.lights == stored.lights);
}

TEST_CASE("environment: a Lua script is read too") {
    const MapEnvironment asked = asked_by({{"war3map.lua", text_bytes(R"(function main()
        local we = AddWeatherEffect(Rect(-256.0, -256.0, 256.0, 256.0), FourCC("SNhs"))
        EnableWeatherEffect(we, true)
        SetDayNightModels("A.mdl", "B.mdl")
        end)")}});
    CHECK(asked.weather == std::vector<WeatherArea>{{"SNhs"}});
    CHECK(asked.lights == DayLights{"A.mdl", "B.mdl"});
}

TEST_CASE("environment: an edit outranks the script that repeats the stored files, until it is undone") {
    MapInfo info{.flags = MapInfo::fog_flag, .fog = {.start = 10, .end = 20}, .weather = "SNls"};
    Document map = map_of(level_terrain(4), {{"war3map.w3i", write_map_info(info)}, {"war3map.j", main_script(R"(
        call SetTerrainFogEx(0, 100, 200, 0.5, 1, 0, 0)
        call EnableWeatherEffect(AddWeatherEffect(Rect(-256, -256, 256, 256), 'SNls'), true))")}});
    EnvironmentWish wish(map);
    const MapEnvironment before = wish.value();
    REQUIRE(before.fog.value().end == 200);
    info.flags = 0;
    info.weather = "RAlr";
    Part part = part_from_value(info);
    map.map()->content.swap(part);
    CHECK(wish.follow(map, {"war3map.w3i"}));
    CHECK_FALSE(wish.value().fog);
    CHECK(wish.value().weather == std::vector<WeatherArea>{{"RAlr"}});
    CHECK(EnvironmentWish(map).value() == wish.value());

    map.map()->content.swap(part);
    CHECK(wish.follow(map, {"war3map.w3i"}));
    CHECK(wish.value() == before);
}

TEST_CASE("environment: a real light model gives the stated direction and daytime light", "[corpus]") {
    Warnings warnings;
    const DayCycle real(std::make_shared<mdx::Model>(mdx::read(
        load(corpus("game/reforged/Environment/DNC/DNCLordaeron/DNCLordaeronTerrain/DNCLordaeronTerrain.mdx")),
        warnings)));
    const DayCycle stated("", DayCycle::Lit::terrain);
    CHECK(glm::distance(real.at(12).to_sun, stated.at(12).to_sun) < 0.001f);
    CHECK(glm::distance(real.at(12).on({0, 0, 1}) * 255.0f, vec3(245, 245, 252)) < 3);
    // Its maker dimmed the night, and kept the colours.
    for (const float hour : {0.0f, 3.0f, 21.0f})
        CHECK(glm::distance(glm::normalize(real.at(hour).sun), glm::normalize(stated.at(hour).sun)) < 0.01f);
}

TEST_CASE("environment: real maps with a stock tileset store its own ground list", "[corpus]") {
    int stock = 0;
    for (const auto& path : corpus_maps()) {
        if (std::filesystem::is_directory(path)) continue;
        const Document map = open_plain(path);
        if (map.map()->terrain.custom_tileset != 0) continue;
        CAPTURE(path);
        CHECK(map.map()->terrain.ground_ids == stock_grounds(map.tileset()));
        ++stock;
    }
    CHECK(stock > 3);
}

TEST_CASE("environment: each place lists its eight strongest lamps") {
    const mdx::Model torch = light_model({.intensity = {12}}, {0, 0, 100});
    Document map = map_of(level_terrain(32), {{"Torch.mdx", mdx::write(torch)}});
    Random random(3);
    for (int i = 0; i < 300; ++i)
        place_model(map, "Torch.mdx", {random.between(-2048, 2048), random.between(-2048, 2048), 0});
    const Scene scene = scene_in_sd(map);
    const Lamps& lamps = scene.lamps();
    const std::vector<Lamps::Record> records = lamps.at(scene, 0);
    REQUIRE(records.size() == 300);
    for (int i = 0; i < std::ssize(lamps.cells()); ++i) {
        const ivec2 cell(i % lamps.grid_size().x, i / lamps.grid_size().x);
        const vec2 middle = map.ground.origin + (vec2(cell) + 0.5f) * lamps.cell_size();
        std::vector<u16> nearest(records.size());
        std::iota(nearest.begin(), nearest.end(), u16{0});
        std::ranges::sort(nearest, {}, [&](u16 lamp) { return glm::distance(vec2(records[lamp].position), middle); });
        REQUIRE(std::ranges::equal(lamps.cells()[i], std::span(nearest).first(8)));
    }
}

TEST_CASE("environment: weather stays in place as the camera moves, and within its limit") {
    const Document map = map_of(level_terrain(64));
    const auto corners = [&](const WeatherKind& kind, float shift) {
        std::vector<BlendedVertex> triangles;
        const View view({.eye = {shift, -900, 1400}, .target = {shift, 0, 0}}, {1920, 1080});
        add_weather(std::array{Weather{kind, BlendedVertex::soft_disc, vec2(-200), vec2(200)}}, map.ground, view, 777,
                    1, triangles);
        vec3 sum(0);
        for (const BlendedVertex& vertex : triangles) sum += vertex.position / static_cast<float>(triangles.size());
        return std::pair(triangles.size(), sum);
    };
    const WeatherKind fog = stand_in_weather("FDgh").value();
    CHECK(corners(fog, 0).first > 300);
    CHECK(glm::distance(corners(fog, 0).second, corners(fog, 200).second) < 0.1f);

    const TableRow flood{{"emrate", "1e30"}, {"lifespan", "1e30"}, {"head", "1"},      {"scalemid", "9"},
                         {"scaleend", "9"},  {"alphamid", "255"},  {"alphaend", "255"}};
    std::vector<BlendedVertex> triangles;
    const std::vector<Weather> many(50, {weather_from_row(flood), BlendedVertex::soft_disc, vec2(-1e9f), vec2(1e9f)});
    add_weather(many, map.ground, View(Camera(), {1920, 1080}), 0, 1, triangles);
    CHECK(triangles.size() / 6 == Approx(most_weather_particles).epsilon(0.05));
}

TEST_CASE("environment: a real weather table is read", "[corpus]") {
    const Table table = read_slk(load(corpus("game/reforged/TerrainArt/Weather.slk")));
    const WeatherKind snow = weather_from_row(table.at("SNhs"));
    CHECK(snow.speed == -300);
    CHECK(snow.rate * snow.life == 100);
    CHECK(snow.colours[1] == vec4(200, 200, 255, 255) / 255.0f);
    CHECK(weather_from_row(table.at("WNcw")).atlas == ivec2(8));
}

TEST_CASE("environment: ships, swimmers and lily pads rise to the water, on every tileset") {
    const auto [tileset, surface] = GENERATE(table<char, float>({{'L', -89.6f}, {'A', -76.8f}, {'D', -96}}));
    mdx::Model swimmer = slab_model(vec2(-9), vec2(9), 0, {});
    swimmer.sequences.push_back({.name = "Stand Swim", .start = 2000, .end = 3000});
    MapTerrain terrain = half_sea();
    terrain.tileset = tileset;
    Document map =
        map_of(terrain, {{"Units/UnitData.slk", slk_bytes({"id|movetp|moveHeight|moveFloor|file", "ship|float|0|0|S",
                                                           "naga|amph|0|0|S", "bird|fly|100|240|S"})},
                         {"Doodads/Doodads.slk", slk_bytes({"id|floats|file", "lily|1|S"})},
                         {"S.mdx", mdx::write(swimmer)}});
    const auto put = [&](PlacementKind kind, FourCC type, float x, u8 flags = 2) {
        return map.add({.kind = kind, .type = type, .position = {x, 0, -250}, .flags = flags});
    };
    const std::array ids{put(PlacementKind::unit, "ship", 300),   put(PlacementKind::unit, "naga", 300),
                         put(PlacementKind::doodad, "lily", 300), put(PlacementKind::doodad, "lily", 300, 6),
                         put(PlacementKind::unit, "naga", -300),  put(PlacementKind::unit, "bird", -300)};
    Scene scene = scene_in_sd(map);
    const std::array heights{surface, surface, surface, -250.0f, 0.0f, 240.0f};
    for (std::size_t i = 0; i < ids.size(); ++i) CHECK(scene.find(ids[i])->transform[3].z == Approx(heights[i]));
    CHECK(scene.model(*scene.find(ids[1])).stand == 1);
    CHECK(scene.model(*scene.find(ids[4])).stand == 0);

    for (Corner& corner : map.map()->terrain.corners) corner.water = false;
    scene.apply({.ground = map.ground.samples()});
    CHECK(scene.find(ids[0])->transform[3].z == -250);
    CHECK(scene.model(*scene.find(ids[1])).stand == 0);
}

TEST_CASE("environment: Outland's water is drawn at its own offset") {
    MapTerrain terrain = half_sea();
    terrain.tileset = 'O';
    const Document map = map_of(terrain);
    CHECK(Terrain(map, ArtMode::sd).map()->water.blocks()[0].quads.at(0).heights == vec4(-192));
}

TEST_CASE("environment: tables limit a doodad's scale and fix a destructible's facing") {
    Document map =
        map_of(level_terrain(4),
               {{"Doodads/Doodads.slk", slk_bytes({"id|minScale|maxScale|defScale|fixedRot", "rock|0.5|2|3|90"})},
                {"Units/DestructableData.slk", slk_bytes({"id|fixedRot", "gate|90"})}});
    const PlacementId rock = map.add({.type = "rock", .scale = {9, 0.1f, 1}});
    const PlacementId gate = map.add({.type = "gate"});
    const PlacementId unknown = map.add({.type = "D999", .scale = vec3(9)});
    const Scene scene = scene_in_sd(map);
    CHECK(mat3(scene.find(rock)->transform) == mat3(6, 0, 0, 0, 1.5f, 0, 0, 0, 3));
    CHECK(scene.find(gate)->transform[0].y == Approx(1));
    CHECK(scene.find(unknown)->scale == 9);
}

TEST_CASE("environment: a dead destructible holds the end of its death, and has no shadow") {
    mdx::Model tree = slab_model(vec2(-9), vec2(9), 100, {});
    tree.sequences.push_back({.name = "Death", .start = 2000, .end = 3000});
    tree.nodes[0].translation.add(2000, vec3(0));
    tree.nodes[0].translation.add(2800, {0, 0, -90});
    Document map =
        map_of(level_terrain(4), {{"Units/DestructableData.slk", slk_bytes({"id|file|shadow", "tree|Tree|Round"})},
                                  {"Tree.mdx", mdx::write(tree)}});
    const PlacementId living = map.add({.type = "tree"});
    const PlacementId dead = map.add({.type = "tree", .life = 0});
    const Scene scene = scene_in_sd(map);
    CHECK(scene.model(*scene.find(living)).bounds.max.z == 100);
    CHECK(scene.model(*scene.find(dead)).bounds.max.z == 10);
    CHECK_FALSE(scene.appearance(*scene.find(living)).shadow.texture.empty());
    CHECK(scene.appearance(*scene.find(dead)).shadow.texture.empty());
}

TEST_CASE("environment: an attached model follows its node, plays its first sequence and obeys visibility") {
    mdx::Model flag = slab_model(vec2(-1), vec2(1), 0, {});
    flag.sequences[0] = {.name = "Birth", .start = 5000, .end = 5400};
    flag.nodes[0].translation.add(5000, vec3(0));
    flag.nodes[0].translation.add(5400, {0, 40, 0});
    mdx::Model pole = slab_model(vec2(-1), vec2(1), 0, {});
    pole.nodes.push_back({.kind = mdx::NodeKind::attachment, .parent = 0, .pivot = {0, 0, 200}});
    pole.nodes[1].translation.add(0, vec3(0));
    pole.nodes[1].translation.add(1000, {100, 0, 0});
    pole.attachments.push_back({.node = 1, .path = "Flag.mdl"});
    pole.attachments[0].visibility.add(0, 1);
    pole.attachments[0].visibility.add(800, 0.05f);
    Document map = map_of(level_terrain(4), {{"Pole.mdx", mdx::write(pole)}, {"Flag.mdx", mdx::write(flag)}});
    const PlacementId id = place_model(map, "Pole.mdx", vec3(0));
    const Scene scene = scene_in_sd(map);
    const ArtModel& model = scene.model(*scene.find(id));
    const auto corner_at = [&](float time) {
        std::vector<mat4> matrices(model.skeleton->size());
        model.skeleton->pose({0, time, time}, nullptr, matrices);
        return skinned_position(model.source->geosets.at(1), 2, matrices);
    };
    CHECK(glm::distance(corner_at(500), vec3(51, 11, 200)) < 0.01f);
    CHECK(glm::distance(corner_at(900), vec3(90, 0, 200)) < 0.01f);
}

TEST_CASE("environment: missing and damaged ground, cliff, water and splat art is reported") {
    MapTerrain terrain = half_sea();
    terrain.at(1, 1).layer = 3;
    const InstallFiles game{{"TerrainArt/Terrain.slk", slk_bytes({"id|file", "Ldrt|Dirt"})},
                            {"TerrainArt/CliffTypes.slk", slk_bytes({"id|texFile|cliffModelDir", "CLdi|Wall|Cliffs"})},
                            {"TerrainArt/Water.slk", slk_bytes({"id|texFile|numTex", "LSha|Wave|1"})},
                            {"Splats/UberSplatData.slk", slk_bytes({"id|dir|file|scale", "HSMA|Splats|Mud|100"})},
                            {"Units/UnitUI.slk", slk_bytes({"id|uberSplat", "farm|HSMA"})}};
    const std::array<std::string, 5> names{"Dirt.tga", "Wall.tga", "Wave00.tga", "Splats/Mud.tga",
                                           "Doodads/Terrain/Cliffs/CliffsBAAA0.mdx"};
    const bool damaged = GENERATE(false, true);
    InstallFiles own;
    for (const std::string& name : std::span(names).first(damaged ? names.size() : 0)) own[name] = text_bytes("no art");
    Document map = map_of(terrain, own, game);
    map.add({.kind = PlacementKind::unit, .type = "farm"});
    const Scene scene = scene_in_sd(map);
    for (const std::string& name : names) {
        CAPTURE(name);
        CHECK(std::ranges::any_of(scene.library().problems(), [&](const AssetProblem& problem) {
            return fold_name(without_extension(problem.name)) == fold_name(without_extension(name)) &&
                   problem.cause.empty() != damaged;
        }));
    }
    CHECK(scene_in_sd(map_of(terrain)).library().problems().empty());
}

TEST_CASE("environment: the window opens on the start location, or elsewhere if nothing stands near it") {
    Document map = map_of(level_terrain(64));
    map.add({.kind = PlacementKind::unit, .type = "sloc", .position = {-3000, -3000, 0}});
    for (const FourCC type : std::array<FourCC, 3>{"hhou", "hfoo", "hpea"})
        map.add({.kind = PlacementKind::unit, .type = type, .position = {2000, 900, 0}});
    const Camera opening = opening_camera(scene_in_sd(map), {160, 90});
    CHECK(opening.target == vec3(2000, 900, 0));
    CHECK(opening.fov == Approx(34.3).margin(0.05));
    for (int i = 0; i < 3; ++i) map.add({.type = "LTlt", .position = {-2800, -3000 + 100 * i, 0}});
    CHECK(opening_camera(scene_in_sd(map), {160, 90}).target == vec3(-3000, -3000, 0));
}

} // namespace farsight
