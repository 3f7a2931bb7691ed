#pragma once

#include <vector>

#include "edit/session.h"

// Commands on a map's tileset and its lists of ground and cliff types. What is painted keeps its type wherever that
// type moves in the list. All throw InputError for an id that is not in the list, or for one that already is.
namespace farsight {

enum class TerrainList { ground, cliff };

std::vector<FourCC> types_in(const MapTerrain& terrain, TerrainList list);
// How many types the map's corners have the bits for.
std::size_t room_in(const MapTerrain& terrain, TerrainList list);

void add_terrain_type(EditSession& session, TerrainList list, FourCC id);
// If `with` is in the list already, the two become one.
void replace_terrain_type(EditSession& session, TerrainList list, FourCC id, FourCC with);
// A later ground is drawn over an earlier one.
void move_terrain_type(EditSession& session, TerrainList list, FourCC id, int place);
// What was painted with it takes the first type that is left.
void remove_terrain_type(EditSession& session, TerrainList list, FourCC id);

// With `swap_types`, each type of the old tileset gives way to the one at its place in the new.
void set_tileset(EditSession& session, char letter, bool swap_types);

} // namespace farsight
