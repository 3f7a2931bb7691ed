#pragma once

#include <optional>

#include "ui/kit/gui.h"
#include "ui/shell/host.h"
#include "ui/shell/notices.h"
#include "ui/shell/settings.h"

namespace farsight {
class Gpu;
}

namespace farsight::ui {

class Load;
class Workspace;
struct Loaded;

struct ShellSetup {
    Settings settings;
    std::optional<std::filesystem::path> game; // these two outrank the settings, and are not saved
    std::optional<std::size_t> texture_budget_mb;
    std::filesystem::path state_folder;
    std::function<Document(const std::string& path, const std::shared_ptr<const GameData>&, Warnings&, Progress&)> open;
};

// The whole interface, apart from the system's window. Needs a current OpenGL context.
class Shell final : public Host {
public:
    explicit Shell(ShellSetup setup);
    ~Shell() override;

    // Takes one frame's input and updates everything. Returns true if present() would show something new.
    bool frame(ivec2 size, float monitor_scale, double now);
    void present(unsigned framebuffer);
    // In place of frame() while the window is hidden: saving and autosave go on.
    void tick_unseen(double now);
    // No frame is needed until there is input.
    bool at_rest() const;
    std::string title() const;

    // Like open(), but frame() throws if it fails.
    void open_first(const std::string& path);
    void choose_and_open();
    // A panel may take the file; otherwise it is opened.
    void drop(const std::string& path);
    // Keeps the camera.
    void reload();
    // Nothing means to search the usual places. The setting changes only if the folder can be used.
    void use_game_folder(const std::optional<std::filesystem::path>& folder);
    // In bytes.
    std::size_t texture_budget() const;
    void set_texture_budget(int megabytes);
    void request_quit();
    bool quitting() const { return quitting_; }

    void notify(std::string message, Tone tone = Tone::normal) override { notices_.add(std::move(message), tone); }
    void show_dialog(Dialog dialog) override;
    void choose_file(FileRequest request) override;
    void show_panel(std::string_view title) override;
    void open(const std::string& path) override;
    void open(Origin origin) override;
    void add_recent(const std::filesystem::path& path) override;
    std::filesystem::path state_folder() const override { return setup_.state_folder; }
    double now() const override { return now_; }
    void stay_awake() override { quiet_frames_ = -1; }

    // Null while nothing is open.
    Workspace* workspace() const { return workspace_.get(); }
    const GameData* game() const { return game_ ? game_->get() : nullptr; }

    Gui gui;
    Settings settings;
    bool sidebars = true;
    std::function<void(const Warnings&)> on_warnings = [](const Warnings&) {};

private:
    using GameFinder = std::function<std::shared_ptr<const GameData>(Warnings&)>;
    struct Opening {
        Origin origin;
        bool keep_view = false;
        GameFinder find_game; // unset: the one in use
        std::function<void()> then;
    };
    struct Areas;

    Origin origin_of(const std::string& path) const;
    Opening reopening() const;
    void after_asking(std::function<void()> proceed);
    void start(Opening opening);
    void set_load(std::unique_ptr<Load> load);
    void adopt(Loaded loaded, const Opening& opening);
    void follow_art_settings();
    void conclude_load();

    Areas areas() const;
    ivec2 view_size() const;
    bool run_workspace(float seconds);
    void draw_sidebars(const Areas& areas);
    void report_state();

    ShellSetup setup_;
    std::unique_ptr<Gpu> gpu_;
    std::optional<std::shared_ptr<const GameData>> game_; // unset until it has been looked for
    Notices notices_;
    std::filesystem::path last_folder_;
    std::unique_ptr<Workspace> workspace_;
    // These come after the workspace, to which they may refer.
    DialogStack dialogs_;
    std::unique_ptr<Load> load_;

    std::size_t budget_tried_ = 0;
    ivec2 size_{1};
    double now_ = 0;
    int quiet_frames_ = 0;
    u64 documents_opened_ = 0;
    u64 pause_presses_ = 0;
    bool first_must_open_ = false;
    bool quitting_ = false;
};

} // namespace farsight::ui
