// Each player needs one start, which all files agree on and a town hall fits on.
#include <algorithm>
#include <map>

#include "audit/check/inspection.h"
#include "formats/map_info.h"
#include "storage/source.h"
#include "world/pathing/cells.h"
#include "world/pathing/pathing.h"

namespace farsight {
namespace {

std::string plan_text(vec2 position) {
    return fmt::format("({:.0f}, {:.0f})", position.x, position.y);
}

// The one that the game uses.
const ScriptStart* scripted_start(const ReadScript& script, int slot, std::ptrdiff_t index) {
    auto start = std::ranges::find(script.starts, slot, &ScriptStart::player);
    if (start != script.starts.end()) return &*start;
    start = std::ranges::find(script.starts, index, &ScriptStart::index);
    return start != script.starts.end() && start->player < 0 ? &*start : nullptr;
}

// Starts that are computed, or set in a loop, cannot be judged.
bool all_starts_are_known(const ReadScript& script) {
    const auto mentions = script.code.count_names();
    const auto definitions = mentions.find("DefineStartLocation");
    return (definitions == mentions.end() ? 0 : definitions->second) == std::ssize(script.starts);
}

} // namespace

bool is_melee(const Document& map) {
    // The editor leaves its melee mark on many maps whose set-up trigger has been deleted, so the script counts first.
    const ScriptLink* link = script_link(map);
    if (!link || !link->script->obstacle.empty()) return map.info() && (map.info()->flags & MapInfo::melee_flag) != 0;
    const MapScript& code = link->script->code;
    return code.mentions({0, static_cast<u32>(code.tokens().size())}, "MeleeStartingUnits");
}

void check_starts(MapInspection& inspection) {
    // Older editors snap a start's record to their grid of 64, but not the place that they give the game.
    constexpr float tolerance = 46;
    const MapInfo* info = inspection.map.info();
    if (!info || !info->complete) return;
    std::multimap<int, const Placement*> placed;
    for (const Placement& object : inspection.map.placements) {
        if (!is_start_location(object)) continue;
        if (placed.contains(object.owner)) {
            inspection.add(Severity::error, "doubled_start", object,
                           fmt::format("is a second one for player {}", i64{object.owner} + 1));
        } else if (std::ranges::find(info->players, object.owner, &MapPlayer::slot) == info->players.end()) {
            inspection.add(
                Severity::warning, "spare_start", object,
                fmt::format("belongs to player {}, who is not among the map's players", i64{object.owner} + 1));
        }
        placed.emplace(object.owner, &object);
    }
    const bool has_unit_file =
        inspection.files->contains("war3mapUnits.doo") && inspection.map.map()->unit_layout.complete;
    const bool judges_script = inspection.can_read_script() && all_starts_are_known(inspection.script());
    for (const MapPlayer& player : info->players) {
        const i64 number = i64{player.slot} + 1;
        const ScriptStart* scripted = scripted_start(inspection.script(), player.slot, &player - info->players.data());
        const vec2 in_game = scripted ? scripted->position : player.start;
        if (!scripted && judges_script)
            inspection.add(Severity::error, "missing_start", fmt::format("the script gives player {} no start", number),
                           in_game);
        if (!placed.contains(player.slot) && has_unit_file)
            inspection.add(Severity::error, "missing_start",
                           fmt::format("player {} has no start location on the map", number), in_game);
        const Placement* shown = placed.count(player.slot) == 1 ? placed.find(player.slot)->second : nullptr;
        if (shown && glm::distance(vec2(shown->position), in_game) > tolerance) {
            inspection.add(
                Severity::error, "start_mismatch", *shown,
                fmt::format("is not where the game starts player {}, which is {}", number, plan_text(in_game)));
        } else if (glm::distance(player.start, in_game) > tolerance) {
            inspection.add(Severity::warning, "start_mismatch",
                           fmt::format("the script starts player {} at {}, but war3map.w3i says {}", number,
                                       plan_text(in_game), plan_text(player.start)),
                           in_game);
        }
    }
}

// Only the melee set-up builds at the start. Other maps may put it anywhere, as a place for the camera.
void check_room_at_starts(MapInspection& inspection) {
    const Document& map = inspection.map;
    const bool melee = is_melee(map);
    const GamePathing pathing(map);
    const MapTerrain& terrain = map.map()->terrain;
    std::vector<std::pair<int, vec2>> earlier;
    for (const auto& [slot, position] : start_locations(map)) {
        const MapInfo* info = map.info();
        const bool spare = info && info->complete && std::ranges::count(info->players, slot, &MapPlayer::slot) == 0;
        if (slot < 0 || slot >= player_slots(map) || spare) continue;
        const auto blocked = [&, &slot = slot, &position = position](Severity severity, std::string kind,
                                                                     std::string_view why) {
            inspection.add(severity, std::move(kind),
                           fmt::format("the start of player {} at {} {}", slot + 1, plan_text(position), why),
                           position);
        };
        const auto flags_in = [&](Rect cells) {
            u8 flags = 0;
            for_each_in(cells, [&](ivec2 cell) {
                flags |= all_cells(terrain).contains(cell) ? pathing.grid().at(cell.x, cell.y) : closed_cell;
            });
            return flags;
        };
        const Rect hall = hall_around(terrain, position);
        const Rect middle = hall.grown(1 - hall_cells / 2);
        const u8 under_hall = flags_in(hall);
        bool shared = false;
        for (const auto& [other, place] : earlier) {
            const vec2 apart = glm::abs(place - position);
            const float gap = std::max(apart.x, apart.y);
            if (melee && !shared && gap < hall_cells * cell_size)
                blocked(gap < tile_size ? Severity::error : Severity::warning, "doubled_start",
                        fmt::format("overlaps that of player {}", other + 1));
            shared |= gap < hall_cells * cell_size;
        }
        earlier.emplace_back(slot, position);
        if (melee && (under_hall & PathingMap::no_walk)) {
            blocked(Severity::error, "blocked_start",
                    "has no room for a town hall: a cliff, deep water, the border or an object is in the way");
        } else if (melee && (under_hall & PathingMap::no_build)) {
            blocked(Severity::warning, "blocked_start", "is partly on ground that cannot be built on");
        } else if (!melee && !shared && (flags_in(middle) & PathingMap::no_walk)) {
            blocked(Severity::warning, "blocked_start", "is where no unit can stand");
        }
    }
}

} // namespace farsight
