#pragma once

#include <vector>

#include "formats/image.h"
#include "formats/minimap_icons.h"

// The picture and the icons that the game's lobby and minimap show. These take a document that is a map.
namespace farsight {

struct Document;

inline constexpr int minimap_side = 256;
inline constexpr const char* minimap_icons_name = "war3map.mmp";
inline constexpr const char* minimap_picture_name = "war3mapMap.tga";

// The tiles inside the unplayable border.
Rect playable_tiles_of(const Document& map);

// Gold mines, neutral buildings that have an icon, and start locations.
std::vector<MinimapIcon> minimap_icons(const Document& map);
// Carries `icons` from the minimap of `before` to that of `now`, which shows another area. Those that the map's objects
// do not explain keep their place in the world, unless that is cut off. Returns minimap_icons(before), carried too.
std::vector<MinimapIcon> reframe_minimap_icons(std::vector<MinimapIcon>& icons, const Document& before,
                                               const Document& now);
// Takes out of `icons` what only `before` has, and puts in what only `now` has. The rest stay as they are.
void patch_minimap_icons(std::vector<MinimapIcon>& icons, const std::vector<MinimapIcon>& before,
                         const std::vector<MinimapIcon>& now);

// The playable area, north up, with ground, cliffs and water. The game adds trees and units itself.
Image minimap_picture(const Document& map);
// That as a TGA file, signed so that a later save may redraw it.
Bytes minimap_picture_file(const Document& map);
bool is_own_minimap_picture(ByteView file);

} // namespace farsight
