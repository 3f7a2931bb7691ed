#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "platform/process.h"

// Programs made for Windows, such as the game. Elsewhere they run through Wine.
namespace farsight {

// `file` follows the arguments, spelt as the program sees it. Throws InputError if there is no Wine.
Launch windows_launch(const std::filesystem::path& program, std::vector<std::string> arguments,
                      const std::filesystem::path& file);

} // namespace farsight
