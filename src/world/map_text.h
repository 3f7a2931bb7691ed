#pragma once

#include "core/error.h"
#include "world/document.h"

namespace farsight {

// One warning that names each of the map's parts whose text is not UTF-8.
void warn_of_foreign_text(const Document& map, Warnings& warnings);

} // namespace farsight
