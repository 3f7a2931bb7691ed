// Types that neither the game nor the map defines.
#include <map>

#include "audit/check/inspection.h"
#include "formats/map_info.h"
#include "storage/assets.h"
#include "world/appearance.h"
#include "world/catalogue.h"
#include "world/object_traits.h"
#include "world/stock_table.h"

namespace farsight {

void check_object_types(MapInspection& inspection) {
    constexpr int first_version_past_stock_table = 39;
    const Document& map = inspection.map;
    if (!has_stock_table() && !map.assets->game())
        return inspection.add(Severity::warning, "not_checked", std::string(no_stock_table_notice));
    // Without the game, a type from a patch that came after the built-in table cannot be told from a wrong one.
    const bool newer = map.info() && map.info()->version >= first_version_past_stock_table && !map.assets->game();

    struct Use {
        const Placement* first = nullptr;
        int count = 0;
    };
    std::map<std::pair<FourCC, bool>, Use> unknown; // by type, and whether it is only carried or dropped
    const auto look_up = [&](const Placement& object, PlacementKind kind, FourCC type, bool carried) {
        const bool drawn = is_random_type(type) || (carried && (!type || random_item_range(type)));
        if (drawn || type == FourCC("sloc") || map.catalogue->appearance(kind, type, {}, 0, ArtMode::sd).defined)
            return;
        Use& use = unknown[{type, carried}];
        if (use.count++ == 0) use.first = &object;
    };
    for (const Placement& object : map.placements) {
        if (object.kind != PlacementKind::terrain_doodad) look_up(object, object.kind, object.type, false);
        for (const InventoryItem& item : object.unit.inventory) look_up(object, PlacementKind::unit, item.type, true);
        for (const ItemSet& set : object.item_sets) {
            for (const Chance& chance : set) look_up(object, PlacementKind::unit, chance.type, true);
        }
    }
    for (const auto& [key, use] : unknown) {
        const auto [type, carried] = key;
        const std::string what = carried ? fmt::format("carries or drops {}, a type", type.text()) : "is of a type";
        const std::string others = use.count > 1 ? fmt::format(" ({} uses in all)", use.count) : "";
        inspection.add(newer || carried ? Severity::warning : Severity::error, "unknown_type", *use.first,
                       fmt::format("{} that neither the game nor the map defines{}", what, others));
    }
}

} // namespace farsight
