#pragma once

#include <memory>
#include <string_view>

#include "formats/map_terrain.h"
#include "formats/object_data.h"
#include "formats/placements.h"
#include "storage/source.h"

namespace farsight {

// A generated map, as values.
struct DemoMap {
    MapTerrain terrain;
    std::vector<Placement> placements;
    ObjectData units;
    ObjectData destructibles;
    ObjectData doodads;

    // Level ground of the first type, centred on the origin.
    DemoMap(int tiles, std::vector<FourCC> ground_ids, std::vector<FourCC> cliff_ids);

    // A custom type that shows `model`. Its first letter is the game's mark of what it is: 'B' for a destructible,
    // 'D' for a doodad, and any other for a unit.
    ObjectDefinition& define(FourCC id, FourCC base, std::string_view name, std::string_view model, int variations = 1);
    Placement& place(FourCC type, vec3 position, float facing);

    // Adds the map's own files to the imports that `files` already holds.
    void write(std::string_view name, MemorySource& files) const;
};

// The stored form of a height or a water level.
u16 terrain_level(float z);

// As the World Editor stores it. Call after DemoMap::write(), since it is no import.
void add_summer_sky(MemorySource& files);

std::shared_ptr<MemorySource> army_files();
std::shared_ptr<MemorySource> island_files();
std::shared_ptr<MemorySource> stress_files();

} // namespace farsight
