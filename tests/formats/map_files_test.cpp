#include <nlohmann/json.hpp>

#include "core/random.h"
#include "formats/map_grids.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "formats/map_terrain.h"
#include "formats/placements.h"
#include "support/test.h"

using namespace farsight;
using namespace farsight::test;

namespace {

Bytes random_terrain_bytes(int version, u64 seed) {
    ByteWriter out;
    out.write_bytes(as_bytes("W3E!"));
    out.write(version);
    out.write('L');
    for (const int word : {0, 1, static_cast<int>(FourCC("Ldrt").value), 0, 3, 4, 0, 0}) out.write(word);
    Random random(seed);
    for (int i = 0; i < 3 * 4 * (version == 11 ? 7 : 8); ++i) out.write(static_cast<u8>(random.next()));
    return out.finish();
}

// Records with every list filled, where the layout has room for it.
std::vector<Placement> full_records(PlacementKind kind, const PlacementLayout& layout) {
    std::vector<Placement> records;
    for (int i = 0; i < 4; ++i) {
        Placement record{.kind = kind, .type = "LTlt", .variation = i, .position = {i, -2, 3}, .facing = 1.5f};
        record.creation_number = 40 + i;
        if (layout.has_skins) record.skin = "ATtr";
        if (layout.version >= 8) record.item_sets = {{{"phea", 60}, {"pman", 40}}, {}};
        if (layout.version >= 12) {
            record.roll = 0.25f;
            record.pitch = -0.5f;
            record.lights = {{.index = 2, .intensity = 7}};
        }
        if (kind == PlacementKind::unit) {
            record.owner = 24;
            record.unit = {.inventory = {{1, "phea"}}, .abilities = {{"AHbz", 1, 2}}, .random_mode = i};
            if (i == 1) record.unit.random_column = 3;
            if (i == 2) record.unit.random_choices = {{"hfoo", 100}};
        }
        records.push_back(record);
    }
    if (kind == PlacementKind::doodad)
        records.push_back({.kind = PlacementKind::terrain_doodad, .type = "YCx1", .tile = {5, 6}});
    return records;
}

template <class Read>
std::size_t truncations_accepted(const Bytes& bytes, Read read) {
    std::size_t accepted = 0;
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const Bytes cut(bytes.begin(), bytes.begin() + size); // a copy, so that a sanitizer sees an overrun
        Warnings warnings;
        if (refusal([&] { read(cut, warnings); }).empty() && warnings.empty()) ++accepted;
    }
    return accepted;
}

void check_record(const Placement& record, const nlohmann::json& wanted) {
    CHECK(record.type.text() == wanted["id"].get<std::string>());
    CHECK(record.skin.text() == wanted["skin"].get<std::string>());
    for (int axis = 0; axis < 3; ++axis) {
        CHECK(record.position[axis] == Approx(wanted["position"][axis].get<float>()));
        CHECK(record.scale[axis] == Approx(wanted["scale"][axis].get<float>()));
    }
    CHECK(record.facing == Approx(wanted["angle"].get<float>()).margin(1e-5));
    const nlohmann::json read = {{"variation", record.variation},
                                 {"group", record.group},
                                 {"flags", record.flags},
                                 {"life", record.life},
                                 {"item_table", record.item_table},
                                 {"colour", record.colour},
                                 {"editor_id", record.creation_number},
                                 {"roll", record.roll},
                                 {"pitch", record.pitch},
                                 {"owner", record.owner},
                                 {"hp", record.unit.hit_points},
                                 {"mana", record.unit.mana},
                                 {"gold", record.unit.gold},
                                 {"acquisition", record.unit.acquire_range},
                                 {"level", record.unit.level},
                                 {"random_type", record.unit.random_mode},
                                 {"waygate", record.unit.waygate}};
    for (const auto& field : read.items()) {
        INFO(field.key());
        if (wanted.contains(field.key())) CHECK(field.value() == wanted[field.key()]);
    }
}

} // namespace

TEST_CASE("terrain corners are decoded bit by bit") {
    Bytes bytes = random_terrain_bytes(11, 1);
    const Bytes corner{0x00, 0x22, 0x00, 0x60, 0x53, 0x71, 0x14};
    std::ranges::copy(corner, bytes.end() - 7);
    const Corner read = read_terrain(bytes).at(2, 3);
    CHECK(read == Corner{.height = 0x2200,
                         .water_level = 0x2000,
                         .ground = 3,
                         .ground_variation = 17,
                         .layer = 4,
                         .cliff = 1,
                         .cliff_variation = 3,
                         .ramp = true,
                         .water = true,
                         .map_edge = true});
    CHECK(read.ground_z() == 128 + 256);
}

TEST_CASE("terrain keeps every bit, known or not") {
    for (u64 seed = 0; seed < 40; ++seed) {
        Bytes bytes = random_terrain_bytes(seed % 2 == 0 ? 11 : 12, seed);
        bytes.resize(bytes.size() + seed % 3, 7);
        REQUIRE(write_terrain(read_terrain(bytes)) == bytes);
    }
}

