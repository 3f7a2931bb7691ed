#include "formats/map_info.h"
#include "support/saving.h"
#include "support/storm.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

std::vector<StormFile> blank_map_with(const std::vector<StormFile>& more) {
    std::vector<StormFile> files = storm_files(*new_map_files({.tiles = {32, 32}}));
    files.insert(files.end(), more.begin(), more.end());
    return files;
}

TEST_CASE("every language's copy survives an archive and a folder") {
    constexpr LCID german = 0x407;
    constexpr LCID korean = 0x412;
    const auto local = [](const char* name, u8 byte, LCID language) {
        return StormFile{name, {byte}, MPQ_FILE_COMPRESS, MPQ_COMPRESSION_ZLIB, language};
    };
    const TempFolder folder;
    const std::vector<StormFile> copies{local("war3mapSkin.txt", 1, 0), local("war3mapSkin.txt", 2, german),
                                        local("war3mapSkin.txt", 3, korean), local("war3mapMisc.txt", 4, german)};
    storm_write(folder / "map.w3x", blank_map_with(copies), {.listfile = GENERATE(true, false)});
    Document map = open_plain(folder / "map.w3x");
    CHECK(map.files->read("war3mapSkin.txt") == Bytes{1});
    raise_ground(map);
    save_to(map, folder / "saved.w3x");
    CHECK_FALSE(storm_read(folder / "saved.w3x", "war3mapMisc.txt"));
    CHECK(contains(save_with_warnings(map, folder / "folder"), "(languages)"));
    CHECK(save_with_warnings(map, folder / "packed.w3x").empty());
    for (const char* name : {"saved.w3x", "packed.w3x"}) {
        for (const StormFile& copy : copies) CHECK(storm_read(folder / name, copy.name, copy.language) == copy.bytes);
    }

    EditSession session(map);
    session.run("Write", [&] { session.set_file("war3mapSkin.txt", {9}); });
    CHECK(contains(save_with_warnings(map, folder / "packed.w3x"), "other languages"));
    CHECK(storm_read(folder / "packed.w3x", "war3mapSkin.txt", korean) == Bytes{3});
}

TEST_CASE("names keep their bytes from one archive to the next") {
    const std::vector<StormFile> odd{{"Art/a.blp", {1}},           {"Art\\a.blp", {2}},  {"One\\two/three.blp", {3}},
                                     {"semi;colon.blp", {4}},      {".git\\hooks", {5}}, {"..\\up.blp", {6}},
                                     {"\xB5\xD8\xCD\xBC.mdx", {7}}};
    const TempFolder folder;
    storm_write(folder / "map.w3x", blank_map_with(odd));
    Document map = open_plain(folder / "map.w3x");
    CHECK(map.files->read("one/two/three.blp") == Bytes{3});
    save_to(map, folder / "saved.w3x");
    for (const StormFile& file : odd) {
        INFO(file.name);
        CHECK(storm_read(folder / "saved.w3x", file.name) == file.bytes);
        CHECK(std::ranges::count(map.files->list(), file.name) == 1);
    }
}

TEST_CASE("unpacking says which names it leaves out or cannot keep") {
    const TempFolder folder;
    storm_write(folder / "map.w3x", blank_map_with({{".git\\config", {1}}, {"Art/a.blp", {2}}}));
    Document map = open_plain(folder / "map.w3x");
    const std::string warnings = save_with_warnings(map, folder / "map");
    CHECK(contains(warnings, ".git\\config"));
    CHECK(contains(warnings, "Art/a.blp"));
    CHECK_FALSE(fs::exists(folder / "map/.git"));
}

TEST_CASE("the game's tables are found in an archive that lists no names") {
    const TempFolder folder;
    const std::vector<StormFile> tables{
        {"Units\\AbilityData.slk", {}},         {"Units\\AbilityMetaData.slk", {}}, {"Units\\unitUI.slk", {}},
        {"Units\\CampaignAbilityFunc.txt", {}}, {"Units\\UnitWeapons.slk", {}},     {"Splats\\LightningData.slk", {}},
        {"UI\\SoundInfo\\AnimSounds.slk", {}}};
    storm_write(folder / "map.w3x", blank_map_with(tables), {.listfile = false});
    Document map = open_plain(folder / "map.w3x");
    save_to(map, folder / "saved.w3x");
    for (const StormFile& table : tables) CHECK(storm_read(folder / "saved.w3x", table.name));
}

TEST_CASE("an archive that is cut short is not saved as one, and a folder gets what is left") {
    const TempFolder folder;
    const Bytes art(300, 5);
    std::vector<StormFile> files = blank_map_with({{"unmentioned.blp", art}});
    const auto script = std::ranges::find(files, "war3map.j", &StormFile::name);
    std::rotate(script, script + 1, files.end());
    files.push_back({"last.blp", art});
    storm_write(folder / "map.w3x", files, {.listfile = GENERATE(true, false)});
    const std::size_t own_files = storm_read(folder / "map.w3x", "(listfile)") ? 1 : 0;
    fs::resize_file(folder / "map.w3x", fs::file_size(folder / "map.w3x") - (own_files + 1) * 16 - 5);

    Warnings warnings;
    Progress progress;
    Document map = open_document(folder / "map.w3x", nullptr, warnings, progress);
    CHECK(contains(lines_of(warnings), "cut short"));
    CHECK(contains(obstacle_to_saving(map).value(), "cut short"));
    for (const char* name : {"map.w3x", "other.w3x"})
        CHECK(contains(refusal([&] { save_to(map, folder / name); }), "cut short"));
    const std::string said = save_with_warnings(map, folder / "left");
    CHECK(contains(said, "not in the folder: war3map.j"));
    CHECK(contains(said, "1 more of unknown name"));
    const Contents left = files_below(folder / "left");
    CHECK(left.files.size() == files.size() - 2);
    CHECK(std::ranges::count(left.files, art, [](const auto& file) { return file.second; }) == 1);
}

TEST_CASE("the header shows the map's name with its colours, and follows an edit") {
    const TempFolder folder;
    Document map = blank_map_at(folder / "map.w3x");
    MapInfo info = *map.info();
    info.name = "|cffff0000Red|r Keep";
    EditSession session(map);
    session.run("Rename", [&] { session.set_part(info); });
    for (const char* name : {"map.w3x", "folder", "packed.w3x"}) save_to(map, folder / name);
    for (const char* name : {"map.w3x", "packed.w3x"})
        CHECK(load_text(folder / name).substr(8, info.name.size()) == info.name);
}

TEST_CASE("a corpus archive that is saved with no edit keeps about its size", "[corpus]") {
    const TempFolder folder;
    for (const fs::path& path : corpus_maps()) {
        if (fs::is_directory(path)) continue;
        Document map = open_plain(path);
        if (obstacle_to_saving(map)) continue;
        INFO(path.filename());
        save_to(map, folder / "saved.w3x");
        CHECK(fs::file_size(folder / "saved.w3x") <= fs::file_size(path) * 101 / 100);
        for (const std::string& name : map.files->list())
            CHECK((storm_read(folder / "saved.w3x", name) == storm_read(path, name)));
    }
}

} // namespace
} // namespace farsight::test
