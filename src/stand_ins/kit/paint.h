#pragma once

#include "core/bytes.h"
#include "core/geometry.h"

namespace farsight {

struct Image;

// The colours of all our models. Each runs from a shaded tone at 0 to a sunlit one at 1.
enum class Paint : u8 {
    // Foliage
    leaf,
    pine,
    teal_leaf,
    fel_leaf,
    autumn,
    amber,
    olive,
    jungle,
    lime,
    straw,
    violet,
    // Ground and masonry
    rock,
    moss_rock,
    sandstone,
    red_rock,
    dark_rock,
    ice,
    snow,
    earth,
    stone,
    marble,
    plaster,
    // Timber and roofs
    bark,
    dead_wood,
    wood,
    pale_wood,
    charred,
    tile,
    slate,
    thatch,
    // Goods and creatures
    iron,
    steel,
    gold,
    bone,
    leather,
    canvas,
    skin,
    green_skin,
    blue_skin,
    fur,
    grey_fur,
    red,
    orange,
    yellow,
    pink,
    blue,
    purple,
    white,
    black,
    water,
    // Unlit
    flame,
    lamp,
    magic,
    fel,
    arcane,
    // The owner's colour
    team,
};

constexpr bool is_unlit(Paint paint) {
    return paint >= Paint::flame && paint < Paint::team;
}

// `warmth` runs from -1, bluer, to 1, yellower.
vec3 colour_of(Paint paint, float shade = 0.6f, float warmth = 0);

// Every paint in one texture, so that a model needs one layer.
Image palette_image();
vec2 palette_uv(Paint paint, float shade, float warmth = 0);

} // namespace farsight
