#pragma once

#include "core/bytes.h"
#include "formats/image.h"
#include "world/ground_looks.h"

// Painted stand-ins for the game's ground textures. Any id gives a picture, and the same id the same picture.
namespace farsight {

inline constexpr int stand_in_cell_side = 128;

// An extended atlas in the game's layout, 8 by 4 cells: corner pieces on the left, 16 full tiles on the right.
Image stand_in_ground(FourCC ground_id);
Image stand_in_blight(char tileset);

// A rock face that repeats in both directions. Rows run down the wall, and one repeat suits 256 world units.
Image stand_in_cliff(FourCC cliff_id);

} // namespace farsight
