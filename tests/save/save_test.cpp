#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <csignal>

#include "save/recovery.h"
#include "support/saving.h"
#include "support/scripted_maps.h"

using namespace farsight;
using namespace farsight::test;
namespace fs = std::filesystem;

namespace {

void random_edit(EditSession& session, Random& random) {
    const Document& map = session.document();
    const vec2 point = map.ground.origin + map.ground.period() * vec2{random.between(0.1f, 0.9f), random.unit()};
    std::vector<PlacementId> ids;
    for (int i = 0; i < 3 && !map.placements.empty(); ++i) {
        const PlacementId id = map.placements[random.below(static_cast<int>(map.placements.size()))].id;
        if (std::ranges::count(ids, id) == 0) ids.push_back(id);
    }
    const Brush brush{.kind = static_cast<BrushKind>(random.below(10)),
                      .shape = static_cast<BrushShape>(random.below(2)),
                      .radius = random.between(0.5f, 9),
                      .amount = random.between(1, 90),
                      .layer_step = random.below(7) - 3,
                      .ground = random.below(6),
                      .erase = random.chance(0.2f),
                      .seed = random.next()};
    const auto kind = random.chance(0.5f) ? PlacementKind::doodad : PlacementKind::unit;
    const std::string refused = refusal([&] {
        session.run("Random", [&] {
            switch (random.below(12)) {
                case 0: place(session, new_placement(map, kind, "LTlt", point)); break;
                case 1: move_objects(session, ids, {random.between(-300, 300), 150, 2}); break;
                case 2: rotate_objects(session, ids, random.unit()); break;
                case 3: scale_objects(session, ids, vec3(1.25f)); break;
                case 4: duplicate_objects(session, ids, {64, 0}); break;
                case 5: session.remove(ids); break;
                case 6: session.undo(); break;
                default:
                    for (int i = 0; i < 3; ++i) apply_brush(session, brush, point + vec2(i * 200));
            }
        });
    });
    if (!refused.empty()) CHECK(contains(refused, " the map"));
}

void check_random_edits(Document map, u64 seed, const fs::path& target) {
    INFO(map.name << ", seed " << seed);
    const Contents original = contents_of(*files_to_save(map));
    const std::vector<float> heights = map.ground.heights;
    EditSession session(map);
    Random random(seed);
    for (int i = 0; i < 60; ++i) random_edit(session, random);
    while (session.redo()) {
    }
    const Contents edited = contents_of(*files_to_save(map));
    REQUIRE_FALSE(edited == original);

    while (session.undo()) {
    }
    CHECK(contents_of(*files_to_save(map)) == original);
    CHECK((map.ground.heights == heights));
    while (session.redo()) {
    }
    save_to(map, target);
    const Document reopened = open_plain(target);
    CHECK(contents_of(*reopened.files) == edited);
    CHECK(reopened.map()->terrain == map.map()->terrain);
    CHECK((reopened.ground.heights == map.ground.heights));
    for (const PlacementKind kind : {PlacementKind::doodad, PlacementKind::unit}) {
        const auto records = [&](std::vector<Placement> all) {
            std::erase_if(all, [&](const Placement& placement) { return placement.kind != kind; });
            for (Placement& placement : all) placement.id = 0;
            return all;
        };
        CHECK((records(reopened.placements) == records(map.placements)));
    }
}

// A map or scene on disk at `target`, opened and edited.
Document edited_on_disk(const TempFolder& folder, const fs::path& target) {
    Document document = target.extension() == ".json" ? wrapping_scene(folder) : blank_map();
    if (document.landscape()) {
        EditSession first(document);
        dab(first, {});
    }
    save_to(document, target);
    document = open_plain(target);
    // The brush would start from generated colours, which take longer than many saves.
    if (document.landscape()) document.landscape()->colour = Image::filled(64, 64, {90, 120, 60, 255});
    EditSession session(document);
    dab(session, {}, {-31, 0});
    dab(session, {.kind = document.map() ? BrushKind::cliff : BrushKind::colour});
    if (document.map()) put(session, PlacementKind::doodad, "LTlt", {0, 0});
    return document;
}

Contents state_of(const Document& document) {
    if (document.map()) return contents_of(*files_to_save(document));
    const ByteView colour = document.landscape()->colour.bytes();
    return {{{"height", write_grey_png(heightmap_of(document.ground, 100))},
             {"colour", Bytes(colour.begin(), colour.end())},
             {"model", {static_cast<u8>(document.placements.at(0).position.z)}}}};
}

} // namespace

