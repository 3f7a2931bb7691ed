#pragma once

#include <span>
#include <string_view>

#include "stand_ins/models/shapes.h"

namespace farsight {

// Order does not matter: the longest word and the id with the fewest wildcards win.
struct StandInRule {
    std::string_view words; // looked for in a model's file name, in lower case without punctuation
    std::string_view ids;   // '?' matches any character and '#' any digit
    shapes::Shape* shape;
    Paint paint;      // `leaf` and `rock` take the colour of the object's tileset
    int size = 100;   // per cent
    int length = 100; // per cent, along Y
};

// Doodads and destructibles.
std::span<const StandInRule> scenery_rules();
// Units, buildings and items.
std::span<const StandInRule> unit_rules();

} // namespace farsight
