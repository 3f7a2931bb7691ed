#pragma once

#include <string>
#include <vector>

#include "edit/session.h"
#include "formats/map_lists.h"

// A map's size and its playable area. The south-west corner moves, so no world coordinate changes.
namespace farsight {

// Tiles on each side, in the order of MapInfo::border.
using Sides = std::array<i32, 4>;
inline constexpr std::array<const char*, 4> side_names{"west", "east", "south", "north"};

struct Resize {
    Sides added{};              // negative cuts
    bool keep_playable = false; // the unplayable border takes up the change, as far as it can; else it keeps its width
};

inline constexpr const char* odd_step_warning =
    "The World Editor resizes in steps of 4 tiles. Other steps are not known to be safe.";

// What a resize would do.
struct ResizeEffect {
    ivec2 tiles{0};
    vec2 min{0}; // the new map's corners, in the world
    vec2 max{0};
    Sides border{};
    vec2 playable_min{0};
    vec2 playable_max{0};
    bool odd_step = false; // see odd_step_warning
    std::vector<PlacementId> lost_objects;
    std::vector<PlacementId> border_objects; // playable now, and then in the unplayable border; without the starts
    std::vector<PlacementId> border_starts;
    std::vector<ListId> trimmed_regions;
    std::vector<ListId> stranded_cameras; // they stay, with their targets off the map
    std::string obstacle;                 // why resize_map() will refuse; empty if it will not
};

ResizeEffect effect_of(const Document& map, const Resize& resize);
// New ground repeats the nearest corner. Throws InputError with ResizeEffect::obstacle.
void resize_map(EditSession& session, const Resize& resize);

// Puts in another terrain on the same grid of tiles, and carries the pathing over.
void swap_terrain(EditSession& session, MapTerrain terrain);

Rect playable_tiles_within(ivec2 tiles, const Sides& border);
// With the playable size and the camera's bounds that go with it.
void set_border(MapInfo& info, const MapTerrain& terrain, const Sides& border);
// `border` is the unplayable tiles on each side. The camera's bounds follow.
void set_playable_area(EditSession& session, const Sides& border);

} // namespace farsight
