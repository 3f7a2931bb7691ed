#include <fmt/format.h>

#include <fstream>

#include "app/open.h"
#include "app/settings_file.h"
#include "app/window.h"
#include "core/stopwatch.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "platform/user_folders.h"
#include "ui/kit/widgets.h"
#include "ui/shell/shell.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

// At rest the interface still ticks, for tooltips, notices and autosave; it draws only if one of them shows.
constexpr double resting_tick = 0.25;
constexpr double waiting_tick = 0.01;

// Saves the settings soon after they change, so that a crash loses none.
class SettingsKeeper {
public:
    SettingsKeeper() {
        Warnings warnings;
        saved_ = load_settings(path_, warnings);
        print_warnings(warnings);
        problems_ = warnings.messages();
    }

    ui::Settings settings() const { return saved_.value_or(ui::Settings()); }
    const std::vector<std::string>& problems() const { return problems_; }

    void keep(ui::Shell& shell) {
        if (!saved_ || path_.empty() || *saved_ == shell.settings) return;
        try {
            save_settings(path_, shell.settings);
            saved_ = shell.settings;
        } catch (const InputError& error) {
            print_to_stderr("warning: {}\n", error.what());
            shell.notify(error.what(), ui::Tone::warning);
            saved_.reset();
        }
    }

private:
    fs::path path_ = settings_path();
    std::optional<ui::Settings> saved_; // unset if the file is not ours to write
    std::vector<std::string> problems_;
};

// Tests name a file in FARSIGHT_PROBE, and read from it what the window shows.
class ProbeFile {
public:
    explicit ProbeFile(ui::Gui& gui) : gui_(gui) {
        if (const auto path = environment_variable("FARSIGHT_PROBE")) {
            path_ = *path;
            gui.probe.emplace();
        }
    }

    void update() {
        if (!gui_.probe) return;
        std::string text = gui_.probe->text();
        if (text == written_) return;
        std::ofstream(to_path(path_ + ".new"), std::ios::binary) << text;
        rename_file(to_path(path_ + ".new"), to_path(path_));
        written_ = std::move(text);
    }

private:
    const ui::Gui& gui_;
    std::string path_;
    std::string written_;
};

} // namespace

void run_window(const WindowOptions& options) {
    SettingsKeeper keeper;
    Window window(keeper.settings().window_size);
    ui::Shell shell(
        {keeper.settings(), options.common.game, options.common.texture_budget_mb, state_folder(), open_path});
    shell.gui.clipboard = window.clipboard();
    shell.on_warnings = print_warnings;
    for (const std::string& problem : keeper.problems()) shell.notify(problem, ui::Tone::warning);
    ProbeFile probe(shell.gui);
    shell.open_first(options.path);

    const Stopwatch clock;
    Stopwatch since_saving;
    double wait = 0;
    while (!shell.quitting()) {
        window.take_events(shell.gui.input, wait);
        if (window.take_close_request()) shell.request_quit();
        if (const auto dropped = window.take_dropped(); !dropped.empty()) shell.drop(dropped.front());
        const ivec2 size = window.size();
        if (window.minimised() || size.x <= 0 || size.y <= 0) {
            shell.tick_unseen(clock.ms() / 1000);
            ui::report("minimised", "yes");
            probe.update();
            wait = resting_tick;
            continue;
        }

        bool changed = window.take_damage();
        do {
            changed |= shell.frame(size, window.scale(), clock.ms() / 1000);
        } while (shell.gui.input.has_backlog());
        if (changed) {
            shell.present(0);
            window.swap();
        }
        window.set_title(shell.title());
        window.set_cursor(ImGui::GetMouseCursor());
        probe.update();
        wait = changed ? 0 : shell.at_rest() ? resting_tick : waiting_tick;

        if (since_saving.ms() > 2000) {
            keeper.keep(shell);
            since_saving.lap();
        }
    }
    shell.settings.window_size = window.normal_size().value_or(shell.settings.window_size);
    keeper.keep(shell);
}

} // namespace farsight
