#include "core/json.h"
#include "storage/assets.h"
#include "support/saving.h"

namespace farsight::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("a scene's pictures take free names, and leave those of other scenes alone") {
    const TempFolder folder;
    Document scene = wrapping_scene(folder);
    save_text(folder / "scene_height.png", "unrelated");
    for (int round = 0; round < 2; ++round) {
        raise_ground(scene);
        save_to(scene, folder / "scene.json");
        CHECK(scene.landscape()->heightmap_file == "scene_height_2.png");
    }
    CHECK(load_text(folder / "scene_height.png") == "unrelated");

    fs::copy(folder / "scene.json", folder / "copy.json");
    const std::vector<float> shared = open_plain(folder / "copy.json").ground.heights;
    raise_ground(scene, {10, 10});
    save_to(scene, folder / "scene.json");
    CHECK((open_plain(folder / "copy.json").ground.heights == shared));
    CHECK((open_plain(folder / "scene.json").ground.heights != shared));
}

TEST_CASE("a scene's models keep their unknown fields through edits and saves") {
    const TempFolder folder;
    wrapping_scene(folder);
    save_text(folder / "scene.json", R"({"version": 1, "heightmap": "flat.png", "models": [
        {"file": "hut.mdx", "position": [0, 0], "tag": "first"},
        {"file": "hut.mdx", "position": [0, 0], "tag": "second", "loot": {"gold": [1, 2]}}]})");
    Document scene = open_plain(folder / "scene.json");
    const std::array first{scene.placements[0].id};
    const std::array second{scene.placements[1].id};
    EditSession session(scene);
    session.run("Delete", [&] { session.remove(first); });
    for (int round = 1; round <= 2; ++round) {
        session.run("Move", [&] { move_objects(session, second, {3, 0, 0}); });
        save_to(scene, folder / "scene.json");
        const Json saved = Json::parse(load_text(folder / "scene.json"));
        REQUIRE(saved["models"].size() == 1);
        const Json& model = saved["models"].at(0);
        CHECK(model["position"].at(0).number() == 3 * round);
        CHECK(model["tag"].text() == "second");
        CHECK(model["loot"].dump() == R"({"gold":[1,2]})");
    }
}

TEST_CASE("a scene whose name is not UTF-8 finds its pictures again", "[linux]") {
    const TempFolder folder;
    Document scene = wrapping_scene(folder);
    const fs::path path = folder / GENERATE("caf\xE9.json", "back\\slash.json", "остров.json");
    scene.landscape()->colour = Image::filled(64, 64, {90, 120, 60, 255});
    EditSession session(scene);
    for (int round = 0; round < 2; ++round) {
        dab(session, {.kind = BrushKind::colour}, vec2(round * 9));
        save_to(scene, path);
        CHECK((open_plain(path).landscape()->colour == scene.landscape()->colour));
    }
    scene.placements[0].model = "h\xFCtte.mdx";
    CHECK(contains(refusal([&] { save_to(scene, path); }), "not UTF-8"));
}

TEST_CASE("a scene that is saved elsewhere no longer needs its old folder") {
    const TempFolder elsewhere;
    Document scene;
    {
        const TempFolder folder;
        save_text(folder / "hut.mdx", "MDLX");
        scene = wrapping_scene(folder);
        Document copy = scene;
        save_to(copy, elsewhere / "moved.json");
        adopt_save(scene, copy);
    }
    CHECK(scene.assets->find("hut.mdx", AssetKind::model, ArtMode::hd).value().read().size() == 4);
}

TEST_CASE("a picture that a scene one folder up or down uses is left alone") {
    const TempFolder folder;
    Document scene = wrapping_scene(folder);
    fs::create_directory(folder / "day");
    save_to(scene, folder / "day/a.json");
    const bool below = GENERATE(true, false);
    save_text(folder / (below ? "day/night/b.json" : "b.json"),
              fmt::format(R"({{"version": 1, "heightmap": "{}/a_height.png"}})", below ? ".." : "day"));
    const Bytes shared = load(folder / "day/a_height.png");
    raise_ground(scene);
    save_to(scene, folder / "day/a.json");
    CHECK(scene.landscape()->heightmap_file == "a_height_2.png");
    CHECK(load(folder / "day/a_height.png") == shared);
}

} // namespace
} // namespace farsight::test
