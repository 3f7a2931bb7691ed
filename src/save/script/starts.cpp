// Start locations: `config` gives each player the place that the map shows.
#include <algorithm>
#include <map>

#include "edit/properties.h"
#include "save/script/work.h"

namespace farsight {
namespace {

using StartsByPlayer = std::map<int, vec2>;

void note_start(StartsByPlayer& starts, const Placement& placement) {
    if (is_start_location(placement) && glm::length(vec2(placement.position)) < 1e7f)
        starts.try_emplace(placement.owner, placement.position);
}

// Those that were moved, added or, without a position, deleted.
std::map<int, std::optional<vec2>> changed_starts(const Document& map, const ScriptLink& link) {
    // With another list of players, the lobby's calls are all followed together.
    if (const MapInfo* opened = link.content.find<MapInfo>(); opened && map.info() && !same_slots(*opened, *map.info()))
        return {};
    StartsByPlayer before;
    StartsByPlayer after;
    for (const LinkedObject& object : link.objects) note_start(before, object.record);
    for (const Placement& placement : map.placements) note_start(after, placement);
    std::map<int, std::optional<vec2>> changed;
    for (const auto& [player, position] : before) {
        if (!after.contains(player)) changed[player] = std::nullopt;
    }
    for (const auto& [player, position] : after) {
        if (!before.contains(player) || before[player] != position) changed[player] = position;
    }
    return changed;
}

std::string describe_changed_starts(const Document& map, const ScriptLink& link) {
    const std::size_t count = changed_starts(map, link).size();
    return count == 0 ? "" : count == 1 ? "a start location" : fmt::format("{} start locations", count);
}

void follow_starts(ScriptWork& work) {
    const ReadScript& script = *work.link.script;
    for (const auto& [player, position] : changed_starts(work.map, work.link)) {
        const auto start = std::ranges::find(script.starts, player, &ScriptStart::player);
        if (!position) {
            if (start == script.starts.end()) continue;
            work.left_out.push_back(
                fmt::format("player {} keeps its start in the game, since it stays in {}", player + 1, script.file));
        } else if (start == script.starts.end()) {
            const MapInfo* info = work.map.info();
            if (info && info->complete && std::ranges::count(info->players, player, &MapPlayer::slot) == 0) continue;
            work.left_out.push_back(
                fmt::format("the start of player {} will not reach the game, since {} does not set that player up",
                            player + 1, script.file));
        } else {
            const ScriptCall& call = script.config[start->call].call;
            for (int axis = 0; axis < 2; ++axis) {
                const std::string text = ScriptStyle::real((*position)[axis]);
                if (text != ScriptStyle::real(start->position[axis]))
                    work.patch.replace(call.arguments[axis + 1], text);
            }
        }
    }
}

} // namespace

const ScriptFollower start_follower{describe_changed_starts, follow_starts};

} // namespace farsight
