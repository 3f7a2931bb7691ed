#include "ui/editing/saving.h"

#include <algorithm>
#include <cstring>

#include "save/save.h"

namespace farsight::ui {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr double seconds_between_looks = 2;

fs::path suggested_path(const Document& document, bool as_folder) {
    std::string name = document.name;
    std::ranges::replace_if(name, [](u8 c) { return c < ' ' || std::strchr("/\\:*?\"<>|", c); }, '_');
    fs::path path = name + ".w3x";
    if (!document.path.empty()) path = document.path.has_filename() ? document.path : document.path.parent_path();
    if (document.landscape()) return path.replace_extension(".json");
    if (as_folder) return path.replace_extension();
    return path.extension() == ".w3m" ? path : path.replace_extension(".w3x");
}

} // namespace

void Saving::save(std::function<void()> then) {
    const Document& document = editing_.document;
    if (!saves_in_place(document)) return save_as(false, std::move(then));
    if (!changed_on_disk(document)) return start(document.path, std::move(then));
    then_ = std::move(then);
    question_ = Question::changed_on_disk;
}

void Saving::save_as(bool as_folder, std::function<void()> then) {
    using Names = std::vector<std::string>;
    const Names extensions = editing_.document.landscape() ? Names{".json"} : Names{".w3x", ".w3m"};
    editing_.choose_file({.kind = FileRequest::Kind::save,
                          .title = as_folder ? "Save as a folder" : "Save as",
                          .extensions = as_folder ? Names() : extensions,
                          .start = suggested_path(editing_.document, as_folder),
                          .chosen = [this, then = std::move(then)](const fs::path& path) { start(path, then); }});
}

void Saving::before_discarding(std::function<void()> proceed) {
    editing_.session.commit();
    editing_.publish();
    if (!editing_.session.unsaved() && !saving_.valid()) return proceed();
    then_ = std::move(proceed);
    if (!saving_.valid()) question_ = Question::unsaved;
}

// A large map takes seconds, so a copy is saved on another thread while a dialog holds off edits.
void Saving::start(const fs::path& target, std::function<void()> then) {
    editing_.session.commit();
    then_ = std::move(then);
    saving_ = std::async(std::launch::async, [copy = editing_.document, target]() mutable {
        Warnings warnings;
        save_document(copy, target, warnings);
        return Saved{std::move(copy), warnings.messages()};
    });
    saving_.wait_for(200ms);
}

void Saving::finish() {
    Host& host = editing_.workspace.host;
    try {
        const Saved saved = saving_.get();
        // The copy differs only in where it is stored.
        Document& document = editing_.document;
        document.path = saved.document.path;
        document.name = saved.document.name;
        document.disk_stamp = saved.document.disk_stamp;
        document.files = saved.document.files;
        if (document.landscape()) document.body = saved.document.body;
        editing_.session.mark_saved();
        editing_.publish();
        told_of_change_ = false;
        host.add_recent(saved.document.path);
        host.notify(fmt::format("Saved {}", saved.document.path.string()), Tone::good);
        for (const std::string& warning : saved.warnings) host.notify(warning, Tone::warning);
    } catch (const std::exception& error) {
        failure_ = error.what();
        question_ = Question::failed;
        then_ = {};
    }
    if (then_) std::exchange(then_, {})();
}

void Saving::update() {
    if (saving_.valid()) {
        const bool done = saving_.wait_for(0s) == std::future_status::ready;
        editing_.workspace.busy = true;
        if (done ? begin_dialog("Saving") : show_dialog("Saving")) {
            note("The old version stays in place until the new one has been written and read back.");
            end_dialog(done);
        }
        if (done) finish();
        return;
    }
    watch_disk();
    warn_of_obstacle();
    if (question_ == Question::unsaved) return ask_about_unsaved();
    if (question_ == Question::changed_on_disk) return ask_about_disk();
    if (question_ == Question::failed) show_failure();
}

void Saving::watch_disk() {
    Workspace& workspace = editing_.workspace;
    if (told_of_change_ || workspace.now < next_look_) return;
    next_look_ = workspace.now + seconds_between_looks;
    told_of_change_ = changed_on_disk(editing_.document);
    if (told_of_change_)
        workspace.host.notify("Another program has changed this file on disk. F5 loads that version.", Tone::warning);
}

// At the first edit, rather than after an evening's work.
void Saving::warn_of_obstacle() {
    if (!editing_.workspace.unsaved || editing_.session.in_step() || std::exchange(looked_for_obstacle_, true)) return;
    if (const auto obstacle = obstacle_to_saving(editing_.document))
        editing_.workspace.host.notify(fmt::format("This map cannot be saved: {}.", *obstacle), Tone::error);
}

void Saving::ask_about_unsaved() {
    if (!show_dialog("Save your changes?")) return;
    note(fmt::format("{} has changes that are not saved.", editing_.document.name), Tone::normal);
    const DialogAnswer answer = dialog_buttons("Save");
    const bool discard = third_button("Don't save");
    end_dialog(discard || answer != DialogAnswer::none);
    if (!discard && answer == DialogAnswer::none) return;
    question_ = Question::none;
    const std::function<void()> proceed = std::exchange(then_, {});
    if (answer == DialogAnswer::accept) save(proceed);
    if (discard) proceed();
}

void Saving::ask_about_disk() {
    if (!show_dialog("Changed on disk", 480)) return;
    const Document& document = editing_.document;
    note(fmt::format("Another program has changed {} since it was opened.", document.path.string()), Tone::normal);
    note("Overwriting puts your terrain and objects in place of that program's. Its version is kept as the backup.");
    const DialogAnswer answer = dialog_buttons("Overwrite");
    const bool elsewhere = third_button("Save as…");
    end_dialog(elsewhere || answer != DialogAnswer::none);
    if (!elsewhere && answer == DialogAnswer::none) return;
    question_ = Question::none;
    const std::function<void()> then = std::exchange(then_, {});
    if (answer == DialogAnswer::accept) start(document.path, then);
    if (elsewhere) save_as(false, then);
}

void Saving::show_failure() {
    if (!show_dialog("Not saved", 480)) return;
    note(failure_, Tone::normal);
    report("failure", failure_);
    note("Your changes are still open here.");
    const bool read = dialog_buttons("OK", nullptr) != DialogAnswer::none;
    end_dialog(read);
    if (read) question_ = Question::none;
}

} // namespace farsight::ui
