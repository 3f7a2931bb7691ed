#pragma once

#include <deque>

#include "edit/step.h"

namespace farsight {

// The steps that can be undone and redone, and where among them the document was last saved.
class History {
public:
    // Past `memory_cap` bytes the oldest steps are forgotten. The newest always stays.
    explicit History(std::size_t memory_cap) : memory_cap_(memory_cap) {}

    // Drops whatever could be redone.
    void push(Step step);
    // These move one step and return it, to be swapped with the document; null at the end.
    Step* go_back();
    Step* go_forward();

    // Empty if there is no such step.
    std::string_view undo_name() const { return done_ > 0 ? steps_[done_ - 1].name : std::string_view(); }
    std::string_view redo_name() const { return done_ < steps_.size() ? steps_[done_].name : std::string_view(); }
    // A step that can be undone, which holds what it replaced. The newest has age 0; null past the oldest.
    const Step* done_step(std::size_t age) const { return age < done_ ? &steps_[done_ - 1 - age] : nullptr; }
    std::size_t bytes() const { return bytes_; }

    bool at_save() const { return saved_ == done_; }
    void mark_saved() { saved_ = done_; }
    void forget_save() { saved_.reset(); }

private:
    std::deque<Step> steps_;
    std::deque<std::size_t> costs_; // as pushed: a swap can change a step's size
    std::size_t done_ = 0;
    std::optional<std::size_t> saved_ = 0; // empty if no amount of undoing or redoing leads to the saved state
    std::size_t bytes_ = 0;
    std::size_t memory_cap_;
};

} // namespace farsight
