#pragma once

#include <span>
#include <string>

#include "edit/session.h"
#include "formats/map_lists.h"

// Commands on a map's regions and cameras. All throw InputError for an unknown id or a bad value. The script follows
// when the map is saved.
namespace farsight {

// The World Editor keeps a region's edges on this grid.
inline constexpr float region_grid = 32;

// One without a name gets the first free one, such as "Region 003".
ListId add_region(EditSession& session, Region region);
// Stores it under its id.
void change_region(EditSession& session, Region region);
void remove_regions(EditSession& session, std::span<const ListId> ids);

ListId add_camera(EditSession& session, MapCamera camera);
void change_camera(EditSession& session, MapCamera camera);
void remove_cameras(EditSession& session, std::span<const ListId> ids);

// Null if there is none.
const Region* find_region(const Document& map, ListId id);
const MapCamera* find_camera(const Document& map, ListId id);
// An empty camera file does not show its form, and the editor goes by the map's age.
void settle_camera_form(CameraFile& file, const Document& map);

} // namespace farsight
