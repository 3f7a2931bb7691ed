// What a map maker expects across tabs and tools: searches, Escape, previews, and choices that follow edits.
#include <imgui_internal.h>

#include "edit/properties.h"
#include "support/edit_steps.h"
#include "ui/dialogs/item_dialog.h"
#include "ui/kit/theme.h"
#include "ui/kit/widgets.h"
#include "ui/panels/panel.h"
#include "ui/shell_rig.h"
#include "ui/tools/place_tool.h"
#include "ui/tools/scatter_tool.h"
#include "world/object_traits.h"
#include "world/team_colours.h"

namespace farsight::ui {
namespace {

class EverydayRig : public ShellRig {
public:
    EverydayRig() : ShellRig(8, {1280, 720}) {}

    const Document& map() const { return workspace().document; }
    void open_blank() {
        Document blank = test::open_files(new_map_files({.tiles = {64, 64}}));
        test::save_to(blank, folder / "blank");
        open((folder / "blank").string());
    }
    void steps(std::string_view json) {
        REQUIRE(workspace().open.edit("Steps", [&](EditSession& session) { test::run_steps(session, json); }));
        settle();
    }
    void command(std::u32string_view words) {
        press(Key::p, ctrl);
        type(words);
        press(Key::enter);
    }
    void search(const std::string& box, std::u32string_view words) {
        click(box);
        type(words);
        press(Key::enter);
    }
    // Between the lightest and the commonest colour of a widget's left half, which are its text and what is behind it.
    float contrast_in(const std::string& widget) {
        const Rect area = area_of(widget);
        move_to(middle_of("view"));
        const Image picture = screen();
        std::map<ImU32, int> counts;
        for_each_in({area.min + 3, {(area.min.x + area.max.x) / 2, area.max.y - 3}},
                    [&](ivec2 at) { ++counts[packed(picture.at(at.x, size.y - 1 - at.y))]; });
        const ImU32 behind =
            std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
        float best = 1;
        for (const auto& [colour, count] : counts) best = std::max(best, theme::contrast(colour, behind));
        return best;
    }
};

TEST_CASE("everyday: a start that is cut and pasted keeps its player") {
    EverydayRig rig;
    rig.open_blank();
    rig.steps(R"({"op": "player", "slot": 1, "start": [1024, 0], "name": "Horde", "race": "undead"})");
    rig.workspace().open.select({std::ranges::find(rig.map().placements, 1, &Placement::owner)->id});
    rig.move_to(rig.middle_of("view"));
    rig.press(Key::x, ctrl);
    REQUIRE(rig.map().info()->players.size() == 1);
    rig.press(Key::v, ctrl);
    const MapPlayer player = editable_info(rig.map()).players.at(1);
    CHECK(player.name == "Horde");
    CHECK(player.race == 3);
}

TEST_CASE("everyday: a deleted type leaves the hand, the recent row and the scatter set") {
    EverydayRig rig;
    rig.open_blank();
    rig.steps(R"({"op": "define", "kind": "destructible", "id": "B000", "base": "LTlt", "fields": {"bnam": "Elm"}})");
    rig.workspace().use_tool("Scatter");
    auto* scatter = dynamic_cast<ScatterTool*>(rig.workspace().panel("Edit")->tool());
    for (const char* type : {"B000", "LTlt"}) scatter->toggle(FourCC(type));
    start_placing(rig.workspace(), PlacementKind::doodad, "B000");
    rig.workspace().jump_to({512, 0, 0});
    rig.settle();
    rig.click_at(rig.pixel_of({512, 0, 0}));
    REQUIRE(rig.has("recent/Elm"));

    rig.steps(R"({"op": "define", "kind": "destructible", "id": "B000", "fields": {"bnam": "Oak"}})");
    CHECK(rig.value("placing") == "Oak");
    CHECK(rig.has("recent/Oak"));

    rig.steps(R"({"op": "define", "kind": "destructible", "id": "B000", "delete": true, "even_if_used": true})");
    CHECK_NONE(rig.value("placing"));
    CHECK_FALSE(rig.has("recent/Oak"));
    rig.click_at(rig.pixel_of(vec3(0)));
    CHECK(rig.map().count(PlacementKind::doodad) == 0);
    rig.click("Scatter");
    CHECK(rig.value("scattering") == "1");
}

TEST_CASE("everyday: searches take their words in any order") {
    EverydayRig rig;
    rig.search("Name, type id, model or #number", U"mdx, post");
    CHECK(rig.value("rows") == "8");
    rig.click("tab/Assets");
    rig.search("Filter", U"mdx absent");
    CHECK(rig.value("problems") == "1");

    rig.click("tab/Inspect");
    const PlacementId knight = std::ranges::find(rig.map().placements, FourCC("hKni"), &Placement::type)->id;
    rig.workspace().open.select({knight});
    rig.settle();
    choose_item(rig.workspace(), true, [&](FourCC type) { rig.shell.notify(type.text()); });
    rig.settle();
    rig.type(U"random permanent, level 2");
    rig.press(Key::enter);
    CHECK(rig.value("notice") == random_item_id({2, 1}).text());

    rig.choose("Edit", "Edit its type");
    rig.search("Search fields", U"green tint");
    CHECK(rig.value("fields") == "1");
    rig.search("Search types", U"hkni рыцарь");
    CHECK(rig.value("Search types") == "1");
}

TEST_CASE("everyday: Escape closes a drop-down or a colour picker, and leaves the tool and the dialog") {
    EverydayRig rig;
    rig.workspace().use_tool("Place");
    rig.settle();
    rig.click("Category");
    REQUIRE(rig.has("Buildings"));
    rig.press(Key::escape);
    CHECK_FALSE(rig.has("Buildings"));
    CHECK(rig.value("tool") == "Place");

    rig.click("tab/Regions");
    rig.click("Yard");
    rig.click_at(rig.area_of("Colour").max - 8);
    REQUIRE_FALSE(ImGui::GetCurrentContext()->OpenPopupStack.empty());
    rig.press(Key::escape);
    CHECK(ImGui::GetCurrentContext()->OpenPopupStack.empty());
    CHECK(rig.has("Delete region"));

    rig.press(Key::n, ctrl);
    rig.click("Tileset");
    REQUIRE(rig.has("Barrens"));
    rig.press(Key::escape);
    CHECK_FALSE(rig.has("Barrens"));
    CHECK(rig.value("dialog") == "New map");
    rig.press(Key::escape);
    CHECK_NONE(rig.value("dialog"));
}

TEST_CASE("everyday: a resize shows its playable area, what falls into the border, and an odd step beforehand") {
    EverydayRig rig;
    rig.open_blank();
    // The playable area will end at x = 2560 in place of 3328.
    rig.steps(R"({"op": "place", "type": "sloc", "owner": 0, "at": [0, 0]},
                 {"op": "place", "type": "sloc", "owner": 1, "at": [2816, 0]},
                 {"op": "place", "type": "LTlt", "at": [3008, 1024]},
                 {"op": "place", "type": "LTlt", "at": [-4032, 0]},
                 {"op": "place", "type": "LTlt", "at": [4032, 0]})");
    rig.command(U"resize");
    const auto cut_east = [&](std::u32string_view tiles) {
        rig.click("East", ctrl);
        rig.press(Key::pause);
        rig.type(tiles);
        rig.press(Key::enter);
    };
    cut_east(U"-6");
    CHECK(rig.value("Cut off") == "1 object removed");
    CHECK(rig.value("Into border") == "1 start location, 1 object");
    CHECK(test::contains(rig.value("step warning"), "steps of 4"));
    CHECK(std::ranges::any_of(rig.workspace().view.overlays.lines_on_top,
                              [](const Line& line) { return line.from.x == 2560 && line.to.x == 2560; }));
    cut_east(U"4");
    CHECK_NONE(rig.value("Into border"));
    CHECK_NONE(rig.value("step warning"));
}

TEST_CASE("everyday: the command search reaches the brushes and the jobs of the tabs") {
    EverydayRig rig;
    rig.press(Key::tab);
    rig.command(U"ramp");
    CHECK(rig.value("brush") == "Ramp");
    rig.command(U"new camera");
    CHECK(rig.map().cameras().size() == 2);
    CHECK(rig.value("left tab") == "Cameras");
    rig.command(U"add player");
    CHECK(rig.shell.gui.probe->widgets.at("Add a player").scroll == 0);
    rig.command(U"new region");
    CHECK(rig.value("left tab") == "Regions");
    rig.command(U"tileset");
    CHECK(rig.has("Swap its types too"));
    rig.command(U"abilities");
    rig.command(U"new type");
    CHECK(rig.value("dialog") == "New ability");
}

TEST_CASE("everyday: a selected, changed cell and every player's colour can be read") {
    for (int team = 0; team < team_count; ++team) {
        const ImU32 colour = packed(Rgba(team_colour(team) * 255.0f, 255));
        for (const ImU32 behind : {theme::control, theme::chosen})
            CHECK(theme::contrast(theme::readable_on(behind, colour), behind) >= theme::least_contrast);
    }
    CHECK(theme::readable_on(theme::control, theme::warning) == theme::warning);

    EverydayRig rig;
    rig.steps(R"({"op": "select", "type": "hKni"}, {"op": "set", "owner": 1})");
    rig.workspace().open.select({std::ranges::find(rig.map().placements, FourCC("hKni"), &Placement::type)->id});
    rig.click("tab/Inspect");
    CHECK(rig.contrast_in("Player") > 4); // thin strokes fall a little short of their ink
    rig.choose("Edit", "Edit its type");
    rig.click("umdl/0");
    CHECK(rig.contrast_in("umdl/0") > 4);
}

TEST_CASE("everyday: a camera made from the top view shows the same ground, with the usual field of view") {
    EverydayRig rig;
    rig.click("tab/Cameras");
    rig.workspace().use_preset(ViewPreset::top);
    rig.settle();
    const vec3 corner(900, 900, 0);
    const vec2 before = rig.pixel_of(corner);
    rig.click("New camera from the view");
    CHECK(rig.map().cameras().back().field_of_view == Approx(70));
    CHECK(rig.map().cameras().back().z_offset == 0);
    CHECK(glm::distance(rig.pixel_of(corner), before) < 2);
}

} // namespace
} // namespace farsight::ui
