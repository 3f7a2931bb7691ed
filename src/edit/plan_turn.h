#pragma once

#include "world/document.h"

namespace farsight {

// One of the eight ways to lay a square back on itself.
struct PlanTurn {
    bool flipped = false;  // west for east, before turning
    int quarter_turns = 0; // anticlockwise

    template <class T>
    glm::vec<2, T> operator()(glm::vec<2, T> offset) const {
        if (flipped) offset.x = -offset.x;
        for (int i = 0; i < (quarter_turns & 3); ++i) offset = {-offset.y, offset.x};
        return offset;
    }
    bool operator==(const PlanTurn&) const = default;
};

// Turns the object to match, unless it is a building or its type has one facing.
void turn_facing(Placement& object, const Document& map, PlanTurn turn);

} // namespace farsight
