#include <fmt/format.h>

#include <utility>

#include "demos/demos.h"
#include "platform/paths.h"
#include "render/gpu.h"
#include "scene/scene.h"
#include "scene/viewpoint.h"
#include "storage/campaign.h"
#include "storage/game_data.h"
#include "ui/dialogs/campaign_dialog.h"
#include "ui/dialogs/recovery_dialog.h"
#include "ui/shell/guard.h"
#include "ui/shell/load.h"
#include "ui/shell/saving.h"
#include "ui/shell/shell.h"
#include "ui/shell/workspace.h"
#include "ui/shell/workspace_parts.h"

namespace farsight::ui {
namespace {

namespace fs = std::filesystem;

ViewOptions options_from(const Settings& settings, ArtMode art) {
    return {.art = art,
            .shadows = settings.enhanced_shadows ? ShadowMode::enhanced : ShadowMode::classic,
            .shadow_map = settings.shadow_map,
            .samples = settings.anti_aliasing ? ViewOptions().samples : 1};
}

fs::path tidy(const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::absolute(path, error).lexically_normal();
    return whole.has_filename() ? whole : whole.parent_path();
}

} // namespace

Origin Shell::origin_of(const std::string& path) const {
    const auto make = [open = setup_.open, path](const auto& game, Warnings& warnings, Progress& progress) {
        return open(path, game, warnings, progress);
    };
    return {.name = is_demo(path) ? path : to_utf8(tidy(to_path(path)).filename()), .make = make};
}

Shell::Opening Shell::reopening() const {
    if (!workspace_) return {origin_of("demo:island")};
    const Document& document = workspace_->document;
    const Origin& first = workspace_->open.origin();
    return {document.path.empty() ? Origin{document.name, first.make} : origin_of(to_utf8(document.path)), true};
}

void Shell::open_first(const std::string& path) {
    if (is_campaign(to_path(path))) {
        show_campaign(*this, to_path(path));
        offer_recovery(*this);
        return;
    }
    start({.origin = origin_of(path), .then = [this] { offer_recovery(*this); }});
    first_must_open_ = true;
    gpu_->warm_up();
}

void Shell::open(const std::string& path) {
    if (!is_campaign(to_path(path))) return open(origin_of(path));
    try {
        show_campaign(*this, to_path(path));
    } catch (const InputError& error) {
        show_dialog(failure_dialog("Could not open", error.what()));
    }
}

void Shell::open(Origin origin) {
    after_asking([this, origin = std::move(origin)] { start({origin}); });
}

void Shell::drop(const std::string& path) {
    guarded(*this, [&] {
        const auto takes = [&](Sidebar& sidebar) { return sidebar.take_dropped(*workspace_, to_path(path)); };
        if (!workspace_ || load_ || !(takes(workspace_->parts().left) || takes(workspace_->parts().right))) open(path);
    });
}

void Shell::choose_and_open() {
    if (last_folder_.empty() && !settings.recent.empty()) {
        const fs::path latest = to_path(settings.recent.front());
        const std::optional<CampaignPath> place = split_campaign_path(latest);
        last_folder_ = (place ? place->archive : latest).parent_path();
    }
    choose_file({.title = "Open",
                 .extensions = {".w3x", ".w3m", ".w3n", ".mdx", ".mdl", ".png", ".r16", ".raw", ".json"},
                 .chosen = [this](const fs::path& path) { open(to_utf8(path)); }});
}

void Shell::reload() {
    after_asking([this] { start(reopening()); });
}

void Shell::use_game_folder(const std::optional<fs::path>& folder) {
    after_asking([this, folder] {
        Opening opening = reopening();
        opening.find_game = [folder](Warnings& warnings) {
            return folder ? open_game(*folder, warnings) : find_game({}, {}, warnings);
        };
        opening.then = [this, folder] {
            settings.game = folder;
            notify(game() ? "Using " + game()->describe() : "No install was found, so stand-in art is used");
        };
        start(std::move(opening));
    });
}

void Shell::request_quit() {
    after_asking([this] { quitting_ = true; });
}

void Shell::after_asking(std::function<void()> proceed) {
    set_load(nullptr);
    workspace_ ? workspace_->open.saving().before_discarding(std::move(proceed)) : proceed();
}

// A load may read the open document, and one that replaces it must find it as it was when the user was asked.
void Shell::set_load(std::unique_ptr<Load> load) {
    if (load_) load_->abandon();
    load_ = std::move(load);
    if (workspace_) workspace_->open.lock(load_ != nullptr);
}

void Shell::start(Opening opening) {
    set_load(nullptr);
    first_must_open_ = false;
    if (!opening.find_game) {
        opening.find_game = [known = game_, given = setup_.game, saved = settings.game](Warnings& warnings) {
            return known ? *known : find_game(given, saved, warnings);
        };
    }
    const auto work = [opening, art = settings.art, budget = texture_budget()](Progress& progress) {
        Loaded loaded{.warnings = std::make_shared<Warnings>(), .texture_budget = budget};
        progress.begin("Opening the game's files");
        loaded.game = opening.find_game(*loaded.warnings);
        loaded.document = std::make_shared<Document>(opening.origin.make(loaded.game, *loaded.warnings, progress));
        loaded.scene = std::make_shared<Scene>(*loaded.document, art, progress, budget);
        return loaded;
    };
    set_load(std::make_unique<Load>("Opening " + opening.origin.name, work,
                                    [this, opening](Loaded loaded) { adopt(std::move(loaded), opening); }));
}

void Shell::adopt(Loaded loaded, const Opening& opening) {
    const bool keep_view = opening.keep_view && workspace_;
    ViewState view{.options = options_from(settings, loaded.scene->library().art()),
                   .animated = settings.animate,
                   .flying = loaded.document->ground.wrap};
    if (workspace_) {
        view.snap = workspace_->view.snap;
        view.shown_overlays = workspace_->view.shown_overlays;
    }
    if (keep_view) {
        view.camera = workspace_->view.camera;
        view.options = workspace_->view.options;
    }
    const std::string_view left_tab = workspace_ ? workspace_->parts().left.title() : "";
    const std::string_view right_tab = keep_view ? workspace_->parts().right.title() : "";

    game_ = loaded.game;
    on_warnings(*loaded.warnings);
    budget_tried_ = loaded.texture_budget;
    dialogs_.close_all();
    workspace_.reset();
    workspace_ =
        std::make_unique<Workspace>(std::move(loaded), opening.origin, std::move(view), *this, gui.input, *gpu_);
    ++documents_opened_;
    show_panel(right_tab);
    show_panel(left_tab);

    const Document& document = workspace_->document;
    workspace_->view.projection.size = view_size();
    if (!keep_view) {
        Gui::forget_scrolling();
        workspace_->view.camera = opening_camera(workspace_->scene(), view_size());
    }
    if (!document.path.empty()) add_recent(document.path);
    if (const auto messages = workspace_->open.warnings().messages(); !messages.empty()) {
        const std::string more = messages.size() > 1 ? fmt::format(" ({} more under Assets)", messages.size() - 1) : "";
        notify(messages.front() + more, Tone::warning);
    }
    if (opening.then) opening.then();
}

void Shell::follow_art_settings() {
    Workspace& workspace = *workspace_;
    const ArtMode shown = workspace.scene().library().art();
    if (workspace.view.options.art == shown && budget_tried_ == texture_budget()) return;
    if (workspace.open.locked() || workspace.open.in_step()) return;
    budget_tried_ = texture_budget(); // even if this is cancelled, or it would start again
    const auto work = [&document = workspace.document, art = workspace.view.options.art,
                       budget = texture_budget()](Progress& progress) {
        return Loaded{.scene = std::make_shared<Scene>(document, art, progress, budget), .texture_budget = budget};
    };
    const auto finish = [&workspace](Loaded loaded) {
        workspace.open.replace_scene(std::move(loaded.scene), loaded.texture_budget);
    };
    set_load(std::make_unique<Load>("Changing the art", work, finish,
                                    [&workspace, shown] { workspace.view.options.art = shown; }));
}

void Shell::conclude_load() {
    if (!load_ || !load_->done()) return;
    const bool must_open = std::exchange(first_must_open_, false);
    const std::unique_ptr<Load> load = std::exchange(load_, nullptr);
    set_load(nullptr);
    try {
        load->conclude();
    } catch (const std::exception& error) {
        if (must_open) throw;
        show_dialog(failure_dialog("Could not open", cause_of(error)));
    }
}

void Shell::add_recent(const fs::path& path) {
    settings.add_recent(to_utf8(tidy(path)));
}

void Shell::set_texture_budget(int megabytes) {
    settings.texture_budget_mb = megabytes;
    setup_.texture_budget_mb.reset();
}

std::size_t Shell::texture_budget() const {
    if (setup_.texture_budget_mb) return *setup_.texture_budget_mb << 20;
    return settings.texture_budget_mb ? static_cast<std::size_t>(*settings.texture_budget_mb) << 20
                                      : default_texture_budget;
}

} // namespace farsight::ui
