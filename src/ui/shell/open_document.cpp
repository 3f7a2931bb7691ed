#include "ui/shell/open_document.h"

#include <fmt/format.h>

#include <utility>

#include "core/error.h"
#include "core/progress.h"
#include "edit/session.h"
#include "edit/symmetry.h"
#include "save/save.h"
#include "scene/scene.h"
#include "ui/shell/autosave.h"
#include "ui/shell/saving.h"

namespace farsight::ui {

OpenDocument::OpenDocument(Loaded loaded, Origin origin, Host& host)
    : host_(host),
      origin_(std::move(origin)),
      document_(std::move(loaded.document)),
      warnings_(std::move(loaded.warnings)),
      scene_(std::move(loaded.scene)),
      texture_budget_(loaded.texture_budget),
      session_(std::make_unique<EditSession>(*document_)),
      saving_(std::make_unique<Saving>(*this)),
      autosave_(std::make_unique<Autosave>(*this)) {
    if (origin_.unsaved) session_->mark_unsaved();
}

OpenDocument::~OpenDocument() = default;

bool OpenDocument::attempt(const std::function<void()>& change) {
    bool done = false;
    try {
        if (locked()) fail("the map is being loaded or saved");
        change();
        done = true;
    } catch (const InputError& error) {
        session_->cancel();
        host_.notify(fmt::format("Not done: {}", error.what()), Tone::error);
    } catch (...) {
        cancel();
        throw;
    }
    publish();
    return done;
}

bool OpenDocument::edit(std::string name, const Commands& commands) {
    return attempt([&] { session_->run(std::move(name), [&] { commands(*session_); }); });
}

bool OpenDocument::extend(std::string name, const Commands& commands) {
    return attempt([&] {
        if (!in_step()) session_->begin(std::move(name));
        commands(*session_);
    });
}

bool OpenDocument::redo_step(std::string name, const Commands& commands) {
    session_->cancel();
    if (extend(name, commands)) return true;
    if (!locked()) session_->begin(std::move(name));
    return false;
}

void OpenDocument::commit() {
    session_->commit();
    publish();
}

void OpenDocument::cancel() {
    session_->cancel();
    publish();
}

bool OpenDocument::in_step() const {
    return session_->in_step();
}

void OpenDocument::undo() {
    attempt([this] { session_->undo(); });
}

void OpenDocument::redo() {
    attempt([this] { session_->redo(); });
}

std::string_view OpenDocument::undo_name() const {
    return session_->history().undo_name();
}

std::string_view OpenDocument::redo_name() const {
    return session_->history().redo_name();
}

bool OpenDocument::unsaved() const {
    return session_->unsaved();
}

void OpenDocument::set_symmetry(Symmetry symmetry) {
    commit();
    attempt([&] { session_->set_symmetry(symmetry); });
}

Symmetry OpenDocument::symmetry() const {
    return session_->symmetry();
}

void OpenDocument::lock(bool locked) {
    if (locked) commit();
    locked_ = locked;
}

bool OpenDocument::locked() const {
    return locked_ || saving_->under_way();
}

void OpenDocument::select(std::vector<PlacementId> ids) {
    selection_ = std::move(ids);
    std::erase_if(selection_, [this](PlacementId id) { return !document().find(id); });
}

void OpenDocument::toggle_selected(PlacementId id) {
    if (std::erase(selection_, id) == 0 && document().find(id)) selection_.push_back(id);
}

Subscription OpenDocument::subscribe(Signal<DocumentChange>::Listener listener) {
    return changed_.subscribe(std::move(listener));
}

void OpenDocument::publish() {
    for (std::string& notice : session_->take_notices()) host_.notify(std::move(notice), Tone::warning);
    const Changes changes = session_->take_changes();
    if (changes.empty()) return;
    if (symmetry() != Symmetry::off && !symmetry_fits(document(), symmetry())) {
        session_->set_symmetry(Symmetry::off);
        host_.notify("The symmetry does not fit the new playable area, and is now off", Tone::warning);
    }
    if (!changes.placements.empty() || changes.whole) select(std::exchange(selection_, {}));
    if (scene_->can_follow(changes)) return announce({changes, scene_->apply(changes)});

    Progress progress;
    auto scene = std::make_shared<Scene>(*document_, scene_->library().art(), progress, texture_budget_);
    replaced_scenes_.push_back(std::exchange(scene_, std::move(scene)));
    announce({changes, {}, true});
}

void OpenDocument::with_previews(std::span<const Placement> previews, const Signal<DocumentChange>::Listener& follow,
                                 const std::function<void()>& draw) {
    if (previews.empty() || locked()) return draw();
    std::vector<Placement>& placements = document_->placements;
    const std::size_t count = placements.size();
    Changes changes;
    for (const Placement& preview : previews) {
        changes.placements.push_back(document_->next_id + static_cast<PlacementId>(changes.placements.size()));
        placements.emplace_back(preview).id = changes.placements.back();
    }
    const auto withdraw = [&] {
        placements.resize(count);
        follow({changes, scene_->apply(changes)});
    };
    try {
        follow({changes, scene_->apply(changes)});
        draw();
    } catch (...) {
        withdraw();
        throw;
    }
    withdraw();
}

void OpenDocument::replace_scene(std::shared_ptr<Scene> scene, std::size_t texture_budget) {
    replaced_scenes_.push_back(std::exchange(scene_, std::move(scene)));
    texture_budget_ = texture_budget;
    announce({Changes(), {}, true});
}

void OpenDocument::announce(const DocumentChange& change) {
    ++revision_;
    changed_.announce(change);
}

void OpenDocument::mark_saved(const Document& copy) {
    adopt_save(*document_, copy);
    session_->mark_saved();
}

void OpenDocument::update() {
    replaced_scenes_.clear();
    saving_->update();
    autosave_->update();
}

} // namespace farsight::ui
