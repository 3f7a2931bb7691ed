#pragma once

#include "ui/tools/tool.h"

namespace farsight::ui {

// This frame's, for tools and for actions that need the same.
ToolInput tool_input(const Workspace& workspace);

// Gives the frame's input to the tool that a panel in front offers, and else to selecting.
void run_tools(Workspace& workspace, bool sidebars_shown);

} // namespace farsight::ui
