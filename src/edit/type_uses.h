#pragma once

#include <string>
#include <vector>

#include "formats/object_data.h"
#include "world/document.h"

namespace farsight {

std::vector<PlacementId> placed_of_type(const Document& map, ObjectFile kind, FourCC id);

// Where a map names a type, as phrases such as "3 placed objects" and "the unit h001 (uabi)".
std::vector<std::string> uses_of_type(const Document& map, ObjectFile kind, FourCC id);

} // namespace farsight
