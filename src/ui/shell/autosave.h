#pragma once

#include <filesystem>
#include <optional>

#include "save/recovery.h"
#include "ui/kit/job.h"

namespace farsight::ui {

class Host;
class OpenDocument;

// Empty if the user has no home folder.
std::filesystem::path recovery_root(const Host& host);

// Keeps a recovery copy of unsaved work.
class Autosave {
public:
    explicit Autosave(const OpenDocument& open);
    // Removes the copy, unless an exception is ending the program.
    ~Autosave();

    void update();
    bool up_to_date() const;

private:
    void keep_copy();

    const OpenDocument& open_;
    RecoveryWriter writer_;
    Job<void> writing_;
    std::optional<u64> copied_revision_;
    u64 seen_revision_ = 0;
    double last_change_ = 0;
    double next_copy_ = 0;
    std::filesystem::path superseded_; // the copy that this document came from, until it has one of its own
};

} // namespace farsight::ui
