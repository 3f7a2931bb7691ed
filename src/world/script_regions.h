#pragma once

#include <map>

#include "formats/map_lists.h"
#include "world/script_objects.h"

// The rectangles that a script creates with literal edges, and the waygates that lead to them.
namespace farsight {

struct ScriptRect {
    vec2 min{0};
    vec2 max{0};
    std::size_t moment = 0; // its place among the statements that run on loading

    bool has_edges_of(const Region& region) const;
};
// By variable.
using ScriptRects = std::map<std::string_view, ScriptRect>;
ScriptRects find_rects(const MapScript& script, const ScriptReach& main);

struct ScriptDestination {
    vec2 point{0};
    std::string_view variable; // of the rectangle whose centre it is; empty if it is given as numbers
    const ScriptRect* rect = nullptr;

    bool is_centre_of(const Region& region) const;
};
// Empty if the object is given none, or one that is computed in another way.
std::optional<ScriptDestination> destination_in_script(const MapScript& script, const ScriptCreation& waygate,
                                                       const ScriptRects& rects);
// Null if it is the centre of none.
const Region* region_of_destination(const ScriptDestination& destination, std::span<const Region> regions);

} // namespace farsight
