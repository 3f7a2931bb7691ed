#include "edit/arrange.h"
#include "edit/symmetry.h"
#include "platform/paths.h"
#include "ui/dialogs/campaign_dialog.h"
#include "ui/dialogs/recovery_dialog.h"
#include "ui/shell/actions.h"
#include "ui/shell/bars.h"
#include "ui/shell/saving.h"
#include "ui/shell/shell.h"
#include "ui/shell/workspace.h"
#include "ui/tools/mirroring.h"
#include "ui/tools/object_actions.h"

namespace farsight::ui {

// Each has a file of its own.
void begin_merge(Workspace& workspace);
bool can_flip_versions(Workspace& workspace);
void choose_import(Workspace& workspace);
void compare_items(Workspace& workspace);
void flip_versions(Workspace& workspace);
void show_backups(Workspace& workspace);
void show_command_search(Shell& shell);
void show_heightmap_export(Workspace& workspace);
void show_heightmap_import(Workspace& workspace);
void show_help(Shell& shell);
void show_new_map(Host& host);
void place_more_alike(Workspace& workspace);
void show_rebuild_minimap(Workspace& workspace);
void show_rebuild_pathing(Workspace& workspace);
void show_rebuild_shadows(Workspace& workspace);
void show_replace(Workspace& workspace);
void show_resize(Workspace& workspace);
void show_selected_type(Workspace& workspace);
void show_poster(Workspace& workspace);
void take_screenshot(Workspace& workspace);
void test_in_game(Workspace& workspace);

namespace {

// The desktop's dialog chooses either files or folders.
void choose_folder_to_open(Host& host) {
    host.choose_file({.kind = FileRequest::Kind::folder,
                      .title = "Open a map's folder",
                      .chosen = [&host](const std::filesystem::path& path) { host.open(to_utf8(path)); }});
}

void recover_or_say_not(Host& host) {
    if (!offer_recovery(host)) host.notify("There is no unsaved work to recover");
}

void toggle_art(Workspace& workspace) {
    ArtMode& art = workspace.view.options.art;
    art = art == ArtMode::sd ? ArtMode::hd : ArtMode::sd;
}

Action symmetry_action(Symmetry symmetry) {
    const auto choose = [symmetry](Workspace& workspace) { workspace.open.set_symmetry(symmetry); };
    return Action{"Symmetry", symmetry_titles[static_cast<std::size_t>(symmetry)], Needs::map, choose}.ticked_when(
        [symmetry](Workspace& workspace) { return workspace.open.symmetry() == symmetry; });
}

} // namespace

// The menus are File, Edit, Map, View and Help; a row with only a menu is a dividing line.
std::vector<Action> action_table() {
    using W = Workspace;
    // clang-format off
    return {
        Action{"File", "New map…", Needs::nothing, show_new_map}.on(Key::n, ctrl),
        Action{"File", "Open…", Needs::nothing, &Shell::choose_and_open}.on(Key::o, ctrl),
        Action{"File", "Open a folder…", Needs::nothing, choose_folder_to_open},
        Action{"File", "Open another map of the campaign…", Needs::map, show_own_campaign}.when(is_in_campaign),
        Action{"File", "Open recent", Needs::nothing, recent_items}.as_submenu()
            .when([](Shell& shell) { return !shell.settings.recent.empty(); }),
        Action{"File", "Open demo", Needs::nothing, demo_items}.as_submenu(),
        Action{"File", "Reload", Needs::document, &Shell::reload}.on(Key::f5),
        Action{"File"},
        Action{"File", "Save", Needs::ground, [](W& w) { w.open.saving().save(); }}.on(Key::s, ctrl),
        Action{"File", "Save as…", Needs::ground, [](W& w) { w.open.saving().save_as(false); }}.on(Key::s, ctrl | shift),
        Action{"File", "Save as a folder…", Needs::map, [](W& w) { w.open.saving().save_as(true); }},
        Action{"File", "Restore a backup…", Needs::ground, show_backups},
        Action{"File", "Recover unsaved work…", Needs::nothing, recover_or_say_not},
        Action{"File"},
        Action{"File", "Compare with", Needs::map, compare_items}.as_submenu(),
        Action{"File", "Merge…", Needs::map, begin_merge},
        Action{"File"},
        Action{"File", "Import a heightmap…", Needs::ground, show_heightmap_import},
        Action{"File", "Export a heightmap…", Needs::ground, show_heightmap_export},
        Action{"File", "Screenshot…", Needs::document, take_screenshot}.on(Key::f12),
        Action{"File", "Poster…", Needs::document, show_poster},
        Action{"File"},
        Action{"File", "Settings…", Needs::nothing, show_settings},
        Action{"File", "Quit", Needs::nothing, &Shell::request_quit}.on(Key::q, ctrl),

        Action{"Edit", "Undo", Needs::ground, [](W& w) { w.open.undo(); }}.on(Key::z, ctrl)
            .naming([](W& w) { return w.open.undo_name(); }).when([](W& w) { return !w.open.undo_name().empty(); }),
        Action{"Edit", "Redo", Needs::ground, [](W& w) { w.open.redo(); }}.on(Key::y, ctrl).on(Key::z, ctrl | shift)
            .naming([](W& w) { return w.open.redo_name(); }).when([](W& w) { return !w.open.redo_name().empty(); }),
        Action{"Edit"},
        Action{"Edit", "Cut", Needs::ground, cut_selection}.on(Key::x, ctrl).when(has_selection).in_context_menu(),
        Action{"Edit", "Copy", Needs::ground, copy_selection}.on(Key::c, ctrl).when(has_selection).in_context_menu(),
        Action{"Edit", "Paste", Needs::ground, paste}.on(Key::v, ctrl).when(can_paste).in_context_menu(),
        Action{"Edit", "Duplicate", Needs::ground, duplicate_selection}.on(Key::d, ctrl).when(has_selection).in_context_menu(),
        Action{"Edit", "Delete", Needs::ground, delete_selection}.on(Key::del).when(has_selection).in_context_menu(),
        Action{"Edit"},
        Action{"Edit", "Replace with…", Needs::ground, show_replace}.when(has_selection).in_context_menu(),
        Action{"Edit", "Place more like this", Needs::ground, place_more_alike}.on(Key::i).in_context_menu(),
        Action{"Edit", "Edit its type", Needs::map, show_selected_type}.in_tab("Data").when(has_selection).in_context_menu(),
        Action{"Edit", "Arrange", Needs::ground, arrange_items}.as_submenu().when(has_several_selected).in_context_menu(),
        Action{"Arrange", "Align to the west", Needs::ground, [](W& w) { align_selection(w, Alignment::west); }}.when(has_several_selected),
        Action{"Arrange", "Align to the east", Needs::ground, [](W& w) { align_selection(w, Alignment::east); }}.when(has_several_selected),
        Action{"Arrange", "Align to the south", Needs::ground, [](W& w) { align_selection(w, Alignment::south); }}.when(has_several_selected),
        Action{"Arrange", "Align to the north", Needs::ground, [](W& w) { align_selection(w, Alignment::north); }}.when(has_several_selected),
        Action{"Arrange", "Align in a row", Needs::ground, [](W& w) { align_selection(w, Alignment::row); }}.when(has_several_selected),
        Action{"Arrange", "Align in a column", Needs::ground, [](W& w) { align_selection(w, Alignment::column); }}.when(has_several_selected),
        Action{"Arrange"},
        Action{"Arrange", "Distribute west to east", Needs::ground, [](W& w) { distribute_selection(w, 0); }}.when(has_several_selected),
        Action{"Arrange", "Distribute south to north", Needs::ground, [](W& w) { distribute_selection(w, 1); }}.when(has_several_selected),
        Action{"Edit"},
        Action{"Edit", "Select all", Needs::ground, select_all}.on(Key::a, ctrl),
        Action{"Edit", "Select all of this type", Needs::ground, select_alike}.when(has_selection).in_context_menu(),

        Action{"Map", "Properties", Needs::map}.in_tab("Map"),
        Action{"Map", "Size and playable area", Needs::map, show_resize}.in_tab("Ground").found_by("resize grow shrink crop border bounds"),
        Action{"Map", "Import a file…", Needs::map, choose_import},
        Action{"Map"},
        Action{"Map", "Rebuild pathing…", Needs::map, show_rebuild_pathing},
        Action{"Map", "Rebuild the minimap…", Needs::map, show_rebuild_minimap},
        Action{"Map", "Rebuild baked shadows…", Needs::map, show_rebuild_shadows},
        Action{"Map", "Symmetry", Needs::map, symmetry_items}.as_submenu(),
        symmetry_action(Symmetry::off),
        symmetry_action(Symmetry::mirror_x),
        symmetry_action(Symmetry::mirror_y),
        symmetry_action(Symmetry::diagonal),
        symmetry_action(Symmetry::antidiagonal),
        symmetry_action(Symmetry::half_turn),
        symmetry_action(Symmetry::quarter_turns),
        Action{"Map", "Copy one half across…", Needs::map, show_copy_across},
        Action{"Map"},
        Action{"Map", "Check for problems", Needs::map}.in_tab("Problems"),
        Action{"Map", "Test in game", Needs::map, test_in_game}.on(Key::f9, ctrl).on_toolbar("Test in game"),

        Action{"View", "Game camera", Needs::document, [](W& w) { w.use_preset(ViewPreset::game); }}.on(Key::home),
        Action{"View", "Overview", Needs::document, [](W& w) { w.use_preset(ViewPreset::overview); }}.on(Key::end),
        Action{"View", "From above", Needs::document, [](W& w) { w.use_preset(ViewPreset::top); }},
        Action{"View", "Frame the selection", Needs::document, &W::frame_selection}.on(Key::f).in_context_menu(),
        Action{"View", "Fly", Needs::ground, [](W& w) { w.view.flying = !w.view.flying; }}
            .ticked_when([](W& w) { return w.view.flying; }),
        Action{"View"},
        Action{"View", "HD art", Needs::document, toggle_art}.on(Key::h)
            .ticked_when([](W& w) { return w.view.options.art != ArtMode::sd; }),
        Action{"View", "Animate", Needs::document, [](W& w) { w.view.animated = !w.view.animated; }}.on(Key::space)
            .ticked_when([](W& w) { return w.view.animated; }).on_toolbar("Animate"),
        Action{"View", "Flip between old and new", Needs::map, flip_versions}.on(Key::x).when(can_flip_versions),
        Action{"View", "Overlays", Needs::document, overlay_items}.as_submenu(),
        Action{"View"},
        Action{"View", "Sidebars", Needs::document, [](Shell& shell) { shell.sidebars = !shell.sidebars; }}.on(Key::tab)
            .ticked_when([](Shell& shell) { return shell.sidebars; }),

        Action{"Help", "Find a command…", Needs::nothing, show_command_search}.on(Key::p, ctrl),
        Action{"Help", "Shortcuts", Needs::nothing, show_help}.on(Key::f1),
    };
    // clang-format on
}

} // namespace farsight::ui
