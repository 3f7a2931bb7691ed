#pragma once

#include <filesystem>

#include "world/document.h"

namespace farsight {

class Warnings;

// Saves a copy of the map below `state_folder`, over the last one, and starts the map's game install on it. The
// document and its own file stay as they are. Returns the copy. Throws InputError saying why it cannot.
std::filesystem::path play_map(const Document& map, const std::filesystem::path& state_folder, Warnings& warnings);

} // namespace farsight
