#pragma once

#include <future>

#include "save/recovery.h"
#include "ui/editing/editing.h"

namespace farsight::ui {

// Keeps a recovery copy of unsaved work, and offers the copies that a crash left behind.
class Autosave {
public:
    explicit Autosave(Editing& editing);
    // Removes the copy, unless an exception is ending the program.
    ~Autosave();

    void offer_recovery();
    void update();

private:
    void keep_copy();
    void draw_offer();
    void recover(const Recovery& recovery);

    Editing& editing_;
    std::filesystem::path root_; // empty if the user has no home folder
    RecoveryWriter writer_;
    std::future<void> writing_;
    std::optional<u64> copied_revision_;
    double next_copy_ = 0;
    std::filesystem::path superseded_; // the copy that this document came from, until it has one of its own
    std::vector<Recovery> offered_;
    std::size_t chosen_ = 0;
};

} // namespace farsight::ui
