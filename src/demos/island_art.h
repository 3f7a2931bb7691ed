#pragma once

#include "demos/demo_map.h"

namespace farsight {

// Defines the island's types in `map`, and adds their models and textures to `files` in SD and HD.
void add_island_art(DemoMap& map, MemorySource& files);

// How many variations that gives a type.
int island_variations(FourCC type);

} // namespace farsight
