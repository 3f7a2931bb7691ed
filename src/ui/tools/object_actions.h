#pragma once

namespace farsight {
enum class Alignment;
}

// What the Edit menu does with the selection.
namespace farsight::ui {

class Workspace;

bool has_selection(const Workspace& workspace);
bool has_several_selected(const Workspace& workspace);
bool can_paste(const Workspace& workspace);

void copy_selection(Workspace& workspace);
void cut_selection(Workspace& workspace);
// Under the pointer, or else in the middle of the view. A copied area is handed to the Area tool.
void paste(Workspace& workspace);
void duplicate_selection(Workspace& workspace);
void delete_selection(Workspace& workspace);
void align_selection(Workspace& workspace, Alignment to);
void distribute_selection(Workspace& workspace, int axis);
// Every object that the view's layers show.
void select_all(Workspace& workspace);
// Every object that has the type of a selected one.
void select_alike(Workspace& workspace);

} // namespace farsight::ui
