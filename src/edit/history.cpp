#include "edit/history.h"

namespace farsight {

void History::push(Step step) {
    if (saved_ > done_) saved_.reset();
    for (; steps_.size() > done_; steps_.pop_back(), costs_.pop_back()) bytes_ -= costs_.back();
    bytes_ += costs_.emplace_back(step.bytes());
    steps_.push_back(std::move(step));
    for (; bytes_ > memory_cap_ && steps_.size() > 1; steps_.pop_front(), costs_.pop_front()) {
        bytes_ -= costs_.front();
        saved_ = saved_ > 0U ? std::optional(*saved_ - 1) : std::nullopt;
    }
    done_ = steps_.size();
}

Step* History::go_back() {
    return done_ > 0 ? &steps_[--done_] : nullptr;
}

Step* History::go_forward() {
    return done_ < steps_.size() ? &steps_[done_++] : nullptr;
}

} // namespace farsight
