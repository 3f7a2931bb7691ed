#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.h"

// What a save of several files is about to do, so that it can be undone if it is cut off.
// Everything here throws InputError or filesystem_error.
namespace farsight {

struct JournalEntry {
    std::string name; // relative, with forward slashes
    bool existed = false;
    bool removed = false;
    std::optional<u64> written; // journal_hash() of what the save puts there
};

u64 journal_hash(ByteView bytes);
Bytes write_journal(const std::vector<JournalEntry>& entries);

// Brings the files below `root` back from `work`/old as `work`/journal says, but only those that are still as the save
// left them. Gives the names of the others; if there are any, `old` stays whole. Safe to repeat.
std::vector<std::string> roll_back(const std::filesystem::path& root, const std::filesystem::path& work);

// `folder` is resolved. Refuses a name that leads out of it, also through a link.
std::filesystem::path path_inside(const std::filesystem::path& folder, std::string_view name);
// With its time, and the folders on the way.
void copy_with_time(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace farsight
