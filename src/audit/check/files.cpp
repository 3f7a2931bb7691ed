// Files that the game needs, and its limits.
#include <algorithm>

#include "audit/audit.h"
#include "audit/check/inspection.h"
#include "formats/map_info.h"
#include "storage/source.h"

namespace farsight {

void check_needed_files(MapInspection& inspection) {
    const Document& map = inspection.map;
    const auto need = [&](const char* file, bool readable, Severity severity, std::string_view purpose) {
        if (!inspection.files->contains(file)) {
            inspection.add(severity, "missing_file", fmt::format("{} is missing; it holds {}", file, purpose));
        } else if (!readable) {
            inspection.add(severity, "damaged_file",
                           fmt::format("{} cannot be read whole; it holds {}", file, purpose));
        }
    };
    need("war3map.w3i", map.info() != nullptr, Severity::error, "the map's players and settings");
    need("war3map.wpm", map.map()->pathing.has_value(), Severity::error, "where units can go");
    need("war3map.doo", map.map()->doodad_layout.complete, Severity::warning, "doodads and destructibles");
    if (!map.map()->unit_layout.complete)
        need("war3mapUnits.doo", false, Severity::warning, "the editor's copy of the units");
    if (map.info() && map.info()->name.starts_with("TRIGSTR_"))
        need("war3map.wts", true, Severity::warning, "the map's name and texts");
}

void check_imported_files(MapInspection& inspection) {
    const Document& map = inspection.map;
    for (const Finding& finding :
         audit_imports(*map.assets, *map.catalogue, map.imports(), inspection.progress).findings) {
        if (finding.kind != FindingKind::missing && finding.kind != FindingKind::unreadable) continue;
        inspection.add(Severity::warning, finding.kind == FindingKind::missing ? "missing_file" : "damaged_file",
                       fmt::format("{}: {}", finding.subject, finding.message));
    }
}

void check_game_limits(MapInspection& inspection) {
    constexpr int longest_side = 480;
    const Document& map = inspection.map;
    const MapTerrain& terrain = map.map()->terrain;
    const auto over = [&](std::string message) { inspection.add(Severity::error, "limit", std::move(message)); };
    const ivec2 tiles = terrain.all_tiles().size();
    if (std::max(tiles.x, tiles.y) > longest_side)
        over(fmt::format("the map is {} x {} tiles, and the game allows {} on a side", tiles.x, tiles.y, longest_side));
    if (const std::size_t most = terrain.version >= 12 ? 64 : 16; terrain.ground_ids.size() > most)
        over(fmt::format("the map lists {} ground types, and its terrain can use {}", terrain.ground_ids.size(), most));

    const int slots = player_slots(map);
    if (const MapInfo* info = map.info(); info && info->complete) {
        if (info->players.empty()) over("the map has no players");
        if (std::ssize(info->players) > slots)
            over(fmt::format("the map has {} players, and its version of the game allows {}", info->players.size(),
                             slots));
        for (const MapPlayer& player : info->players) {
            if (player.slot < 0 || player.slot >= slots)
                over(fmt::format("the map has a player {}, and its version of the game stops at {}",
                                 i64{player.slot} + 1, slots));
        }
    }
    const vec2 size = vec2(tiles) * tile_size;
    for (const Placement& object : map.placements) {
        if (object.kind != PlacementKind::unit) continue;
        if (const int owner = player_number(object.owner, false); owner >= slots + neutral_owners)
            inspection.add(
                Severity::error, "limit", object,
                fmt::format("belongs to player {}, who does not exist in this map's version of the game", owner + 1));
        const vec2 at = vec2(object.position) - terrain.origin;
        if (!(at.x >= 0 && at.y >= 0 && at.x <= size.x && at.y <= size.y))
            inspection.add(Severity::error, "off_map", object, "is outside the map");
    }
}

} // namespace farsight
