#include <fmt/format.h>
#include <malloc.h>

#include "render/benchmark.h"
#include "render/gpu_scene.h"
#include "ui/shell_rig.h"

namespace farsight::ui {
namespace {

using test::save_sample_map;

// Asks the driver, which hands out names in rising order, and not our own wrappers.
int live_gl_objects() {
    int count = 0;
    for (const auto exists :
         {glIsBuffer, glIsTexture, glIsFramebuffer, glIsVertexArray, glIsSampler, glIsQuery, glIsProgram, glIsShader}) {
        for (GLuint name = 1; name < 50000; ++name) count += exists(name);
    }
    return count;
}

double heap_kilobytes() {
    glFinish();
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1024;
}

} // namespace

TEST_CASE("opening and closing 50 maps leaks neither memory nor GL objects") {
    ShellRig rig;
    rig.shell.settings.left_width = rig.shell.settings.right_width = 400; // a small view is quick to draw
    const auto visit = [&rig](int number) {
        rig.open(save_sample_map(rig.folder / fmt::format("map {}", number), "Map", 200));
        rig.workspace().open.select({1});
        rig.settle();
        rig.screen();
    };
    for (int i = 0; i < 5; ++i) visit(i); // shaders, fonts and the driver's own pools
    const int objects = live_gl_objects();
    std::vector<double> heap{heap_kilobytes()};
    for (int i = 5; i < 55; ++i) {
        visit(i);
        heap.push_back(heap_kilobytes());
    }

    REQUIRE(rig.value("documents opened") == "56");
    CHECK(objects > 0);
    CHECK(live_gl_objects() == objects);
    // The driver and the thread pool grow now and then. A leak would show in most spans of five maps.
    std::vector<double> growth;
    for (std::size_t i = 5; i < heap.size(); ++i) growth.push_back((heap[i] - heap[i - 5]) / 5);
    INFO(fmt::format("{:.0f}", fmt::join(heap, " ")));
    CHECK(spread_of(growth).median < 2);
    CHECK(std::ranges::min(std::span(heap).last(5)) - heap.front() < 16 << 10);
    gl::check_errors();
}

TEST_CASE("the toolbar keeps all its buttons at any width of the sidebars") {
    ShellRig rig;
    for (int width = 220; width <= 400; width += 10) {
        INFO(width);
        rig.shell.settings.left_width = rig.shell.settings.right_width = static_cast<float>(width);
        rig.settle();
        const auto& widgets = rig.shell.gui.probe->widgets;
        REQUIRE(widgets.contains("Animate"));
        CHECK(widgets.at("Overlays").area.max.x < widgets.at("Animate").area.min.x);
    }
}

TEST_CASE("a cancelled load keeps the open map") {
    ShellRig rig;
    const auto endless = [](const auto&, Warnings&, Progress& progress) -> Document {
        ShellRig::repeat_until([] { return false; }, [&] { progress.step(); });
        return {};
    };
    rig.shell.open({"Endless", endless});
    rig.run_until([&] { return rig.has("Cancel"); });
    for (int i = 0; i < 3; ++i) rig.frame(); // until the card has its size
    rig.click("Cancel");
    CHECK(rig.value("loading") == "no");
    CHECK(rig.value("failure").empty());
    CHECK(rig.value("documents opened") == "1");
    CHECK(rig.value("document") == "Map");
}

TEST_CASE("the outliner lays out only the rows in sight, searches, and jumps") {
    ShellRig rig(0);
    rig.workspace().view.options.hide.models = rig.workspace().view.options.hide.decals = true;
    save_sample_map(rig.folder / "map", "Map", 49997);
    rig.shell.reload();
    rig.settle();
    REQUIRE(rig.value("rows") == "50000");
    CHECK(rig.shell.gui.probe->widgets.contains("row 3"));
    CHECK(rig.shell.gui.probe->widgets.size() < 100);

    rig.workspace().open.select({40000});
    rig.settle();
    CHECK(rig.shell.gui.probe->widgets.contains("row 39999"));

    rig.click("Name, type id, model or #number");
    rig.type(U"post");
    CHECK(rig.value("rows") == "49997");
    rig.type(U" #1234");
    REQUIRE(rig.value("rows") == "1");
    rig.click("row 0");
    CHECK(rig.value("selection") == "1234");
    CHECK(glm::distance(vec2(rig.workspace().view.camera.target), vec2(rig.workspace().document.find(1234)->position)) <
          1);
}

TEST_CASE("names show in their own script and colour") {
    ShellRig rig;
    rig.click("Name, type id, model or #number");
    rig.type(U"рыцарь");
    REQUIRE(rig.value("rows") == "1");
    const Rect row = rig.shell.gui.probe->widgets.at("row 0").area;
    const Image screen = rig.screen();
    int gold = 0;
    for (int y = row.min.y; y < row.max.y; ++y) {
        for (int x = row.min.x; x < row.max.x; ++x) {
            const Rgba pixel = screen.at(x, rig.size.y - 1 - y);
            gold += pixel.r > 150 && pixel.b < 40 ? 1 : 0;
        }
    }
    CHECK(gold > 30);

    // Characters that no font has all look alike.
    const auto menu_bar_with = [&rig](const char* name) {
        rig.open(save_sample_map(rig.folder / "map", name));
        const Image all = rig.screen();
        return std::vector(all.pixels.end() - 24 * all.width, all.pixels.end());
    };
    const auto unknown = menu_bar_with("\uE9F0");
    CHECK((menu_bar_with("\uE9F1") == unknown));
    for (const char* letter : {"Ж", "骑", "あ", "한"}) {
        INFO(letter);
        CHECK((menu_bar_with(letter) != unknown));
    }
}

TEST_CASE("the map and asset panels say what the map holds and lacks") {
    ShellRig rig;
    rig.click("tab/Map");
    CHECK(rig.value("Author") == "Автор");
    CHECK(rig.value("Tiles") == "16 × 16");
    CHECK(rig.value("Doodads") == "10");

    rig.click("tab/Assets");
    rig.click("Absent.mdx");
    CHECK(rig.value("selection") == "1");
    rig.click("tab/Inspect");
    CHECK(rig.value("Name") == "Absent");
    CHECK(rig.value("From") == "A stand-in");
    rig.click("tab/Assets");
    rig.click("Faulty 1");
    rig.click("broken.mdx");
    CHECK(rig.value("selection") == "2");
}

TEST_CASE("each overlay changes the picture") {
    ShellRig rig;
    const Image plain = rig.view();
    rig.click("Overlays");
    for (const char* overlay : {"Grid", "Pathing", "Regions", "Cameras", "Map bounds", "Object bounds"}) {
        INFO(overlay);
        rig.click(overlay);
        CHECK(test::share_alike(rig.view(), plain) < 0.999);
        rig.click(overlay);
        CHECK(rig.view() == plain);
    }
}

TEST_CASE("a new texture budget takes effect at once") {
    ShellRig rig;
    test::save(rig.folder / "map/Blue.tga", test::plain_tga({0, 0, 255, 255}, 2048));
    rig.shell.reload();
    rig.settle();
    REQUIRE(rig.workspace().viewport().gpu_scene().texture_bytes() > 16 << 20);
    rig.shell.set_texture_budget(16);
    rig.settle();
    CHECK(rig.workspace().viewport().gpu_scene().texture_bytes() <= 16 << 20);
}

TEST_CASE("a screenshot is the view, and a poster the whole map") {
    ShellRig rig;
    const auto save_as = [&rig](const std::string& name) {
        const std::string path = rig.folder / name;
        rig.type(std::u32string(path.begin(), path.end()));
        rig.click("Save");
        REQUIRE(test::contains(rig.value("notice"), "Saved " + path));
        return read_image(test::load(path + ".png"));
    };
    Workspace& workspace = rig.workspace();
    rig.click("menu/File");
    rig.click("Screenshot");
    const Image screenshot = save_as("shot");
    CHECK(screenshot ==
          workspace.viewport().picture(workspace.view.camera, workspace.view.options, workspace.view.projection.size));

    rig.click("menu/File");
    rig.click("Poster");
    rig.click("2048");
    rig.click("Save as");
    const Image poster = save_as("poster");
    REQUIRE(ivec2(poster.width, poster.height) == ivec2(2048));
    // At one pixel to the unit, the blue slab reaches 100 from the middle.
    CHECK(poster.at(1024 + 95, 1024).b > poster.at(1024 + 95, 1024).r + 100);
    CHECK(poster.at(1024 + 105, 1024).b < poster.at(1024 + 105, 1024).r + 20);
}

} // namespace farsight::ui
