#include "edit/plan_turn.h"

#include "world/appearance.h"

namespace farsight {

void turn_facing(Placement& object, const Document& map, PlanTurn turn) {
    const Appearance type = appearance_of(map, object, ArtMode::sd);
    if (type.fixed_facing >= 0 || type.category == Category::building || type.category == Category::start_location ||
        object.kind == PlacementKind::terrain_doodad)
        return;
    const float facing =
        (turn.flipped ? pi - object.facing : object.facing) + static_cast<float>(turn.quarter_turns) * pi / 2;
    object.facing = facing - std::floor(facing / (2 * pi)) * 2 * pi;
    if (turn.flipped) object.roll = -object.roll;
}

} // namespace farsight
