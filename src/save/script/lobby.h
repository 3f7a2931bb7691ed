#pragma once

#include <string>
#include <vector>

#include "formats/map_info.h"
#include "world/script_link.h"

namespace farsight {

// A call that the World Editor makes `config` run.
struct LobbyCall {
    std::string name;
    std::vector<std::string> arguments;
};

// Those that follow from a map's players and forces, in the editor's order.
std::vector<LobbyCall> lobby_calls(const MapInfo& info);

// One call in two versions of a script. Null where that version lacks it.
struct ChangedLobbyCall {
    const ConfigCall* before;
    const ConfigCall* after;
};
// Those that differ although the two maps' properties ask for the same.
std::vector<ChangedLobbyCall> lobby_calls_changed_alone(const ScriptLink& before, const ScriptLink& after);

} // namespace farsight
