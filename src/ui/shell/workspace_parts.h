#pragma once

#include "ui/shell/sidebar.h"
#include "ui/tools/select_tool.h"
#include "ui/view/map_overlays.h"
#include "ui/view/minimap.h"
#include "ui/view/steering.h"
#include "ui/view/viewport.h"

namespace farsight::ui {

// The pieces of the window that come and go with a document, in the order in which they depend on each other.
struct WorkspaceParts {
    WorkspaceParts(Workspace& workspace, Gpu& gpu);

    Viewport viewport;
    Steering steering;
    Minimap minimap;
    MapOverlays overlays;
    Sidebar left;
    Sidebar right;
    SelectTool selector;              // has the left button when no other tool wants it
    Tool* tool_in_hand = nullptr;     // of one of the panels
    bool context_menu_wanted = false; // by a list, for the selection
    bool right_is_newer = false;      // which sidebar's tool counts, if both offer one
};

} // namespace farsight::ui
