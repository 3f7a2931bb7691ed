#include "compare/frame.h"

#include "compare/corners.h"
#include "edit/resize.h"
#include "world/minimap.h"

namespace farsight {
namespace {

Sides margins_between(Rect inner, Rect outer) {
    return {inner.min.x - outer.min.x, outer.max.x - inner.max.x, inner.min.y - outer.min.y, outer.max.y - inner.max.y};
}

} // namespace

bool MapFrame::holds(vec2 position) const {
    const vec2 at = position / tile_size;
    return at.x >= tiles.min.x && at.y >= tiles.min.y && at.x <= tiles.max.x && at.y <= tiles.max.y;
}

MapFrame frame_of(const Document& map) {
    const Rect corners = WorldCorners(map.map()->terrain).frame();
    const Rect playable = playable_tiles_of(map);
    return {{corners.min, corners.max - 1}, {corners.min + playable.min, corners.min + playable.max}};
}

std::string area_text(Rect tiles) {
    return fmt::format("{}×{} from {}, {}", tiles.size().x, tiles.size().y, tiles.min.x, tiles.min.y);
}

void take_tiles(EditSession& session, Rect tiles) {
    const Rect now = frame_of(session.document()).tiles;
    if (tiles != now) resize_map(session, {margins_between(now, tiles), true});
}

void take_frame(EditSession& session, const MapFrame& frame) {
    take_tiles(session, frame.tiles);
    const Rect playable = frame.playable.clipped(frame.tiles);
    if (playable != frame_of(session.document()).playable)
        set_playable_area(session, margins_between(playable, frame.tiles));
}

} // namespace farsight
