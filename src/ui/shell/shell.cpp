#include "ui/shell/shell.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/gpu.h"
#include "scene/scene.h"
#include "ui/shell/actions.h"
#include "ui/shell/autosave.h"
#include "ui/shell/bars.h"
#include "ui/shell/guard.h"
#include "ui/shell/load.h"
#include "ui/shell/workspace.h"
#include "ui/shell/workspace_parts.h"
#include "ui/tools/tool_runner.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

constexpr float status_height = 26;
constexpr float gutter = 4;
constexpr float narrowest_sidebar = 220;
constexpr float widest_sidebar = 640;
constexpr float narrowest_toolbar = 600;
// ImGui takes this long to lay out what an event has opened.
constexpr int settling_frames = 3;

void remember_view(Settings& settings, const Workspace& workspace) {
    const ViewOptions& options = workspace.view.options;
    settings.art = options.art;
    settings.shadow_map = options.shadow_map;
    settings.anti_aliasing = options.samples > 1;
    if (options.shadows != ShadowMode::off) settings.enhanced_shadows = options.shadows == ShadowMode::enhanced;
    if (!workspace.document.is_lone_model()) settings.animate = workspace.view.animated;
}

} // namespace

struct Shell::Areas {
    Area view;
    Area toolbar;
    Area left;
    Area right;
};

Shell::Shell(ShellSetup setup) : settings(setup.settings), setup_(std::move(setup)), gpu_(std::make_unique<Gpu>()) {}

Shell::~Shell() = default;

bool Shell::frame(ivec2 size, float monitor_scale, double now) {
    const auto seconds = static_cast<float>(now - std::exchange(now_, now));
    // After a rest, the first step of a key must not cover the whole rest.
    const float step = std::min(seconds, quiet_frames_ > 0 ? 1 / 60.0f : 0.25f);
    size_ = size;
    // A window too small for its bars and sidebars gets a smaller interface.
    const float largest = std::max(std::floor(std::min(size.x / 800.0f, size.y / 450.0f) * 4) / 4, 1.0f);
    gui.begin_frame(size, std::min(settings.scale > 0 ? std::max(settings.scale, 0.5f) : monitor_scale, largest),
                    seconds);

    conclude_load();
    if (workspace_) guarded(*this, [this] { workspace_->open.update(); });
    run_shortcuts(*this);
    draw_menu_bar(*this);
    const bool new_picture = workspace_ && run_workspace(step);
    draw_status_bar(*this, Area{{0, 0}, size}.take_bottom(px(status_height)));

    const Area view = areas().view;
    const vec2 centre = (view.min + view.max) / 2.0f;
    if (load_) load_->draw(centre);
    if (!load_ && !workspace_) draw_welcome(*this, centre);
    notices_.draw(view, seconds);
    guarded(*this, [this] { dialogs_.draw(); });

    if (new_picture || gui.fonts.stale() || load_ || gui.input.has_backlog() || gui.frames_since_input() == 0)
        stay_awake();
    ++quiet_frames_;
    report_state();
    return gui.end_frame() || new_picture;
}

void Shell::tick_unseen(double now) {
    now_ = now;
    if (!workspace_) return;
    guarded(*this, [this] { workspace_->open.update(); });
    report("autosaved", workspace_->open.autosave().up_to_date() ? "yes" : "no");
}

