#pragma once

#include "edit/objects.h"

// Lining objects up by their positions, and changing their type. All throw InputError as those of objects.h do.
namespace farsight {

// A row runs west to east, and a column south to north.
enum class Alignment { west, east, south, north, row, column };

// To the outermost of them on that side, or for a row or column to halfway between the outermost two.
void align_objects(EditSession& session, Ids ids, Alignment to);
// At equal steps between the two outermost, in the order that they have. `axis` is 0 for x and 1 for y.
void distribute_objects(EditSession& session, Ids ids, int axis);

// Gives those of `like`'s kind its type or model. They keep their place, facing, size and other fields, and take a
// variation that the new type has. Returns how many there were.
std::size_t replace_objects(EditSession& session, Ids ids, const Placement& like);

} // namespace farsight
