#include "ui/shell.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/renderer.h"
#include "ui/session.h"

namespace farsight::ui {
namespace {

constexpr float status_height = 26;
constexpr float gutter = 4;
constexpr float narrowest_sidebar = 220;
constexpr float widest_sidebar = 640;
constexpr float narrowest_toolbar = 500;
constexpr std::size_t most_notices = 3;
// ImGui takes this long to lay out what an event has opened.
constexpr int settling_frames = 3;

void remember_view(Settings& settings, const Workspace& workspace) {
    const ViewOptions& options = workspace.options;
    settings.art = options.art;
    settings.shadow_map = options.shadow_map;
    settings.anti_aliasing = options.samples > 1;
    if (options.shadows != ShadowMode::off) settings.enhanced_shadows = options.shadows == ShadowMode::enhanced;
    if (!workspace.document.is_lone_model()) settings.animate = workspace.playing;
}

} // namespace

Shell::Shell(ShellSetup setup)
    : settings(setup.settings), setup_(std::move(setup)), renderer_(std::make_unique<Renderer>()) {}

Shell::~Shell() = default;

bool Shell::frame(ivec2 size, float monitor_scale, double now) {
    const auto seconds = static_cast<float>(now - std::exchange(now_, now));
    size_ = size;
    // A window too small for its bars and sidebars gets a smaller interface.
    const float largest = std::max(std::floor(std::min(size.x / 800.0f, size.y / 450.0f) * 4) / 4, 1.0f);
    gui.begin_frame(size, std::min(settings.scale > 0 ? std::max(settings.scale, 0.5f) : monitor_scale, largest),
                    seconds);

    conclude_load();
    run_shortcuts(*this);
    draw_menu_bar(*this);
    const bool new_picture = session_ && run_session(seconds);
    draw_status_bar(*this, Area{{0, 0}, size}.take_bottom(px(status_height)));

    const Area view = areas().view;
    const vec2 centre = (view.min + view.max) / 2.0f;
    if (load_) load_->draw(centre);
    if (!load_ && !session_) draw_welcome(*this, centre);
    draw_notices(view, seconds);
    draw_help(*this);
    draw_settings(*this);
    draw_failure();
    try {
        file_dialog_.draw();
    } catch (const InputError& error) {
        notify(error.what(), Tone::error);
    }

    const bool working = new_picture || gui.fonts.stale() || load_ || picture_dialog.busy() ||
                         gui.input.has_backlog() ||
                         (session_ && (session_->workspace.busy || session_->viewport.camera_moving()));
    quiet_frames_ = working || gui.frames_since_input() == 0 ? 0 : quiet_frames_ + 1;
    report_state();
    return gui.end_frame() || new_picture;
}

Shell::Areas Shell::areas() const {
    Areas parts{.view = {{0, ImGui::GetFrameHeight() + px(4)}, size_}};
    Area& rest = parts.view;
    rest.take_bottom(px(status_height));
    if (!session_) return parts;
    const auto width_of = [&](float setting, const Sidebar& sidebar) {
        if (!sidebars || sidebar.empty()) return 0.0f;
        return std::min(px(std::clamp(setting, narrowest_sidebar, widest_sidebar)), std::floor(size_.x * 0.36f));
    };
    const float left = width_of(settings.left_width, session_->panels.left);
    const float right = width_of(settings.right_width, session_->panels.right);
    // Where the view is too narrow for it, the toolbar runs above the sidebars too.
    const bool cramped = rest.size().x - left - right < px(narrowest_toolbar);
    if (cramped) parts.toolbar = rest.take_top(px(bar_height));
    parts.left = rest.take_left(left);
    parts.right = rest.take_right(right);
    if (left > 0) rest.take_left(px(gutter));
    if (right > 0) rest.take_right(px(gutter));
    if (!cramped) parts.toolbar = rest.take_top(px(bar_height));
    return parts;
}

bool Shell::run_session(float seconds) {
    Session& session = *session_;
    Workspace& workspace = session.workspace;
    const auto [view, toolbar, left, right] = areas();
    // After a rest, the first step of a key must not cover the whole rest.
    const float step = std::min(seconds, quiet_frames_ > 0 ? 1 / 60.0f : 0.25f);

    workspace.now = now_;
    workspace.overlays = {};
    workspace.busy = workspace.view_borrowed = false;
    workspace.locked = load_ != nullptr;
    if (workspace.playing) workspace.options.time_ms += 1000.0 * step;
    session.viewport.read_input(workspace, view, step);
    session.panels.left.update(workspace, sidebars);
    session.panels.right.update(workspace, sidebars);
    session.viewport.select(workspace);
    session.apply_changes();

    draw_toolbar(*this, toolbar);
    draw_sidebars(left, right);
    session.apply_changes();
    session.overlays.add(workspace, overlays);
    picture_dialog.update(workspace);
    follow_art_settings();
    remember_view(settings, workspace);

    // Catching up on input comes before drawing.
    return !gui.input.has_backlog() && session.viewport.draw(workspace);
}

void Shell::draw_sidebars(Area left, Area right) {
    Session& session = *session_;
    const auto drag_edge = [&](const char* id, const Area& area, float x, float outer_edge, float& setting) {
        if (const auto edge = splitter(id, x, area.min.y, area.max.y)) {
            const float width = std::round(std::abs(*edge - outer_edge) / gui.scale() - gutter / 2);
            setting = std::clamp(width, narrowest_sidebar, widest_sidebar);
        }
    };
    if (left.size().x > 0) {
        drag_edge("left edge", left, left.max.x + px(gutter / 2), left.min.x, settings.left_width);
        const float height = std::min(left.size().x, std::floor(left.size().y * 0.3f));
        session.minimap.draw(session.workspace, left.take_top(height));
        session.panels.left.draw("left tab", session.workspace, left);
    }
    if (right.size().x > 0) {
        drag_edge("right edge", right, right.min.x - px(gutter / 2), right.max.x, settings.right_width);
        session.panels.right.draw("right tab", session.workspace, right);
    }
}

void Shell::present(unsigned framebuffer) {
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(theme::backdrop);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (session_) session_->viewport.present(session_->workspace, framebuffer, size_.y);
    gui.draw();
}

bool Shell::at_rest() const {
    return quiet_frames_ >= settling_frames;
}

std::string Shell::title() const {
    if (!session_) return "Farsight";
    return fmt::format("{}{} – Farsight", session_->workspace.unsaved ? "*" : "", session_->document->name);
}

Editor* Shell::editor() const {
    return session_ && !load_ ? session_->panels.editor : nullptr;
}

void Shell::show_panel(std::string_view title) {
    if (!session_) return;
    session_->panels.left.show(title);
    session_->panels.right.show(title);
}

void Shell::notify(std::string message, Tone tone) {
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == message; });
    if (notices_.size() == most_notices) notices_.erase(notices_.begin());
    const double reading_time = 3 + static_cast<double>(message.size()) / 25;
    notices_.push_back({std::move(message), tone, tone >= Tone::warning ? 2 * reading_time : reading_time});
    last_notice_ = notices_.back().text;
}

