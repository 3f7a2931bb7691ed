#pragma once

#include <vector>

#include "world/changes.h"
#include "world/pathing/pathing.h"

namespace farsight {

// How a new object would sit.
struct Fit {
    Rect cells;                     // of its footprint; empty if it has none
    std::vector<ivec2> blocked;     // those of them that are in the way
    const char* obstacle = nullptr; // in words; null if it may stand there
};

// Where the World Editor would put a new object, and whether it would allow it. Only the window asks: scripts place
// where they are told. The map must outlive it.
class PlacingRules {
public:
    explicit PlacingRules(const Document& map);

    // Not for changes of looks or of the whole terrain, which call for new rules.
    void follow(const Changes& changes) { pending_.merge(changes); }

    // With its footprint's edges on the grid of half tiles, and at a right angle if that is oblong.
    Placement snapped(Placement placement);
    Fit fit_of(const Placement& placement);

private:
    u8 terrain_flags(ivec2 cell) const;

    const Document* map_;
    PathingRules terrain_rules_;
    Footprints footprints_;
    GamePathing pathing_;
    Changes pending_;
};

// The neutral owner for a creep, an item or a neutral building, and else `player`.
i32 usual_owner(const Document& map, const Placement& object, i32 player);

} // namespace farsight
