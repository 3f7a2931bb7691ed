#include "edit/objects.h"
#include "formats/map_lists.h"
#include "formats/object_data.h"
#include "support/edit_fixtures.h"
#include "support/tiny_map.h"
#include "ui/shell/saving.h"
#include "ui/tool_rig.h"
#include "ui/tools/brush_tool.h"
#include "ui/tools/place_tool.h"
#include "ui/tools/select_tool.h"

namespace farsight::ui {
namespace {

PlacementId add_rock(OpenDocument& open, vec2 position) {
    PlacementId id = 0;
    open.edit("Place", [&](EditSession& session) {
        id = place(session, new_placement(session.document(), PlacementKind::doodad, "LTrc", position));
    });
    return id;
}

bool scene_mirrors_document(const OpenDocument& open) {
    const auto is_there = [&](const Instance& instance) { return open.document().find(instance.placement) != nullptr; };
    return open.scene().instances().size() == open.document().placements.size() &&
           std::ranges::all_of(open.scene().instances(), is_there);
}

} // namespace

TEST_CASE("the scene and the selection follow each edit before it returns") {
    ToolRig rig(test::blank_map());
    OpenDocument& open = rig.open;
    Random random(7);
    int heard = 0;
    const Subscription subscription = open.subscribe([&](const DocumentChange&) {
        ++heard;
        CHECK(scene_mirrors_document(open));
    });
    for (int i = 0; i < 200; ++i) {
        const auto remove_selected = [&](EditSession& session) { session.remove(open.selection()); };
        switch (random.next() % 7) {
            case 0: open.edit("Delete", remove_selected); break;
            case 1: open.extend("Delete", remove_selected); break;
            case 2: open.cancel(); break;
            case 3: open.undo(); break;
            case 4: open.redo(); break;
            default: open.toggle_selected(add_rock(open, {i, 0}));
        }
        REQUIRE(scene_mirrors_document(open));
        for (const PlacementId id : open.selection()) REQUIRE(open.document().find(id));
    }
    CHECK(heard > 50);
    CHECK(open.revision() == static_cast<u64>(heard));
}

TEST_CASE("a subscription ends with its owner") {
    ToolRig rig(test::blank_map());
    int heard = 0;
    Subscription subscription = rig.open.subscribe([&](const DocumentChange&) { ++heard; });
    add_rock(rig.open, {0, 0});
    subscription.reset();
    add_rock(rig.open, {100, 0});
    CHECK(heard == 1);
}

TEST_CASE("a refused edit changes nothing and says why") {
    ToolRig rig(test::blank_map());
    const std::size_t before = rig.open.document().placements.size();
    CHECK_FALSE(rig.open.edit("Half", [](EditSession& session) {
        place(session, new_placement(session.document(), PlacementKind::doodad, "LTrc", {0, 0}));
        fail("the other half cannot be done");
    }));
    CHECK(rig.host.notices.back() == "Not done: the other half cannot be done");

    rig.open.lock(true);
    CHECK(add_rock(rig.open, {0, 0}) == 0);
    CHECK(rig.open.document().placements.size() == before);
    CHECK_FALSE(rig.open.unsaved());
}

TEST_CASE("the scene follows a change of object data and a new terrain") {
    ToolRig rig(test::blank_map());
    OpenDocument& open = rig.open;
    const PlacementId rock = add_rock(open, {0, 0});
    const auto shown_name = [&] { return open.scene().appearance(*open.scene().find(rock)).name; };
    open.edit("Rename", [](EditSession& session) {
        session.set_part(ObjectData{.stock = {{"LTrc", {}, {{"bnam", "Boulder"}}}}}, "war3map.w3b");
    });
    CHECK(shown_name() == "Boulder");
    open.undo();
    CHECK(shown_name() != "Boulder");

    bool new_scene = false;
    const Subscription subscription =
        open.subscribe([&](const DocumentChange& change) { new_scene = change.new_scene; });
    open.edit("Resize", [](EditSession& session) { session.replace_terrain(test::level_terrain(32), {}); });
    CHECK(new_scene);
    CHECK(scene_mirrors_document(open));
}

TEST_CASE("a brush stroke is one step, and a cancelled one none") {
    ToolRig rig(test::blank_map());
    BrushTool brush(rig.open);
    const std::vector<float> flat = rig.open.document().ground.heights;
    rig.drag(brush, {-300, 0}, {300, 0});
    CHECK(ground_height(rig.open.document().ground, {0, 0}) > 5);
    CHECK(rig.open.undo_name() == "Raise");
    rig.open.undo();
    CHECK((rig.open.document().ground.heights == flat));

    rig.hold(brush, {0, 0});
    rig.open.cancel();
    rig.hold(brush, {200, 0});
    rig.hover(brush, {200, 0});
    CHECK((rig.open.document().ground.heights == flat));
    CHECK_FALSE(rig.open.unsaved());
}

TEST_CASE("an object is placed, boxed and dragged without a window") {
    ToolRig rig(test::blank_map());
    PlaceTool placer(rig.open);
    REQUIRE(placer.choose(PlacementKind::doodad, "LTrc"));
    rig.click(placer, {256, 256});
    REQUIRE(rig.open.selection().size() == 1);
    const PlacementId rock = rig.open.selection().front();
    const auto position = [&] { return vec2(rig.open.document().find(rock)->position); };
    CHECK(position() == vec2(256, 256));

    SelectTool selector(rig.open, true);
    rig.click(selector, {-600, 600});
    CHECK(rig.open.selection().empty());
    rig.drag(selector, {600, 0}, {150, 600});
    CHECK(rig.open.selection() == std::vector{rock});
    CHECK(rig.output.marks.knobs.size() == 2);
    rig.drag(selector, {256, 256}, {556, 256});
    CHECK(position().x == Approx(556).margin(20));
    rig.open.undo();
    CHECK(position() == vec2(256, 256));
}

TEST_CASE("Save As proposes a map's name with one extension") {
    Document map = test::blank_map();
    const auto proposed = [&](const char* path, bool as_folder = false) {
        map.path = path;
        return suggested_path(map, as_folder).string();
    };
    CHECK(proposed("maps/Isle.w3x.farsight-backup") == "maps/Isle.w3x");
    CHECK(proposed("maps/Isle.w3x.farsight-older/3.w3x") == "maps/Isle.w3x");
    CHECK(proposed("maps/Isle.W3M") == "maps/Isle.W3M");
    CHECK(proposed("maps/Isle v1.2") == "maps/Isle v1.2.w3x");
    CHECK(proposed("maps/Isle v1.2.w3x", true) == "maps/Isle v1.2");
}

} // namespace farsight::ui
