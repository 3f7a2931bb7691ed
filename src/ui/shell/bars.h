#pragma once

#include <array>

#include "core/geometry.h"

// What surrounds the view and the sidebars.
namespace farsight::ui {

class Shell;
class Workspace;
struct Area;

struct Demo {
    const char* path;
    const char* title;
};
inline constexpr std::array demos{Demo{"demo:island", "Island"}, Demo{"demo:wrap", "Endless landscape"},
                                  Demo{"demo:stress", "Stress test"}};

void draw_menu_bar(Shell& shell);
// The menu of a right click in the view, which this opens if `clicked`.
void draw_context_menu(Shell& shell, bool clicked);
void draw_toolbar(Shell& shell, const Area& area);
void draw_status_bar(Shell& shell, const Area& area);
void draw_welcome(Shell& shell, vec2 centre);
void show_settings(Shell& shell);

// The items of submenus.
void recent_items(Shell& shell);
void demo_items(Shell& shell);
void arrange_items(Shell& shell);
void symmetry_items(Shell& shell);
void overlay_items(Workspace& workspace);

} // namespace farsight::ui
