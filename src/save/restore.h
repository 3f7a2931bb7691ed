#pragma once

#include <filesystem>
#include <vector>

#include "core/error.h"
#include "storage/backups.h"

// Going back to a version that a save replaced. `path` is a document's own.
namespace farsight {

// The newest first. Those of a map in a campaign are of the whole campaign.
std::vector<KeptVersion> backups_of(const std::filesystem::path& path);

// What open_document() takes to show that version.
std::filesystem::path path_to_open(const std::filesystem::path& path, const KeptVersion& version);

// Puts that version at `path`. The one there becomes the newest backup, so this can be taken back. In a folder, later
// imports and files that are not the map's stay as they are. Throws InputError naming `path`, which is then as it was.
void restore_backup(const std::filesystem::path& path, const KeptVersion& version, Warnings& warnings);

} // namespace farsight
