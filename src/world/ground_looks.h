#pragma once

#include "core/bytes.h"
#include "core/geometry.h"

// What each ground and cliff id is made of, and in which colours.
namespace farsight::ground {

enum class Kind {
    dirt,
    rough_dirt,
    cracked_dirt,
    grassy_dirt,
    grass,
    thick_grass,
    hedge,
    vines,
    leaves,
    crops,
    rock,
    pebbles,
    sand,
    snow,
    grassy_snow,
    rocky_snow,
    ice,
    bricks,
    cobbles,
    flagstones,
    slabs,
    marble,
    lava,
    lava_crust,
    poison,
    abyss,
    blight,
    rock_face,
    masonry_face,
};

// Colours run from 0 to 255.
struct Look {
    Kind kind = Kind::dirt;
    vec3 colour{0}; // the mean
    vec3 accent{0}; // of what lies on or between: tufts, pebbles, mortar, glow
};

Look look_of_ground(FourCC ground_id);
Look look_of_blight(char tileset);
Look look_of_cliff(FourCC cliff_id);

} // namespace farsight::ground

namespace farsight {

// The ground that lies around a cliff of this type.
FourCC ground_of_cliff(FourCC cliff_id);
// About the mean colour of its stand-in, without painting it.
Rgba ground_colour(FourCC ground_id);

} // namespace farsight
