// The Map, Ground, Regions, Cameras, Imports and Data tabs, and the lag finder's fixes.
#include "edit/imports.h"
#include "edit/object_types.h"
#include "edit/properties.h"
#include "support/edit_steps.h"
#include "ui/shell_rig.h"
#include "world/map_types.h"

namespace farsight::ui {
namespace {

class MapRig : public ShellRig {
public:
    explicit MapRig(int posts = 8) : ShellRig(posts, {1280, 720}) {}

    const Document& map() const { return workspace().document; }
    void open_blank() {
        Document blank = test::open_files(new_map_files({.tiles = {64, 32}}));
        test::save_to(blank, folder / "blank");
        open((folder / "blank").string());
    }
    void look_down(float height) {
        workspace().view.camera.eye = {0, -10, height};
        workspace().view.camera.target = {0, 0, 0};
        move_to(middle_of("view"));
    }
    // A number's field takes text after a click with Ctrl.
    void fill(const std::string& field, std::u32string_view text, int modifiers = 0) {
        click(field, modifiers);
        if (modifiers != 0) press(Key::pause); // lets go of them
        type(text);
        press(Key::enter);
    }
    Rgba middle_of_view() const { return view().at(120, 120); }
};

std::string stored_field(const Document& map, ObjectFile kind, FourCC type, FourCC field, int level = 0) {
    const ObjectChange* change = find_map_type(map, kind, type).value().change(field, level);
    return change ? text_of_value(map, *change) : "stock";
}

TEST_CASE("map tabs: a region is drawn, moved, resized, renamed, found and deleted") {
    MapRig rig;
    rig.click("tab/Regions");
    rig.look_down(2500);
    const auto drag = [&](vec2 from, vec2 to) { rig.drag(rig.pixel_of({from, 0}), rig.pixel_of({to, 0})); };
    const auto box = [&] { return vec4(rig.map().regions()[1].min, rig.map().regions()[1].max); };
    drag({384, 0}, {640, 256});
    REQUIRE(rig.map().regions().size() == 2);
    CHECK(box() == vec4(384, 0, 640, 256));
    drag({512, 128}, {512, 256});
    CHECK(box() == vec4(384, 128, 640, 384));
    drag({384, 384}, {256, 512});
    CHECK(box() == vec4(256, 128, 640, 512));
    rig.press(Key::z, ctrl);
    CHECK(box() == vec4(384, 128, 640, 384));

    rig.fill("Name", U"Yard");
    CHECK(test::contains(rig.value("notice"), "already a region named"));
    rig.fill("Name", U"Лагерь");
    CHECK(rig.map().regions()[1].name == "Лагерь");
    rig.fill("Search regions", U"лаг");
    CHECK(rig.value("Search regions") == "1");
    rig.press(Key::del);
    CHECK(rig.map().regions().size() == 1);
}

TEST_CASE("map tabs: a camera made from the view gives that view back, and the view follows its fields") {
    MapRig rig;
    rig.click("tab/Cameras");
    Camera& view = rig.workspace().view.camera;
    view.eye = {700, -300, 900};
    view.target = {100, 200, 0};
    rig.click("New camera from the view");
    rig.click("Close");
    CHECK(view.target == vec3(200, 0, 0));
    rig.click("Camera 001");
    CHECK(glm::distance(view.eye, vec3(700, -300, 900)) < 0.5f);
    rig.fill("Distance", U"500", ctrl);
    CHECK(glm::distance(view.eye, view.target) == Approx(500));
    rig.fill("Field of view", U"5", ctrl);
    CHECK(test::contains(rig.value("notice"), "field of view must be from 20 to 120"));
}

TEST_CASE("map tabs: what is being typed is saved by Ctrl+S, and fog shows at once") {
    MapRig rig;
    rig.open_blank();
    rig.click("tab/Map");
    rig.click("Name");
    rig.type(U"Duel");
    rig.press(Key::s, ctrl);
    rig.run_until([&] { return !rig.workspace().open.locked(); });
    CHECK(test::open_plain(rig.folder / "blank").name == "Duel");

    rig.look_down(2500);
    CHECK(rig.middle_of_view().b < 200);
    rig.workspace().open.edit("Fog", [](EditSession& session) {
        MapInfo info = editable_info(session.document());
        info.flags |= MapInfo::fog_flag;
        info.fog = {.start = 10, .end = 20, .colour = {0, 0, 255, 255}};
        set_properties(session, info);
    });
    CHECK(rig.middle_of_view().b > 240);
}

TEST_CASE("map tabs: resizing tells what it would cut off before it does") {
    MapRig rig;
    rig.open_blank();
    rig.workspace().open.edit("Plant", [&](EditSession& session) {
        place(session, new_placement(rig.map(), PlacementKind::doodad, "LTlt", {4000, 0}));
    });
    rig.choose("Map", "Size and playable area");
    rig.fill("East", U"-4", ctrl);
    CHECK(rig.value("Cut off") == "1 object removed");
    CHECK(rig.map().count(PlacementKind::doodad) == 1);
    rig.click("Resize");
    CHECK((rig.map().count(PlacementKind::doodad) == 0 && rig.map().map()->terrain.width == 61));

    rig.click("Grounds");
    rig.click("Lgrs");
    rig.click("Earlier");
    CHECK(rig.map().map()->terrain.ground_ids.at(3) == FourCC("Lgrs"));
}

TEST_CASE("map tabs: a dropped model is imported with its texture, placed, and there after reopening") {
    MapRig rig;
    rig.open_blank();
    mdx::Model model = test::slab_model(vec2(-200), vec2(200), 50, {"Huts\\Roof.blp"});
    mdx::mend(model);
    test::save(rig.folder / "art/Hut.mdx", mdx::write(model));
    test::save(rig.folder / "art/roof.tga", test::plain_tga({255, 0, 255, 255}));
    rig.shell.drop((rig.folder / "art/Hut.mdx").string());
    rig.look_down(2000);
    rig.click_at(rig.pixel_of({0, 0, 0}));
    rig.press(Key::s, ctrl);
    rig.run_until([&] { return !rig.workspace().open.locked(); });
    rig.open((rig.folder / "blank").string());
    rig.look_down(2000);
    const Rgba roof = rig.middle_of_view();
    CHECK((roof.r > 100 && roof.b > 100 && roof.g < 30));

    rig.click("tab/Imports");
    rig.click("Roof.tga  Huts\\");
    CHECK(rig.value("Used by") == "Hut.mdx");
    CHECK(rig.value("preview").starts_with("Texture"));
    rig.click("Export");
    rig.enter_path(rig.folder / "out.tga");
    CHECK(test::load(rig.folder / "out.tga") == test::load(rig.folder / "art/roof.tga"));
    rig.click("Hut.mdx  war3mapImported\\");
    CHECK(rig.value("Used by") == "doodad Hut (D000)");
    rig.fill("Path in the map", U"Town\\House.mdx");
    CHECK(stored_field(rig.map(), ObjectFile::doodads, "D000", "dfil") == "Town\\House.mdx");
    rig.click("Remove");
    CHECK(imported_files(rig.map()).size() == 1);
}

TEST_CASE("map tabs: a folder map reloads art that another program changes, and that is no edit") {
    MapRig rig;
    rig.look_down(1000);
    const Rgba before = rig.middle_of_view();
    REQUIRE(before.g < 30);
    for (const char* file : {"map/Red.tga", "map/Blue.tga"})
        test::save(rig.folder / file, test::plain_tga({0, 255, 0, 255}, 16));
    rig.run_until([&] { return rig.middle_of_view().g > 100; });
    CHECK(rig.value("notice").starts_with("Reloaded"));
    CHECK_FALSE(rig.workspace().open.unsaved());
}

TEST_CASE(
    "map tabs: a field shows on the map at once, a bad value is refused, and deleting says where a type is used") {
    MapRig rig;
    rig.look_down(1000);
    const Scene* scene = &rig.workspace().scene();
    rig.click_at(rig.pixel_of({0, 0, 120}));
    rig.choose("Edit", "Edit its type");
    rig.fill("Search fields", U"umdl");
    rig.fill("umdl/0", U"Post.mdx");
    const Rgba grey = rig.middle_of_view();
    CHECK((std::abs(grey.r - grey.g) < 25 && std::abs(grey.b - grey.g) < 25));
    rig.fill("Search fields", U"tint");
    rig.fill("uclg/0", U"300");
    CHECK(test::contains(rig.value("notice"), "Tint green (uclg) must be a whole number from 0 to 255"));
    rig.fill("uclg/0", U"0");
    CHECK(rig.middle_of_view().g < 10);
    CHECK(&rig.workspace().scene() == scene); // it was patched, not built again
    rig.click("Reset field");
    CHECK(rig.middle_of_view() == grey);

    rig.click("Copy");
    CHECK(stored_field(rig.map(), ObjectFile::units, "h000", "umdl") == "Post.mdx");
    rig.click("Delete");
    rig.click("Рыцарь 骑士");
    rig.click("Delete");
    CHECK(rig.value("uses") == "1 placed object at (0, 0)");
    rig.click("Delete it");
    CHECK((map_types(rig.map(), ObjectFile::units).empty() && rig.map().count(PlacementKind::unit) == 0));
}

TEST_CASE("map tabs: an ability is made from a base, and has a column for each level") {
    MapRig rig;
    rig.click("tab/Data");
    rig.click("Kind");
    rig.click("Abilities");
    rig.click("New");
    rig.fill("Base", U"AHbz");
    rig.click("Create");
    rig.fill("alev/0", U"3");
    rig.fill("acdn/3", U"7.5");
    CHECK(stored_field(rig.map(), ObjectFile::abilities, "A000", "acdn", 3) == "7.5");
    CHECK((rig.value("acdn/2") == "default" && !rig.has("acdn/4")));
}

TEST_CASE("map tabs: the lag finder removes faults in one step, and shows the gain") {
    MapRig rig(96 + 3); // the last three posts stand on the first three
    test::save(rig.folder / "map/Spare.tga", test::plain_tga({1, 2, 3, 255}));
    rig.open((rig.folder / "map").string());
    const test::Contents before = test::files_now(rig.map());
    rig.click("tab/Lag");
    rig.click("Faults");
    rig.click("Remove all");
    CHECK(rig.value("Removes") == "3 objects"); // with no script to search, the file is in doubt
    rig.click("Tick all");
    CHECK(rig.value("Removes").starts_with("3 objects and 1 file of"));
    rig.click("Remove");
    CHECK(rig.value("Objects") == "102 to 99");
    CHECK(test::contains(test::refusal([&] { read_import(rig.map(), "Spare.tga"); }), "no import"));
    rig.press(Key::z, ctrl);
    CHECK(test::files_now(rig.map()) == before);
}

} // namespace
} // namespace farsight::ui
