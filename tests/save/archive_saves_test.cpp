#include "edit/imports.h"
#include "formats/map_info.h"
#include "storage/mpq.h"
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

StormFile in_language(const char* name, u8 byte, LCID language) {
    return {name, {byte}, MPQ_FILE_COMPRESS, MPQ_COMPRESSION_ZLIB, language};
}

std::vector<u32> languages_in(const fs::path& archive, const char* name) {
    const mpq::Reader reader(Blob::on_disk(archive));
    std::vector<u32> languages;
    for (const mpq::Entry* copy : reader.copies_of(name)) languages.push_back(copy->language);
    return languages;
}

TEST_CASE("every language's copy survives an archive and a folder") {
    constexpr LCID german = 0x407;
    constexpr LCID korean = 0x412;
    const TempFolder folder;
    const std::vector<StormFile> copies{in_language("war3mapSkin.txt", 1, 0), in_language("war3mapSkin.txt", 2, german),
                                        in_language("war3mapSkin.txt", 3, korean),
                                        in_language("war3mapMisc.txt", 4, german)};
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

TEST_CASE("a file with no copy for everyone keeps its languages through a folder") {
    const TempFolder folder;
    std::vector<StormFile> files = blank_map_with({});
    for (StormFile& file : files) file.language = 0x409;
    files.insert(files.end(), {in_language("voice.wav", 1, 0x407), in_language("voice.wav", 2, 0x409)});
    storm_write(folder / "map.w3x", files);
    Document map = open_plain(folder / "map.w3x");
    CHECK(contains(save_with_warnings(map, folder / "folder"), "(locales)"));
    map = open_plain(folder / "folder");
    raise_ground(map);
    save_to(map, folder / "folder");
    CHECK_NONE(save_with_warnings(map, folder / "packed.w3x"));
    CHECK(languages_in(folder / "packed.w3x", "voice.wav") == std::vector<u32>{0x407, 0x409});
    CHECK(languages_in(folder / "packed.w3x", "war3map.w3e") == std::vector<u32>{0x409});
    CHECK(storm_read(folder / "packed.w3x", "voice.wav", 0x407) == Bytes{1});
    CHECK_NONE(languages_in(folder / "packed.w3x", "(locales)"));

    Document other = blank_map();
    save_to(other, folder / "folder");
    CHECK_FALSE(fs::exists(folder / "folder/(locales)"));
}

TEST_CASE("an import's copies for other languages are renamed and removed with it") {
    const TempFolder folder;
    const u32 first = GENERATE(0, 0x407);
    storm_write(folder / "map.w3x",
                blank_map_with({in_language("voice.wav", 1, first), in_language("voice.wav", 2, 0x409)}));
    Document map = open_plain(folder / "map.w3x");
    if (GENERATE(false, true)) save_to(map, folder / "folder");
    EditSession session(map);
    session.run("Rename", [&] { rename_import(session, "voice.wav", "v2.wav"); });
    CHECK_NONE(save_with_warnings(map, folder / "saved.w3x"));
    CHECK_NONE(languages_in(folder / "saved.w3x", "voice.wav"));
    CHECK(languages_in(folder / "saved.w3x", "v2.wav") == std::vector<u32>{first, 0x409});
    CHECK(storm_read(folder / "saved.w3x", "v2.wav", 0x409) == Bytes{2});
    session.run("Remove", [&] { remove_imports(session, std::array{std::string("v2.wav")}); });
    save_to(map, folder / "saved.w3x");
    CHECK_NONE(languages_in(folder / "saved.w3x", "v2.wav"));
}

TEST_CASE("names that cannot be paths are set aside in a folder, and come back when it is packed") {
    const std::vector<StormFile> odd{{"C:\\Users\\me\\b.blp", {1}}, {"\\b.txt", {2}},        {".\\b.txt", {3}},
                                     {"a\\\\b.txt", {4}},           {"a\\b.txt", {5}},       {"a", {6}},
                                     {"..\\100%.txt", {7}},         {"(odd names)\\x", {8}}, {"\\\xB5\xD8.", {9}}};
    const TempFolder folder;
    storm_write(folder / "map.w3x", blank_map_with(odd));
    Document map = open_plain(folder / "map.w3x");
    CHECK(contains(save_with_warnings(map, folder / "folder"), "(odd names)"));
    CHECK(load(folder / "folder/(odd names)/C%3A%5CUsers%5Cme%5Cb.blp") == Bytes{1});
    map = open_plain(folder / "folder");
    raise_ground(map);
    CHECK_NONE(save_with_warnings(map, folder / "folder"));
    save_to(map, folder / "packed.w3x");
    for (const StormFile& file : odd) {
        INFO(file.name);
        CHECK(storm_read(folder / "packed.w3x", file.name) == file.bytes);
    }
}

TEST_CASE("no name, unknown or impossible, keeps a damaged archive from being salvaged") {
    const TempFolder folder;
    const std::string too_long = std::string(256, 'x');
    MemorySource files;
    for (const StormFile& file : blank_map_with({{"broken.txt", Bytes(5000, 1)}, {too_long, {2}}, {"NUL", {3}}}))
        files.add(file.name, file.bytes);
    const bool listed = GENERATE(true, false);
    if (!listed) files.add_text("war3map.j", "\"broken.txt\"");
    storm_write(folder / "map.w3x", storm_files(files), {.listfile = listed});
    Bytes bytes = load(folder / "map.w3x");
    const mpq::Block broken = mpq::Reader(Blob(bytes)).copies_of("broken.txt").at(0)->block;
    std::fill_n(&bytes[broken.offset], broken.packed_size, 0xFF);
    save(folder / "map.w3x", bytes);

    Document map = open_plain(folder / "map.w3x");
    CHECK(
        contains(refusal([&] { save_to(map, folder / "saved.w3x"); }), listed ? "broken.txt" : "save it as a folder"));
    const std::string said = save_with_warnings(map, folder / "left");
    CHECK(contains(said, "not in the folder: broken.txt"));
    CHECK(contains(said, listed ? too_long : "the names of these were lost"));
    const Contents left = files_below(folder / "left");
    CHECK(left.files.size() == files.list().size() - (listed ? 2 : 1));
    CHECK(std::ranges::count(left.files, Bytes{3}, [](const auto& file) { return file.second; }) == 1);
}

} // namespace
} // namespace farsight::test