TEST_CASE("random edits undo to the same bytes, and reopen equal once redone and saved") {
    const TempFolder folder;
    for (u64 seed = 0; seed < 10; ++seed)
        check_random_edits(blank_map(), seed, folder / (seed % 2 == 0 ? "a.w3x" : "a"));
}

TEST_CASE("random edits of corpus maps undo and reopen exactly", "[corpus]") {
    const TempFolder folder;
    u64 seed = 100;
    for (const char* name : {"1.32_Ponds_v1.4.w3x", "2.0.3_TurtleRock_w3e12.w3x", "roc_w3i18_small.w3m", "units_v9.w3x",
                             "w3e12_64_tiles", "protected_DotA_6.8_AI.w3x"}) {
        check_random_edits(open_plain(corpus("maps") / name), ++seed, folder / name);
    }
}

TEST_CASE("every file of a corpus map survives a folder and an archive", "[corpus]") {
    for (const fs::path& path : corpus_maps()) {
        INFO(path.filename().string());
        const TempFolder folder;
        Document map = open_plain(path);
        const std::size_t stored = map.files->file_count();
        const Contents original = contents_of(*map.files);
        if (const std::string refused = refusal([&] { save_to(map, folder / "folder"); }); !refused.empty()) {
            CHECK(path.filename() == "protected_Conquerer_1.12b.w3x");
            CHECK(contains(refused, "name is unknown"));
            CHECK(contains(refused, obstacle_to_saving(map).value()));
            CHECK(fs::is_empty(folder.path()));
            continue;
        }
        CHECK(original.files.size() == stored);
        CHECK(contents_of(*open_folder(folder / "folder")) == original);
        save_to(map, folder / "archive.w3x");
        CHECK(contents_of(*open_archive(folder / "archive.w3x")) == original);
    }
}

TEST_CASE("moving one doodad changes only its position's bytes, and the pathing", "[corpus]") {
    const TempFolder folder;
    const fs::path path = corpus("maps/ForestDefense_0.18w_signed.w3x");
    Document map = open_plain(path);
    Contents original = contents_of(*map.files);
    const std::vector before(map.placements.begin(), map.placements.begin() + 1000);
    // After those records come the empty list of terrain doodads here, and a type and variation in the real file.
    const std::size_t position = write_doodads(map.map()->doodad_layout, before).size();
    EditSession session(map);
    session.run("Move", [&] { move_objects(session, std::array{map.placements[1000].id}, {33, 77, 0}); });
    save_to(map, folder / "moved.w3x");

    Contents moved = contents_of(*open_archive(folder / "moved.w3x"));
    CHECK_FALSE(moved == original);
    for (Contents* contents : {&original, &moved}) {
        std::fill_n(&contents->files["war3map.doo"][position], sizeof(vec3), 0);
        contents->files.erase("war3map.wpm");
    }
    CHECK(moved == original);
    CHECK(load_text(folder / "moved.w3x").substr(0, 512) == load_text(path).substr(0, 512));
}

TEST_CASE("a failure or a kill at any step of a save loses nothing") {
    const std::string name = GENERATE("map.w3x", "map", "scene.json");
    const bool kill = GENERATE(false, true) && can_fork;
    int step = 0;
    for (bool finished = false; !finished; ++step) {
        INFO(name << (kill ? ", killed" : ", failing") << " at step " << step);
        const TempFolder folder;
        Document document = edited_on_disk(folder, folder / name);
        const Contents before = state_of(open_plain(folder / name));
        const Contents after = state_of(document);
        int left = step;
        const auto attempt = [&] {
            save_to(document, folder / name, [&](std::string_view) {
                if (left-- != 0) return;
                if (kill) kill_this_process();
                fail("injected");
            });
        };
        finished = kill ? in_child(attempt) == 0 : refusal(attempt).empty();

        const Contents found = state_of(open_plain(folder / name));
        CHECK((found == after || (found == before && !finished)));
        CHECK_FALSE(fs::exists(folder / (name + ".farsight-saving")));
        if (found == after && document.map()) CHECK(state_of(open_plain(backup_path_of(folder / name))) == before);
        save_to(document, folder / name);
        CHECK(state_of(open_plain(folder / name)) == after);
    }
    CHECK(step > 4);
}