TEST_CASE("unusable terrain is refused with its cause") {
    const auto with_word = [](std::size_t offset, i32 value) {
        Bytes bytes = random_terrain_bytes(11, 0);
        std::memcpy(&bytes[offset], &value, 4);
        return refusal([&] { read_terrain(bytes); });
    };
    CHECK(contains(refusal([] { read_terrain({}); }), "empty"));
    CHECK(contains(with_word(0, 0), "W3E!"));
    CHECK(contains(with_word(4, 13), "version 13"));
    CHECK(contains(with_word(13, 0x7FFFFFFF), "announced"));
    CHECK(contains(with_word(25, 100000), "100000 x 4"));
    CHECK(contains(with_word(25, -3), "-3 x 4"));
    CHECK(contains(with_word(33, 0x7FC00000), "origin"));
    for (const int version : {11, 12}) {
        CHECK(truncations_accepted(random_terrain_bytes(version, 0),
                                   [](ByteView in, Warnings&) { read_terrain(in); }) == 0);
    }
}

TEST_CASE("placements of every layout read back, whichever skins were expected") {
    const std::vector<PlacementLayout> layouts{{7, 9, false}, {8, 9, true},   {8, 11, false}, {8, 11, true},
                                               {9, 11, true}, {12, 11, true}, {13, 9, true},  {13, 11, true}};
    for (const PlacementLayout& layout : layouts) {
        for (const bool units : {false, true}) {
            INFO(layout.version << "." << layout.subversion << (units ? " units" : " doodads"));
            const auto read = units ? read_units : read_doodads;
            const auto write = units ? write_units : write_doodads;
            const auto records = full_records(units ? PlacementKind::unit : PlacementKind::doodad, layout);
            const Bytes bytes = write(layout, records);
            for (const bool expect_skins : {false, true}) {
                Warnings warnings;
                const PlacementFile file = read(bytes, expect_skins, warnings);
                CHECK(warnings.empty());
                CHECK(file.placements == records);
                CHECK(write(file.layout, file.placements) == bytes);
            }
            // A doodad file may end before its list of terrain doodads. Any cut that passes loses nothing on saving.
            const auto read_whole = [&](const Bytes& cut, Warnings& warnings) {
                const PlacementFile file = read(cut, layout.has_skins, warnings);
                CHECK(file.layout.complete == warnings.empty());
                if (file.layout.complete) CHECK(write(file.layout, file.placements) == cut);
            };
            CHECK(truncations_accepted(bytes, read_whole) == (units ? 0U : 1U));
        }
    }
}

TEST_CASE("placements of the game's beta lack life, colour and way gate") {
    const auto file_of = [](i32 version, auto rest) {
        ByteWriter out;
        out.write(std::array<u32, 4>{FourCC("W3do").value, static_cast<u32>(version), 7, 2});
        for (const i32 creation_number : {53, 2}) {
            out.write(std::array<u32, 9>{FourCC("LTlt").value});
            out.write(u8{2});
            out.write(rest);
            out.write(creation_number);
        }
        return out.finish();
    };
    const auto check = [](const Bytes& bytes, auto read, auto write) {
        Warnings warnings;
        const PlacementFile file = read(bytes, false, warnings);
        CHECK(warnings.empty());
        REQUIRE(file.placements.size() == 2);
        CHECK(file.placements[0].creation_number == 53);
        CHECK(file.placements[1].life == 100);
        CHECK(write(file.layout, file.placements) == bytes);
    };
    for (const i32 version : {6, 7}) check(file_of(version, std::array<u8, 42>{}), read_units, write_units);
    Bytes doodads = file_of(6, u8{});
    for (const int life : {16 + 42 + 37, 16 + 37}) doodads.erase(doodads.begin() + life);
    check(doodads, read_doodads, write_doodads);
}

TEST_CASE("regions and cameras keep their ids, which comparisons pass over") {
    RegionFile regions = read_regions(write_regions({5, {{.name = "A"}, {.name = "B"}}}));
    regions.list.pop_back();
    CHECK(regions.add({.name = "C"}).id == 3);
    CHECK(regions.find(1)->name == "A");
    CHECK(regions.find(2) == nullptr);
    const RegionFile again = read_regions(write_regions(regions));
    CHECK((again == regions));
    CHECK((again.list[1] == regions.list[1]));
    CHECK((Region{.blocks_camera = 1} != Region{}));

    CameraFile cameras = read_cameras(write_cameras({.list = {{.name = "A"}}}));
    CHECK(cameras.add({.name = "B"}).id == 2);
    CHECK((*cameras.find(1) == MapCamera{.name = "A"}));
    CHECK((MapCamera{.absolute_z = 1} != MapCamera{}));
}

TEST_CASE("a damaged placement file gives the records before the damage") {
    Bytes bytes = write_doodads({}, full_records(PlacementKind::doodad, {}));
    bytes.resize(bytes.size() - 40);
    Warnings warnings;
    CHECK(read_doodads(bytes, false, warnings).placements.size() == 3);
    CHECK(contains(warnings.messages().at(0), "3 records were read"));

    std::ranges::fill_n(bytes.begin() + 12, 4, 0xFF);
    CHECK(read_doodads(bytes, false, warnings).placements.size() == 3);
    bytes[4] = 14;
    CHECK(contains(refusal([&] { read_doodads(bytes, false, warnings); }), "version 14"));
}

