#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "storage/assets.h"
#include "support/saving.h"
#include "support/tiny_map.h"
#include "world/appearance.h"

namespace farsight::test {
namespace {

void save_lni_project(const std::filesystem::path& root) {
    save_text(root / ".w3x", std::string("HM3W\0\0\0\0W2L\1", 12) + std::string(500, '\0'));
    save(root / "map/war3map.w3e", write_terrain(level_terrain(32)));
    save(root / "map/war3map.doo", write_doodads({}, {{.type = "D000"}}));
    save(root / "map/war3mapUnits.doo", write_units({}, {{.kind = PlacementKind::unit, .type = "h000"}}));
    save(root / "resource/art/hut.mdx", mdx::write(slab_model(vec2(-9), vec2(9), 1, {"red.tga"})));
    save_text(root / "table/w3i.ini", "[地图]\r\n地图名称 = \"测试\"\r\n[玩家1]\r\n玩家 = 0\r\n");
    save_text(root / "table/doodad.ini", "[D000]\r\n_parent = \"ZPsh\"\r\nfile = \"art\\\\hut.mdl\"\r\nnumVar = 1\r\n");
    save_text(root / "table/unit.ini",
              "[h000]\r\n_parent = \"hfoo\"\r\n-- 名字\r\nName = \"卫兵\"\r\nmodelScale = 2.5\r\n");
}

TEST_CASE("a w3x2lni project opens by its root, its marker and its map folder") {
    const TempFolder folder;
    save_lni_project(folder.path());
    for (const char* name : {"", ".w3x", "map", "map/"}) {
        INFO(name);
        Warnings warnings;
        Progress progress;
        const Document map = open_document(folder / name, nullptr, warnings, progress);
        CHECK_NONE(warnings.messages());
        CHECK(map.name == "测试");
        CHECK(map.ground.width == 33);
        const Appearance hut = appearance_of(map, map.placements.at(0), ArtMode::sd);
        CHECK(map.assets->find_first(hut.models, AssetKind::model, ArtMode::sd).value_or(Asset()).name ==
              "art/hut.mdx");
        const Appearance guard = appearance_of(map, map.placements.at(1), ArtMode::sd);
        CHECK(guard.name == "卫兵");
        CHECK(guard.scale == 2.5f);
    }
    std::filesystem::remove_all(folder / "map");
    CHECK(contains(refusal([&] { open_plain(folder / ".w3x"); }), "w3x2lni"));
}

TEST_CASE("of a w3x2lni project only the map folder is saved, and the rest is refused by name") {
    const TempFolder folder;
    const std::filesystem::path root = folder / "project";
    save_lni_project(root);
    Document map = open_plain(root);
    EditSession session(map);
    for (const char* elsewhere : {"packed.w3x", "unpacked"}) {
        CHECK(contains(refusal([&] { save_to(map, folder / elsewhere); }), "w3x2lni"));
        CHECK_FALSE(std::filesystem::exists(folder / elsewhere));
    }
    session.begin("Change");
    CHECK(contains(refusal([&] { session.set_part(MapInfo()); }), "w3x2lni keeps it in table/w3i.ini"));
    CHECK(contains(refusal([&] { session.set_file("new.mdx", {}); }), "w3x2lni keeps it in resource/"));
    session.set_part(RegionFile{.list = {{.name = "Camp"}}});
    session.commit();

    const std::string marker = load_text(root / ".w3x");
    for (const char* name : {"", ".w3x", "map"}) {
        dab(session, {.kind = BrushKind::raise}, {0, 0});
        CHECK_FALSE(contains(save_with_warnings(map, root / name), "removed"));
        const Document saved = open_plain(root);
        CHECK(ground_height(saved.ground, {0, 0}) > 0);
        CHECK(saved.ground.heights == map.ground.heights);
        CHECK(saved.regions().size() == 1);
        CHECK(map.info() != nullptr);
    }
    CHECK(load_text(root / ".w3x") == marker);
    for (const char* kept_elsewhere : {"war3map.w3i", "war3map.w3u", "war3map.w3d", "art"})
        CHECK_FALSE(std::filesystem::exists(root / "map" / kept_elsewhere));
}

TEST_CASE("no other map is saved into a w3x2lni project, and its map folder alone packs with a warning") {
    const TempFolder folder;
    const std::filesystem::path root = folder / "project";
    save_lni_project(root);
    Document project = open_plain(root);
    raise_ground(project);
    save_to(project, root);
    if (GENERATE(false, true)) std::filesystem::remove(root / ".w3x");
    const Contents before = files_below(root);
    Document other = blank_map_at(folder / "other.w3x");
    for (const char* name : {"", ".w3x", "map"})
        CHECK(contains(refusal([&] { save_to(other, root / name); }), "w3x2lni"));
    CHECK(files_below(root) == before);

    Document alone = open_plain(root / "map.farsight-backup");
    CHECK(contains(save_with_warnings(alone, folder / "alone.w3x"), "without war3map.w3i"));
    Document backup = open_plain(root / "map.farsight-backup");
    save_to(backup, root / "map");
    CHECK(ground_height(open_plain(root).ground, {0, 0}) == 0);
}

TEST_CASE("a w3x2lni project's folders are found in any case") {
    const TempFolder folder;
    save_lni_project(folder.path());
    for (const auto& [from, to] : {std::pair("map", "Map"), {"table", "Table"}, {"resource", "Resource"}})
        std::filesystem::rename(folder / from, folder / to);
    const auto is_whole = [&](const char* name) {
        const Document map = open_plain(folder / name);
        return map.name == "测试" && map.files->contains("art\\hut.mdx");
    };
    CHECK(is_whole(".w3x"));
    std::filesystem::remove(folder / ".w3x");
    CHECK(is_whole(""));
    CHECK(is_whole("Map"));
}

} // namespace
} // namespace farsight::test
