#include "edit/objects.h"
#include "support/edit_fixtures.h"
#include "support/installs.h"
#include "ui/shell_rig.h"

namespace farsight::ui {
namespace {

void delete_and_save(ShellRig& rig, PlacementId id) {
    rig.workspace().open.select({id});
    rig.press(Key::del);
    rig.press(Key::s, ctrl);
    REQUIRE(rig.value("unsaved") == "no");
}

Bytes packed_map(const test::TempFolder& folder, const std::string& name) {
    Document map = test::open_files(new_map_files({.name = name, .tiles = ivec2(32)}));
    test::save_to(map, folder / (name + ".w3x"));
    return test::load(map.path);
}

} // namespace

TEST_CASE("one of several backups is looked at and restored, though a save comes between") {
    ShellRig rig;
    for (const PlacementId id : {3, 4, 5}) delete_and_save(rig, id);
    rig.choose("File", "Restore a backup");
    rig.click("version 3");
    rig.click("Only look");
    CHECK(rig.value("objects") == "11");
    CHECK(rig.workspace().document.path.empty());

    rig.open(rig.folder / "map");
    rig.workspace().open.select({1});
    rig.press(Key::del);
    rig.choose("File", "Restore a backup");
    rig.click("version 2");
    rig.click("Restore");
    REQUIRE(rig.value("dialog") == "Save your changes?");
    rig.click("Save");
    CHECK(rig.value("objects") == "10");
    CHECK(test::open_plain(rig.folder / "map").placements.size() == 10);

    rig.choose("File", "Restore a backup");
    rig.click("Restore");
    CHECK(rig.value("objects") == "7");
}

TEST_CASE("the window offers a campaign's maps") {
    ShellRig rig;
    test::write_mpq(rig.folder / "saga.w3n",
                    {{"One.w3x", packed_map(rig.folder, "Landing")}, {"Two.w3x", packed_map(rig.folder, "Siege")}});
    rig.shell.drop(rig.folder / "saga.w3n");
    rig.settle();
    rig.click("Two.w3x");
    rig.click("Open");
    CHECK(rig.value("document") == "Siege");

    rig.choose("File", "Open another map of the campaign");
    rig.press(Key::enter);
    CHECK(rig.value("document") == "Landing");

    test::save_text(rig.folder / "broken.w3n", "no archive");
    rig.open(rig.folder / "broken.w3n");
    CHECK(test::contains(rig.value("failure"), "broken.w3n"));
}

TEST_CASE("the file dialog lists and opens a text model") {
    ShellRig rig;
    test::save_text(rig.folder / "post.mdl",
                    "Version { FormatVersion 800, }\nModel \"Post\" { BlendTime 150, }\n"
                    "Sequences 1 { Anim \"Stand Tall\" { Interval { 0, 1000 }, } }\n");
    rig.press(Key::o, ctrl);
    rig.click("post.mdl");
    rig.click("Open");
    CHECK(rig.value("right tab") == "Model");
    CHECK(rig.value("Sequence") == "Stand Tall");
}

TEST_CASE("a model that moves stays in the picture that it opens with") {
    ShellRig rig;
    mdx::Model model = test::slab_model(vec2(-50), vec2(50), 20, {"Grey.tga"});
    mdx::mend(model);
    const mdx::Sequence& stand = model.sequences.at(0);
    mdx::Track<vec3>& way = model.nodes.at(0).translation;
    way.interpolation = mdx::Interpolation::linear;
    way.add(stand.start, vec3(0));
    way.add((stand.start + stand.end) / 2, {0, 300, 400});
    way.add(stand.end, vec3(0));
    test::save(rig.folder / "leaper.mdx", mdx::write(model));
    rig.open(rig.folder / "leaper.mdx");
    const Rect view = rig.area_of("view");
    for (const vec3 corner : {vec3(-50, -50, 20), vec3(50, 350, 420), vec3(-50, 350, 420)})
        CHECK(view.contains(ivec2(rig.pixel_of(corner))));
}

TEST_CASE("the status bar shows no minus zero") {
    ShellRig rig;
    rig.move_to(rig.pixel_of({-0.3f, 200, 0}));
    CHECK(rig.value("place") == "x 0   y 200   z 0");
}

} // namespace farsight::ui