TEST_CASE("a full disk or a read-only target leaves the old map") {
    const std::string name = GENERATE("map.w3x", "map");
    const TempFolder folder;
    Document map = edited_on_disk(folder, folder / name);
    const Contents before = state_of(open_plain(folder / name));
#ifndef _WIN32
    for (const rlim_t room : {0, 600, 2500}) {
        CHECK(in_child([&] {
                  const rlimit limit{room, room};
                  std::signal(SIGXFSZ, SIG_IGN);
                  setrlimit(RLIMIT_FSIZE, &limit);
                  save_to(map, folder / name);
              }) == 1);
    }
    const fs::path guarded = folder / name;
#else
    const fs::path guarded = name == "map" ? folder / "map/war3map.w3e" : folder / name;
#endif
    fs::permissions(guarded, fs::perms::owner_write, fs::perm_options::remove);
    CHECK(contains(refusal([&] { save_to(map, folder / name); }), "read-only"));
    fs::permissions(guarded, fs::perms::owner_write, fs::perm_options::add);
    CHECK(state_of(open_plain(folder / name)) == before);
}

TEST_CASE("an archive that lost its last bytes never opens as if it were whole") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map.w3x");
    const Bytes whole = load(folder / "map.w3x");
    for (std::size_t lost = 0; lost < 100; lost += 3) {
        save(folder / "cut.w3x", ByteView(whole).first(whole.size() - lost));
        Warnings warnings;
        const std::string refused = refusal([&] { open_map_source(folder / "cut.w3x", warnings); });
        CHECK(contains(warnings.empty() ? refused : warnings.messages().front(), "cut short") == (lost > 0));
    }
}

TEST_CASE("opening leaves alone a save that is still under way, and sees one version or none") {
    const TempFolder folder;
    Document map = edited_on_disk(folder, folder / "map");
    const Contents before = state_of(open_plain(folder / "map"));
    std::vector<Contents> seen;
    int refused = 0;
    save_to(map, folder / "map", [&](std::string_view) {
        refused += contains(refusal([&] { seen.push_back(state_of(open_plain(folder / "map"))); }), "being saved");
    });
    CHECK(refused > 0);
    for (const Contents& contents : seen) CHECK((contents == before || contents == state_of(map)));
    CHECK(state_of(open_plain(folder / "map")) == state_of(map));
}

TEST_CASE("no name in a map leads out of the target folder") {
    for (const char* name : {"..\\evil.txt", "a/../../evil.txt", "/evil.txt", "C:\\evil.txt"}) {
        const TempFolder folder;
        const auto files = new_map_files({.tiles = {32, 32}});
        files->add_text(name, "x");
        Document map = open_files(files);
        save_to(map, folder / "map");
        CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
        CHECK(std::distance(fs::directory_iterator(folder / "map/(odd names)"), {}) == 1);
        CHECK(map.files->read(name) == Bytes{'x'});
    }
}

TEST_CASE("no link leads a save out of the target folder", "[linux]") {
    const TempFolder folder;
    Document map = blank_map();
    save_to(map, folder / "map");
    fs::create_directory(folder / "elsewhere");
    fs::create_directory_symlink(folder / "elsewhere", folder / "map/art");
    const auto files = new_map_files({});
    files->add_text("art\\a.txt", "x");
    map = open_files(files);
    CHECK(contains(refusal([&] { save_to(map, folder / "map"); }), "leads out"));
    CHECK(fs::is_empty(folder / "elsewhere"));
}

