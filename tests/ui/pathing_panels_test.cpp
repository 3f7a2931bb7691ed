#include "edit/brushes.h"
#include "support/edit_fixtures.h"
#include "ui/shell_rig.h"
#include "world/map_files.h"
#include "world/minimap.h"

namespace farsight::ui {
namespace {

// 32 by 32 tiles, with a deep lake in the middle and no pathing file.
void open_lake_map(ShellRig& rig) {
    Document map = test::blank_map();
    EditSession session(map);
    test::dab(session, {.kind = BrushKind::water, .radius = 2, .falloff = 0, .amount = 150});
    test::save_to(map, rig.folder / "lake");
    std::filesystem::remove(rig.folder / "lake" / "war3map.wpm");
    rig.open((rig.folder / "lake").string());
}

TEST_CASE("the pathing overlay shows over water, on a map without the file, and follows a step that is still open") {
    ShellRig rig;
    open_lake_map(rig);
    Workspace& workspace = rig.workspace();
    workspace.view.camera.eye = {0, -10, 2500};
    workspace.view.camera.target = {0, 0, 0};
    rig.settle();
    const auto redness = [&] {
        const Rgba middle = rig.view().at(120, 120);
        return middle.r - middle.b;
    };
    CHECK(redness() < 0);
    rig.press(Key::p);
    CHECK(redness() > 30);

    const auto shown_at_tree = [&] { return workspace.view.overlays.ground.at(0).image->at(64 + 20, 63).a; };
    CHECK(shown_at_tree() == 0);
    workspace.open.extend("Plant", [&](EditSession& session) {
        place(session, new_placement(workspace.document, PlacementKind::doodad, "LTlt", {640, 0}));
    });
    rig.frame();
    CHECK(shown_at_tree() > 0);
    workspace.open.commit();
    rig.click("Overlays");
    rig.click("Fly");
    CHECK(shown_at_tree() == 0);
}

TEST_CASE("two clicks give a route, which follows edits") {
    ShellRig rig;
    open_lake_map(rig);
    Workspace& workspace = rig.workspace();
    workspace.view.camera.eye = {0, -10, 5000};
    workspace.view.camera.target = {0, 0, 0};
    workspace.host.show_panel("Routes");
    rig.settle();
    rig.click_at(rig.pixel_of({-400, 0, 0}));
    rig.click_at(rig.pixel_of({400, 0, 0}));
    CHECK(rig.value("Length").starts_with("1,")); // round the lake, where the straight line is 800
    workspace.open.edit("Flood", [](EditSession& session) {
        apply_brush(session, {.kind = BrushKind::water, .radius = 2, .falloff = 0, .amount = 150}, {400, 0});
    });
    rig.settle();
    CHECK(test::contains(rig.value("Length"), "cannot stand at the end"));
}

} // namespace
} // namespace farsight::ui
