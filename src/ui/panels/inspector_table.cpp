#include "formats/placements.h"
#include "ui/panels/inspector.h"

namespace farsight::ui {

using Rows = void(Workspace&, const Placement&);
Rows cost_section;
Rows model_section;
Rows unit_section;
SectionRows make_placement_section();
SectionRows make_texture_section();

std::vector<InspectorSection> inspector_table() {
    const auto is_unit = [](const Document&, const Placement& object) { return object.kind == PlacementKind::unit; };
    return {
        {"Placement", make_placement_section()},
        {"Unit", unit_section, is_unit},
        {"Model", model_section},
        {"Cost", cost_section},
        {"Textures", make_texture_section()},
    };
}

} // namespace farsight::ui
