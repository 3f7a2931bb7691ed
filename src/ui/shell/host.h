#pragma once

#include <any>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "ui/kit/dialog.h"
#include "ui/kit/file_dialog.h"
#include "ui/kit/tone.h"

namespace farsight {
class Progress;
class Warnings;
struct Document;
struct GameData;
} // namespace farsight

namespace farsight::ui {

// Runs on a worker thread. `game` may be null.
using DocumentMaker = std::function<Document(const std::shared_ptr<const GameData>& game, Warnings&, Progress&)>;

// Where a document comes from.
struct Origin {
    std::string name; // shown while it loads
    DocumentMaker make;
    bool unsaved = false;
    std::filesystem::path recovery; // the recovery copy that it is made from, if any
};

// What the window does for an open document and its panels.
class Host {
public:
    virtual ~Host() = default;

    // A passing message over the view; warnings and errors stay longer.
    virtual void notify(std::string message, Tone tone = Tone::normal) = 0;
    // All dialogs close before another document takes this one's place, so they may refer to its workspace.
    virtual void show_dialog(Dialog dialog) = 0;
    virtual void choose_file(FileRequest request) = 0;
    // Brings the tab with this title to the front.
    virtual void show_panel(std::string_view title) = 0;

    // These ask about unsaved work, and then load in the background. On success the workspace is replaced, between
    // two frames; on failure it stays.
    virtual void open(const std::string& path) = 0;
    virtual void open(Origin origin) = 0;
    virtual void add_recent(const std::filesystem::path& path) = 0;

    // For files that outlive a crash. It may not exist yet, and is empty for a user with no home.
    virtual std::filesystem::path state_folder() const = 0;
    // Seconds on the wall clock, as of this frame.
    virtual double now() const = 0;
    // Call every frame while waiting for a job, so that the window does not idle.
    virtual void stay_awake() = 0;

    std::any clipboard; // what was last copied, from this document or an earlier one
};

} // namespace farsight::ui