TEST_CASE("saving to a folder spares what is not the map's") {
    const TempFolder folder;
    Document map = edited_on_disk(folder, folder / "map");
    save_text(folder / "papers/thesis.txt", "years of work");
    CHECK(contains(refusal([&] { save_to(map, folder / "papers"); }), "not a map"));

    save_text(folder / "map/.git/HEAD", "main");
    save_text(folder / "map/war3map.j", "a newer script");
    save_text(folder / "map/new/sound.wav", "added");
    CHECK(changed_on_disk(map));
    Warnings warnings;
    save_document(map, folder / "map", warnings);
    CHECK(contains(warnings.messages().at(0), "changed on disk"));
    CHECK_FALSE(changed_on_disk(map));
    CHECK(load_text(folder / "map/war3map.j") == "a newer script");
    CHECK(load_text(folder / "map/new/sound.wav") == "added");
    save_to(map, folder / "map.w3x");
    CHECK_FALSE(map.files->contains(".git\\HEAD"));

    fs::remove(folder / "map/war3map.doo");
    Document other = blank_map();
    save_to(other, folder / "map");
    CHECK(fs::exists(folder / "map/.git/HEAD"));
    CHECK(load_text(folder / "map/new/sound.wav") == "added");
}

TEST_CASE("a map that was resized on disk lends no files to the one that is open") {
    const TempFolder folder;
    const fs::path path = folder / GENERATE("map.w3x", "map");
    Document map = edited_on_disk(folder, path);
    const Contents mine = state_of(map);
    Document larger = open_files(new_map_files({}));
    if (fs::is_directory(path)) fs::remove_all(path);
    save_to(larger, path);
    save_to(map, path);
    CHECK(state_of(open_plain(path)) == mine);
    CHECK(open_plain(backup_path_of(path)).map()->terrain == larger.map()->terrain);
}

TEST_CASE("a file of an unknown version is kept as it is, and the rest can be edited") {
    const TempFolder folder;
    const auto files = new_map_files({.tiles = {32, 32}});
    const Bytes future = write_doodads({.version = 14}, {{.type = "LTlt"}});
    files->add("war3map.doo", future);
    Document map = open_files(files);
    EditSession session(map);
    CHECK(contains(refusal([&] { put(session, PlacementKind::doodad, "LTlt", {0, 0}); }), "war3map.doo"));
    put(session, PlacementKind::unit, "hfoo", {0, 0});
    save_to(map, folder / "map");
    CHECK(load(folder / "map/war3map.doo") == future);
    CHECK(open_plain(folder / "map").count(PlacementKind::unit) == 2);
}

TEST_CASE("a saved scene keeps its unknown fields and the heightmap it came from") {
    const TempFolder folder;
    Document scene = wrapping_scene(folder);
    const Bytes text = load(folder / "scene.json");
    const Bytes heightmap = load(folder / "flat.png");
    save_to(scene, folder / "scene.json");
    CHECK(load(folder / "scene.json") == text);

    EditSession session(scene);
    dab(session, {});
    save_to(scene, folder / "scene.json");
    CHECK(load(folder / "flat.png") == heightmap);
    CHECK(contains(load_text(folder / "scene.json"), R"("note": "mine")"));
    CHECK(contains(load_text(folder / "scene.json"), R"("tag": 7)"));

    const TempFolder elsewhere;
    save_text(folder / "hut.mdx", "MDLX");
    scene = open_plain(folder / "scene.json");
    save_to(scene, elsewhere / "copy.json");
    CHECK(state_of(open_plain(elsewhere / "copy.json")) == state_of(scene));
    CHECK(fs::exists(elsewhere / "hut.mdx"));
}

TEST_CASE("unsaved work is recovered once its program is gone") {
    const std::string name = GENERATE("map.w3x", "map", "scene.json", "");
    const TempFolder folder;
    const Document document = name.empty() ? blank_map() : edited_on_disk(folder, folder / name);
    {
        RecoveryWriter writer(folder / "recovery");
        writer.write(document);
        CHECK(find_recoveries(folder / "recovery").empty());
    }
    const std::vector<Recovery> found = find_recoveries(folder / "recovery");
    REQUIRE(found.size() == 1);
    Warnings warnings;
    Progress progress;
    Document recovered = open_recovery(found[0], nullptr, warnings, progress);
    CHECK(recovered.path == document.path);
    CHECK_FALSE(changed_on_disk(recovered));
    discard_recovery(found[0]);
    CHECK(find_recoveries(folder / "recovery").empty());

    const fs::path target = folder / (name.empty() ? "new.w3x" : name);
    save_to(recovered, target);
    CHECK(state_of(open_plain(target)) == state_of(document));
}
