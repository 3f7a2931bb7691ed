#pragma once

#include <vector>

#include "edit/placing_rules.h"
#include "edit/session.h"

namespace farsight {

// A brush that paints doodads and destructibles.
struct Scatter {
    struct Share {
        FourCC type;
        float weight = 1;
    };
    static constexpr float least_spacing = 16;
    static constexpr float largest_radius = 64;

    std::vector<Share> types;
    float radius = 3;    // in tiles
    float density = 1;   // the share of spots that are filled
    float spacing = 128; // between spots; none is filled within 0.4 of this from another of the set
    bool erase = false;  // removes those of the set
    u64 seed = 0;        // the spots depend on it and on their place alone, so going over them again adds nothing
};

// One dab. Objects are varied, snapped and blocked as in the World Editor; none lands on a cliff or outside the map.
void scatter_objects(EditSession& session, PlacingRules& rules, const Scatter& scatter, vec2 centre);

} // namespace farsight
