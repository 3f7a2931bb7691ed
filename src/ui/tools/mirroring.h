#pragma once

#include <array>

// Live symmetry in the window. The session does the mirroring; this chooses it and shows it.
namespace farsight::ui {

class Workspace;
struct ToolOutput;

// In the order of Symmetry.
inline constexpr std::array<const char*, 7> symmetry_titles{
    "Off", "Mirror west–east", "Mirror south–north", "Diagonal /", "Diagonal \\", "Half turn", "Quarter turns"};

// For the Edit tab.
void symmetry_rows(Workspace& workspace);
// Adds the axes, and `with_cursor` the images of what the tool shows.
void show_symmetry(const Workspace& workspace, bool with_cursor, ToolOutput& output);
void show_copy_across(Workspace& workspace);

} // namespace farsight::ui
