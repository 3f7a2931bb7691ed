#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/random.h"
#include "edit/session.h"

// Commands on placements. Whatever moves keeps its height above the ground, unless its height is fixed. All throw
// InputError for an unknown id, or a value that the map's files cannot hold.
namespace farsight {

using Ids = std::span<const PlacementId>;

// A record for a new object standing on the ground, or floating if its type does, in the form that the document's files
// have.
Placement new_placement(const Document& document, PlacementKind kind, FourCC type, vec2 position);
// Picks its variation, facing and scale within what the type allows.
void vary(Placement& placement, const Document& document, Random& random);

// A doodad that is given a height of its own, here or by a change or a move, is marked as having a fixed one.
PlacementId place(EditSession& session, Placement placement);
// Stores the fields of `changed` under its id. A doodad without a fixed height stays on the ground.
void set_fields(EditSession& session, Placement changed);

// On a map, the move stops at the edge.
void move_objects(EditSession& session, Ids ids, vec3 by);
// Around their common centre.
void rotate_objects(EditSession& session, Ids ids, float radians);
// Each in its place. The game scales a map's units by their type alone, so those stay as they are.
void scale_objects(EditSession& session, Ids ids, vec3 factor);

// Whether the game's tables or the map define it as that kind.
bool is_type_of(const Document& map, PlacementKind kind, FourCC type);
void warn_if_unknown(EditSession& session, const Placement& object);

// Objects relative to their centre, with heights above the ground. It outlives its document.
struct CopiedObjects {
    std::vector<Placement> placements;
    int player_slots = 24; // of the map they came from
};

CopiedObjects copy_objects(const Document& document, Ids ids);
std::vector<PlacementId> paste_objects(EditSession& session, const CopiedObjects& clipboard, vec2 centre);
std::vector<PlacementId> duplicate_objects(EditSession& session, Ids ids, vec2 offset);

// The middle of their positions on the ground plan.
vec2 centre_of(const Document& document, Ids ids);

} // namespace farsight
