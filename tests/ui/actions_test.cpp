#include "ui/shell/actions.h"

#include "edit/objects.h"
#include "save/recovery.h"
#include "ui/kit/widgets.h"
#include "ui/shell/sidebar.h"
#include "ui/shell_rig.h"

namespace farsight::ui {
namespace {

void delete_object(ShellRig& rig, PlacementId id) {
    REQUIRE(rig.workspace().open.edit("Delete", [&](EditSession& session) { session.remove(std::array{id}); }));
}

} // namespace

TEST_CASE("no two actions share a shortcut, or a label within a menu") {
    std::set<std::string> taken;
    for (const Action& action : all_actions()) {
        INFO(action.label);
        for (const Shortcut shortcut : action.shortcuts) CHECK(taken.insert(name_of(shortcut)).second);
        if (!action.label.empty()) CHECK(taken.insert(std::string(action.menu) + "/" + action.label).second);
    }
    for (const char* steering : {"W", "A", "S", "D", "Q", "E"}) CHECK_FALSE(taken.contains(steering));
}

TEST_CASE("an action is reached by menu, shortcut, search and right click, and is in the help") {
    ShellRig rig;
    rig.workspace().open.select({3});
    rig.choose("Edit", "Delete");
    CHECK(rig.value("objects") == "10");
    rig.press(Key::z, ctrl);
    CHECK(rig.value("objects") == "11");

    rig.press(Key::p, ctrl);
    rig.type(U"REDO del");
    CHECK(rig.value("command") == "Redo: Delete");
    rig.press(Key::enter);
    CHECK(rig.value("objects") == "10");
    CHECK(rig.value("dialog").empty());

    rig.click_at(rig.pixel_of({0, 0, 120}), Button::right);
    CHECK(rig.value("selection") == "11");
    rig.click("Duplicate");
    CHECK(rig.value("objects") == "11");

    rig.press(Key::f1);
    CHECK(rig.value("shortcut/Save as") == "Ctrl+Shift+S");
}

TEST_CASE("saving and opening work while a search box has the keyboard") {
    ShellRig rig;
    delete_object(rig, 3);
    rig.press(Key::f, ctrl);
    rig.type(U"post");
    REQUIRE(rig.value("rows") == "7");
    rig.press(Key::s, ctrl);
    CHECK(rig.value("unsaved") == "no");
    rig.click("Name, type id, model or #number");
    rig.press(Key::o, ctrl);
    CHECK(rig.value("dialog") == "Open");
}

TEST_CASE("a dialog that fails leaves a message and a working window") {
    ShellRig rig;
    rig.shell.show_dialog({"Doomed", []() -> bool {
                               begin_list("half drawn");
                               ImGui::PushID(1);
                               throw std::runtime_error("OpenGL error 0x505");
                           }});
    rig.settle();
    CHECK(rig.value("notice") == "OpenGL error 0x505");
    rig.click("tab/Map");
    CHECK(rig.value("left tab") == "Map");
}

TEST_CASE("unsaved work is copied while the window is hidden") {
    ShellRig rig;
    delete_object(rig, 3);
    ShellRig::repeat_until([&] { return rig.value("autosaved") == "yes"; }, [&] { rig.tick_unseen(); });
    CHECK_FALSE(std::filesystem::is_empty(rig.folder / "state/recovery"));
}

TEST_CASE("the lag list survives deletions, stays in place, and passes over what is gone") {
    ShellRig rig(96 * 3 + 1); // the first post stands four times
    rig.workspace().view.options.hide.models = true;
    rig.shell.show_panel("Lag");
    // Wherever the scan ends, an object has just been deleted.
    for (PlacementId id = 200; id < 220; ++id) {
        rig.workspace().open.select({id});
        rig.shell.gui.input.push({.kind = ShellRig::Kind::key, .key = Key::del, .legend = Key::del, .down = true});
        rig.frame();
    }
    rig.press(Key::escape);
    REQUIRE(rig.value("objects") == "272");
    rig.click("Check again");
    rig.click("Models");
    const Rect row = rig.area_of("post.mdx");
    for (const char* expected : {"3", "4"}) {
        rig.click("post.mdx");
        CHECK(rig.value("selection") == expected);
    }
    delete_object(rig, 4);
    delete_object(rig, 5);
    rig.settle();
    CHECK(rig.area_of("post.mdx").min == row.min);
    rig.click("post.mdx");
    CHECK(rig.value("selection") == "6");
}

TEST_CASE("a new document starts with its lists at the top") {
    ShellRig rig(200);
    rig.workspace().open.select({150});
    rig.settle();
    const auto shows_first_row = [&] { return rig.shell.gui.probe->widgets.at("row 0").scroll == 0; };
    REQUIRE_FALSE(shows_first_row());
    rig.open(test::save_sample_map(rig.folder / "other", "Other", 200));
    CHECK(shows_first_row());
}

TEST_CASE("drawing the minimap and a screenshot leaves frozen terrain as it is") {
    ShellRig rig;
    ViewState& view = rig.workspace().view;
    view.options.terrain_frozen = view.options.terrain_wireframe = true;
    rig.settle();
    view.camera = Camera::orbit({0, 0, 0}, 4000, 90, 60);
    rig.settle();
    const auto middle_rows = [&] {
        const Image screen = rig.screen();
        const Rect area = rig.area_of("view");
        std::vector<Rgba> pixels;
        for (int y = 200; y < 400; ++y) {
            for (int x = area.min.x; x < area.max.x; ++x) pixels.push_back(screen.at(x, y));
        }
        return pixels;
    };
    const std::vector<Rgba> frozen = middle_rows();
    delete_object(rig, 3);
    rig.workspace().open.undo();
    for (int i = 0; i < 20; ++i) rig.frame(); // until the minimap is drawn again
    rig.view();
    view.options.time_ms += 1;
    rig.settle();
    CHECK((middle_rows() == frozen));
}

TEST_CASE("eight tabs on a side stay apart and in sight at 1280 by 720") {
    ShellRig rig(0, {1280, 720});
    constexpr std::array<std::string_view, 8> titles{"Objects", "Edit",    "Map",  "Properties",
                                                     "Regions", "Imports", "Data", "Problems"};
    rig.shell.gui.begin_frame(rig.size, 1, 0.1f);
    Area room{{0, 200}, {Settings().left_width, 694}};
    std::size_t current = 0;
    tab_strip("tabs", room, titles, current);
    for (const std::string_view name : titles) {
        const Rect tab = rig.area_of("tab/" + std::string(name));
        CHECK(tab.size().x >= ImGui::CalcTextSize(name.data(), name.data() + name.size()).x + 8);
        CHECK(tab.max.x <= room.max.x);
        CHECK(tab.max.y <= room.min.y);
    }
    rig.shell.gui.end_frame();
    CHECK(room.size().y >= 430);
}

} // namespace farsight::ui
