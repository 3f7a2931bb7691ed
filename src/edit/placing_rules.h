#pragma once

#include <set>
#include <span>
#include <vector>

#include "world/changes.h"
#include "world/object_index.h"
#include "world/pathing/pathing.h"

namespace farsight {

// How a new object would sit.
struct Fit {
    Rect cells;                     // of its footprint; empty if it has none
    std::vector<ivec2> blocked;     // those of them that are in the way
    const char* obstacle = nullptr; // in words; null if it may stand there
};

// Where the World Editor would put an object, and whether it would allow it. Only the window asks: scripts place
// where they are told. The map must outlive it.
class PlacingRules {
public:
    explicit PlacingRules(const Document& map);

    // Not for changes of looks or of the whole terrain, which call for new rules.
    void follow(const Changes& changes) { pending_.merge(changes); }

    // With its footprint's edges on the grid of half tiles, and at a right angle if that is oblong.
    Placement snapped(Placement placement);
    Fit fit_of(const Placement& placement) { return fit_beside(placement, {}); }
    // For each of these objects, what would be in its way if all were moved together; or null.
    std::vector<const char*> obstacles_to_moving(std::span<const PlacementId> ids, vec2 by);
    // Empty if it has no footprint. A start location keeps room for a town hall.
    Rect cells_of(const Placement& placement);

private:
    // Objects that are on the move, and so in nobody's way.
    struct Lifted {
        std::set<PlacementId> ids;
        std::set<std::pair<int, int>> cells;
    };

    Fit fit_beside(const Placement& placement, const Lifted& lifted);
    // Those of start locations and of units on the ground, which the pathing leaves open.
    std::vector<Rect> occupied_cells(Rect around, const Lifted& lifted) const;
    u8 terrain_flags(ivec2 cell) const;

    const Document* map_;
    PathingRules terrain_rules_;
    Footprints footprints_;
    GamePathing pathing_;
    ObjectIndex index_;
    Changes pending_;
};

// The neutral owner for a creep, an item or a neutral building, and else `player`.
i32 usual_owner(const Document& map, const Placement& object, i32 player);

} // namespace farsight
