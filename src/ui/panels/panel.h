#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "ui/kit/keys.h"
#include "ui/shell/needs.h"

namespace farsight::ui {

class Tool;
class Workspace;

// A tab of a sidebar. Whatever it throws is shown to the user.
class Panel {
public:
    virtual ~Panel() = default;

    // The contents of the tab, while it is in front.
    virtual void draw(Workspace& workspace) = 0;
    // Every frame, outside any ImGui window and before the view is drawn: jobs, and additions to the view.
    virtual void update(Workspace&, bool /*in_front*/) {}
    // Has the left button in the view while the tab is in front. It must live as long as the panel.
    virtual Tool* tool() { return nullptr; }
    // A file dropped on the window, whether the tab is in front or not. One that no panel takes is opened.
    virtual bool take_dropped(Workspace&, const std::filesystem::path&) { return false; }
};

enum class Side { left, right };

struct PanelEntry {
    const char* title; // one short word
    Side side;
    Needs needs;
    std::unique_ptr<Panel> (*make)(Workspace&);
    Shortcut shortcut;
    float least_width = 0; // the sidebar widens to this while the tab is in front
};

std::span<const PanelEntry> panel_table();

} // namespace farsight::ui
