#pragma once

#include <filesystem>
#include <vector>

#include "core/bytes.h"

// The versions that saves have replaced. The last is TARGET.farsight-backup, and those before it are numbered in
// TARGET.farsight-older. Each is a copy that shares nothing with the target or with the others.
namespace farsight {

inline constexpr std::size_t most_backups = 10;

struct KeptVersion {
    std::filesystem::path path;           // a file or a folder, as the target was; a scene's files are in a folder
    std::filesystem::file_time_type made; // when that version was saved
    u64 bytes = 0;
};

// Absolute and with links followed, so that the file behind a link is saved and the link stays.
std::filesystem::path resolved_target(const std::filesystem::path& target);

// Of the last one.
std::filesystem::path backup_path_of(const std::filesystem::path& target);
// What a backup is a version of. Any other path comes back as it is.
std::filesystem::path original_of_backup(const std::filesystem::path& path);
// The newest first.
std::vector<KeptVersion> list_backups(const std::filesystem::path& target);

// Moves `version` into place as the last, and drops the oldest. Throws filesystem_error.
void keep_as_backup(const std::filesystem::path& target, const std::filesystem::path& version);

} // namespace farsight
