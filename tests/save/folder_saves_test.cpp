#include "save/restore.h"
#include "storage/assets.h"
#include "support/saving.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

void kill_save_at(Document& map, const fs::path& target, std::string_view step, int occurrence) {
    const auto observer = [&](std::string_view now) {
        if (now == step && --occurrence == 0) kill_this_process();
    };
    REQUIRE(in_child([&] { save_to(map, target, observer); }) > 128);
}

TEST_CASE("saving a map over a project removes none of its files, however often") {
    const TempFolder folder;
    blank_map_at(folder / "map.w3x");
    blank_map_at(folder / "project");
    save_text(folder / "project/src/main.ts", "years of work");
    for (std::size_t round = 0; round < 2; ++round) {
        Document map = open_plain(folder / "map.w3x");
        raise_ground(map, vec2(round * 300));
        CHECK(contains(save_with_warnings(map, folder / "project"), "src/main.ts"));
        raise_ground(map);
        CHECK(save_with_warnings(map, folder / "project").empty());
        CHECK(load_text(folder / "project/src/main.ts") == "years of work");
    }

    save_text(folder / "project/war3map.lua", "another map's script");
    const Contents before = files_below(folder.path());
    Document map = open_plain(folder / "map.w3x");
    CHECK(contains(refusal([&] { save_to(map, folder / "project"); }), "war3map.lua"));
    CHECK(files_below(folder.path()) == before);
}

TEST_CASE("a file that an edit removed goes to the backup, and undo brings it back") {
    const TempFolder folder;
    blank_map_at(folder / "map");
    save_text(folder / "map/Art/a.blp", "art");
    Document map = open_plain(folder / "map");
    EditSession session(map);
    session.run("Remove", [&] { session.remove_file("art\\A.blp"); });
    save_to(map, folder / "map");
    CHECK_FALSE(fs::exists(folder / "map/Art/a.blp"));
    CHECK(load_text(backup_path_of(folder / "map") / "Art/a.blp") == "art");
    session.undo();
    save_to(map, folder / "map");
    CHECK(map.files->read("art/a.blp") == Bytes{'a', 'r', 't'});
}

TEST_CASE("what another program wrote after a save was killed is not rolled back", "[linux]") {
    const TempFolder folder;
    Document map = blank_map_at(folder / "map");
    const Contents before = files_below(folder / "map");
    {
        EditSession session(map);
        dab(session, {.kind = BrushKind::cliff});
        put(session, PlacementKind::doodad, "LTlt", {900, 900});
    }
    kill_save_at(map, folder / "map", GENERATE("swap", "commit"), 1);
    Document other = blank_map();
    raise_ground(other, {-700, 0});
    const Bytes newer = write_terrain(other.map()->terrain);
    save(folder / "newer", newer);
    fs::rename(folder / "newer", folder / "map/war3map.w3e");

    Warnings warnings;
    settle_interrupted_save(folder / "map", warnings);
    CHECK(contains(lines_of(warnings), "war3map.w3e: left as another program"));
    Contents expected = before;
    expected.files["war3map.w3e"] = newer;
    CHECK(files_below(folder / "map") == expected);
    CHECK(files_below(backup_path_of(folder / "map")) == before);
}

TEST_CASE("a journal of the first release is rolled back, but not over later work") {
    const TempFolder folder;
    const fs::path work = folder / "map.farsight-saving";
    for (const char* name : {"ours", "theirs"}) save_text(work / "old" / name, "old");
    for (const char* name : {"ours", "theirs", "added"}) save_text(folder / "map" / name, "new");
    save_text(work / "journal", "farsight save journal 1\nrestore ours\nrestore theirs\ndelete added\n");
    fs::last_write_time(folder / "map/theirs", fs::last_write_time(work / "journal") + std::chrono::seconds(9));
    Warnings warnings;
    settle_interrupted_save(folder / "map", warnings);
    CHECK(load_text(folder / "map/ours") == "old");
    CHECK(load_text(folder / "map/theirs") == "new");
    CHECK_FALSE(fs::exists(folder / "map/added"));
}

TEST_CASE("a file that another program writes in the middle of a save stops it") {
    const TempFolder folder;
    const std::string name = GENERATE("map", "map.w3x");
    Document map = blank_map_at(folder / name);
    raise_ground(map);
    const fs::path file = name == "map" ? folder / "map/war3map.w3e" : folder / name;
    const auto interfere = [&](std::string_view step) {
        if (step == "swap") save_text(file, "theirs");
    };
    CHECK(contains(refusal([&] { save_to(map, folder / name, interfere); }), "during the save"));
    CHECK(load_text(file) == "theirs");
}

