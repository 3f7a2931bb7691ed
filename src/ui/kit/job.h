#pragma once

#include <chrono>
#include <future>
#include <memory>

#include "core/progress.h"

namespace farsight::ui {

// Work on another thread. Ending a job, by stop(), by starting another or by destroying it, cancels the work and
// waits for it. Work that never reports progress runs to its end.
template <class Result>
class Job {
public:
    Job() = default;
    ~Job() { stop(); }
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    // `work` takes a Progress&, and should own whatever else it reads.
    template <class Work>
    void start(Work work) {
        stop();
        progress_ = std::make_unique<Progress>();
        result_ = std::async(std::launch::async,
                             [work = std::move(work), &progress = *progress_]() mutable { return work(progress); });
    }

    // From start() until take() or stop().
    bool under_way() const { return result_.valid(); }
    bool done(std::chrono::milliseconds patience = {}) const {
        return under_way() && result_.wait_for(patience) == std::future_status::ready;
    }
    // Waits, and throws whatever the work threw.
    Result take() { return result_.get(); }

    // Without waiting.
    void cancel() { progress_->cancel(); }
    void stop() {
        if (!under_way()) return;
        cancel();
        result_.wait();
        result_ = {};
    }
    const Progress& progress() const { return *progress_; }

private:
    std::unique_ptr<Progress> progress_ = std::make_unique<Progress>();
    std::future<Result> result_;
};

} // namespace farsight::ui
