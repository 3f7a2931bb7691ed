#include "storage/assets.h"

#include "support/installs.h"
#include "support/test.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;
using test::self_named;
using enum ArtMode;
using enum AssetKind;

std::string found(const Assets& assets, std::string_view name, AssetKind kind, ArtMode mode = sd) {
    const auto asset = assets.find(name, kind, mode);
    return asset ? std::string(as_text(asset->read())) : "nothing";
}

std::shared_ptr<const GameData> opened(const fs::path& folder) {
    Warnings warnings;
    auto game = open_game(folder, warnings);
    CHECK(warnings.empty());
    return game;
}

TEST_CASE("each layer gives way to the next as it is taken away") {
    const std::vector<std::string> map_order{"_hd.w3mod/_tilesets/l.w3mod/a.blp", "_hd.w3mod/a.tga",
                                             "_locales/dede.w3mod/a.blp", "a.blp"};
    const std::vector<std::string> game_order{"_hd.w3mod:_tilesets/l.w3mod:a.dds",
                                              "_hd.w3mod:_locales/dede.w3mod:a.dds",
                                              "_hd.w3mod:a_diffuse.dds",
                                              "_tilesets/l.w3mod:a.dds",
                                              "_locales/dede.w3mod:a.dds",
                                              "a.dds",
                                              "_deprecated.w3mod:a.blp",
                                              "moved.dds",
                                              "_de.w3mod:a.dds"};
    const bool casc = GENERATE(true, false);
    for (std::size_t first = 0; first < map_order.size() + game_order.size(); ++first) {
        auto map = std::make_shared<MemorySource>();
        test::InstallFiles files =
            self_named({"terrainart/terrain.slk", "_locales/dede.w3mod:config.txt", "_tilesets/a.w3mod:a.dds",
                        "_locales/frfr.w3mod:a.dds", "_teen.w3mod:a.dds"});
        files["filealiases.json"] = test::text_bytes(
            "\xEF\xBB\xBF"
            R"([{"src": "A.blp", "dest": "Moved.blp", "assetType": "Texture"}])");
        std::vector<std::string> order = map_order;
        order.insert(order.end(), game_order.begin(), game_order.end());
        for (std::size_t i = first; i < order.size(); ++i) {
            if (i < map_order.size()) map->add_text(order[i], order[i]);
            if (i >= map_order.size()) files[order[i]] = test::text_bytes(order[i]);
        }
        const test::TempFolder folder;
        if (casc) test::write_casc(folder.path(), files);
        if (!casc) test::write_extracted(folder / "war3.w3mod", files);
        const Assets assets(map, opened(folder.path()), 'L');
        CHECK(found(assets, "A.tif", texture, hd) == order[first]);
        CHECK(assets.find("A.tif", texture, hd)->imported == (first < map_order.size()));
    }
}

TEST_CASE("the art mode chooses the layer, and other modes' art comes last") {
    const test::TempFolder folder;
    test::write_casc(folder.path(), self_named({"u.mdx", "_hd.w3mod:u.mdx", "_de.w3mod:u.mdx", "v.mdx",
                                                "_hd.w3mod:v.mdx", "_de.w3mod:w.mdx"}));
    const Assets assets(nullptr, opened(folder.path()), 'L');
    CHECK(found(assets, "U.mdl", model, sd) == "u.mdx");
    CHECK(found(assets, "U", model, hd) == "_hd.w3mod:u.mdx");
    CHECK(found(assets, "U.MDX", model, de) == "_de.w3mod:u.mdx");
    CHECK(found(assets, "v", model, de) == "v.mdx");
    CHECK(found(assets, "w", model, sd) == "_de.w3mod:w.mdx");
    CHECK(found(assets, "u", other) == "nothing");
    CHECK(found(assets, "u", texture) == "nothing");
    CHECK(assets.find("U.mdl", model, sd)->identity == assets.find("u", model, sd)->identity);
    CHECK(assets.find("u", model, hd)->identity != assets.find("u", model, sd)->identity);
}

TEST_CASE("the language is the downloaded one that the install names") {
    const test::TempFolder folder;
    test::write_casc(folder.path(), self_named({"_locales/enus.w3mod:config.txt", "_locales/ruru.w3mod:config.txt"}),
                     "EU? enUS speech?:EU? ruRU text?");
    CHECK(opened(folder.path())->locale == "ruru");
}

TEST_CASE("patch 1.30's layer names are searched") {
    const test::TempFolder folder;
    test::write_casc(folder.path(),
                     self_named({"war3.mpq:a", "war3.mpq:b", "dede-war3local.mpq:b", "deprecated.mpq:c",
                                 "dede-war3local.mpq:units/humanunitstrings.txt"}),
                     "", "");
    const Assets assets(nullptr, opened(folder.path()), 'L');
    CHECK(found(assets, "a", other) == "war3.mpq:a");
    CHECK(found(assets, "b", other) == "dede-war3local.mpq:b");
    CHECK(found(assets, "c", other) == "deprecated.mpq:c");
}

