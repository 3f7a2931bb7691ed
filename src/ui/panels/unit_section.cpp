#include "formats/placements.h"
#include "ui/kit/widgets.h"
#include "ui/panels/inspector.h"

namespace farsight::ui {

void unit_section(Workspace& workspace, const Placement& first) {
    constexpr int most_int = 1'000'000'000;
    const auto row = [&](const char* label, i32 UnitFields::* member, int low, int high, const char* format) {
        if (int value = first.unit.*member; number_row(label, value, low, high, value == -1 ? "Default" : format))
            set_selected(workspace, "Change unit", [&](Placement& placement) { placement.unit.*member = value; });
    };
    row("Hit points", &UnitFields::hit_points, -1, 100, "%d%%");
    row("Mana", &UnitFields::mana, -1, most_int, "%d");
    row("Hero level", &UnitFields::level, 0, 1000, "%d");
    row("Gold", &UnitFields::gold, 0, most_int, "%d");
}

} // namespace farsight::ui
