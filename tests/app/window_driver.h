#pragma once

#include "app/desktop.h"
#include "ui/kit/probe.h"
#include "ui/shell/settings.h"

namespace farsight::test {

// The real program in a real window on a private X server, used through the mouse and keyboard alone.
//
// Widgets go by their label, without a final "…"; tabs are "tab/Speed", menus "menu/File", folds "section/Cost".
// Values are those of ui::field() and ui::report(), and those in Shell::report_state().
// Every action returns once the window has handled it and come to rest. Whatever cannot be done throws.
class WindowDriver {
public:
    // Paused and without anti-aliasing, so that a software renderer keeps up. The screen gets the window's size.
    static ui::Settings quick_settings();

    // `arguments` follow the program's name.
    explicit WindowDriver(const Words& arguments, const ui::Settings& settings = quick_settings());
    // Starts the program again with the same home folder. If it is still running, that is a crash.
    void restart(const Words& arguments);
    // Closes the window as its title bar would, and returns the exit code.
    int quit();

    // Scrolls to the widget if need be.
    void click(const std::string& widget);
    void choose(const std::string& menu, const std::string& item);
    // These take screen pixels. Buttons count from 1: left, middle, right, wheel up, wheel down.
    void move_to(ivec2 pixel);
    void click_at(ivec2 pixel, int button = 1);
    void drag(ivec2 from, ivec2 to, int button = 1);
    // By xdotool's names, such as "ctrl+z" or "Escape".
    void press(const std::string& keys);
    // Into the field that has the keyboard, in place of its text.
    void type(const std::string& text);
    // Answers the file dialog.
    void enter_path(const std::filesystem::path& path);
    // Any other input, as xdotool's arguments. Without `settle`, it does not wait for loads to end.
    void send(Words input, bool settle = true);

    bool has(const std::string& widget) const { return probe_.widgets.contains(widget); }
    Rect area_of(const std::string& widget) const;
    // A point of a widget, such as "view", as fractions from its top left.
    ivec2 point_in(const std::string& widget, vec2 fraction = vec2(0.5f)) const;
    // Empty if it is not on show.
    std::string value(const std::string& name) const;
    void wait_for(const std::string& name, const std::string& wanted);
    Image picture_of(const std::string& widget) const;

    const Desktop& desktop() const { return desktop_; }
    const std::filesystem::path& home() const { return home_.path(); }
    std::filesystem::path settings_file() const { return home_ / ".config/farsight/settings.json"; }
    std::string standard_error() const { return program_->err(); }

private:
    void watch_until(const std::string& what, const std::function<bool()>& done);

    TempFolder home_;
    Desktop desktop_;
    std::optional<Process> program_;
    ui::Probe probe_;
};

} // namespace farsight::test
