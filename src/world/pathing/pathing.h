#pragma once

#include <optional>

#include "world/pathing/footprint_layer.h"
#include "world/pathing/terrain_rules.h"

// A map's pathing as a whole. All of these take a document that is a map.
namespace farsight {

struct Changes;

// The side of a town hall's footprint.
inline constexpr int hall_cells = 12;
Rect hall_around(const MapTerrain& terrain, vec2 start);

// What the World Editor would save: terrain and doodads. Whatever else the map's own file holds is dropped, but for
// the open cells under bridges, whose rule is unknown.
PathingMap rebuilt_pathing(const Document& map);

// The third layer: the flags in which the map's file differs from what its terrain and doodads call for. All clear
// where it has no file.
PathingMap unexplained_pathing(const Document& map);

// The map's file, carried over to another terrain that lies on the same grid of tiles. Only flags that the two
// terrains disagree on are rewritten. Empty where it has no file.
std::optional<PathingMap> carried_pathing(const Document& map, const MapTerrain& terrain);

// What the game moves units by: the map's file, or else terrain and doodads, with destructibles and buildings on top.
class GamePathing {
public:
    explicit GamePathing(const Document& map);

    // Returns the cells that may have changed.
    std::vector<Rect> follow(const Document& map, const Changes& changes);
    const PathingMap& grid() const { return grid_; }
    // Placed destructibles and buildings whose footprint is a likeness, or unknown.
    std::vector<FourCC> uncertain_types() const { return objects_.uncertain_types(); }

private:
    void combine(const Document& map, Rect cells);

    PathingRules rules_;
    FootprintLayer doodads_;
    FootprintLayer objects_;
    PathingMap grid_;
};

} // namespace farsight
