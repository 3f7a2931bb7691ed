#pragma once

// Parts of the View tab.
namespace farsight::ui {

class Workspace;

// The rows that set shadows and the sun.
void shadow_section(Workspace& workspace);
// The tessellator's controls and figures.
void terrain_section(Workspace& workspace);

} // namespace farsight::ui
