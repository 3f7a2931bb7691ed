#include <fmt/format.h>

#include <utility>

#include "demos/demos.h"
#include "render/renderer.h"
#include "storage/game_data.h"
#include "ui/session.h"
#include "ui/shell.h"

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

Shell::Opening Shell::opening_of(const std::string& path) const {
    const auto make = [open = setup_.open, path](const auto& game, Warnings& warnings, Progress& progress) {
        return open(path, game, warnings, progress);
    };
    return {.name = is_demo(path) ? path : tidy(path).filename().string(), .make = make};
}

Shell::Opening Shell::reopening() const {
    if (!session_) return opening_of("demo:island");
    const Document& document = *session_->document;
    Opening opening =
        document.path.empty() ? Opening{document.name, session_->make} : opening_of(document.path.string());
    opening.keep_view = true;
    return opening;
}

void Shell::open_first(const std::string& path) {
    start(opening_of(path));
    first_must_open_ = true;
    renderer_->warm_up();
}

void Shell::open(const std::string& path) {
    after_asking([this, path] { start(opening_of(path)); });
}

void Shell::open(std::string name, DocumentMaker make, bool unsaved) {
    after_asking([this, opening = Opening{std::move(name), std::move(make), unsaved}] { start(opening); });
}

void Shell::choose_and_open() {
    const bool first_time = file_dialog_.folder.empty() && !settings.recent.empty();
    choose_file({.title = "Open",
                 .extensions = {".w3x", ".w3m", ".mdx", ".png", ".r16", ".json"},
                 .start = first_time ? fs::path(settings.recent.front()).parent_path() : fs::path(),
                 .chosen = [this](const fs::path& path) { open(path.string()); }});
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
    if (load_) std::exchange(load_, nullptr)->abandon();
    if (!editor()) return proceed();
    session_->workspace.locked = false;
    editor()->before_discarding(session_->workspace, std::move(proceed));
}

void Shell::start(Opening opening) {
    if (load_) std::exchange(load_, nullptr)->abandon();
    first_must_open_ = false;
    if (!opening.find_game) {
        opening.find_game = [known = game_, given = setup_.game, saved = settings.game](Warnings& warnings) {
            return known ? *known : find_game(given, saved, warnings);
        };
    }
    const auto work = [opening, art = settings.art, budget = texture_budget()](Progress& progress) {
        Loaded loaded{.warnings = std::make_unique<Warnings>(), .texture_budget = budget};
        progress.begin("Opening the game's files");
        loaded.game = opening.find_game(*loaded.warnings);
        loaded.document = std::make_unique<Document>(opening.make(loaded.game, *loaded.warnings, progress));
        loaded.scene = std::make_shared<Scene>(*loaded.document, art, progress, budget);
        return loaded;
    };
    load_ = std::make_unique<Load>(Load::Job{"Opening " + opening.name, work,
                                             [this, opening](Loaded loaded) { adopt(std::move(loaded), opening); }});
}

void Shell::adopt(Loaded loaded, const Opening& opening) {
    const bool keep_view = opening.keep_view && session_;
    const Camera camera = keep_view ? session_->workspace.camera : Camera();
    const ViewOptions options =
        keep_view ? session_->workspace.options : options_from(settings, loaded.scene->library().art());
    const std::string_view left_tab = session_ ? session_->panels.left.front() : "";
    const std::string_view right_tab = keep_view ? session_->panels.right.front() : "";

    game_ = loaded.game;
    on_warnings(*loaded.warnings);
    scene_budget_ = loaded.texture_budget;
    session_.reset();
    session_ = std::make_unique<Session>(std::move(loaded), *renderer_, *this, gui.input, options);
    ++documents_opened_;
    session_->make = opening.make;
    show_panel(left_tab);
    show_panel(right_tab);

    Workspace& workspace = session_->workspace;
    const Document& document = workspace.document;
    workspace.unsaved = workspace.unsaved || opening.unsaved;
    workspace.playing = settings.animate;
    workspace.view.size = glm::max(ivec2(areas().view.size()), 1);
    session_->use_preset(document.is_lone_model() ? ViewPreset::overview : ViewPreset::game);
    if (keep_view) workspace.camera = camera;

    if (!document.path.empty()) add_recent(document.path);
    if (const auto messages = workspace.warnings.messages(); !messages.empty()) {
        const std::string more = messages.size() > 1 ? fmt::format(" ({} more under Assets)", messages.size() - 1) : "";
        notify(messages.front() + more, Tone::warning);
    }
    if (opening.then) opening.then();
}

void Shell::follow_art_settings() {
    Workspace& workspace = session_->workspace;
    const ArtMode shown = workspace.scene->library().art();
    if ((workspace.options.art == shown && scene_budget_ == texture_budget()) || load_ || workspace.pointer.held)
        return;
    scene_budget_ = texture_budget(); // even if this is cancelled, or it would start again
    const auto work = [&document = workspace.document, art = workspace.options.art,
                       budget = texture_budget()](Progress& progress) {
        return Loaded{.scene = std::make_shared<Scene>(document, art, progress, budget)};
    };
    load_ = std::make_unique<Load>(
        Load::Job{"Changing the art", work, [this](Loaded loaded) { session_->replace_scene(std::move(loaded.scene)); },
                  [&workspace, shown] { workspace.options.art = shown; }});
}

void Shell::conclude_load() {
    if (!load_ || !load_->done()) return;
    const bool must_open = std::exchange(first_must_open_, false);
    try {
        std::exchange(load_, nullptr)->conclude();
    } catch (const std::exception& error) {
        if (must_open) throw;
        const bool no_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        failure_ = no_memory ? "There is not enough memory." : error.what();
    }
}

void Shell::add_recent(const fs::path& path) {
    settings.add_recent(tidy(path).string());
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