TEST_CASE("map info of every version reads back") {
    MapInfo info{.editor_version = 7000, .name = "Name", .flags = MapInfo::fog_flag, .tileset = 'e'};
    info.fog.colour = {1, 2, 3, 4};
    info.players = {{.slot = 3, .hud_skin = 64, .name = "Third", .start = {5, 6}}};
    info.forces = {{.name = "All"}};
    for (info.version = 3; info.version <= 39; ++info.version) {
        INFO(info.version);
        const Bytes bytes = write_map_info(info);
        Warnings warnings;
        const MapInfo read = read_map_info(bytes, warnings);
        CHECK(warnings.empty());
        CHECK(read.players.at(0).start == vec2(5, 6));
        CHECK(read.forces.at(0).name == "All");
        CHECK(write_map_info(read) == bytes);
        CHECK(truncations_accepted(bytes, read_map_info) == info.tables.size());
    }
    Warnings warnings;
    CHECK(contains(refusal([&] { read_map_info(write_map_info(info), warnings); }), "version 40"));
}

TEST_CASE("map info 39 adds the documented bytes, with HUD skins from editor 6140") {
    MapInfo info{.version = 33, .editor_version = 6127, .players = {{}, {}}};
    info.fog.colour = {1, 2, 3, 4};
    const Bytes old = write_map_info(info);
    CHECK(as_text(old).find("\x03\x02\x01\x04") != std::string_view::npos);
    info.version = 39;
    CHECK(write_map_info(info).size() == old.size() + 4 + 24 + 40);
    info.editor_version = 6140;
    CHECK(write_map_info(info).size() == old.size() + 4 + 24 + 40 + 2 * 4);
}

TEST_CASE("regions, cameras, imports and grids read back, and refuse every truncation") {
    const auto check = [](const Bytes& bytes, auto read, auto write) {
        CHECK(write(read(bytes)) == bytes);
        return truncations_accepted(bytes, [&](ByteView in, Warnings&) { read(in); });
    };
    for (const int version : {5, 7}) {
        CHECK(check(write_regions({version, {{.name = "Camp"}, {.sound = "gg_snd"}}}), read_regions, write_regions) ==
              0);
    }
    const std::vector<MapCamera> cameras{{.name = "A name of over twelve letters"}, {.name = "B"}};
    for (const CameraFile& file :
         {CameraFile{0, false, cameras}, CameraFile{0, true, cameras}, CameraFile{3, true, cameras}}) {
        // One cut of the longer version 0 is a whole file of the shorter.
        CHECK(check(write_cameras(file), read_cameras, write_cameras) <= 1);
        CHECK(read_cameras(write_cameras(file)).list.at(0).name == cameras[0].name);
    }
    CHECK(check(write_imports({.list = {{8, "a.mdx"}, {13, "b\\c.blp"}}}), read_imports, write_imports) == 0);
    CHECK(check(write_pathing({.width = 4, .height = 8, .cells = Bytes(32, 0x40)}), read_pathing, write_pathing) == 0);
    CHECK(truncations_accepted(Bytes(32), [](ByteView in, Warnings&) { read_baked_shadow(in, 1, 2); }) == 0);
    CHECK(contains(refusal([] { read_regions(write_regions({.version = 8})); }), "version 8"));
    CHECK(contains(refusal([] { read_cameras(write_cameras({.version = 4})); }), "version 4"));
}

TEST_CASE("the files of patch 3.0 match what was expected of them", "[corpus]") {
    const auto expected = nlohmann::json::parse(load_text(corpus("patch3/expected.json")));
    for (const std::string name : {"war3map.doo", "war3mapUnits.doo"}) {
        const bool units = name != "war3map.doo";
        const Bytes bytes = load(corpus("patch3/" + name));
        Warnings warnings;
        const PlacementFile file = (units ? read_units : read_doodads)(bytes, false, warnings);
        CHECK(warnings.empty());
        CHECK(file.layout.version == expected[name]["version"]);
        CHECK(file.layout.subversion == expected[name]["subversion"]);
        CHECK(file.layout.trailing.empty());
        REQUIRE(file.placements.size() == expected[name]["count"]);
        for (std::size_t i = 0; i < file.placements.size(); ++i)
            check_record(file.placements[i], expected[name]["records"][i]);
        CHECK((units ? write_units : write_doodads)(file.layout, file.placements) == bytes);
    }
    const RegionFile regions = read_regions(load(corpus("patch3/war3map.w3r")));
    CHECK(regions.version == expected["war3map.w3r"]["version"]);
    CHECK(regions.list.size() == expected["war3map.w3r"]["count"]);
    const CameraFile cameras = read_cameras(load(corpus("patch3/war3map.w3c")));
    CHECK(cameras.version == expected["war3map.w3c"]["version"]);
    CHECK(cameras.list.size() == expected["war3map.w3c"]["count"]);
}
