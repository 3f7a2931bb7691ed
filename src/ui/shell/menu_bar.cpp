#include <algorithm>
#include <cmath>

#include "platform/paths.h"
#include "ui/kit/widgets.h"
#include "ui/shell/actions.h"
#include "ui/shell/bars.h"
#include "ui/shell/guard.h"
#include "ui/shell/shell.h"
#include "ui/shell/workspace.h"
#include "ui/shell/workspace_parts.h"
#include "ui/tools/tool_runner.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

constexpr std::array menu_titles{"File", "Edit", "Map", "View", "Tools", "Panels", "Help"};

void draw_action(const Action& action, Shell& shell) {
    const std::string label = label_of(action, shell);
    const bool enabled = is_enabled(action, shell);
    if (!action.is_submenu) {
        if (menu_item(label.c_str(), shortcut_text(action).c_str(), action.checked && action.checked(shell), enabled))
            perform(action, shell);
    } else if (begin_menu(label.c_str(), enabled)) {
        action.run(shell);
        ImGui::EndMenu();
    }
}

// A dividing line shows only between two items.
void draw_actions(Shell& shell, const std::function<bool(const Action&)>& belongs) {
    bool any = false;
    bool divide = false;
    for (const Action& action : all_actions()) {
        if (action.label.empty()) divide = any;
        if (action.label.empty() || !belongs(action) || !is_offered(action, shell)) continue;
        if (std::exchange(divide, false)) ImGui::Separator();
        draw_action(action, shell);
        any = true;
    }
}

void draw_menu(Shell& shell, const char* name) {
    const auto belongs = [name](const Action& action) { return action.menu == name && !action.label.empty(); };
    const auto shows = [&](const Action& action) { return belongs(action) && is_offered(action, shell); };
    if (std::ranges::none_of(all_actions(), shows) || !begin_menu(name)) return;
    draw_actions(shell, belongs);
    ImGui::EndMenu();
}

void draw_document_name(const Workspace& workspace) {
    const std::string name = workspace.document.name + (workspace.open.unsaved() ? "  •  unsaved" : "");
    const float middle = ImGui::GetWindowWidth() / 2;
    const float left = std::max(middle - ImGui::CalcTextSize(name.c_str()).x / 2, ImGui::GetCursorPosX() + px(16));
    draw_game_text({std::round(left), px(6)}, 2 * middle - px(12), name, Tone::dim);
}

} // namespace

void recent_items(Shell& shell) {
    std::string chosen;
    for (const std::string& recent : shell.settings.recent) {
        const std::filesystem::path path = to_path(recent);
        const std::string folder = to_utf8(path.parent_path().filename());
        need_glyphs(folder);
        ImGui::PushID(to_utf8(path).c_str());
        if (menu_item(to_utf8(path.filename()).c_str(), folder.c_str())) chosen = to_utf8(path);
        ImGui::PopID();
    }
    ImGui::Separator();
    if (menu_item("Clear the list")) shell.settings.recent.clear();
    if (!chosen.empty()) shell.open(chosen);
}

void demo_items(Shell& shell) {
    for (const Demo& demo : demos) {
        if (menu_item(demo.title, demo.path)) shell.open(demo.path);
    }
}

void arrange_items(Shell& shell) {
    draw_actions(shell, [](const Action& action) { return action.menu == "Arrange"; });
}

void symmetry_items(Shell& shell) {
    draw_actions(shell, [](const Action& action) { return action.menu == "Symmetry"; });
}

void overlay_items(Workspace& workspace) {
    workspace.parts().overlays.draw_checkboxes(workspace);
}

void draw_menu_bar(Shell& shell) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(px(8), ImGui::GetStyle().FramePadding.y + px(2)));
    const bool shown = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
    if (!shown) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(12, 8));
    for (const char* name : menu_titles) guarded(shell, [&] { draw_menu(shell, name); });
    ImGui::PopStyleVar();
    if (shell.workspace()) draw_document_name(*shell.workspace());
    ImGui::EndMainMenuBar();
}

void draw_context_menu(Shell& shell, bool clicked) {
    Workspace& workspace = *shell.workspace();
    if (clicked && !workspace.document.ground.empty() && !workspace.view.pointer.held) {
        const PlacementId id = tool_input(workspace).pick(workspace.scene(), workspace.view.pointer.pixel);
        if (id != 0 && std::ranges::count(workspace.open.selection(), id) == 0) workspace.open.select({id});
        workspace.view.menu_point = workspace.view.pointer.ground;
        workspace.parts().context_menu_wanted = true;
    }
    if (std::exchange(workspace.parts().context_menu_wanted, false)) {
        ImGui::OpenPopup("context menu");
    }
    if (!ImGui::BeginPopup("context menu", ImGuiWindowFlags_NoMove)) return workspace.view.menu_point.reset();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(12, 8));
    draw_actions(shell, [](const Action& action) { return action.on_right_click; });
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

} // namespace farsight::ui
