#include <sstream>

#include "app/window_driver.h"
#include "formats/map_lists.h"
#include "support/edit_fixtures.h"

using namespace farsight;
using namespace farsight::test;
namespace fs = std::filesystem;

namespace {

fs::path saved(Document document, const fs::path& path) {
    save_to(document, path);
    return path;
}

vec2 pixel_in(const std::string& text) {
    vec2 point(0);
    std::istringstream(text) >> point.x >> point.y;
    return point;
}

float highest(const Document& document) {
    return std::ranges::max(document.ground.heights);
}

void sculpt(WindowDriver& window) {
    window.press("2");
    window.drag(window.point_in("view", {0.3f, 0.4f}), window.point_in("view", {0.5f, 0.4f}));
}

void choose_from_palette(WindowDriver& window, const std::string& search, const std::string& name) {
    window.press("3");
    window.click("Search the palette");
    window.type(search);
    window.click(name);
}

// Holds the button while Escape is pressed.
void cancelled_drag(WindowDriver& window, ivec2 from, ivec2 to) {
    window.move_to(from);
    window.send({"mousedown", "1", "mousemove", std::to_string(to.x), std::to_string(to.y)}, false);
    window.send({"key", "Escape", "mouseup", "1"});
}

} // namespace

TEST_CASE("in the window: sculpt, place, undo, redo, save and reopen") {
    const TempFolder folder;
    const fs::path path = saved(blank_map(), folder / "map.w3x");
    const Bytes original = load(path);
    WindowDriver window({path});
    const ivec2 away = window.point_in("menu/Help");
    const Image untouched = window.picture_of("view");

    sculpt(window);
    CHECK(window.value("undo") == "Raise");
    CHECK(window.value("unsaved") == "yes");
    cancelled_drag(window, window.point_in("view", {0.6f, 0.7f}), window.point_in("view", {0.8f, 0.7f}));
    choose_from_palette(window, "ltlt", "Summer Tree Wall");
    CHECK(window.value("palette") == "1");
    window.click_at(window.point_in("view", {0.9f, 0.3f})); // clear of the start
    const vec2 clicked = pixel_in(window.value("ground"));
    CHECK(window.value("objects") == "2");
    window.move_to(away);
    CHECK_FALSE((window.picture_of("view") == untouched));

    window.press("ctrl+z");
    CHECK(window.value("objects") == "1");
    window.press("ctrl+z");
    CHECK(window.value("unsaved") == "no");
    CHECK((window.picture_of("view") == untouched));
    window.press("ctrl+y");
    window.choose("Edit", "Redo: Place");
    window.press("ctrl+s");
    CHECK(window.value("unsaved") == "no");
    CHECK(window.quit() == 0);

    const Document map = open_plain(path);
    CHECK(highest(map) > 10);
    const auto tree = std::ranges::find(map.placements, FourCC("LTlt"), &Placement::type);
    REQUIRE(tree != map.placements.end());
    CHECK(glm::distance(vec2(tree->position), clicked) < 46); // it snaps to half tiles
    CHECK((load(backup_path_of(path)) == original));
    window.restart({path});
    CHECK(window.value("objects") == "2");
    CHECK(window.value("dialog").empty());
}

TEST_CASE("in the window: select, move, turn, scale, type, copy and delete objects") {
    const TempFolder folder;
    Document map = blank_map();
    {
        EditSession session(map);
        session.run("Clear", [&] { session.remove(std::array{map.placements[0].id}); });
        put(session, PlacementKind::doodad, "LTrc", {0, 0});
        put(session, PlacementKind::doodad, "LTrc", {400, 0});
    }
    WindowDriver window({saved(map, folder / "map")});
    const auto number = [&](const char* field) { return std::stof(window.value(field)); };
    const auto knob = [&](const char* name) {
        return window.area_of("view").min + ivec2(pixel_in(window.value(name)));
    };
    const ivec2 middle = window.point_in("view");
    window.press("1");
    window.drag(window.point_in("view", vec2(0.1f)), window.point_in("view", vec2(0.95f)));
    CHECK(window.value("selection") == "1 2");
    window.click_at(middle);
    REQUIRE(window.value("selection") == "1");

    cancelled_drag(window, middle, middle + ivec2(-80, 0));
    CHECK(window.value("unsaved") == "no");
    CHECK(window.value("selection") == "1");
    window.drag(middle, middle + ivec2(-80, 0));
    CHECK(number("X") < -100);
    window.drag(knob("rotate knob"), knob("scale knob"));
    CHECK(std::remainder(number("Facing"), 360) == Approx(0).margin(4));
    window.drag(knob("scale knob"), knob("scale knob") - ivec2(0, 40));
    CHECK(number("Scale") > 1.5f);

    window.move_to(window.point_in("Y"));
    window.send({"keydown", "ctrl", "click", "1", "keyup", "ctrl"});
    window.type("256");
    window.press("Return");
    CHECK(number("Y") == 256);
    window.press("ctrl+z");
    CHECK(window.value("undo") == "Scale");

    window.press("ctrl+d");
    window.press("ctrl+c");
    window.move_to(window.point_in("view", {0.5f, 0.8f}));
    window.press("ctrl+v");
    CHECK(window.value("objects") == "4");
    CHECK(number("Y") == std::round(pixel_in(window.value("ground")).y / 64) * 64); // it snaps to half tiles
    window.press("Delete");
    CHECK(window.value("objects") == "3");

    choose_from_palette(window, "hfoo", "Footman");
    window.click_at(middle);
    CHECK(window.value("objects") == "4");
}

