#pragma once

#include <string>
#include <vector>

#include "app/commands.h"
#include "world/document.h"

namespace farsight {

// Versions of one map, opened side by side. Prints their warnings, and throws InputError for what is no map.
std::vector<Document> open_maps(const std::vector<std::string>& paths, const CommonOptions& common);

} // namespace farsight