TEST_CASE("the classic chain works with any archive absent") {
    const std::vector<std::string> chain{"Deprecated.mpq", "War3Patch.mpq", "War3xlocal.mpq",
                                         "war3x.mpq",      "War3Local.MPQ", "War3.mpq"};
    const test::TempFolder folder;
    const Bytes tileset = test::mpq_bytes({{"cliff.blp", test::text_bytes("tileset")}});
    for (const std::string& name : chain) {
        test::InstallFiles files{{"a.blp", test::text_bytes(name)}, {"cliff.blp", test::text_bytes(name)}};
        if (name == chain.back()) files["L.mpq"] = tileset;
        test::write_mpq(folder / name, files);
    }
    for (const std::string& name : chain) {
        const auto game = opened(folder.path());
        CHECK(game->list() == std::vector<std::string>{"L.mpq", "a.blp", "cliff.blp"});
        CHECK(found(Assets(nullptr, game, 'L'), "a.tga", texture, hd) == name);
        CHECK(found(Assets(nullptr, game, 'L'), "cliff", texture) == "tileset");
        CHECK(found(Assets(nullptr, game, 'A'), "cliff", texture) == name);
        fs::remove(folder / name);
    }
}

TEST_CASE("a damaged archive or alias list does not hide the rest") {
    const test::TempFolder folder;
    test::save_text(folder / "War3x.mpq", "junk");
    test::write_mpq(folder / "War3.mpq", self_named({"a", "L.mpq", "FileAliases.json"}));
    Warnings warnings;
    const Assets assets(nullptr, open_game(folder.path(), warnings), 'L');
    CHECK(found(assets, "a", other) == "a");
    CHECK(warnings.size() == 1);
    CHECK(assets.problems().size() == 2);
}

TEST_CASE("a loose model finds textures beside it and in the folders above") {
    const test::TempFolder folder;
    test::write_extracted(folder.path(), self_named({"Textures/far.blp", "units/hero/skin.dds", "units/skin.dds"}));
    const Assets assets(folder / "units/hero", nullptr);
    CHECK(found(assets, "textures\\Far.blp", texture) == "Textures/far.blp");
    CHECK(found(assets, "war3mapImported\\Skin.tif", texture) == "units/hero/skin.dds");
    CHECK(found(assets, "./skin.dds", texture) == "units/hero/skin.dds");
    CHECK(found(assets, "../skin.dds", texture) == "units/skin.dds");
}

TEST_CASE("an install is accepted from just above or below") {
    const test::TempFolder folder;
    const fs::path install = folder / "Programs/Warcraft III";
    test::write_casc(install, self_named({"a"}));
    test::save_text(install / "_retail_/x86_64/Warcraft III.exe", "");
    for (const char* part : {"", "..", "Data", "_retail_/x86_64", "_retail_/x86_64/Warcraft III.exe"}) {
        CHECK(opened(install / part)->folder == fs::canonical(install));
    }
}

TEST_CASE("a wrong folder says what was looked for, and gives no game") {
    const test::TempFolder folder;
    test::write_casc(folder / "far/saved/game", self_named({"a"}));
    fs::create_directories(folder / "a/b/wrong");
    Warnings warnings;
    CHECK(find_game(std::nullopt, folder / "far/saved/game", warnings));
    CHECK_FALSE(find_game(folder / "a/b/wrong", folder / "far/saved/game", warnings));
    REQUIRE(warnings.size() == 1);
    for (const char* part : {"wrong", ".build.info", "War3.mpq", "Terrain.slk"})
        CHECK(test::contains(warnings.messages()[0], part));
}

TEST_CASE("installs are found in Wine, Lutris and Proton prefixes", "[linux]") {
    const test::TempFolder home;
    const std::vector<fs::path> installs{
        home / ".wine/drive_c/Program Files (x86)/Warcraft III",
        home / "Games/battlenet/drive_c/Program Files/Warcraft III",
        home / ".local/share/Steam/steamapps/compatdata/123/pfx/drive_c/Program Files (x86)/Warcraft III"};
    for (const fs::path& install : installs) test::save_text(install / ".build.info", "");
    fs::create_directories(home / "Warcraft III notes");
    CHECK(usual_game_folders(home.path()) == installs);
}

TEST_CASE("reading an install writes nothing to it") {
    const test::TempFolder folder;
    test::write_mpq(folder / "classic/War3.mpq", {{"L.mpq", test::mpq_bytes(self_named({"a"}))}});
    test::write_casc(folder / "reforged", self_named({"a"}));
    const auto state = [&] {
        std::map<fs::path, fs::file_time_type> times;
        for (const auto& entry : fs::recursive_directory_iterator(folder.path()))
            times[entry.path()] = entry.last_write_time();
        return times;
    };
    const auto before = state();
    for (const char* name : {"classic", "reforged"})
        CHECK(found(Assets(nullptr, opened(folder / name), 'L'), "a", other) == "a");
    CHECK((state() == before));
}

} // namespace
} // namespace farsight
