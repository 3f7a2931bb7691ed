#pragma once

#include <array>
#include <string_view>

#include "core/bytes.h"

// Makes a map's derived files again from nothing. Saving only brings them up to date around what was edited.
namespace farsight {

class EditSession;

enum class Rebuilt { pathing, minimap, shadows };
inline constexpr std::array<const char*, 3> rebuilt_names{"pathing", "minimap", "shadows"};

// Throws InputError if the document is no map.
void rebuild(EditSession& session, Rebuilt what);

bool is_minimap_picture_name(std::string_view name);
// Removes the pictures of other formats.
void set_minimap_picture(EditSession& session, std::string_view name, Bytes picture);

} // namespace farsight
