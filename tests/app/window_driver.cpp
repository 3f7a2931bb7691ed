#include "app/window_driver.h"

#include <fmt/format.h>

#include <fstream>

#include "app/settings_file.h"

namespace farsight::test {
namespace {

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Words pointer_to(ivec2 pixel) {
    return {"mousemove", std::to_string(pixel.x), std::to_string(pixel.y)};
}

} // namespace

ui::Settings WindowDriver::quick_settings() {
    return {
        .window_size = {1100, 640}, .scale = 1, .animate = false, .anti_aliasing = false, .system_file_dialog = false};
}

WindowDriver::WindowDriver(const Words& arguments, const ui::Settings& settings) : desktop_(settings.window_size) {
    save_settings(settings_file(), settings);
    restart(arguments);
}

void WindowDriver::restart(const Words& arguments) {
    program_.reset();
    std::filesystem::remove(home_ / "probe");
    Environment environment = environment_with_home(home());
    environment["DISPLAY"] = desktop_.name();
    environment["FARSIGHT_PROBE"] = (home_ / "probe").string();
    environment["LC_ALL"] = "C.UTF-8";
    program_.emplace(Words{program().string()} + arguments, environment);
    wait_for("at rest", "yes");
}

int WindowDriver::quit() {
    desktop_.close_window();
    wait_until("the program to end", [this] { return program_->exit_code().has_value(); });
    return program_->wait();
}

void WindowDriver::watch_until(const std::string& what, const std::function<bool()>& done) {
    wait_until(what, [&] {
        if (const auto code = program_->exit_code())
            throw std::runtime_error(fmt::format("the program ended with {}: {}", *code, standard_error()));
        std::ifstream file(home_ / "probe");
        probe_ = ui::Probe::parse(std::string(std::istreambuf_iterator<char>(file), {}));
        return done();
    });
}

void WindowDriver::wait_for(const std::string& name, const std::string& wanted) {
    watch_until(fmt::format("'{}' to be '{}'", name, wanted), [&] { return value(name) == wanted; });
}

// The window counts presses of Pause, so once it has seen this one it has seen the input before it.
void WindowDriver::send(Words input, bool settle) {
    const std::string before = value("pause presses");
    for (const Words& command : {std::move(input), Words{"key", "Pause"}}) {
        if (command.empty()) continue;
        Process xdotool(Words{"xdotool"} + command, {{"DISPLAY", desktop_.name()}, {"LC_ALL", "C.UTF-8"}});
        if (xdotool.wait() != 0) throw std::runtime_error("xdotool: " + xdotool.err());
    }
    watch_until("the window to come to rest",
                [&] { return value("pause presses") != before && value(settle ? "at rest" : "caught up") == "yes"; });
}

void WindowDriver::move_to(ivec2 pixel) {
    send(pointer_to(pixel));
}

void WindowDriver::click_at(ivec2 pixel, int button) {
    send(pointer_to(pixel) + Words{"click", std::to_string(button)});
}

void WindowDriver::click(const std::string& widget) {
    for (int notches = 0; notches < 100; ++notches) {
        // The panel's margin, where no list takes the wheel for itself.
        const ivec2 margin(area_of(widget).min.x + 2, point_in(widget).y);
        const int scroll = probe_.widgets.at(widget).scroll;
        if (scroll == 0) return click_at(point_in(widget));
        click_at(margin, scroll < 0 ? 4 : 5);
    }
    throw std::runtime_error(fmt::format("'{}' does not scroll into sight", widget));
}

void WindowDriver::choose(const std::string& menu, const std::string& item) {
    click("menu/" + menu);
    click(item);
}

void WindowDriver::drag(ivec2 from, ivec2 to, int button) {
    send(pointer_to(from) + Words{"mousedown", std::to_string(button)}, false);
    send(pointer_to((from + to) / 2), false);
    send(pointer_to(to) + Words{"mouseup", std::to_string(button)});
}

void WindowDriver::press(const std::string& keys) {
    send({"key", keys});
}

void WindowDriver::type(const std::string& text) {
    send({"key", "ctrl+a", "BackSpace", "type", "--delay", "1", "--", text});
}

void WindowDriver::enter_path(const std::filesystem::path& path) {
    type(path.string());
    press("Return");
}

Rect WindowDriver::area_of(const std::string& widget) const {
    if (!has(widget)) throw std::runtime_error(fmt::format("there is no '{}' among:\n{}", widget, probe_.text()));
    return probe_.widgets.at(widget).area;
}

ivec2 WindowDriver::point_in(const std::string& widget, vec2 fraction) const {
    const Rect area = area_of(widget);
    return glm::mix(vec2(area.min), vec2(area.max), fraction);
}

std::string WindowDriver::value(const std::string& name) const {
    const auto found = probe_.values.find(name);
    return found == probe_.values.end() ? "" : found->second;
}

Image WindowDriver::picture_of(const std::string& widget) const {
    const Rect area = area_of(widget);
    const Image screen = desktop_.picture();
    Image part = Image::filled(area.max.x - area.min.x, area.max.y - area.min.y);
    for (int y = 0; y < part.height; ++y) {
        for (int x = 0; x < part.width; ++x) part.at(x, y) = screen.at(area.min.x + x, area.min.y + y);
    }
    return part;
}

} // namespace farsight::test
