#include <nlohmann/json.hpp>

#include "core/text.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "storage/map_names.h"
#include "support/corpus_maps.h"
#include "support/saved_text.h"
#include "world/appearance.h"

using namespace farsight;
using namespace farsight::test;

namespace {

// Rises 64 per tile to the east.
std::shared_ptr<MemorySource> sloping_map() {
    MapTerrain terrain{.ground_ids = {"Ldrt"}, .width = 5, .height = 5};
    for (int i = 0; i < 25; ++i)
        terrain.corners.push_back({.height = static_cast<u16>(Corner::zero_level + i % 5 * 256)});
    auto files = std::make_shared<MemorySource>();
    files->add("WAR3MAP.W3E", write_terrain(terrain));
    return files;
}

Document open_files(const std::shared_ptr<const Source>& files, Warnings& warnings) {
    Progress progress;
    return open_map(files, "fallback", nullptr, warnings, progress);
}

} // namespace

TEST_CASE("a map needs only its terrain") {
    Warnings warnings;
    const Document map = open_files(sloping_map(), warnings);
    CHECK(warnings.empty());
    CHECK(map.name == "fallback");
    CHECK(ground_height(map.ground, {256, 100}) == 128);
}

TEST_CASE("a map's name comes from its strings, without colour codes") {
    const auto files = sloping_map();
    files->add("war3map.w3i", write_map_info({.name = "TRIGSTR_007"}));
    files->add_text("war3map.wts", "STRING 7\r\n{\r\n|cffff0000Red|r hills {}\r\n}\r\n");
    Warnings warnings;
    CHECK(open_files(files, warnings).name == "Red hills {}");
}

TEST_CASE("a reference to a string that is not there shows as nothing") {
    const auto files = sloping_map();
    files->add("war3map.w3i", write_map_info({.name = "Red||Crimson Keep", .author = "TRIGSTR_002"}));
    Warnings warnings;
    const Document map = open_files(files, warnings);
    CHECK(map.name == "Red|Crimson Keep");
    CHECK(map.text(map.info()->author).empty());
}

TEST_CASE("text that is not UTF-8 keeps its bytes and gets one warning") {
    const auto files = sloping_map();
    files->add("war3map.w3i", write_map_info({.name = "\xCC\xE8\xF0"}));
    files->add("war3map.wts", as_utf16("STRING 1\r\n{\r\nName\r\n}\r\n"));
    files->add("war3map.w3r", write_regions({.list = {{.name = "Лес"}}}));
    Warnings warnings;
    CHECK(open_files(files, warnings).name == "\xCC\xE8\xF0");
    REQUIRE(warnings.size() == 1);
    CHECK(warnings.messages()[0].starts_with("war3map.w3i, war3map.wts: the text is not UTF-8"));

    for (const char* table : {"Units/UnitSkin.txt", "Units/UnitUI.slk"}) {
        const auto with_table = sloping_map();
        with_table->add(table, as_utf16("ID;\r\n[hfoo]\r\n"));
        Warnings about_table;
        open_files(with_table, about_table);
        REQUIRE(about_table.size() == 1);
        CHECK(contains(about_table.messages()[0], "UTF-16"));
    }
}

TEST_CASE("damage to any other file is a warning that names it") {
    for (const char* name : {"war3map.w3i", "war3map.doo", "war3mapUnits.doo", "war3map.w3r", "war3map.w3c",
                             "war3map.imp", "war3map.wpm", "war3map.shd"}) {
        for (const char* content : {"", "junk that is no such file"}) {
            const auto files = sloping_map();
            files->add_text(name, content);
            Warnings warnings;
            CHECK(open_files(files, warnings).map()->terrain.width == 5);
            REQUIRE(warnings.size() == 1);
            CHECK(warnings.messages()[0].starts_with(name));
        }
    }
}

TEST_CASE("an unusable file is refused by name and cause") {
    const TempFolder folder;
    const auto refusal_of = [&](const char* name) {
        const std::string message = refusal([&] { open_plain(folder / name); });
        CHECK(contains(message, name));
        return message;
    };
    save_text(folder / "empty.w3x", "");
    save_text(folder / "text.w3x", "hello");
    save_text(folder / "text.mdx", "hello");
    save_text(folder / "bare/war3map.j", "");
    save_text(folder / "cut/war3map.w3e", "W3E!\x0B");
    CHECK(contains(refusal_of("empty.w3x"), "is empty"));
    CHECK(contains(refusal_of("text.w3x"), "not an MPQ archive"));
    CHECK(contains(refusal_of("text.mdx"), "MDX"));
    CHECK(contains(refusal_of("bare"), "war3map.w3e"));
    CHECK(contains(refusal_of("cut"), "war3map.w3e: cut short"));
    CHECK(contains(refusal_of("absent.w3x"), "No such file"));
}

