#pragma once

#include <vector>

#include "edit/new_map.h"

namespace farsight {

// Throws InputError, listing the letters, for one that stock_tilesets() lacks.
const Tileset& stock_tileset(char letter);
std::vector<FourCC> ground_ids_of(const Tileset& tileset);
std::vector<FourCC> cliff_ids_of(const Tileset& tileset);

} // namespace farsight
