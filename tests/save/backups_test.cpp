#include "save/recovery.h"
#include "save/restore.h"
#include "support/saving.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

Document recover_only_copy(const fs::path& root, Warnings& warnings) {
    const std::vector<Recovery> found = find_recoveries(root);
    REQUIRE(found.size() == 1);
    Progress progress;
    return open_recovery(found[0], nullptr, warnings, progress);
}

TEST_CASE("several backups are kept, and each can be opened and restored") {
    const TempFolder folder;
    const fs::path path = folder / GENERATE("map", "map.w3x", "scene.json");
    Document document = path.extension() == ".json" ? wrapping_scene(folder) : blank_map_at(path);
    std::vector<std::vector<float>> heights{document.ground.heights};
    for (std::size_t i = 0; i < most_backups + 2; ++i) {
        raise_ground(document, vec2(i * 4 * document.ground.spacing - 24 * document.ground.spacing, 0) / 2.0f);
        save_to(document, path);
        heights.insert(heights.begin(), open_plain(path).ground.heights);
        // With no edit, a save is no new version.
        save_to(document, path);
    }
    const std::vector<KeptVersion> backups = backups_of(path);
    REQUIRE(backups.size() == most_backups);
    for (std::size_t i = 0; i < backups.size(); ++i) {
        CHECK((open_plain(path_to_open(path, backups[i])).ground.heights == heights[i + 1]));
        CHECK(backups[i].bytes > 0);
    }

    Warnings warnings;
    restore_backup(path, backups.back(), warnings);
    CHECK((open_plain(path).ground.heights == heights[most_backups]));
    restore_backup(path, backups_of(path).front(), warnings);
    CHECK((open_plain(path).ground.heights == heights[0]));
    CHECK(warnings.empty());
}

TEST_CASE("an archive that is saved with no edit is left as it is") {
    const TempFolder folder;
    blank_map_at(folder / "map.w3x");
    save_text(folder / "map.w3x", load_text(folder / "map.w3x") + "NGIS and a signature");
    const Contents before = files_below(folder.path());
    Document map = open_plain(folder / "map.w3x");
    save_to(map, folder / "map.w3x");
    CHECK(files_below(folder.path()) == before);
}

TEST_CASE("a folder's backup shares no file with it, and restoring leaves other work alone") {
    const TempFolder folder;
    Document map = blank_map_at(folder / "map");
    save_text(folder / "map/src/main.ts", "first");
    const Contents before = files_below(folder / "map");
    raise_ground(map);
    save_to(map, folder / "map");
    for (const char* name : {"war3map.j", "src/main.ts", "war3map.lua"}) save_text(folder / "map" / name, "in place");
    CHECK(files_below(backup_path_of(folder / "map")) == before);

    Warnings warnings;
    restore_backup(folder / "map", backups_of(folder / "map").at(0), warnings);
    Contents expected = before;
    expected.files["src/main.ts"] = load(backup_path_of(folder / "map") / "war3map.lua");
    CHECK(files_below(folder / "map") == expected);
}

TEST_CASE("recovery holds every edited part and every removal, whatever became of the original") {
    const TempFolder folder;
    const std::string name = GENERATE("map", "map.w3x");
    const std::string fate = GENERATE("kept", "deleted before", "deleted after", "resized after");
    INFO(name << ", " << fate);
    const auto files = new_map_files({.tiles = {32, 32}});
    for (const char* file : {"old.blp", "kept.blp"}) files->add_text(file, file);
    Document map = open_files(files);
    save_to(map, folder / name);
    EditSession session(map);
    dab(session, {});
    session.run("Files", [&] {
        session.remove_file("old.blp");
        session.set_file("Art\\new.blp", {1, 2});
        session.set_file("war3map.wts", {'\n'});
    });
    Document twin = map;
    save_to(twin, folder / "expected.w3x");
    Contents expected = contents_of(*twin.files);

    if (fate == "deleted before") fs::remove_all(folder / name);
    RecoveryWriter(folder / "recovery").write(map);
    if (fate.ends_with("after")) {
        fs::remove_all(folder / name);
        expected.files.erase("kept.blp");
    }
    if (fate == "resized after") {
        Document larger = open_files(new_map_files({}));
        save_to(larger, folder / name);
    }
    Warnings warnings;
    Document recovered = recover_only_copy(folder / "recovery", warnings);
    CHECK(contains(lines_of(warnings), "imports were not recovered") == (fate == "deleted after"));
    save_to(recovered, folder / name);
    CHECK(contents_of(*open_plain(folder / name).files) == expected);
}

TEST_CASE("a scene is recovered after its folder has gone") {
    const TempFolder folder;
    Document scene;
    {
        const TempFolder gone;
        scene = wrapping_scene(gone);
        RecoveryWriter(folder / "recovery").write(scene);
    }
    Warnings warnings;
    Document recovered = recover_only_copy(folder / "recovery", warnings);
    CHECK(contains(lines_of(warnings), "is gone"));
    CHECK((recovered.ground.heights == scene.ground.heights));
    save_to(recovered, folder / "found.json");
    CHECK(contains(load_text(folder / "found.json"), R"("tag": 7)"));
}

} // namespace
} // namespace farsight::test
