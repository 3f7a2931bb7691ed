#pragma once

#include <vector>

#include "world/script_link.h"

namespace farsight {

// One call in two versions of a script. Null where that version lacks it.
struct ChangedLobbyCall {
    const ConfigCall* before;
    const ConfigCall* after;
};
// Those that differ although the two maps' properties ask for the same.
std::vector<ChangedLobbyCall> lobby_calls_changed_alone(const ScriptLink& before, const ScriptLink& after);

} // namespace farsight
