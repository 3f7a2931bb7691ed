#include <vector>

#include "ui/panels/panel.h"

namespace farsight::ui {

// Each has a file of its own.
using PanelMaker = std::unique_ptr<Panel>(Workspace&);
PanelMaker make_assets_panel;
PanelMaker make_cameras_panel;
PanelMaker make_changes_panel;
PanelMaker make_data_panel;
PanelMaker make_edit_panel;
PanelMaker make_fairness_panel;
PanelMaker make_ground_panel;
PanelMaker make_imports_panel;
PanelMaker make_inspector;
PanelMaker make_lag_panel;
PanelMaker make_map_panel;
PanelMaker make_model_panel;
PanelMaker make_outliner;
PanelMaker make_regions_panel;
PanelMaker make_routes_panel;
PanelMaker make_problems_panel;
PanelMaker make_speed_panel;
PanelMaker make_view_panel;

// What works in the view goes on the left, and tables and reports on the right. Tabs that do not fit go on in a new
// row.
std::span<const PanelEntry> panel_table() {
    static const std::vector<PanelEntry> table{
        {"Objects", Side::left, Needs::ground, make_outliner, {Key::f, ctrl}},
        {"Edit", Side::left, Needs::ground, make_edit_panel},
        {"Map", Side::left, Needs::ground, make_map_panel},
        {"Ground", Side::left, Needs::map, make_ground_panel},
        {"Regions", Side::left, Needs::map, make_regions_panel},
        {"Cameras", Side::left, Needs::map, make_cameras_panel},

        {"Model", Side::right, Needs::model, make_model_panel},
        {"Inspect", Side::right, Needs::ground, make_inspector},
        {"Data", Side::right, Needs::map, make_data_panel, {Key::f6}, 410},
        {"Imports", Side::right, Needs::map, make_imports_panel},
        {"View", Side::right, Needs::document, make_view_panel},
        {"Speed", Side::right, Needs::document, make_speed_panel},
        {"Lag", Side::right, Needs::ground, make_lag_panel},
        {"Routes", Side::right, Needs::map, make_routes_panel},
        {"Fairness", Side::right, Needs::map, make_fairness_panel, {}, 380},
        {"Problems", Side::right, Needs::map, make_problems_panel},
        {"Changes", Side::right, Needs::map, make_changes_panel},
        {"Assets", Side::right, Needs::document, make_assets_panel},
    };
    return table;
}

} // namespace farsight::ui
