#pragma once

#include <string>

#include "edit/session.h"

namespace farsight {

// Where a map lies, in tiles from the world's origin.
struct MapFrame {
    Rect tiles;
    Rect playable;

    bool holds(vec2 position) const;
};

MapFrame frame_of(const Document& map);
// Such as "64×64 from -32, -32".
std::string area_text(Rect tiles);

// Resizes the session's map to these tiles, which removes the objects outside them.
void take_tiles(EditSession& session, Rect tiles);
void take_frame(EditSession& session, const MapFrame& frame);

} // namespace farsight
