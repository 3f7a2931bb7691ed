#include "ui/panels.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "ui/editing/editor.h"
#include "ui/lag_panel.h"
#include "ui/model_panel.h"
#include "world/document.h"

namespace farsight::ui {

Panels::Panels(Workspace& workspace, const Viewport& viewport) {
    const bool is_model = workspace.document.is_lone_model();
    if (is_model) {
        right.add("Model", make_model_panel(workspace));
    } else {
        std::unique_ptr<Editor> tools = make_editor(workspace);
        editor = tools.get();
        left.add("Objects", make_outliner());
        left.add("Edit", std::move(tools));
        left.add("Map", make_map_panel());
        right.add("Inspect", make_inspector(editor));
    }
    right.add("View", make_view_panel());
    right.add("Speed", make_speed_panel(viewport));
    if (!is_model) right.add("Lag", make_lag_panel(workspace));
    right.add("Assets", make_assets_panel());
}

void Sidebar::add(std::string_view title, std::unique_ptr<Panel> panel) {
    titles_.push_back(title);
    panels_.push_back(std::move(panel));
}

void Sidebar::show(std::string_view title) {
    if (const auto found = std::ranges::find(titles_, title); found != titles_.end()) front_ = found - titles_.begin();
}

void Sidebar::update(Workspace& workspace, bool shown) {
    for (std::size_t i = 0; i < panels_.size(); ++i) {
        if (workspace.locked && panels_[i]->changes_document()) continue;
        try {
            panels_[i]->update(workspace, shown && i == front_);
        } catch (const InputError& error) {
            workspace.host.notify(error.what(), Tone::error);
        }
    }
}

void Sidebar::draw(const char* id, Workspace& workspace, Area area) {
    tab_strip(id, area.take_top(px(bar_height)), titles_, front_);
    report(id, front());
    // A window for each tab, so that each keeps its own scroll position.
    begin_area(fmt::format("{}/{}", id, front()).c_str(), area, theme::panel, px(12, 12), true);
    ImGui::BeginDisabled(workspace.locked && panels_[front_]->changes_document());
    panels_[front_]->draw(workspace);
    ImGui::EndDisabled();
    ImGui::End();
}

} // namespace farsight::ui
