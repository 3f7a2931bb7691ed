#include "formats/placements.h"
#include "ui/panels/inspector.h"
#include "world/object_traits.h"
#include "world/script_link.h"

namespace farsight::ui {

using Rows = void(Workspace&, const Placement&);
Rows cost_section;
Rows drops_section;
Rows hero_section;
Rows inventory_section;
Rows model_section;
Rows random_section;
Rows script_section;
Rows unit_section;
SectionRows make_placement_section();
SectionRows make_texture_section();

std::vector<InspectorSection> inspector_table() {
    using D = const Document&;
    using P = const Placement&;
    const auto is_scripted = [](D map, P object) {
        return script_link(map) && (object.kind == PlacementKind::unit ||
                                    (object.kind == PlacementKind::doodad && traits_of(map, object).role &&
                                     !(object.flags & not_scripted_flag)));
    };
    return {
        {"Placement", make_placement_section()},
        {"Unit", unit_section, [](D map, P object) { return traits_of(map, object).is_unit(); }},
        {"Random", random_section, [](D map, P object) { return traits_of(map, object).random; }},
        {"Hero", hero_section, [](D map, P object) { return traits_of(map, object).hero; }},
        {"Inventory", inventory_section, [](D map, P object) { return traits_of(map, object).inventory; }},
        {"Item drops", drops_section, [](D map, P object) { return traits_of(map, object).drops(); }},
        {"Script", script_section, is_scripted},
        {"Model", model_section},
        {"Cost", cost_section},
        {"Textures", make_texture_section()},
    };
}

} // namespace farsight::ui
