#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "core/unicode.h"
#include "core/word_search.h"
#include "ui/kit/widgets.h"
#include "ui/shell/actions.h"
#include "ui/shell/shell.h"

namespace farsight::ui {
namespace {

constexpr int commands_in_sight = 10;

struct Command {
    const Action* action;
    std::string label;
    bool enabled = false;
    bool starts_alike = false;
};

// Those with every word of the query in their label, menu or other words. What can be done now comes first, and of
// that, what begins as the query does.
std::vector<Command> find_commands(Shell& shell, std::string_view typed) {
    const std::string query = searchable(trim(typed));
    const WordSearch search(typed);
    std::vector<Command> found;
    for (const Action& action : all_actions()) {
        if (action.label.empty() || action.is_submenu || !is_offered(action, shell)) continue;
        std::string label = label_of(action, shell);
        const std::string known = searchable(fmt::format("{} {} {}", label, action.menu, action.other_words));
        if (search.matches(known))
            found.push_back({&action, std::move(label), is_enabled(action, shell), known.starts_with(query)});
    }
    std::ranges::stable_sort(found, {}, [](const Command& c) { return std::pair(!c.enabled, !c.starts_alike); });
    return found;
}

class CommandSearch {
public:
    explicit CommandSearch(Shell& shell) : shell_(&shell) {}

    bool operator()() {
        if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
        const int before = chosen_;
        if (search_box("What do you want to do?", query_)) chosen_ = 0;
        const std::vector<Command> found = find_commands(*shell_, query_);
        const int count = static_cast<int>(found.size());
        chosen_ += (pressed_in_dialog(Key::down) ? 1 : 0) - (pressed_in_dialog(Key::up) ? 1 : 0);
        chosen_ = std::clamp(chosen_, 0, std::max(count - 1, 0));
        report("command", found.empty() ? "" : found[chosen_].label);

        const bool clicked = draw_list(found, chosen_ != before);
        if (found.empty() || !found[chosen_].enabled || !(clicked || pressed_in_dialog(Key::enter)))
            return pressed_in_dialog(Key::escape) || clicked_outside();
        perform(*found[chosen_].action, *shell_);
        return true;
    }

private:
    static bool clicked_outside() {
        const vec2 mouse = vec(ImGui::GetMousePos()) - vec(ImGui::GetWindowPos());
        return !ImGui::IsWindowAppearing() && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
               mouse != glm::clamp(mouse, vec2(0), vec(ImGui::GetWindowSize()));
    }

    bool draw_list(const std::vector<Command>& found, bool reveal) {
        bool clicked = false;
        begin_list("commands", commands_in_sight * ImGui::GetTextLineHeightWithSpacing() + px(8));
        if (found.empty()) text("No command matches", Tone::dim);
        for (int i = 0; i < std::ssize(found); ++i) {
            const Action& action = *found[i].action;
            const std::string keys = shortcut_text(action);
            ImGui::PushID(i);
            ImGui::BeginDisabled(!found[i].enabled);
            if (list_row(found[i].label,
                         keys.empty() ? std::string(action.menu) : fmt::format("{}  ·  {}", keys, action.menu),
                         i == chosen_)) {
                chosen_ = i;
                clicked = true;
            }
            ImGui::EndDisabled();
            ImGui::PopID();
            if (reveal && i == chosen_) ImGui::SetScrollHereY();
        }
        ImGui::EndChild();
        return clicked;
    }

    Shell* shell_;
    std::string query_;
    int chosen_ = 0;
};

} // namespace

void show_command_search(Shell& shell) {
    shell.show_dialog({"Find a command", CommandSearch(shell), 480});
}

} // namespace farsight::ui
