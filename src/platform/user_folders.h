#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace farsight {

// Nothing if it is not set, or empty.
std::optional<std::string> environment_variable(const char* name);

// Each is empty if the system names none. Farsight's own two may not exist yet.
std::filesystem::path home_folder();
std::filesystem::path settings_folder();
std::filesystem::path state_folder();

// The folders that a user's games are usually installed in, whether they exist or not. On Linux they include those of
// Wine, Lutris, Bottles and Proton prefixes.
std::vector<std::filesystem::path> game_library_folders(const std::filesystem::path& home);
// Those that the environment names besides.
std::vector<std::filesystem::path> chosen_library_folders();
// Where the Windows registry says that Warcraft III is. They may be gone.
std::vector<std::filesystem::path> registered_game_folders();
// Where the game looks for the user's maps. Empty if there is no such folder.
std::filesystem::path game_maps_folder();

// Sorted; empty if the folder cannot be listed.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

} // namespace farsight
