#pragma once

#include <string>
#include <vector>

#include "core/bytes.h"

namespace farsight {

struct MapTerrain;

// A tileset's own ground types, in its order. Empty for an unknown tileset.
std::vector<FourCC> stock_grounds(char tileset);

// The name of a stock ground type's atlas, for finding a map's replacement without the game's tables. Empty for
// any other type.
std::string stock_ground_texture(FourCC id);

// The stored list, unless the terrain says that it uses its tileset's own and the two are equally long.
std::vector<FourCC> grounds_in_use(const MapTerrain& terrain);

} // namespace farsight
