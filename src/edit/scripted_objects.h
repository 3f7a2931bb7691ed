#pragma once

#include <map>
#include <optional>

#include "world/document.h"

// What else an edit entails, given that the game learns of most objects from the map's script. The session calls these.
namespace farsight {

class EditSession;

// Marks a doodad as created by the script, or by war3map.doo, and warns if a trigger's object changes its type.
// `before` is null for a new object.
void prepare_for_script(EditSession& session, const Placement* before, Placement& after);
void warn_if_named_by_script(EditSession& session, const Placement& deleted);

// What a step has touched, as it was before.
using TouchedPlacements = std::map<PlacementId, std::optional<Placement>>;
bool touches_start_locations(const Document& document, const TouchedPlacements& touched);
// Leaves each player one start, and makes the map's list of players agree with the starts.
void follow_start_locations(EditSession& session, const TouchedPlacements& touched);

} // namespace farsight
