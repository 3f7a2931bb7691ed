#include <fmt/format.h>

#include <sstream>
#include <thread>

#include "app/settings_file.h"
#include "app/window_driver.h"
#include "render/shared_gl.h"
#include "support/installs.h"
#include "support/sample_map.h"
#include "support/test.h"

namespace farsight::test {
namespace {

constexpr const char* outliner_search = "Name, type id, model or #number";

// The sample map's unit, from the game camera.
constexpr vec2 on_the_unit{0.5f, 0.45f};

// With no tooltip over it.
Image view_of(WindowDriver& window) {
    window.move_to({1, 1});
    return window.picture_of("view");
}

// Red and blue.
ivec2 unit_colours(const WindowDriver& window) {
    const Image view = window.picture_of("view");
    const ivec2 pixel = vec2(view.width, view.height) * on_the_unit;
    return {view.at(pixel.x, pixel.y).r, view.at(pixel.x, pixel.y).b};
}

int pixels_darker(const Image& image, const Image& than) {
    int count = 0;
    for (std::size_t i = 0; i < image.pixels.size(); ++i) count += image.pixels[i].g + 20 < than.pixels[i].g ? 1 : 0;
    return count;
}

vec3 point_of(const std::string& text) {
    vec3 point(0);
    std::istringstream(text) >> point.x >> point.y >> point.z;
    return point;
}

} // namespace

TEST_CASE("the window opens a map, switches art and shadows, picks an object and runs the benchmark", "[window]") {
    const TempFolder folder;
    const auto map = save_sample_map(folder / "карта 地图.w3x", "Outpost");
    WindowDriver window({save_sample_map(folder / "first", "First", 0)});
    CHECK(window.value("objects") == "3");

    window.choose("File", "Open");
    window.click("Name or path");
    window.type(folder.path().string());
    window.press("Return");
    window.click("карта 地图.w3x");
    window.click("Open");
    REQUIRE(window.value("document") == "Outpost");
    CHECK(window.value("objects") == "11");

    window.click_at(window.point_in("view", on_the_unit));
    REQUIRE(window.value("selection") == "11");
    CHECK(window.value("Name") == "Рыцарь 骑士");
    CHECK(window.value("Type id") == "hKni, based on hfoo");
    CHECK(window.value("Owner") == "Guard (player 3)");
    CHECK(window.value("Triangles") == "2");
    CHECK(contains(window.value("From"), "карта 地图.w3x"));
    CHECK(contains(window.value("File"), "_hd.w3mod"));
    CHECK(unit_colours(window).y > unit_colours(window).x + 100);

    window.click_at(window.point_in("view", on_the_unit), 4); // so that a camera that is reset would show
    const std::string eye = window.value("eye");
    window.click("SD");
    CHECK(window.value("art") == "sd");
    CHECK(!contains(window.value("File"), "_hd.w3mod"));
    CHECK(unit_colours(window).x > unit_colours(window).y + 100);
    CHECK(window.value("eye") == eye);
    CHECK(window.value("selection") == "11");

    const Image enhanced = view_of(window);
    window.click("Enhanced shadows");
    CHECK(window.value("shadows") == "classic");
    CHECK(pixels_darker(enhanced, view_of(window)) > 500); // where the sun throws the unit's shadow
    window.click("Enhanced shadows");
    CHECK(view_of(window) == enhanced);

    window.click("tab/Speed");
    const int merged_calls = std::stoi(window.value("Model calls"));
    window.click("Naive");
    CHECK(window.value("Model calls") == window.value("Objects drawn"));
    CHECK(std::stoi(window.value("Model calls")) > merged_calls);
    CHECK(share_alike(view_of(window), enhanced) > 0.999);

    const std::string naive_calls = window.value("Model calls");
    window.click("This view");
    window.click("5");
    window.click("Run benchmark");
    window.wait_for("benchmark", "done");
    CHECK(window.value("Model draw calls/Naive") == naive_calls);
    CHECK(std::stoi(window.value("Model draw calls/Merged")) == merged_calls);
    CHECK(std::stod(window.value("Whole frame/Merged")) > 0);

    REQUIRE(window.quit() == 0);
    window.restart({(folder / "first").string()});
    CHECK(window.value("art") == "sd");
    window.choose("File", "menu/Open recent");
    window.click(map.filename());
    CHECK(window.value("document") == "Outpost");
}

TEST_CASE("the window takes a dropped file, and keeps its map when a load fails", "[window]") {
    const TempFolder folder;
    WindowDriver window({save_sample_map(folder / "first", "First")});

    window.desktop().drop_file(save_sample_map(folder / "вторая карта", "Second"));
    window.wait_for("document", "Second");

    save_text(folder / "empty.w3x", "");
    window.desktop().drop_file(folder / "empty.w3x");
    window.wait_for("dialog", "Could not open");
    CHECK(contains(window.value("failure"), "empty.w3x"));
    window.send({});
    window.click("OK");
    CHECK(window.value("document") == "Second");

    const auto choose_game = [&](const std::filesystem::path& path) {
        window.click("game");
        window.click("Choose folder");
        window.enter_path(path);
    };
    std::filesystem::create_directories(folder / "elsewhere/no/game");
    choose_game(folder / "elsewhere/no/game");
    CHECK(contains(window.value("failure"), "elsewhere/no/game"));
    window.click("OK");

    write_mpq(folder / "Warcraft/war3.mpq", {{"Absent.mdx", load(folder / "first/Post.mdx")}});
    choose_game(folder / "Warcraft");
    window.click(outliner_search);
    window.type("absent");
    window.click("row 0");
    CHECK(contains(lower(window.value("From")), "war3.mpq"));

    REQUIRE(window.quit() == 0);
    Warnings warnings;
    CHECK(load_settings(window.settings_file(), warnings)->game == folder / "Warcraft");
}

TEST_CASE("the camera follows the mouse, the keys and the minimap", "[window]") {
    const TempFolder folder;
    WindowDriver window({save_sample_map(folder / "map", "Map")});
    const auto target = [&] { return point_of(window.value("target")); };
    const auto ground = [&] { return point_of(window.value("ground")); };

    const ivec2 aside = window.point_in("view", {0.7f, 0.6f});
    window.move_to(aside);
    const vec3 pointed = ground();
    CHECK(window.value("tile").starts_with(
        fmt::format("Tile {}, {}", static_cast<int>(pointed.x / 128 + 8), static_cast<int>(pointed.y / 128 + 8))));

    window.click_at(aside, 4);
    CHECK(point_of(window.value("eye")).z < 1200);
    CHECK(glm::distance(ground(), pointed) < 1);
    window.drag(aside, aside - ivec2(120, 40), 3);
    CHECK(glm::distance(ground(), pointed) < 1);

    window.press("Home");
    CHECK(target() == vec3(0));
    window.drag(aside, aside + ivec2(80, 0), 2);
    CHECK(glm::length(target()) < 1);
    CHECK(std::abs(point_of(window.value("eye")).x) > 200);

    window.press("Home");
    window.press("d");
    CHECK(target().x > 0);
    CHECK(target().y == 0);

    window.click_at(window.point_in("minimap", {0.75f, 0.25f}));
    CHECK(glm::distance(target(), vec3(512, 512, 0)) < 30);
}

TEST_CASE("a paused or minimised window draws nothing", "[window]") {
    const TempFolder folder;
    WindowDriver window({save_sample_map(folder / "map", "Map")});
    const auto frames_in_a_second = [&] {
        const int before = std::stoi(window.value("frames drawn"));
        std::this_thread::sleep_for(std::chrono::seconds(1));
        window.wait_for("loading", "no");
        return std::stoi(window.value("frames drawn")) - before;
    };
    CHECK(frames_in_a_second() == 0);

    window.click("Animate");
    wait_until("the view to be drawn again", [&] { return frames_in_a_second() > 0; });
    window.desktop().set_minimised(true);
    window.wait_for("minimised", "yes");
    CHECK(frames_in_a_second() == 0);
    window.desktop().set_minimised(false);
    window.wait_for("minimised", "");
}

TEST_CASE("the window says plainly why it cannot start", "[window]") {
    const Outcome no_display = run_farsight({});
    CHECK(no_display.exit_code == 1);
    CHECK(contains(no_display.err, "there is no display"));

    const Desktop desktop({640, 400});
    const Outcome old_gpu = run_farsight(
        {}, {{"DISPLAY", desktop.name()}, {"LIBGL_ALWAYS_SOFTWARE", "1"}, {"MESA_GL_VERSION_OVERRIDE", "3.3"}});
    CHECK(old_gpu.exit_code == 1);
    CHECK(contains(old_gpu.err, "needs OpenGL 4.5"));

    const Outcome no_file = run_farsight({"absent.w3x"}, {{"DISPLAY", desktop.name()}});
    CHECK(no_file.exit_code == 1);
    CHECK(contains(no_file.err, "absent.w3x"));
}

} // namespace farsight::test
