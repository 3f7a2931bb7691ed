#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "ui/kit/keys.h"
#include "ui/shell/needs.h"

namespace farsight::ui {

class Shell;
class Workspace;

// Only while a document is open.
Workspace& workspace_of(Shell& shell);

// A function of the workspace, or of the shell (which is also the Host).
template <class Result>
class Call {
public:
    Call() = default;
    template <class Function>
        requires std::is_invocable_v<Function, Shell&>
    Call(Function function) : call_(std::move(function)) {}
    template <class Function>
        requires std::is_invocable_v<Function, Workspace&>
    Call(Function function)
        : call_([function](Shell& shell) { return std::invoke(function, workspace_of(shell)); }),
          uses_workspace_(true) {}

    explicit operator bool() const { return call_ != nullptr; }
    Result operator()(Shell& shell) const { return call_(shell); }
    bool uses_workspace() const { return uses_workspace_; }

private:
    std::function<Result(Shell&)> call_;
    bool uses_workspace_ = false;
};

// Something that the user can ask for. Menus, shortcuts, help and the command search are all made from these.
struct Action {
    std::string_view menu;
    std::string label; // ends in "…" if it asks something first; empty for a dividing line
    Needs needs = Needs::nothing;
    Call<void> run;

    std::vector<Shortcut> shortcuts; // menus show the first
    Call<bool> enabled;
    Call<bool> checked;
    Call<std::string_view> subject; // follows the label, as in "Undo: Raise"
    const char* button = nullptr;   // its word on the toolbar
    std::string_view other_words;   // by which the command search finds it too
    const char* tab = nullptr;      // it is brought into sight
    bool on_right_click = false;
    bool is_submenu = false; // `run` draws the items

    // For writing the table.
    Action on(Key key, int modifiers = 0) &&;
    Action when(Call<bool> test) &&;
    Action ticked_when(Call<bool> test) &&;
    Action naming(Call<std::string_view> name) &&;
    Action on_toolbar(const char* word) &&;
    Action found_by(std::string_view words) &&;
    Action in_tab(const char* title) &&;
    Action in_context_menu() &&;
    Action as_submenu() &&;
};

// Those of the two tables, and one for each tool, panel and overlay.
std::span<const Action> all_actions();
std::vector<Action> action_table();
// The brushes and the main jobs of the tabs. They are in no menu, and are there for the command search.
std::vector<Action> tab_action_table();

// Whether it suits what is open.
bool is_offered(const Action& action, const Shell& shell);
bool is_enabled(const Action& action, Shell& shell);
std::string label_of(const Action& action, Shell& shell);
std::string shortcut_text(const Action& action);
// Whatever it throws is shown to the user.
void perform(const Action& action, Shell& shell);

void run_shortcuts(Shell& shell);

} // namespace farsight::ui