TEST_CASE("of two saves at once, one is refused") {
    const TempFolder folder;
    const fs::path path = folder / GENERATE("map", "map.w3x", "scene.json");
    Document first = path.extension() == ".json" ? wrapping_scene(folder) : blank_map_at(path);
    fs::last_write_time(fs::is_directory(path) ? path / "war3map.w3e" : path,
                        fs::file_time_type::clock::now() - std::chrono::hours(1));
    first = open_plain(path);
    Document second = first;
    raise_ground(first);
    raise_ground(second, {20, 20});
    Warnings warnings;
    const auto save_second = [&] {
        return refusal([&] { save_document(second, path, warnings, {.refuse_if_changed = true}); });
    };
    save_to(first, path, [&](std::string_view step) {
        if (step == "sync") CHECK(contains(save_second(), "under way"));
    });
    CHECK(contains(save_second(), "another program has changed it"));
    CHECK((open_plain(path).ground.heights == open_plain(first.path).ground.heights));
    CHECK(backups_of(path).size() == 1);
}

TEST_CASE("another program's change to a part outlasts the next save too") {
    const TempFolder folder;
    Document map = blank_map_at(folder / "map");
    EditSession session(map);
    session.run("Write", [&] { session.set_file("notes.txt", {1}); });
    save_to(map, folder / "map");
    save_text(folder / "map/notes.txt", "theirs");
    for (int round = 0; round < 2; ++round) {
        dab(session, {});
        save_to(map, folder / "map");
        CHECK(load_text(folder / "map/notes.txt") == "theirs");
    }
}

TEST_CASE("a map whose files were moved, replaced or deleted is still saved whole") {
    const TempFolder folder;
    const std::string name = GENERATE("map", "map.w3x");
    const auto files = new_map_files({.tiles = {32, 32}});
    files->add_text("Art\\hut.mdx", "a model");
    Document map = open_files(files);
    save_to(map, folder / name);
    map = open_plain(folder / name);
    const Contents whole = contents_of(*map.files);

    fs::rename(folder / name, folder / "moved");
    SECTION("and another map took its place") {
        Document other = blank_map();
        raise_ground(other);
        EditSession session(other);
        session.run("Write", [&] { session.set_file("war3map.j", {'/', '/'}); });
        save_to(other, folder / name);
        save_to(map, folder / "copy.w3x");
    }
    SECTION("and it goes back to its place") {
        save_to(map, folder / name);
    }
    CHECK(contents_of(*open_plain(map.path).files) == whole);
    fs::remove_all(map.path);
    CHECK(map.assets->find("art\\hut.mdl", AssetKind::model, ArtMode::hd).value().read().size() == 7);
}

TEST_CASE("a folder that has lost its terrain gets the map back, and keeps newer work") {
    const TempFolder folder;
    blank_map_at(folder / "map");
    for (const char* name : {"Art/a.blp", "src/main.ts"}) save_text(folder / "map" / name, "first");
    Document map = open_plain(folder / "map");
    save_text(folder / "map/src/main.ts", "second");
    const Contents expected = files_below(folder / "map");
    for (const char* name : {"Art", "war3map.w3e", "war3map.w3i"}) fs::remove_all(folder / "map" / name);
    save_to(map, folder / "map");
    CHECK(files_below(folder / "map") == expected);

    save_to(map, folder / "packed.w3x");
    save_text(folder / "map/src/main.ts", "third");
    CHECK(contains(save_with_warnings(map, folder / "map"), "kept in the backup: src\\main.ts"));
}

TEST_CASE("odd names that are in a folder block nothing, and are packed as they are", "[linux]") {
    const TempFolder folder;
    blank_map_at(folder / "map");
    const std::vector<std::string> names{"a.blp:Zone.Identifier", "Icon\r", "a;b.blp", "caf\xE9.blp", "flat\\c.blp"};
    for (const std::string& name : names) save_text(folder / "map" / name, name);
    Document packed = open_plain(folder / "map");
    save_to(packed, folder / "map.w3x");
    CHECK(names_in_map(*packed.files).unnamed == 0);
    for (const std::string& name : names) CHECK(std::ranges::count(packed.files->list(), name) == 1);
    save_to(packed, folder / "again");
    CHECK(load_text(folder / "again/Icon\r") == "Icon\r");

    for (const char* name : {"twin.blp", "TWIN.blp", "two\nlines"}) save_text(folder / "map" / name, name);
    Document map = open_plain(folder / "map");
    Contents expected = files_below(folder / "map");
    raise_ground(map);
    save_to(map, folder / "map");
    const Contents after = files_below(folder / "map");
    for (const auto& [name, bytes] : after.files) {
        if (!name.starts_with("war3map")) CHECK((expected.files.at(name) == bytes));
    }
    CHECK(files_below(folder / "map").files.size() == expected.files.size());
    CHECK(contains(refusal([&] { save_to(map, folder / "map.w3x"); }), "one name to the game"));
}

TEST_CASE("a folder from an unpacking tool packs, and what is not a map's is named") {
    const TempFolder folder;
    blank_map_at(folder / "map");
    for (const char* name : {"(listfile)", "(Attributes)", "(signature)", "File00000020.mdx", "File00000021.xxx",
                             ".env", "src/main.ts", "Art/tree.mdx", ".git/HEAD"})
        save_text(folder / "map" / name, name);
    Document map = open_plain(folder / "map");
    const std::string warnings = save_with_warnings(map, folder / "map.w3x");
    for (const char* name : {"File00000020.mdx", "File00000021.xxx", ".env", "src\\main.ts"}) {
        CHECK(contains(warnings, name));
        CHECK(std::ranges::count(map.files->list(), name) == 1);
    }
    for (const char* name : {"tree", "listfile", "war3map", ".git"}) CHECK_FALSE(contains(warnings, name));
    CHECK_FALSE(map.files->contains("(attributes)"));
}

