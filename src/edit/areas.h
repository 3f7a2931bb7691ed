#pragma once

#include <vector>

#include "edit/cliffs.h"
#include "edit/objects.h"
#include "edit/plan_turn.h"

// Commands on a rectangle of a map's corners.
namespace farsight {

// The corners nearest to two points, and those between. Throws InputError unless they enclose a tile of a map.
Rect corners_between(const Document& map, vec2 a, vec2 b);

// It outlives its map.
struct CopiedArea {
    MapTerrain terrain; // of the area alone
    std::vector<RampReason> ramps;
    float water_offset = 0;
    CopiedObjects objects; // around the area's centre; start locations are left out

    ivec2 size(PlanTurn turn) const { return glm::abs(turn(terrain.all_tiles().size())) + 1; }
    // Where one of its corners lies after a turn, from the new south-west corner.
    ivec2 turned(ivec2 corner, PlanTurn turn) const {
        return (turn(corner * 2 - terrain.all_tiles().size()) + size(turn) - 1) / 2;
    }
};

CopiedArea copy_area(const Document& map, Rect corners);
// The corners that a paste around `centre` covers. They may overhang the map.
Rect pasted_corners(const Document& map, const CopiedArea& area, vec2 centre, PlanTurn turn);
// Those that a paste on these corners puts on the map, in their places, but with heights above the ground.
CopiedObjects pasted_objects(const Document& map, const CopiedArea& area, Rect corners, PlanTurn turn);
// Replaces what is there, but for start locations. The land around is terraced and banked to meet it.
std::vector<PlacementId> paste_area(EditSession& session, const CopiedArea& area, vec2 centre, PlanTurn turn);

// `ground` is an index into the map's ids.
void fill_corners(EditSession& session, Rect corners, int ground);
// All that is joined to the nearest corner by the same ground on the same cliff layer.
void flood_ground(EditSession& session, vec2 start, int ground);

} // namespace farsight
