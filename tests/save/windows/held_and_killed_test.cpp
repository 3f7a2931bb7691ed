#include <windows.h>

#include <future>

#include "platform/paths.h"
#include "platform/user_folders.h"
#include "support/child_programs.h"
#include "support/saving.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

constexpr int killed_status = 99;

// As the game and the World Editor hold a map. `sharing` is what others may do meanwhile.
auto hold(const fs::path& path, DWORD sharing) {
    HANDLE file = ::CreateFileW(path.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr);
    REQUIRE(file != INVALID_HANDLE_VALUE);
    return std::unique_ptr<void, decltype(&::CloseHandle)>(file, ::CloseHandle);
}

Document opened_and_edited(const fs::path& path) {
    Document map = open_plain(path);
    EditSession session(map);
    dab(session, {.kind = BrushKind::cliff});
    put(session, PlacementKind::doodad, "LTlt", {900, 900});
    return map;
}

Contents whole_map(const Document& map) {
    return contents_of(*layered(encode_map(map), map.files));
}

TEST_CASE("save and die", "[.]") {
    const fs::path path = to_path(environment_variable("MAP").value());
    int left = std::stoi(environment_variable("STEP").value());
    Document map = opened_and_edited(path);
    save_to(map, path, [&](std::string_view) {
        if (left-- == 0) ::TerminateProcess(::GetCurrentProcess(), killed_status);
    });
}

TEST_CASE("a save that is killed at any step leaves the old map or the new one") {
    const std::string name = GENERATE("地图.w3x", "карта");
    const TempFolder elsewhere;
    const Contents before = whole_map(blank_map_at(elsewhere / name));
    Document edited = opened_and_edited(elsewhere / name);
    save_to(edited, elsewhere / name);
    const Contents after = whole_map(open_plain(elsewhere / name));
    REQUIRE_FALSE(after == before);

    int step = 0;
    for (int status = killed_status; status == killed_status; ++step) {
        INFO(name << ", step " << step);
        const TempFolder folder;
        blank_map_at(folder / name);
        status = run_to_its_end({program().replace_filename("test_save.exe"),
                                 {"save and die"},
                                 {{"MAP", to_utf8(folder / name)}, {"STEP", std::to_string(step)}}})
                     .code;
        const Contents found = whole_map(open_plain(folder / name));
        CHECK((found == after || (found == before && status == killed_status)));
        CHECK((status == 0 || status == killed_status));
        CHECK_FALSE(fs::exists(folder / (name + ".farsight-saving")));
        if (found == after) CHECK(whole_map(open_plain(backup_path_of(folder / name))) == before);
    }
    CHECK(step > 4);
}

TEST_CASE("a map that another program holds is not saved, and nothing is lost") {
    const TempFolder folder;
    const std::string name = GENERATE("map.w3x", "map");
    const DWORD sharing = GENERATE(FILE_SHARE_READ, 0);
    blank_map_at(folder / name);
    Document map = opened_and_edited(folder / name);
    const Contents before = files_below(folder.path());
    const fs::path file = name == "map" ? folder / "map/war3map.w3e" : folder / name;

    auto held = hold(file, sharing);
    const std::string refused = refusal([&] { save_to(map, folder / name); });
    INFO(refused);
    CHECK(contains(refused, "another program is using it"));
    held.reset();
    CHECK(files_below(folder.path()) == before);

    // One that lets go in time goes unnoticed.
    std::future<void> letting_go;
    save_to(map, folder / name, [&](std::string_view step) {
        if (step != "swap" || letting_go.valid()) return;
        held = hold(file, sharing);
        letting_go = std::async(std::launch::async, [&] {
            ::Sleep(20);
            held.reset();
        });
    });
    CHECK(open_plain(folder / name).map()->terrain == map.map()->terrain);
}

TEST_CASE("a folder that Explorer has marked read-only is saved to") {
    const TempFolder folder;
    blank_map_at(folder / "map");
    REQUIRE(::SetFileAttributesW((folder / "map").c_str(), FILE_ATTRIBUTE_READONLY));
    Document map = opened_and_edited(folder / "map");
    save_to(map, folder / "map");
    CHECK(open_plain(folder / "map").map()->terrain == map.map()->terrain);
}

TEST_CASE("a name that Windows forbids stops a map from being unpacked") {
    for (const char* name : {"NUL", "Art\\con.blp", "ends.", "what?.mdx"}) {
        const TempFolder folder;
        const auto files = new_map_files({.tiles = {32, 32}});
        files->add_text(name, "x");
        Document map = open_files(files);
        CHECK(contains(refusal([&] { save_to(map, folder / "map"); }), name));
        CHECK(fs::is_empty(folder.path()));
    }
}

TEST_CASE("a large map loads 50 times, on several threads", "[corpus]") {
    const auto placed = [] { return open_plain(corpus("maps/MCFC.w3x")).placements.size(); };
    for (int round = 0; round < 10; ++round) {
        std::array<std::future<std::size_t>, 5> loads;
        for (auto& load : loads) load = std::async(std::launch::async, placed);
        const std::size_t first = loads[0].get();
        CHECK(first > 10'000);
        for (auto& load : std::span(loads).subspan(1)) CHECK(load.get() == first);
    }
}

} // namespace
} // namespace farsight::test
