#pragma once

#include <thread>

#include "core/stopwatch.h"
#include "gl/objects.h"
#include "render/shared_gl.h"
#include "support/sample_map.h"
#include "support/test.h"
#include "ui/shell/shell.h"
#include "ui/shell/workspace.h"
#include "ui/view/viewport.h"
#include "world/open.h"

namespace farsight::ui {

// The whole interface with no window around it, on a clock of its own. It starts with the sample map open.
// Widgets and values go by the names that tests/app/window_driver.h describes.
class ShellRig {
public:
    using Kind = InputEvent::Kind;

    explicit ShellRig(int posts = 8, ivec2 window_size = {1100, 560}) : size(window_size), shell(setup()) {
        glNamedFramebufferTexture(framebuffer_.id(), GL_COLOR_ATTACHMENT0, screen_.id(), 0);
        shell.gui.probe.emplace();
        open(test::save_sample_map(folder / "map", "Map", posts));
    }

    void frame() { shell.frame(size, 1, now_ += 0.1); }
    void tick_unseen() { shell.tick_unseen(now_ += 0.1); }
    // Repeats `step` until `done`, and throws if that takes far longer than the slowest machine needs.
    static void repeat_until(const std::function<bool()>& done, const std::function<void()>& step) {
        const Stopwatch waited;
        for (step(); !done(); step()) {
            if (waited.ms() > 300'000) throw std::runtime_error("gave up waiting for the interface");
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }
    void run_until(const std::function<bool()>& done) {
        repeat_until(done, [this] { frame(); });
    }
    void settle() {
        run_until([this] { return shell.at_rest(); });
    }
    void open(const std::string& path) {
        shell.open(path);
        settle();
    }

    bool has(const std::string& widget) const { return shell.gui.probe->widgets.contains(widget); }
    Rect area_of(const std::string& widget) const {
        if (!has(widget)) throw std::runtime_error("there is no '" + widget + "' among:\n" + shell.gui.probe->text());
        return shell.gui.probe->widgets.at(widget).area;
    }
    vec2 middle_of(const std::string& widget) const { return vec2(area_of(widget).min + area_of(widget).max) / 2.0f; }
    // Where the view shows a point of the world.
    vec2 pixel_of(vec3 point) const { return workspace().view.corner + *workspace().view.projection.pixel_of(point); }
    std::string value(const std::string& name) { return shell.gui.probe->values[name]; }
    Workspace& workspace() const { return *shell.workspace(); }

    void move_to(vec2 pixel) {
        shell.gui.input.push({.kind = Kind::move, .amount = pixel});
        settle();
    }
    void click_at(vec2 pixel, Button button = Button::left, int modifiers = 0) {
        shell.gui.input.push({.kind = Kind::move, .amount = pixel});
        for (const bool down : {true, false})
            shell.gui.input.push({.kind = Kind::button, .button = button, .down = down, .modifiers = modifiers});
        settle();
    }
    void click(const std::string& widget, int modifiers = 0) { click_at(middle_of(widget), Button::left, modifiers); }
    void choose(const std::string& menu, const std::string& item) {
        click("menu/" + menu);
        click(item);
    }
    void drag(vec2 from, vec2 to) {
        for (const bool down : {true, false}) {
            shell.gui.input.push({.kind = Kind::move, .amount = down ? from : to});
            shell.gui.input.push({.kind = Kind::button, .down = down});
        }
        settle();
    }
    void press(Key key, int modifiers = 0) {
        for (const bool down : {true, false}) {
            shell.gui.input.push(
                {.kind = Kind::key, .key = key, .legend = key, .down = down, .modifiers = down ? modifiers : 0});
        }
        settle();
    }
    // Into the field that has the keyboard.
    void type(std::u32string_view text) {
        for (const char32_t c : text) shell.gui.input.push({.kind = Kind::character, .character = c});
        settle();
    }
    // Answers the file dialog.
    void enter_path(const std::filesystem::path& path) {
        type(path.u32string());
        press(Key::enter);
    }

    // Bottom row first.
    Image screen() {
        shell.present(framebuffer_.id());
        Image image = Image::filled(size.x, size.y);
        glGetTextureImage(screen_.id(), 0, GL_RGBA, GL_UNSIGNED_BYTE, size.x * size.y * 4, image.pixels.data());
        return image;
    }
    Image view() const {
        const ViewState& state = workspace().view;
        return workspace().viewport().picture(state.camera, state.options, {240, 240}, &state.overlays);
    }

    const ivec2 size;
    test::TempFolder folder;
    Shell shell;

private:
    ShellSetup setup() const {
        test::shared_renderer();
        return {.settings = {.animate = false, .anti_aliasing = false, .system_file_dialog = false},
                .game = folder / "no/game/here",
                .state_folder = folder / "state",
                .open = [](const std::string& path, auto&&... rest) { return open_document(path, rest...); }};
    }

    gl::Texture screen_ = gl::make_texture({.size = size});
    gl::Framebuffer framebuffer_ = gl::make_framebuffer();
    double now_ = 0;
};

} // namespace farsight::ui
