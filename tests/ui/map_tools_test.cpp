#include "edit/objects.h"
#include "edit/symmetry.h"
#include "support/edit_fixtures.h"
#include "ui/shell_rig.h"
#include "ui/tool_rig.h"
#include "ui/tools/area_tool.h"
#include "ui/tools/brush_tool.h"
#include "ui/tools/scatter_tool.h"
#include "world/map_ground.h"

namespace farsight::ui {
namespace {

int ramp_floor_tiles(const MapTerrain& terrain) {
    int count = 0;
    for_each_in(terrain.all_tiles(),
                [&](ivec2 tile) { count += tile_kind(terrain, tile) == TileKind::ramp_floor ? 1 : 0; });
    return count;
}

void raise_plateau(OpenDocument& open, vec2 centre, float radius) {
    open.edit("Cliff", [&](EditSession& session) {
        apply_brush(session, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = radius}, centre);
    });
}

void open_new_map(ShellRig& rig) {
    Document map = test::open_files(new_map_files({.tiles = {32, 32}, .players = 2}));
    test::save_to(map, rig.folder / "new.w3x");
    rig.open((rig.folder / "new.w3x").string());
    rig.click("Top");
}

} // namespace

TEST_CASE("the ramp brush says why it would do nothing, shows where it will, and makes one ramp") {
    ToolRig rig(test::blank_map());
    raise_plateau(rig.open, {0, 768}, 6);
    BrushTool brush(rig.open);
    brush.choose(BrushKind::ramp);
    const auto patches = [&] {
        return std::ranges::count(rig.output.overlays.decals, DecalShape::square, &Decal::shape);
    };
    rig.hover(brush, {0, -512});
    CHECK(rig.output.marks.hint.starts_with("A ramp needs"));
    CHECK(patches() == 0);
    rig.hover(brush, {0, -100});
    CHECK(rig.output.marks.hint.empty());
    CHECK(patches() == 3);

    rig.drag(brush, {0, 200}, {0, -300});
    CHECK(ramp_floor_tiles(rig.open.document().map()->terrain) == 2); // side by side
}

TEST_CASE("a scatter stroke is one step, and Shift erases") {
    ToolRig rig(test::blank_map());
    const std::vector<Placement>& objects = rig.open.document().placements;
    rig.open.edit("Move",
                  [&](EditSession& session) { move_objects(session, std::array{objects[0].id}, {0, -1024, 0}); });
    ScatterTool scatter(rig.open);
    rig.click(scatter, {0, 0});
    CHECK(rig.output.marks.hint.starts_with("Choose types"));
    scatter.toggle("LTlt");
    rig.drag(scatter, {-500, 300}, {500, 300});
    const std::size_t planted = objects.size();
    CHECK(planted > 60);
    rig.input.modifiers = shift;
    rig.click(scatter, {0, 300});
    CHECK(objects.size() < planted - 20);
    rig.open.undo();
    CHECK(objects.size() == planted);
    rig.open.undo();
    CHECK(objects.size() == 1);
}

TEST_CASE("the area tool copies a box, pastes it turned, and fills") {
    ToolRig rig(test::blank_map());
    const MapTerrain& terrain = rig.open.document().map()->terrain;
    raise_plateau(rig.open, {-256, 0}, 0.5f);
    AreaTool tool(rig.open);
    rig.drag(tool, {-768, -128}, {0, 128});
    REQUIRE(tool.mode == AreaTool::Mode::paste);
    rig.input.key = Key::r;
    rig.hover(tool, {384, 384});
    rig.input.key = Key::none;
    rig.click(tool, {384, 384});
    CHECK(terrain.at(19, 20).layer == 3);
    CHECK(std::ranges::count(terrain.corners, 3, &Corner::layer) == 2);

    tool.mode = AreaTool::Mode::fill;
    tool.ground = 4;
    rig.drag(tool, {0, 0}, {256, 128});
    CHECK(std::ranges::count(terrain.corners, 4, &Corner::ground) == 6);
    tool.ground = 2;
    rig.click(tool, {128, 0});
    CHECK(std::ranges::count(terrain.corners, 2, &Corner::ground) == 6);
}

TEST_CASE("the window shows where a map is not symmetric, copies a half across, and mirrors a drag") {
    ShellRig rig(0, {1000, 640});
    open_new_map(rig);
    OpenDocument& open = rig.workspace().open;
    raise_plateau(open, {-640, -256}, 1);
    rig.press(Key::n1);
    rig.click("Symmetry");
    rig.click("Half turn");
    rig.click("Differences");
    CHECK(rig.value("asymmetry") == "18 0");
    rig.click("Copy across");
    rig.click("Copy");
    CHECK(rig.value("asymmetry") == "0 0");
    CHECK(open.document().map()->terrain.at(21, 14).layer == 3);

    const vec3 start = open.document().find(1)->position;
    const vec3 other = open.document().find(2)->position;
    rig.drag(rig.pixel_of(start), rig.pixel_of(start + vec3(300, 0, 0)));
    CHECK(open.document().find(2)->position.x == Approx(other.x - 300).margin(20));
    CHECK(open.document().find(2)->owner == 1);
    rig.press(Key::z, ctrl);
    CHECK(open.document().find(2)->position == other);
}

} // namespace farsight::ui
