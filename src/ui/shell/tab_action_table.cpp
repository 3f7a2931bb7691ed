#include <fmt/format.h>

#include "edit/object_types.h"
#include "ui/shell/actions.h"
#include "ui/shell/shell.h"
#include "ui/shell/workspace.h"
#include "ui/tools/brush_tool.h"

namespace farsight::ui {

// Each is in the file of its tab.
void add_camera_from_view(Workspace& workspace);
void ask_for_new_type(Workspace& workspace);
void show_cliff_types(Workspace& workspace);
void show_ground_types(Workspace& workspace);
void show_map_section(Workspace& workspace, std::string_view label);
void show_types(Workspace& workspace, ObjectFile kind);

namespace {

Action brush_action(BrushKind kind) {
    return Action{"Terrain", fmt::format("{} brush", brush_titles[static_cast<std::size_t>(kind)]),
                  brush_snaps(kind) ? Needs::map : Needs::ground, [kind](Workspace& w) { take_up_brush(w, kind); }}
        .when([kind](Workspace& w) { return brush_suits(kind, w.document); })
        .in_tab("Edit")
        .found_by("paint");
}

Action section_action(const char* label, std::string_view words) {
    return Action{"Map tab", label, Needs::map, [label](Workspace& w) { show_map_section(w, label); }}
        .in_tab("Map")
        .found_by(words);
}

Action types_action(const char* label, ObjectFile kind) {
    return Action{"Data tab", label, Needs::map, [kind](Workspace& w) { show_types(w, kind); }}.in_tab("Data").found_by(
        "object editor types");
}

} // namespace

std::vector<Action> tab_action_table() {
    // clang-format off
    std::vector<Action> actions{
        section_action("About", "rename name author description suggested"),
        section_action("Loading screen", "title subtitle text"),
        section_action("Light and weather", "fog water tint"),
        section_action("Players", "add a player remove race controller"),
        section_action("Forces", "add a force remove teams allies"),
        Action{"Ground tab", "Tileset and ground types", Needs::map, show_ground_types}.in_tab("Ground").found_by("add change replace tiles textures"),
        Action{"Ground tab", "Cliff types", Needs::map, show_cliff_types}.in_tab("Ground").found_by("add change replace"),
        Action{"Regions tab", "Draw a region", Needs::map}.in_tab("Regions").found_by("new add"),
        Action{"Cameras tab", "New camera from the view", Needs::map, add_camera_from_view}.in_tab("Cameras").found_by("add"),
        Action{"Data tab", "New type…", Needs::map, ask_for_new_type}.in_tab("Data").found_by("add custom object"),
        types_action("Edit units", ObjectFile::units),
        types_action("Edit items", ObjectFile::items),
        types_action("Edit destructibles", ObjectFile::destructibles),
        types_action("Edit doodads", ObjectFile::doodads),
        types_action("Edit abilities", ObjectFile::abilities).found_by("object editor types ability spells"),
        types_action("Edit buffs", ObjectFile::buffs),
        types_action("Edit upgrades", ObjectFile::upgrades),
        Action{"Routes tab", "Find a route", Needs::map}.in_tab("Routes").found_by("path walking distance reachable"),
    };
    // clang-format on
    for (std::size_t i = 0; i < brush_titles.size(); ++i) actions.push_back(brush_action(static_cast<BrushKind>(i)));
    return actions;
}

} // namespace farsight::ui