TEST_CASE("in the window: a new map, heightmaps, and the question before work is dropped") {
    const TempFolder folder;
    save(folder / "slope.png", write_grey_png({2, 1, {32768, 49152}}));
    WindowDriver window({saved(blank_map(), folder / "first.w3x")});
    sculpt(window);
    window.press("ctrl+n");
    window.click("Width");
    window.click("96 tiles");
    window.click("Tileset");
    window.click("Barrens");
    window.click("Create");
    CHECK(window.value("dialog") == "Save your changes?");
    window.click("Don't save");
    CHECK(window.value("documents opened") == "2");
    CHECK(highest(open_plain(folder / "first.w3x")) == 0);

    window.choose("File", "Import a heightmap");
    window.enter_path(folder / "slope.png");
    window.click("Import");
    window.choose("File", "Export a heightmap");
    window.click("Export");
    window.enter_path(folder / "out.png");
    CHECK(read_grey_png(load(folder / "out.png")).pixels.back() == Approx(49152).margin(2));

    window.press("ctrl+q");
    window.click("Cancel");
    CHECK(window.value("unsaved") == "yes");
    window.press("F5");
    window.click("Save");
    window.enter_path(folder / "second");
    CHECK(window.value("documents opened") == "3");
    const Document map = open_plain(folder / "second.w3x");
    CHECK(map.map()->terrain.all_tiles().size() == ivec2(96, 64));
    CHECK(map.tileset() == 'B');
    CHECK(highest(map) == Approx(1024).margin(1));
}

TEST_CASE("in the window: work survives a crash, a change on disk and a failed save") {
    const TempFolder folder;
    const fs::path path = saved(blank_map(), folder / "map.w3x");
    WindowDriver window({path});
    sculpt(window);
    window.wait_for("autosaved", "yes");
    window.restart({path});
    REQUIRE(window.value("dialog") == "Recover unsaved work?");
    window.click("Recover");
    CHECK(window.value("unsaved") == "yes");

    saved(open_files(new_map_files({.name = "Theirs"})), path);
    window.wait_for("notice", "Another program has changed this file on disk. F5 loads that version.");
    fs::permissions(path, fs::perms::owner_write, fs::perm_options::remove);
    window.press("ctrl+s");
    CHECK(window.value("dialog") == "Changed on disk");
    window.click("Overwrite");
    CHECK(contains(window.value("failure"), "read-only"));
    window.click("OK");
    CHECK(window.value("unsaved") == "yes");

    window.press("ctrl+shift+s");
    window.enter_path(folder / "mine.w3x");
    CHECK(window.quit() == 0);
    const Document mine = open_plain(folder / "mine.w3x");
    CHECK(highest(mine) > 10);
    CHECK(mine.name == "New map");
    CHECK(open_plain(path).name == "Theirs");
    CHECK(fs::is_empty(window.home() / ".local/state/farsight/recovery"));
}

TEST_CASE("in the window: a heightmap is sculpted, painted and saved as a scene") {
    const TempFolder folder;
    save(folder / "flat.png", write_grey_png({65, 65, std::vector<u16>(65 * 65, 32768)}));
    const float flat = highest(open_plain(folder / "flat.png"));
    WindowDriver window({folder / "flat.png"});
    window.press("2");
    const ivec2 ground = window.point_in("view");
    window.click_at(ground);
    window.click("Colour");
    window.click_at(ground);
    window.press("ctrl+s");
    window.press("Return");
    CHECK(highest(open_plain(folder / "flat.png")) == flat);
    const Document scene = open_plain(folder / "flat.json");
    CHECK(highest(scene) > flat);
    CHECK_FALSE(scene.landscape()->colour.empty());
}
