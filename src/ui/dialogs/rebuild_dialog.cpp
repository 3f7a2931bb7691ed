#include "edit/rebuild.h"
#include "ui/kit/widgets.h"
#include "ui/shell/workspace.h"

namespace farsight::ui {
namespace {

// Each replaces work that may be the author's own, so it asks first.
void ask_to_rebuild(Workspace& workspace, Rebuilt what, const std::string& title, const char* consequence) {
    workspace.host.show_dialog({title, [&workspace, what, title, consequence] {
                                    note(consequence, Tone::normal);
                                    const DialogAnswer answer = dialog_buttons("Rebuild");
                                    if (answer == DialogAnswer::accept)
                                        workspace.open.edit(title,
                                                            [&](EditSession& session) { rebuild(session, what); });
                                    return answer != DialogAnswer::none;
                                }});
}

} // namespace

void show_rebuild_pathing(Workspace& workspace) {
    ask_to_rebuild(workspace, Rebuilt::pathing, "Rebuild pathing",
                   "Pathing is made afresh from the terrain and the doodads. Whatever was painted by hand is dropped.");
}

void show_rebuild_minimap(Workspace& workspace) {
    ask_to_rebuild(workspace, Rebuilt::minimap, "Rebuild the minimap",
                   "The map's picture and icons are replaced, even a picture that was imported. From then on, each "
                   "save redraws it.");
}

void show_rebuild_shadows(Workspace& workspace) {
    ask_to_rebuild(workspace, Rebuilt::shadows, "Rebuild baked shadows",
                   "The shadows of hills, cliffs and doodads are cast afresh. Without the game's models, doodads cast "
                   "rougher ones than the World Editor's.");
}

} // namespace farsight::ui
