#include "ui/shell/sidebar.h"

#include <fmt/format.h>

#include <algorithm>

#include "ui/shell/guard.h"
#include "ui/shell/workspace.h"

namespace farsight::ui {

void Sidebar::add(const PanelEntry& entry, Workspace& workspace) {
    tabs_.push_back({&entry, entry.make(workspace)});
}

Panel* Sidebar::find(std::string_view title) const {
    const auto found = std::ranges::find_if(tabs_, [title](const Tab& tab) { return tab.entry->title == title; });
    return found == tabs_.end() ? nullptr : found->panel.get();
}

bool Sidebar::show(std::string_view title) {
    const auto found = std::ranges::find_if(tabs_, [title](const Tab& tab) { return tab.entry->title == title; });
    if (found != tabs_.end()) front_ = found - tabs_.begin();
    return found != tabs_.end();
}

void Sidebar::update(Workspace& workspace, bool shown) {
    for (std::size_t i = 0; i < tabs_.size(); ++i)
        guarded(workspace.host, [&] { tabs_[i].panel->update(workspace, shown && i == front_); });
}

bool Sidebar::draw(const char* id, Workspace& workspace, Area area) {
    std::vector<std::string_view> titles;
    for (const Tab& tab : tabs_) titles.emplace_back(tab.entry->title);
    const bool clicked = tab_strip(id, area, titles, front_);
    report(id, title());
    guarded(workspace.host, [&] {
        // A window for each tab, so that each keeps its own scroll position.
        begin_area(fmt::format("{}/{}", id, title()).c_str(), area, theme::panel, px(12, 12), true);
        tabs_[front_].panel->draw(workspace);
        ImGui::End();
    });
    return clicked;
}

bool Sidebar::take_dropped(Workspace& workspace, const std::filesystem::path& path) {
    return std::ranges::any_of(tabs_, [&](const Tab& tab) { return tab.panel->take_dropped(workspace, path); });
}

} // namespace farsight::ui
