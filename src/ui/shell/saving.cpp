#include "ui/shell/saving.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/text.h"
#include "platform/paths.h"
#include "save/save.h"
#include "storage/backups.h"
#include "storage/campaign.h"
#include "ui/kit/widgets.h"
#include "ui/shell/open_document.h"

namespace farsight::ui {
namespace {

namespace fs = std::filesystem;

constexpr double seconds_between_looks = 2;
// A save that takes less shows no dialog.
constexpr std::chrono::milliseconds quick_save{200};

} // namespace

fs::path suggested_path(const Document& document, bool as_folder) {
    std::string name = document.name;
    std::ranges::replace_if(name, [](u8 c) { return c < ' ' || std::strchr("/\\:*?\"<>|", c); }, '_');
    fs::path path = to_path(name + ".w3x");
    if (!document.path.empty()) path = document.path.has_filename() ? document.path : document.path.parent_path();
    if (const auto place = split_campaign_path(path)) path = place->archive.parent_path() / path.filename();
    path = original_of_backup(path);
    if (document.landscape()) return path.replace_extension(".json");
    const std::string extension = extension_of(to_utf8(path.filename()));
    const bool names_an_archive = extension == ".w3x" || extension == ".w3m";
    if (as_folder) return names_an_archive ? path.replace_extension() : path;
    return names_an_archive ? path : path.concat(".w3x");
}

void Saving::save(Then then) {
    const Document& document = open_.document();
    if (!saves_in_place(document)) return save_as(false, std::move(then));
    if (!changed_on_disk(document)) return start(document.path, std::move(then));
    open_.host().show_dialog({"Changed on disk", [this, then = std::move(then)] { return ask_about_disk(then); }, 480});
}

void Saving::save_as(bool as_folder, Then then) {
    using Names = std::vector<std::string>;
    const Names extensions = open_.document().landscape() ? Names{".json"} : Names{".w3x", ".w3m"};
    open_.host().choose_file({.kind = FileRequest::Kind::save,
                              .title = as_folder ? "Save as a folder" : "Save as",
                              .extensions = as_folder ? Names() : extensions,
                              .start = suggested_path(open_.document(), as_folder),
                              .chosen = [this, then = std::move(then)](const fs::path& path) { start(path, then); }});
}

void Saving::before_discarding(Then proceed) {
    open_.commit();
    if (under_way()) {
        then_ = std::move(proceed);
    } else if (open_.unsaved()) {
        open_.host().show_dialog({"Save your changes?", [this, proceed] { return ask_about_unsaved(proceed); }});
    } else {
        proceed();
    }
}

// A large map takes seconds, so a copy is saved on another thread while a dialog holds off edits.
void Saving::start(const fs::path& target, Then then) {
    if (open_.locked()) return open_.host().notify("Not saved: a load or a save is under way", Tone::error);
    open_.commit();
    if (missed_edits_.ask(open_, [this, target, then] { start(target, then); })) return;
    then_ = std::move(then);
    job_.start([copy = open_.document(), target](Progress&) mutable {
        Warnings warnings;
        save_document(copy, target, warnings);
        return Saved{std::move(copy), warnings.messages()};
    });
    open_.host().stay_awake();
    if (job_.done(quick_save)) return;
    open_.host().show_dialog(
        {"Saving", [this] {
             note("The old version stays in place until the new one has been written and read back.");
             return !under_way();
         }});
}

void Saving::finish() {
    Host& host = open_.host();
    const Then then = std::exchange(then_, {});
    try {
        const Saved saved = job_.take();
        open_.mark_saved(saved.document);
        told_of_change_ = seemed_changed_ = false;
        host.add_recent(saved.document.path);
        host.notify(fmt::format("Saved {}", to_utf8(saved.document.path)), Tone::good);
        for (const std::string& warning : saved.warnings) host.notify(warning, Tone::warning);
    } catch (const std::exception& error) {
        return host.show_dialog(failure_dialog("Not saved", error.what(), "Your changes are still open here."));
    }
    if (then) then();
}

void Saving::update() {
    if (under_way()) {
        open_.host().stay_awake();
        if (job_.done()) finish();
        return;
    }
    watch_disk();
    warn_of_obstacle();
}

void Saving::watch_disk() {
    Host& host = open_.host();
    if (told_of_change_ || host.now() < next_look_) return;
    next_look_ = host.now() + seconds_between_looks;
    // Changed art is taken in by itself within a second, and a program that is still writing should finish.
    const bool changed = changed_on_disk(open_.document());
    told_of_change_ = std::exchange(seemed_changed_, changed) && changed;
    if (told_of_change_)
        host.notify("Another program has changed this file on disk. F5 loads that version.", Tone::warning);
}

// At the first edit, rather than after an evening's work.
void Saving::warn_of_obstacle() {
    if (!open_.unsaved() || open_.in_step() || std::exchange(looked_for_obstacle_, true)) return;
    if (const auto obstacle = obstacle_to_saving(open_.document()))
        open_.host().notify(fmt::format("This map cannot be saved as an archive: {}.", *obstacle), Tone::error);
}

bool Saving::ask_about_unsaved(const Then& proceed) {
    note(fmt::format("{} has changes that are not saved.", open_.document().name), Tone::normal);
    const DialogAnswer answer = dialog_buttons("Save");
    const bool discard = third_button("Don't save");
    if (answer == DialogAnswer::accept) save(proceed);
    if (discard) proceed();
    return discard || answer != DialogAnswer::none;
}

bool Saving::ask_about_disk(const Then& then) {
    const Document& document = open_.document();
    note(fmt::format("Another program has changed {} since it was opened.", to_utf8(document.path)), Tone::normal);
    note("Overwriting puts your version in place of that program's, which is kept as a backup.");
    const DialogAnswer answer = dialog_buttons("Overwrite");
    const bool elsewhere = third_button("Save as…");
    if (answer == DialogAnswer::accept) start(document.path, then);
    if (elsewhere) save_as(false, then);
    return elsewhere || answer != DialogAnswer::none;
}

} // namespace farsight::ui
