#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "ui/dialogs/missed_edits.h"
#include "ui/kit/job.h"
#include "world/document.h"

namespace farsight::ui {

class OpenDocument;

// Saving, and every question around it.
class Saving {
public:
    using Then = std::function<void()>;

    explicit Saving(OpenDocument& open) : open_(open) {}

    // `then` runs once the document is saved, and not at all if it is not.
    void save(Then then = {});
    void save_as(bool as_folder, Then then = {});
    // Calls `proceed`, now or later, unless the user wants to keep unsaved work open.
    void before_discarding(Then proceed);
    void update();
    bool under_way() const { return job_.under_way(); }

private:
    struct Saved {
        Document document;
        std::vector<std::string> warnings;
    };

    void start(const std::filesystem::path& target, Then then);
    void finish();
    void watch_disk();
    void warn_of_obstacle();
    bool ask_about_unsaved(const Then& proceed);
    bool ask_about_disk(const Then& then);

    OpenDocument& open_;
    Then then_;
    MissedEdits missed_edits_;
    Job<Saved> job_;
    double next_look_ = 0;
    bool seemed_changed_ = false;
    bool told_of_change_ = false;
    bool looked_for_obstacle_ = false;
};

// What Save As proposes.
std::filesystem::path suggested_path(const Document& document, bool as_folder);

} // namespace farsight::ui