TEST_CASE("placements are scaled, turned, lifted and tilted as in the game") {
    Warnings warnings;
    const Document map = open_files(sloping_map(), warnings);
    const auto where = [&](const Placement& placement, const Appearance& look, vec3 point) {
        return vec3(transform_of(map, placement, look) * vec4(point, 1));
    };
    const auto near = [](vec3 a, vec3 b) { return glm::distance(a, b) < 1e-3f; };
    Placement placement{.position = {256, 256, 7}, .facing = pi / 2, .scale = {2, 1, 1}};
    CHECK(near(where(placement, {.scale = 3}, {1, 0, 0}), {256, 262, 7}));
    placement.kind = PlacementKind::unit;
    CHECK(near(where(placement, {.scale = 3, .fly_height = 50}, {1, 0, 0}), {256, 259, 178}));

    placement.facing = 0;
    const vec3 uphill = glm::normalize(vec3(2, 0, 1));
    CHECK(near(where(placement, {.max_pitch = 1}, {1, 0, 0}), vec3(256, 256, 128) + uphill));
    CHECK(where(placement, {.max_pitch = 0.1f}, {1, 0, 0}).z == Approx(128 + std::sin(0.1f)));
    placement.facing = -pi / 2;
    CHECK(near(where(placement, {.max_roll = 1}, {0, 1, 0}), vec3(256, 256, 128) + uphill));
    placement.position.x = std::numeric_limits<float>::quiet_NaN();
    CHECK(where(placement, {}, {1, 1, 1}) == vec3(0));
}

TEST_CASE("the neutral players of old maps get the neutral colours") {
    Document map;
    MapContent& content = map.body.emplace<Map>().content;
    content.put(part_from_value(MapInfo{.editor_version = 6052}));
    CHECK(team_of(map, {.owner = 12}, {}) == 24);
    CHECK(team_of(map, {.owner = 12, .colour = 3}, {}) == 3);
    CHECK(team_of(map, {.owner = 12}, {.team = 5}) == 5);
    content.put(part_from_value(MapInfo{.editor_version = 6060}));
    CHECK(team_of(map, {.owner = 12}, {}) == 12);
}

TEST_CASE("corpus maps match what independent readers found", "[corpus]") {
    const auto expected = nlohmann::json::parse(load_text(corpus("expected.json")))["maps"];
    CHECK(expected.size() == corpus_maps().size());
    for (const auto& entry : expected.items()) {
        const Document map = open_plain(corpus(entry.key()));
        const nlohmann::json found = {
            {"w3e_version", map.map()->terrain.version},
            {"corner_width", map.map()->terrain.width},
            {"corner_height", map.map()->terrain.height},
            {"tileset", std::string(1, map.tileset())},
            {"ground_tiles", map.map()->terrain.ground_ids.size()},
            {"w3i_version", map.info()->version},
            {"doodads", map.count(PlacementKind::doodad)},
            {"special_doodads", map.count(PlacementKind::terrain_doodad)},
            {"units", map.count(PlacementKind::unit)},
            {"imported_models", std::ranges::count_if(names_in_map(*map.files).names, [](const std::string& name) {
                 return extension_of(name) == ".mdx";
             })}};
        for (const auto& fact : found.items()) {
            INFO(entry.key() << ": " << fact.key());
            if (!entry.value()[fact.key()].is_null()) CHECK(fact.value() == entry.value()[fact.key()]);
        }
    }
}

TEST_CASE("corpus map files encode from their fields to the same bytes", "[corpus]") {
    for (const std::filesystem::path& path : corpus_maps()) {
        const Document map = open_plain(path);
        const auto check = [&](const char* name, const auto& encode) {
            INFO(path.filename().string() << ": " << name);
            if (const auto stored = map.files->read(name)) CHECK((encode(*stored) == *stored));
        };
        INFO(path.filename().string());
        CHECK(map.map()->doodad_layout.trailing.empty());
        CHECK(map.map()->unit_layout.trailing.empty());
        check("war3map.w3e", [&](ByteView) { return write_terrain(map.map()->terrain); });
        check("war3map.doo", [&](ByteView) { return write_doodads(map.map()->doodad_layout, map.placements); });
        check("war3mapUnits.doo", [&](ByteView) { return write_units(map.map()->unit_layout, map.placements); });
        check("war3map.wpm", [&](ByteView) { return write_pathing(map.map()->pathing.value()); });
        check("war3map.w3r", [&](ByteView in) { return write_regions(read_regions(in)); });
        check("war3map.w3c", [&](ByteView in) { return write_cameras(read_cameras(in)); });
        check("war3map.imp", [&](ByteView in) { return write_imports(read_imports(in)); });
        if (map.info()->complete) check("war3map.w3i", [&](ByteView) { return write_map_info(*map.info()); });
    }
}
