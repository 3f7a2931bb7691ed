#pragma once

#include <string>
#include <vector>

#include "formats/map_info.h"

namespace farsight {

// A call that the World Editor makes `config` run.
struct LobbyCall {
    std::string name;
    std::vector<std::string> arguments;
};

// Those that follow from a map's players and forces, in the editor's order.
std::vector<LobbyCall> lobby_calls(const MapInfo& info);

} // namespace farsight
