#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/placements.h"

// Why a map would not play. docs/playing.md lists what is looked for.
namespace farsight {

class Progress;
struct Document;

enum class Severity { error, warning };
inline std::string_view name_of(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

struct Problem {
    Severity severity = Severity::error;
    std::string kind; // such as "missing_start"
    std::string message;
    std::optional<vec2> position;
    PlacementId object = 0;
};

// Whether the game gives each player a town hall and workers at the start.
bool is_melee(const Document& map);

// Of the map as a save would write it now. Errors come first.
std::vector<Problem> check_map(const Document& map, Progress& progress);

} // namespace farsight
