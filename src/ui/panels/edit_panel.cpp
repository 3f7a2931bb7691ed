#include "ui/panels/edit_panel.h"

#include <algorithm>

#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"
#include "ui/tools/mirroring.h"
#include "ui/tools/tool.h"
#include "world/document.h"

namespace farsight::ui {

EditPanel::EditPanel(Workspace& workspace) {
    for (const ToolEntry& entry : tool_table()) {
        if (!is_met(entry.needs, &workspace.document)) continue;
        titles_.push_back(entry.title);
        tools_.push_back(entry.make(workspace.open));
    }
}

EditPanel::~EditPanel() = default;

void EditPanel::draw(Workspace& workspace) {
    const int count = static_cast<int>(titles_.size());
    const int rows = (count + 3) / 4;
    button_grid(chosen_, titles_, (count + rows - 1) / rows);
    report("tool", titles_[chosen_]);
    if (workspace.document.map()) symmetry_rows(workspace);
    ImGui::Separator();
    ImGui::PushID(chosen_);
    tool()->draw(workspace);
    ImGui::PopID();
}

void EditPanel::update(Workspace& workspace, bool in_front) {
    if (in_front && workspace.input.pressed(Key::escape) && !workspace.view.pointer.held) chosen_ = 0;
}

void EditPanel::choose(std::string_view title) {
    const auto found = std::ranges::find_if(titles_, [title](const char* other) { return other == title; });
    if (found != titles_.end()) chosen_ = static_cast<int>(found - titles_.begin());
}

std::unique_ptr<Panel> make_edit_panel(Workspace& workspace) {
    return std::make_unique<EditPanel>(workspace);
}

} // namespace farsight::ui
