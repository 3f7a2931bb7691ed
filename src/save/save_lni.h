#pragma once

#include "save/map_draft.h"

// Of a w3x2lni project only the map/ folder is saved, and only in its place.
namespace farsight {

// The project's map/ folder for any name of the project, and `target` for any other document. Throws InputError for a
// project and another target, and for a project as the target of any map but its own backups.
std::filesystem::path target_within_lni_project(const Document& document, const std::filesystem::path& target);

// Takes out what w3x2lni keeps elsewhere, with a warning if it has changed. Does nothing for any other map.
void keep_to_lni_map_folder(const Document& map, MapDraft& draft, Warnings& warnings);

} // namespace farsight
