#include "support/map_versions.h"
#include "ui/shell_rig.h"

namespace farsight::ui {
namespace {

constexpr const char* one_tree = R"({"op": "place", "type": "LTlt", "at": [0, 0]})";

} // namespace

TEST_CASE("the window compares with another version, flips to it, and takes a change back") {
    test::MapVersions maps(one_tree);
    const Document later =
        maps.with(R"({"op": "select", "type": "LTlt"}, {"op": "delete"}, {"op": "raise", "at": [256, 0], "amount": 90},
                                        {"op": "properties", "author": "Ada"})");
    ShellRig rig;
    rig.open(later.path.string());
    rig.click("tab/Changes");
    rig.click("A file");
    rig.enter_path(maps.base.path);
    CHECK(rig.value("Changes") == "3");
    rig.click("Around 256, 0");
    CHECK(vec2(rig.workspace().view.camera.target) == vec2(256, 0));
    CHECK(rig.workspace().view.overlays.ground.at(0).on_minimap);
    CHECK(rig.workspace().view.overlays.lines.size() > 30); // the tree's ghost

    const Image now = rig.screen();
    rig.press(Key::x);
    CHECK(rig.value("flipped") == "yes");
    const auto middle_of = [](const Image& screen) {
        return screen.pixels[screen.pixels.size() / 2 + screen.width / 2 - 60];
    };
    CHECK(middle_of(rig.screen()) != middle_of(now));

    rig.click("Take back all of these");
    CHECK(rig.value("flipped") == "no");
    CHECK(rig.value("Changes") == "1");
    CHECK(rig.workspace().document.count(PlacementKind::doodad) == 1);
    CHECK(ground_height(rig.workspace().document.ground, {256, 0}) == 0);
    rig.press(Key::z, ctrl);
    CHECK(rig.value("Changes") == "3");
}

TEST_CASE("the window settles a merge's conflicts one by one, in one undo step") {
    test::MapVersions maps;
    const Document ours = maps.with(R"({"op": "raise", "at": [0, 0]}, {"op": "properties", "author": "Ours"})");
    const Document theirs = maps.with(
        std::string(R"({"op": "lower", "at": [0, 0]}, {"op": "properties", "author": "Theirs"}, )") + one_tree);
    ShellRig rig;
    rig.open(ours.path.string());
    rig.choose("File", "Merge");
    rig.enter_path(maps.base.path);
    rig.enter_path(theirs.path);
    const Document& map = rig.workspace().document;
    CHECK(rig.value("Conflicts") == "2 of 2 to settle");
    CHECK(rig.value("Theirs") == "Theirs");
    rig.click("Keep ours");
    rig.click("Take theirs");
    CHECK(rig.value("Conflicts") == "All settled");
    CHECK(map.text(map.info()->author) == "Ours");
    CHECK(ground_height(map.ground, {0, 0}) == -16);
    CHECK(map.count(PlacementKind::doodad) == 1);
    rig.press(Key::z, ctrl);
    CHECK(diff_maps(ours, map).empty());
    CHECK(rig.workspace().open.undo_name().empty());
}

} // namespace farsight::ui