Shell::Areas Shell::areas() const {
    Areas parts{.view = {{0, ImGui::GetFrameHeight() + px(4)}, size_}};
    Area& rest = parts.view;
    rest.take_bottom(px(status_height));
    if (!workspace_) return parts;
    const auto width_of = [&](float setting, const Sidebar& sidebar) {
        if (!sidebars || sidebar.empty()) return 0.0f;
        const float usual = std::min(px(std::clamp(setting, narrowest_sidebar, widest_sidebar)), size_.x * 0.36f);
        return std::floor(std::max(usual, std::min(px(sidebar.least_width()), size_.x * 0.48f)));
    };
    const float left = width_of(settings.left_width, workspace_->parts().left);
    const float right = width_of(settings.right_width, workspace_->parts().right);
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

ivec2 Shell::view_size() const {
    return glm::max(ivec2(areas().view.size()), 1);
}

bool Shell::run_workspace(float seconds) {
    Workspace& workspace = *workspace_;
    WorkspaceParts& parts = workspace.parts();
    ViewState& view = workspace.view;
    const Areas layout = areas();

    view.overlays = {};
    view.marks = {};
    view.previews.clear();
    if (view.animated) view.options.time_ms += 1000.0 * seconds;
    parts.steering.update(workspace, layout.view, seconds);
    if (parts.steering.camera_moving()) stay_awake();
    guarded(*this, [&] {
        workspace.end_widget_edit_if_let_go();
        run_tools(workspace, sidebars);
    });
    parts.left.update(workspace, sidebars);
    parts.right.update(workspace, sidebars);

    guarded(*this, [&] { draw_toolbar(*this, layout.toolbar); });
    guarded(*this, [&] { draw_context_menu(*this, parts.steering.right_clicked()); });
    draw_sidebars(layout);
    parts.overlays.add(workspace);
    draw_marks(view.marks, view.projection, view.corner, view.pointer.pixel);
    follow_art_settings();
    remember_view(settings, workspace);

    // Catching up on input comes before drawing.
    bool new_picture = false;
    if (!gui.input.has_backlog()) guarded(*this, [&] { new_picture = parts.viewport.draw(view, now_); });
    return new_picture;
}

void Shell::draw_sidebars(const Areas& areas) {
    WorkspaceParts& parts = workspace_->parts();
    const auto drag_edge = [&](const char* id, const Area& area, float x, float outer_edge, float& setting) {
        if (const auto edge = splitter(id, x, area.min.y, area.max.y)) {
            const float width = std::round(std::abs(*edge - outer_edge) / gui.scale() - gutter / 2);
            setting = std::clamp(width, narrowest_sidebar, widest_sidebar);
        }
    };
    if (Area left = areas.left; left.size().x > 0) {
        drag_edge("left edge", left, left.max.x + px(gutter / 2), left.min.x, settings.left_width);
        // Its height does not depend on the tab in front, so that the tabs stay where they are.
        parts.minimap.draw(*workspace_,
                           left.take_top(std::min(px(settings.left_width), std::floor(left.size().y * 0.26f))));
        if (parts.left.draw("left tab", *workspace_, left)) parts.right_is_newer = false;
    }
    if (const Area& right = areas.right; right.size().x > 0) {
        drag_edge("right edge", right, right.min.x - px(gutter / 2), right.max.x, settings.right_width);
        if (parts.right.draw("right tab", *workspace_, right)) parts.right_is_newer = true;
    }
}

void Shell::present(unsigned framebuffer) {
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(theme::backdrop);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (workspace_) workspace_->viewport().present(workspace_->view, framebuffer, size_.y);
    gui.draw();
}

bool Shell::at_rest() const {
    return quiet_frames_ >= settling_frames;
}

std::string Shell::title() const {
    if (!workspace_) return "Farsight";
    return fmt::format("{}{} – Farsight", workspace_->open.unsaved() ? "*" : "", workspace_->document.name);
}

void Shell::show_dialog(Dialog dialog) {
    dialogs_.show(std::move(dialog));
    stay_awake();
}

void Shell::choose_file(FileRequest request) {
    show_dialog(settings.system_file_dialog ? system_file_dialog(std::move(request), last_folder_, dialogs_)
                                            : file_dialog(std::move(request), last_folder_));
}

void Shell::show_panel(std::string_view title) {
    if (!workspace_) return;
    WorkspaceParts& parts = workspace_->parts();
    if (parts.left.show(title)) parts.right_is_newer = false;
    if (parts.right.show(title)) parts.right_is_newer = true;
}

void Shell::report_state() {
    if (!gui.probe) return;
    // A test presses Pause after its own input, and so learns when all of that has been handled.
    if (gui.input.pressed_even_if_captured(Key::pause)) ++pause_presses_;
    const bool playing = workspace_ && workspace_->view.animated;
    const bool caught_up = gui.frames_since_input() >= settling_frames && !gui.input.has_backlog();
    report("pause presses", std::to_string(pause_presses_));
    report("caught up", caught_up ? "yes" : "no");
    report("at rest", (playing ? caught_up && !load_ : at_rest()) ? "yes" : "no");
    report("loading", load_ ? "yes" : "no");
    report("documents opened", std::to_string(documents_opened_));
    report("notice", notices_.latest());
    report("title", title());
    if (!workspace_) return;

    const OpenDocument& open = workspace_->open;
    const ViewState& view = workspace_->view;
    const auto point = [](vec3 p) { return fmt::format("{:.1f} {:.1f} {:.1f}", p.x, p.y, p.z); };
    const ivec2 corner(view.corner);
    gui.probe->widgets["view"] = {{corner, corner + view.projection.size}};
    report("document", open.document().name);
    report("unsaved", open.unsaved() ? "yes" : "no");
    report("autosaved", open.autosave().up_to_date() ? "yes" : "no");
    report("undo", open.undo_name());
    report("objects", std::to_string(open.document().placements.size()));
    report("selection", fmt::format("{}", fmt::join(open.selection(), " ")));
    report("art", art_mode_names[static_cast<int>(open.scene().library().art())]);
    report("shadows", shadow_mode_names[static_cast<int>(view.options.shadows)]);
    report("eye", point(view.camera.eye));
    report("target", point(view.camera.target));
    report("ground", view.pointer.ground ? point(*view.pointer.ground) : "");
    report("frames drawn", std::to_string(workspace_->viewport().frames_drawn()));
}

} // namespace farsight::ui
