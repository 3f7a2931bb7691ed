#include <vector>

#include "ui/tools/tool.h"

namespace farsight::ui {

// Each has a file of its own.
using ToolMaker = std::unique_ptr<Tool>(OpenDocument&);
ToolMaker make_area_tool;
ToolMaker make_brush_tool;
ToolMaker make_place_tool;
ToolMaker make_scatter_tool;
ToolMaker make_select_tool;

// Escape goes back to the first.
std::span<const ToolEntry> tool_table() {
    static const std::vector<ToolEntry> table{
        {"Select", Key::n1, Needs::ground, make_select_tool}, {"Terrain", Key::n2, Needs::ground, make_brush_tool},
        {"Place", Key::n3, Needs::ground, make_place_tool},   {"Scatter", Key::n4, Needs::map, make_scatter_tool},
        {"Area", Key::n5, Needs::map, make_area_tool},
    };
    return table;
}

} // namespace farsight::ui
