#include "edit/objects.h"
#include "support/edit_fixtures.h"
#include "ui/shell_rig.h"
#include "ui/tool_rig.h"
#include "ui/tools/place_tool.h"
#include "ui/tools/select_tool.h"
#include "world/owners.h"

namespace farsight::ui {
namespace {

// Of the pixels in a part of the window.
double share_that(ShellRig& rig, Rect area, bool (*test)(Rgba)) {
    const Image screen = rig.screen();
    int count = 0;
    for (int y = area.min.y; y < area.max.y; ++y) {
        for (int x = area.min.x; x < area.max.x; ++x) count += test(screen.at(x, rig.size.y - 1 - y)) ? 1 : 0;
    }
    return static_cast<double>(count) / (area.size().x * area.size().y);
}

bool is_blue(Rgba pixel) {
    return pixel.b > pixel.r + 80 && pixel.b > pixel.g + 80;
}

} // namespace

TEST_CASE("the object list selects ranges, whole types and everything") {
    ShellRig rig;
    rig.click("row 3");
    rig.click("row 6", shift);
    CHECK(rig.value("selection") == "4 5 6 7");
    rig.click("row 4", ctrl);
    CHECK(rig.value("selection") == "4 6 7");

    rig.click("By type");
    REQUIRE(rig.value("rows") == "4");
    rig.click("row 2");
    CHECK(rig.value("selection") == "3 4 5 6 7 8 9 10");
    rig.click("fold 2");
    CHECK(rig.value("rows") == "12");
    rig.click_at(rig.middle_of("row 0"), Button::right);
    rig.click("Delete");
    CHECK_FALSE(rig.workspace().document.find(1));

    rig.press(Key::a, ctrl);
    CHECK(rig.workspace().open.selection().size() == 10);
}

TEST_CASE("the selection is lined up and replaced from the menus") {
    ShellRig rig;
    const Document& map = rig.workspace().document;
    rig.workspace().open.select({1, 3, 4});
    rig.choose("Edit", "menu/Arrange");
    rig.click("Align to the north");
    CHECK(map.find(1)->position.y == 300);

    rig.choose("Edit", "Replace with");
    rig.click("Search the palette");
    rig.type(U"dbro");
    REQUIRE(rig.value("palette") == "1");
    rig.click("Broken");
    rig.click("Replace");
    for (const PlacementId id : {1, 3, 4}) CHECK(map.find(id)->type == FourCC("Dbro"));
    CHECK(map.find(5)->type == FourCC("Dpos"));
}

TEST_CASE("the palette shows a type's own model, which then follows the pointer without being placed") {
    ShellRig rig(0, {1100, 720});
    rig.workspace().jump_to(vec3(0));
    rig.settle();
    rig.press(Key::n3);
    const int for_tileset = std::stoi(rig.value("palette"));
    rig.click("Tileset");
    CHECK(std::stoi(rig.value("palette")) > for_tileset);
    rig.click("Search the palette");
    rig.type(U"hkni");
    CHECK(share_that(rig, rig.area_of("Рыцарь 骑士"), is_blue) > 0.03);

    rig.click("Рыцарь 骑士");
    const vec3 spot(-350, 300, 0);
    const ivec2 top = rig.pixel_of(spot + vec3(0, 0, 120));
    const Rect patch{top - 4, top + 4};
    CHECK(share_that(rig, patch, is_blue) == 0);
    rig.move_to(rig.pixel_of(spot));
    CHECK(share_that(rig, patch, is_blue) == 1);
    CHECK(rig.value("objects") == "3");
    CHECK(rig.workspace().scene().instances().size() == 3);
    CHECK(rig.value("unsaved") == "no");
    rig.move_to({1, 1});
    CHECK(share_that(rig, patch, is_blue) == 0);
}

TEST_CASE("the eyedropper takes a type and its owner, and what was placed stays at hand") {
    ShellRig rig(0, {1100, 720});
    rig.workspace().jump_to(vec3(0));
    rig.settle();
    rig.move_to(rig.pixel_of({0, 0, 120}));
    rig.press(Key::i);
    CHECK(rig.value("placing") == "Рыцарь 骑士");
    rig.click_at(rig.pixel_of({-300, 300, 0}));
    REQUIRE(rig.value("objects") == "4");
    CHECK(rig.workspace().document.placements.back().owner == 2);
    CHECK(rig.has("recent/Рыцарь 骑士"));
}

TEST_CASE("a gold mine is neutral, lands on the grid, and overlaps another only with Shift") {
    ToolRig rig(test::blank_map());
    const Document& map = rig.open.document();
    const std::size_t before = map.placements.size();
    PlaceTool placer(rig.open);
    REQUIRE(placer.choose(PlacementKind::unit, "ngol"));
    rig.click(placer, {-530, 600});
    REQUIRE(map.placements.size() == before + 1);
    CHECK(vec2(map.placements.back().position) == vec2(-512, 576));
    CHECK(map.placements.back().owner == owner_of_team(map, passive_team));

    rig.click(placer, {-450, 600});
    CHECK(map.placements.size() == before + 1);
    CHECK(rig.output.marks.hint.starts_with("Something is in the way"));
    rig.input.modifiers = shift;
    rig.click(placer, {-450, 600});
    CHECK(vec2(map.placements.back().position) == vec2(-450, 600));
}

TEST_CASE("a dragged gold mine keeps to the grid and stops short of another, unless Shift is held") {
    ToolRig rig(test::blank_map());
    const Document& map = rig.open.document();
    PlacementId mine = 0;
    rig.open.edit("Mines", [&](EditSession& session) {
        place(session, new_placement(map, PlacementKind::unit, "ngol", {-768, 576}));
        mine = place(session, new_placement(map, PlacementKind::unit, "ngol", {0, 576}));
    });
    const auto place_now = [&] { return vec2(map.find(mine)->position); };
    SelectTool selector(rig.open, true);
    rig.hold(selector, {0, 576});
    rig.hold(selector, {-75, 590});
    CHECK(place_now() == vec2(-64, 576));
    rig.hold(selector, {-640, 576});
    CHECK(place_now() == vec2(-64, 576));
    CHECK(rig.output.marks.hint.starts_with("Something is in the way"));
    rig.input.modifiers = shift;
    rig.hover(selector, {-650, 576});
    CHECK(place_now().x < -600);
    CHECK(std::fmod(place_now().x, 64.0f) != 0);
}

TEST_CASE("a pasted or duplicated gold mine keeps to the grid, and a duplicate stands clear") {
    ShellRig rig;
    Document blank = test::blank_map();
    test::save_to(blank, rig.folder / "new.w3x");
    rig.open((rig.folder / "new.w3x").string());
    rig.click("Top");
    OpenDocument& open = rig.workspace().open;
    const Document& map = open.document();
    open.edit("Mine", [&](EditSession& session) {
        open.select({place(session, new_placement(map, PlacementKind::unit, "ngol", {-768, 576}))});
    });
    rig.press(Key::d, ctrl);
    CHECK(vec2(map.placements.back().position) == vec2(-256, 64));
    rig.press(Key::c, ctrl);
    rig.move_to(rig.pixel_of({530, 590, 0}));
    rig.press(Key::v, ctrl);
    CHECK(vec2(map.placements.back().position) == vec2(512, 576));
}

} // namespace farsight::ui
