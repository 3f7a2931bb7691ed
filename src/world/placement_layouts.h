#pragma once

#include "formats/placements.h"

// The World Editor writes the oldest form of war3map.doo and war3mapUnits.doo that holds a map's objects, so a recent
// map may have files with no room for drops or attributes. These take a document that is a map.
namespace farsight {

struct Document;

// The file's form, raised as far as the game that the map is for can read it.
PlacementLayout roomiest_layout(const Document& map, PlacementKind kind);
// That if an object needs the room, and else the form that the file had.
PlacementLayout layout_to_write(const Document& map, PlacementKind kind);

} // namespace farsight
