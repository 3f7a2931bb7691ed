#include "edit/script.h"
#include "save/recovery.h"
#include "support/edit_fixtures.h"
#include "support/test.h"

namespace farsight::test {
namespace {

const std::filesystem::path released_folder = "tests/released";

// A recovery file names its original, which is moved into `folder`.
Document recover_released(const std::string& name, const TempFolder& folder, Warnings& warnings) {
    std::filesystem::copy(released_folder / "Kept.w3x", folder / "Kept.w3x");
    std::filesystem::create_directory(folder / "scene");
    std::string copy = load_text(released_folder / name);
    if (const std::size_t at = copy.find("/maps"); at != std::string::npos) copy.replace(at, 5, folder.path().string());
    save_text(folder / "recovery/1/work.recovery", copy);
    const std::vector<Recovery> found = find_recoveries(folder / "recovery");
    REQUIRE(found.size() == 1);
    Progress progress;
    return open_recovery(found[0], nullptr, warnings, progress);
}

void check_released_hill(const Document& scene) {
    REQUIRE(scene.landscape());
    const Landscape& landscape = *scene.landscape();
    CHECK(scene.ground.samples().size() == ivec2(64));
    CHECK(scene.ground.spacing == 2);
    CHECK(scene.ground.wrap);
    CHECK(scene.ground.at(32, 32) > 38);
    CHECK(scene.ground.at(0, 0) == 0);
    CHECK(landscape.height_scale == 40);
    CHECK(landscape.water_level == 6);
    CHECK(landscape.view_distance == 300);
    CHECK(landscape.sun_bearing == 100);
    CHECK(landscape.sun_elevation == 25);
    CHECK(landscape.colour.pixels.at(0) == Rgba(60, 120, 50, 255));
    CHECK(landscape.colour.pixels.at(16 * 32 + 16) == Rgba(200, 40, 10, 255));
    const Placement& hut = scene.placements.at(0);
    CHECK(hut.model == "Hut.mdx");
    CHECK(hut.position == vec3(10, -8, 30));
    CHECK(hut.facing == Approx(pi / 2));
    CHECK(hut.scale == vec3(1, 2, 3));
    CHECK(hut.owner == 4);
}

} // namespace

TEST_CASE("a released scene opens whole") {
    Warnings warnings;
    Progress progress;
    const Document scene = open_document(released_folder / "hill.json", nullptr, warnings, progress);
    CHECK(warnings.empty());
    CHECK(scene.placements.size() == 1);
    check_released_hill(scene);
}

TEST_CASE("a released recovery file of a scene opens whole") {
    const TempFolder folder;
    Warnings warnings;
    const Document scene = recover_released("scene.recovery", folder, warnings);
    check_released_hill(scene);
    CHECK(scene.path == folder / "scene/hill.json");
    CHECK(scene.placements.at(1).model == "Well.mdx");
}

TEST_CASE("released recovery files of a map open whole") {
    const Document saved = open_plain(released_folder / "edited.w3x");
    const Contents expected = contents_of(*saved.files);
    for (const std::string name : {"saved.recovery", "unsaved.recovery"}) {
        INFO(name);
        const TempFolder folder;
        Warnings warnings;
        const Document map = recover_released(name, folder, warnings);
        CHECK(map.name == "Kept");
        CHECK(map.path.empty() == (name == "unsaved.recovery"));
        CHECK(contents_of(*layered(encode_map(map), map.files)) == expected);
    }
}

TEST_CASE("a released edit script does what it did") {
    Document map = open_plain(released_folder / "Kept.w3x");
    EditSession session(map);
    run_script(session, load(released_folder / "edits.json"), released_folder);
    const Document saved = open_plain(released_folder / "edited.w3x");

    const std::vector<Corner>& ours = map.map()->terrain.corners;
    const std::vector<Corner>& theirs = saved.map()->terrain.corners;
    const auto essence = [](const Corner& corner) {
        return std::tuple(corner.height, corner.ground, corner.layer, corner.blight);
    };
    CHECK(std::ranges::equal(ours, theirs, {}, essence, essence));
    // The edges of ramps and water have been corrected since, so those are compared in the middle.
    for (const ivec2 at : {ivec2(11, 10), ivec2(24, 10)}) {
        const Corner& corner = saved.map()->terrain.at(at.x, at.y);
        CHECK((corner.ramp || corner.water));
        CHECK(map.map()->terrain.at(at.x, at.y).ramp == corner.ramp);
        CHECK(map.map()->terrain.at(at.x, at.y).water == corner.water);
    }

    std::vector<Placement> placed = map.placements;
    std::ranges::sort(placed, {},
                      [](const Placement& one) { return std::pair(one.kind == PlacementKind::unit, one.id); });
    REQUIRE(placed.size() == saved.placements.size());
    for (std::size_t i = 0; i < placed.size(); ++i) {
        const Placement& before = saved.placements[i];
        INFO(before.type.text());
        CHECK(placed[i].type == before.type);
        CHECK(glm::distance(placed[i].position, before.position) < 0.01f);
        CHECK(placed[i].facing == Approx(before.facing));
        CHECK(placed[i].scale == before.scale);
        CHECK(placed[i].variation == before.variation);
        CHECK(placed[i].life == before.life);
        CHECK(placed[i].unit.hit_points == before.unit.hit_points);
        CHECK(placed[i].unit.mana == before.unit.mana);
        CHECK(placed[i].unit.level == before.unit.level);
        if (before.type == FourCC("ngol")) CHECK(placed[i].unit.gold == before.unit.gold);
    }
}

} // namespace farsight::test