#ifndef _WIN32
TEST_CASE("a sub-folder that cannot be read is never left out in silence") {
    const TempFolder folder;
    blank_map_at(folder / "map");
    save_text(folder / "map/Art/a.blp", "art");
    fs::permissions(folder.path(), fs::perms::all);
    fs::permissions(folder / "map/Art", fs::perms::none);
    // Permissions do not hold for the superuser.
    const auto as_a_user = [&](const std::function<bool(Document&)>& is_told) {
        return in_child([&] {
            if (geteuid() == 0 && setuid(65534) != 0) _exit(2);
            Document map = open_plain(folder / "map");
            if (!is_told(map)) _exit(3);
        });
    };
    CHECK(as_a_user([&](Document& map) {
              return contains(refusal([&] { save_to(map, folder / "a.w3x"); }), "map/Art");
          }) == 0);
    CHECK(as_a_user([&](Document& map) { return contains(save_with_warnings(map, folder / "copy"), "map/Art"); }) == 0);
    fs::permissions(folder / "map/Art", fs::perms::owner_all);
}
#endif

TEST_CASE("a failed tidy-up after a good save is a warning") {
    const TempFolder folder;
    const fs::path path = folder / GENERATE("map", "map.w3x");
    Document map = blank_map_at(path);
    raise_ground(map);
    save_to(map, path);
    const Contents second = contents_of(*map.files);
    save_text(path.string() + ".farsight-older", "in the way");
    raise_ground(map);
    CHECK(contains(save_with_warnings(map, path), "could not be cleared away"));
    CHECK(open_plain(path).map()->terrain == map.map()->terrain);

    fs::remove(path.string() + ".farsight-older");
    open_plain(path);
    CHECK(contents_of(*open_plain(backup_path_of(path)).files) == second);
}

// The last text that the user or another program gave each file must stay in the folder. Whatever a save replaced must
// be among the backups, and the map is always one whole version.
TEST_CASE("random saves, outside changes and kills lose no byte of a folder") {
    const u64 seed = GENERATE(range(0, 6));
    Random random(seed);
    const TempFolder folder;
    const fs::path path = folder / "map";
    const std::array<std::string, 6> foreign{"src/main.ts", ".env",      "Art/a.blp",
                                             "notes:1.txt", ".git/HEAD", "war3map.j.bak"};
    std::map<std::string, std::string> promised;
    Document map = blank_map_at(path);
    const auto essence = [](const Document& document) {
        const Contents all = contents_of(*layered(encode_map(document), document.files));
        return std::pair(all.files.at("war3map.w3e"), document.count(PlacementKind::doodad));
    };
    auto on_disk = essence(map);

    for (int round = 0; round < 25; ++round) {
        INFO("seed " << seed << ", round " << round);
        for (int changes = random.below(3); changes > 0; --changes) {
            const std::string& name = foreign[random.below(foreign.size())];
            if (random.chance(0.15f)) {
                fs::remove(path / name);
                promised.erase(name);
            } else {
                save_text(path / name, promised[name] = fmt::format("{} {}", name, random.next()));
            }
        }
        if (random.chance(0.2f)) {
            Document other = open_plain(path);
            raise_ground(other, {random.between(-900, 900), 500});
            save(path / "war3map.w3e", write_terrain(other.map()->terrain));
            on_disk = essence(other);
        }
        const int source = random.below(5);
        if (source == 0) map = blank_map();
        if (source == 1) map = open_plain(path);
        EditSession session(map);
        dab(session, {}, {random.between(-900, 900), -500});
        put(session, PlacementKind::doodad, "LTlt", {random.between(-900, 900), 0});

        const Contents before = files_below(path);
        int steps_left = random.chance(0.5f) ? random.below(18) : -1;
        const bool kill = random.chance(0.5f) && can_fork;
        const auto attempt = [&] {
            save_to(map, path, [&](std::string_view) {
                if (steps_left-- != 0) return;
                if (kill) kill_this_process();
                fail("injected");
            });
        };
        const bool finished = kill ? in_child(attempt) == 0 : refusal(attempt).empty();

        const auto found = essence(open_plain(path));
        const bool saved = found == essence(map);
        REQUIRE((saved || (found == on_disk && !finished)));
        on_disk = found;
        for (const auto& [name, text] : promised) REQUIRE(load_text(path / name) == text);
        const Contents after = files_below(path);
        if (!saved) REQUIRE(after == before);
        for (const auto& [name, bytes] : before.files) {
            if (after.files.contains(name) && after.files.at(name) == bytes) continue;
            REQUIRE((load(backup_path_of(path) / name) == bytes));
        }
        REQUIRE_FALSE(fs::exists(folder / "map.farsight-saving"));
    }
}

} // namespace
} // namespace farsight::test
