#include "world/owners.h"

#include "formats/map_info.h"
#include "world/document.h"

namespace farsight {

int player_slots(const Document& map) {
    constexpr int first_editor_with_24_players = 6060;
    return map.info() && map.info()->editor_version < first_editor_with_24_players ? 12 : 24;
}

int owner_of_team(const Document& map, int team) {
    return team < hostile_team ? team : team - hostile_team + player_slots(map);
}

std::map<int, vec2> start_locations(const Document& map) {
    std::map<int, vec2> starts;
    const auto add = [&](int player, vec2 position) {
        if (player >= 0 && player < hostile_team && !glm::any(glm::isnan(position))) starts.emplace(player, position);
    };
    for (const Placement& placement : map.placements) {
        if (placement.kind == PlacementKind::unit && placement.type == FourCC("sloc"))
            add(placement.owner, placement.position);
    }
    if (starts.empty() && map.info()) {
        for (const MapPlayer& player : map.info()->players) add(player.slot, player.start);
    }
    return starts;
}

} // namespace farsight
