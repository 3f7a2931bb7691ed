#include "ui/shell/actions.h"

#include <fmt/format.h>

#include <algorithm>

#include "ui/panels/panel.h"
#include "ui/shell/guard.h"
#include "ui/shell/shell.h"
#include "ui/shell/workspace.h"
#include "ui/shell/workspace_parts.h"
#include "ui/tools/tool.h"
#include "ui/view/map_overlays.h"

namespace farsight::ui {
namespace {

std::vector<Action> gather_actions() {
    std::vector<Action> actions = action_table();
    const auto add = [&actions](Action action, Shortcut shortcut) {
        actions.push_back(std::move(action).on(shortcut.key, shortcut.modifiers));
    };
    for (const ToolEntry& tool : tool_table()) {
        const auto take_up = [&tool](Workspace& workspace) { workspace.use_tool(tool.title); };
        add({"Tools", tool.title, tool.needs, take_up}, {tool.key});
    }
    for (const PanelEntry& panel : panel_table()) {
        const auto show = [&panel](Shell& shell) {
            shell.sidebars = true;
            shell.show_panel(panel.title);
        };
        add({"Panels", panel.title, panel.needs, show}, panel.shortcut);
    }
    for (const OverlayEntry& overlay : overlay_table()) {
        const auto toggle = [&overlay](Workspace& workspace) { workspace.view.toggle_overlay(overlay.title); };
        add({"Overlays", overlay.title, overlay.needs, toggle}, overlay.shortcut);
    }
    for (Action& action : tab_action_table()) actions.push_back(std::move(action));
    return actions;
}

// Panels take over what was typed once its field is left, which must happen before Ctrl+S saves.
void finish_typing(Shell& shell) {
    if (!ImGui::GetIO().WantTextInput) return;
    Gui::leave_text_field();
    Workspace* workspace = shell.workspace();
    if (!workspace) return;
    for (Sidebar* sidebar : {&workspace->parts().left, &workspace->parts().right})
        sidebar->update(*workspace, shell.sidebars);
}

} // namespace

Workspace& workspace_of(Shell& shell) {
    return *shell.workspace();
}

Action Action::on(Key key, int modifiers) && {
    if (key != Key::none) shortcuts.push_back({key, modifiers});
    return std::move(*this);
}

Action Action::when(Call<bool> test) && {
    enabled = std::move(test);
    return std::move(*this);
}

Action Action::ticked_when(Call<bool> test) && {
    checked = std::move(test);
    return std::move(*this);
}

Action Action::naming(Call<std::string_view> name) && {
    subject = std::move(name);
    return std::move(*this);
}

Action Action::on_toolbar(const char* word) && {
    button = word;
    return std::move(*this);
}

Action Action::found_by(std::string_view words) && {
    other_words = words;
    return std::move(*this);
}

Action Action::in_tab(const char* title) && {
    tab = title;
    return std::move(*this);
}

Action Action::in_context_menu() && {
    on_right_click = true;
    return std::move(*this);
}

Action Action::as_submenu() && {
    is_submenu = true;
    return std::move(*this);
}

std::span<const Action> all_actions() {
    static const std::vector<Action> actions = gather_actions();
    return actions;
}

bool is_offered(const Action& action, const Shell& shell) {
    return is_met(action.needs, shell.workspace() ? &shell.workspace()->document : nullptr);
}

bool is_enabled(const Action& action, Shell& shell) {
    if (!(action.run || action.tab) || !is_offered(action, shell)) return false;
    // Only looking goes on during a load or in the middle of a drag.
    const bool only_looks = action.menu == "View" || action.menu == "Overlays";
    if (action.run.uses_workspace() && !only_looks) {
        const Workspace& workspace = workspace_of(shell);
        if (workspace.open.locked() || workspace.view.pointer.held) return false;
    }
    return !action.enabled || action.enabled(shell);
}

std::string label_of(const Action& action, Shell& shell) {
    const std::string_view subject = action.subject ? action.subject(shell) : "";
    return subject.empty() ? action.label : fmt::format("{}: {}", action.label, subject);
}

std::string shortcut_text(const Action& action) {
    return action.shortcuts.empty() ? "" : name_of(action.shortcuts.front());
}

void perform(const Action& action, Shell& shell) {
    if (action.tab) {
        shell.sidebars = true;
        shell.show_panel(action.tab);
    }
    if (action.run) guarded(shell, [&] { action.run(shell); });
}

void run_shortcuts(Shell& shell) {
    const Input& input = shell.gui.input;
    const Shortcut pressed{input.pressed_key(), input.modifiers()};
    if (pressed.key == Key::none) return;
    for (const Action& action : all_actions()) {
        if (std::ranges::count(action.shortcuts, pressed) == 0 || !is_enabled(action, shell)) continue;
        finish_typing(shell);
        return perform(action, shell);
    }
}

} // namespace farsight::ui
