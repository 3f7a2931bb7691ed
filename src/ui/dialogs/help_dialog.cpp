#include <fmt/format.h>

#include <algorithm>

#include "gl/context.h"
#include "ui/kit/widgets.h"
#include "ui/shell/actions.h"
#include "ui/shell/shell.h"

namespace farsight::ui {
namespace {

struct ShortcutGroup {
    std::string_view name;
    std::vector<std::pair<std::string, std::string>> rows; // keys, and what they do
};

// Held keys and drags are no actions, so they are written out here.
std::vector<ShortcutGroup> shortcut_groups() {
    std::vector<ShortcutGroup> groups{{"Camera",
                                       {{"Right-drag", "Move; in flight, look"},
                                        {"Middle-drag", "Turn; or Ctrl+right-drag"},
                                        {"Wheel", "Zoom to the cursor"},
                                        {"W A S D, arrows", "Move; Shift is faster"},
                                        {"Q  E", "Turn"},
                                        {"Page Up, Down", "Tilt; in flight, climb"}}},
                                      {"Objects",
                                       {{"Click", "Select; Shift adds"},
                                        {"Right-click", "Menu for the selection"},
                                        {"Escape", "Cancel, or deselect"}}}};
    for (const Action& action : all_actions()) {
        if (action.shortcuts.empty()) continue;
        auto group = std::ranges::find(groups, action.menu, &ShortcutGroup::name);
        if (group == groups.end()) group = groups.insert(group, {action.menu});
        group->rows.emplace_back(shortcut_text(action), action.label.substr(0, action.label.find("…")));
    }
    return groups;
}

void draw_group(const ShortcutGroup& group) {
    heading(group.name);
    const float column = ImGui::GetCursorPosX() + px(112);
    for (const auto& [keys, meaning] : group.rows) {
        text(keys, Tone::accent);
        ImGui::SameLine();
        ImGui::SetCursorPosX(column);
        note(meaning, Tone::normal);
        report("shortcut/" + meaning, keys);
    }
}

bool draw_help(const std::vector<ShortcutGroup>& groups) {
    constexpr std::size_t columns = 3;
    std::size_t total = 0;
    for (const ShortcutGroup& group : groups) total += group.rows.size() + 1;
    if (ImGui::BeginTable("columns", columns, ImGuiTableFlags_SizingStretchSame)) {
        std::size_t drawn = 0;
        std::size_t begun = 0;
        for (const ShortcutGroup& group : groups) {
            const std::size_t lines = group.rows.size() + 1;
            if (begun < columns && drawn + lines / 2 >= begun * total / columns) {
                ImGui::TableNextColumn();
                ++begun;
            }
            draw_group(group);
            drawn += lines;
        }
        ImGui::EndTable();
    }
    ImGui::Spacing();
    note(fmt::format("OpenGL {} on {}", gl::version_text(), gl::renderer_text()));
    return dialog_buttons("Close", nullptr) != DialogAnswer::none || pressed_in_dialog(Key::f1);
}

} // namespace

void show_help(Shell& shell) {
    shell.show_dialog({"Shortcuts", [groups = shortcut_groups()] { return draw_help(groups); }, 920});
}

} // namespace farsight::ui