void Shell::draw_notices(const Area& view, float seconds) {
    for (Notice& notice : notices_) notice.seconds_left -= std::min(seconds, 0.5f);
    std::erase_if(notices_, [](const Notice& notice) { return notice.seconds_left <= 0; });
    if (notices_.empty()) return;
    float widest = 0;
    for (const Notice& notice : notices_) widest = std::max(widest, ImGui::CalcTextSize(notice.text.c_str()).x);
    const float width = std::min({widest + px(40), px(560), view.size().x - px(24)});
    begin_card("notices", {(view.min.x + view.max.x) / 2, view.max.y - px(16)}, {0.5f, 1}, width, false);
    for (const Notice& notice : notices_) note(notice.text, notice.tone);
    ImGui::End();
}

void Shell::draw_failure() {
    constexpr const char* name = "Could not open";
    if (failure_.empty()) return;
    if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) ImGui::OpenPopup(name);
    if (!begin_dialog(name, 480)) return;
    note(failure_, Tone::normal);
    report("failure", failure_);
    if (dialog_buttons("OK", nullptr) != DialogAnswer::none || gui.input.pressed_even_if_captured(Key::enter)) {
        failure_.clear();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void Shell::report_state() {
    if (!gui.probe) return;
    // A test presses Pause after its own input, and so learns when all of that has been handled.
    if (gui.input.pressed_even_if_captured(Key::pause)) ++pause_presses_;
    const bool playing = session_ && session_->workspace.playing;
    const bool caught_up = gui.frames_since_input() >= settling_frames && !gui.input.has_backlog();
    report("pause presses", std::to_string(pause_presses_));
    report("caught up", caught_up ? "yes" : "no");
    report("at rest", (playing ? caught_up && !load_ : at_rest()) ? "yes" : "no");
    report("loading", load_ ? "yes" : "no");
    report("documents opened", std::to_string(documents_opened_));
    report("notice", last_notice_);
    report("title", title());
    if (!session_) return;

    const Workspace& workspace = session_->workspace;
    const auto point = [](vec3 p) { return fmt::format("{:.1f} {:.1f} {:.1f}", p.x, p.y, p.z); };
    const ivec2 corner(workspace.view_corner);
    gui.probe->widgets["view"] = {{corner, corner + workspace.view.size}};
    report("document", workspace.document.name);
    report("unsaved", workspace.unsaved ? "yes" : "no");
    report("objects", std::to_string(workspace.document.placements.size()));
    report("selection", fmt::format("{}", fmt::join(workspace.selection, " ")));
    report("art", art_mode_names[static_cast<int>(workspace.scene->library().art())]);
    report("shadows", shadow_mode_names[static_cast<int>(workspace.options.shadows)]);
    report("eye", point(workspace.camera.eye));
    report("target", point(workspace.camera.target));
    report("ground", workspace.pointer.ground ? point(*workspace.pointer.ground) : "");
    report("frames drawn", std::to_string(session_->viewport.frames_drawn()));
}

} // namespace farsight::ui
