#pragma once

#include <string>
#include <vector>

#include "storage/source.h"

namespace farsight {

// The names of a map's files. For an archive that does not list them all, adds those that the format or the game fixes
// and those that the map's own files mention.
struct MapNames {
    std::vector<std::string> names;
    std::size_t unnamed = 0; // entries whose names stay unknown
};

MapNames names_in_map(const Source& files);

// The files that the World Editor writes, such as war3map.w3i, as against imports.
bool is_editor_file(std::string_view name);
// Those, a campaign's, and the game's tables, scripts and layouts that maps replace.
const std::vector<std::string>& standard_names();

// Whether a part of the name is .git, .svn or .hg.
bool is_version_control(std::string_view name);
// Those of `names` that the game would have no use for, such as .env or src\main.ts.
std::vector<std::string> foreign_names(const Source& files, const std::vector<std::string>& names);

} // namespace farsight
