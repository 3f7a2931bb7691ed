#pragma once

#include "world/map_files.h"

namespace farsight {

// What a save or a recovery copy writes over `stored`: the map's edits, and the files that follow from them. `stored`
// is `map.files` with what other programs have since changed. Throws InputError if the map cannot be saved.
FileChanges changes_to_save(const Document& map, const std::shared_ptr<const Source>& stored, Warnings& warnings);

} // namespace farsight
