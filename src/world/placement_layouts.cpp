#include "world/placement_layouts.h"

#include <algorithm>

#include "formats/map_info.h"
#include "world/document.h"

namespace farsight {
namespace {

const PlacementLayout& layout_as_opened(const Document& map, PlacementKind kind) {
    return kind == PlacementKind::unit ? map.map()->unit_layout : map.map()->doodad_layout;
}

bool outgrows_layout(const Placement& object, const PlacementLayout& layout) {
    if (object.kind != PlacementKind::unit)
        return layout.version < 8 && (object.item_table >= 0 || !object.item_sets.empty());
    const UnitFields& unit = object.unit;
    return (layout.subversion < 11 && object.item_table >= 0) ||
           (layout.subversion < 10 && (unit.strength != 0 || unit.agility != 0 || unit.intelligence != 0));
}

} // namespace

PlacementLayout roomiest_layout(const Document& map, PlacementKind kind) {
    constexpr int first_expansion_info = 25;
    PlacementLayout layout = layout_as_opened(map, kind);
    if (!map.info() || map.info()->version < first_expansion_info) return layout;
    layout.version = std::max(layout.version, 8);
    layout.subversion = std::max(layout.subversion, 11);
    return layout;
}

PlacementLayout layout_to_write(const Document& map, PlacementKind kind) {
    const PlacementLayout& layout = layout_as_opened(map, kind);
    const bool outgrown = std::ranges::any_of(map.placements, [&](const Placement& object) {
        return object.kind == kind && outgrows_layout(object, layout);
    });
    return outgrown ? roomiest_layout(map, kind) : layout;
}

} // namespace farsight
