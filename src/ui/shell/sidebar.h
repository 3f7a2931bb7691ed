#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "ui/kit/layout.h"
#include "ui/panels/panel.h"

namespace farsight::ui {

class Sidebar {
public:
    void add(const PanelEntry& entry, Workspace& workspace);
    bool empty() const { return tabs_.empty(); }
    Panel* find(std::string_view title) const;
    // False if it has no such tab.
    bool show(std::string_view title);

    // Of the tab in front.
    std::string_view title() const { return empty() ? "" : tabs_[front_].entry->title; }
    float least_width() const { return empty() ? 0 : tabs_[front_].entry->least_width; }
    Tool* tool() const { return empty() ? nullptr : tabs_[front_].panel->tool(); }

    void update(Workspace& workspace, bool shown);
    // Returns true if the user clicked a tab.
    bool draw(const char* id, Workspace& workspace, Area area);
    bool take_dropped(Workspace& workspace, const std::filesystem::path& path);

private:
    struct Tab {
        const PanelEntry* entry;
        std::unique_ptr<Panel> panel;
    };

    std::vector<Tab> tabs_;
    std::size_t front_ = 0;
};

} // namespace farsight::ui
