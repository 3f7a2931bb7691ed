#pragma once

#include <functional>
#include <string>

#include "core/stopwatch.h"
#include "ui/kit/job.h"
#include "ui/shell/open_document.h"

namespace farsight::ui {

// A document or a scene being made behind the progress bar. Destroying it cancels it and waits.
class Load {
public:
    // `finish` runs on the window's thread. It and `abandon` are never both called.
    Load(
        std::string name, std::function<Loaded(Progress&)> work, std::function<void(Loaded)> finish,
        std::function<void()> abandon = [] {});

    bool done() const { return job_.done(); }
    // Once done(). Rethrows what went wrong, unless the load was cancelled.
    void conclude();
    // In place of conclude(), at any time.
    void abandon() const { abandon_(); }
    // The progress bar and its Cancel button, unless the load is too quick to need them.
    void draw(vec2 centre);

private:
    std::string name_;
    std::function<void(Loaded)> finish_;
    std::function<void()> abandon_;
    Stopwatch stopwatch_;
    bool cancelled_ = false;
    Job<Loaded> job_;
};

} // namespace farsight::ui
