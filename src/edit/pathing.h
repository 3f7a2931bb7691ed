#pragma once

#include <array>

#include "world/document.h"

namespace farsight {

// What the tileset adds to a corner's stored water level.
float water_offset_of(const Document& map);

// The pathing that terrain alone calls for.
struct PathingRules {
    std::array<u8, 64> by_ground{}; // flags by ground index
    float water_offset = 0;

    // From the game's tables. For ground they do not list: what the map's own pathing mostly says on such ground.
    static PathingRules of(const Document& map);
    // A tile's cells, southern row first.
    std::array<u8, 16> cells_of(const MapTerrain& terrain, ivec2 tile) const;
};

// Keeps a pathing map in step with terrain edits. A pathing map also holds what doodads and other tools put there,
// so a flag is rewritten only where the terrain now calls for something other than when the map was opened. The
// result depends on the terrain alone, not on the order of edits, and undoing them restores the bytes.
class PathingKeeper {
public:
    explicit PathingKeeper(const Document& map)
        : rules_(PathingRules::of(map)), first_terrain_(map.map()->terrain), first_pathing_(*map.map()->pathing) {}

    void update(PathingMap& pathing, const MapTerrain& terrain, Rect changed_corners) const;

private:
    PathingRules rules_;
    MapTerrain first_terrain_;
    PathingMap first_pathing_;
};

} // namespace farsight
