#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/bytes.h"

namespace farsight {

// For each file below a folder, by its relative name, a number that changes when the file does. It reads no file, and
// passes over hidden folders and whatever it cannot list.
using FolderStamps = std::map<std::string, u64>;
FolderStamps stamps_below(const std::filesystem::path& folder);

} // namespace farsight
