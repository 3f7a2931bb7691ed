#include "ui/shell/autosave.h"

#include <fmt/format.h>

#include <utility>

#include "ui/shell/open_document.h"

namespace farsight::ui {
namespace {

constexpr double seconds_between_copies = 15;
constexpr double seconds_of_rest = 2;

} // namespace

std::filesystem::path recovery_root(const Host& host) {
    return host.state_folder().empty() ? std::filesystem::path() : host.state_folder() / "recovery";
}

Autosave::Autosave(const OpenDocument& open)
    : open_(open), writer_(recovery_root(open.host())), superseded_(open.origin().recovery) {}

Autosave::~Autosave() {
    writing_.stop();
    if (std::uncaught_exceptions() == 0) writer_.discard();
}

void Autosave::update() {
    try {
        if (!open_.host().state_folder().empty()) keep_copy();
    } catch (const std::exception& error) {
        copied_revision_.reset();
        open_.host().notify(fmt::format("Autosave failed: {}", error.what()), Tone::warning);
    }
}

bool Autosave::up_to_date() const {
    return copied_revision_ == open_.revision() && !writing_.under_way();
}

void Autosave::keep_copy() {
    if (writing_.under_way()) {
        if (!writing_.done()) return;
        writing_.take();
        if (!superseded_.empty()) discard_recovery({.folder = std::exchange(superseded_, {})});
    }
    if (!open_.unsaved()) {
        copied_revision_.reset();
        if (std::exchange(next_copy_, 0) > 0) writer_.discard();
        return;
    }
    const double now = open_.host().now();
    if (std::exchange(seen_revision_, open_.revision()) != open_.revision()) last_change_ = now;
    // Copying would make a stroke stutter, but a field can keep its step open for hours.
    const bool in_motion = open_.in_step() && now - last_change_ < seconds_of_rest;
    if (in_motion || copied_revision_ == open_.revision() || now < next_copy_) return;
    copied_revision_ = open_.revision();
    next_copy_ = now + seconds_between_copies;
    writing_.start([this, copy = open_.document()](Progress&) { writer_.write(copy); });
}

} // namespace farsight::ui
