#include "platform/user_folders.h"

#include <cstdlib>

namespace farsight {
namespace {

namespace fs = std::filesystem;

// The XDG specification has relative paths ignored.
fs::path xdg_folder(const char* variable, const char* below_home) {
    if (const fs::path given = environment_variable(variable).value_or(""); given.is_absolute())
        return given / "farsight";
    const fs::path home = home_folder();
    return home.empty() ? home : home / below_home / "farsight";
}

void add_wine_folders(const fs::path& prefix, std::vector<fs::path>& folders) {
    for (const char* programs : {"Program Files (x86)", "Program Files", "Games"})
        folders.push_back(prefix / "drive_c" / programs);
}

} // namespace

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value && *value ? std::optional<std::string>(value) : std::nullopt;
}

fs::path home_folder() {
    return environment_variable("HOME").value_or("");
}

fs::path settings_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

fs::path state_folder() {
    return xdg_folder("XDG_STATE_HOME", ".local/state");
}

std::vector<fs::path> game_library_folders(const fs::path& home) {
    if (home.empty()) return {};
    std::vector<fs::path> folders{home, home / "Games"};
    add_wine_folders(home / ".wine", folders);
    for (const char* folder : {"Games", ".local/share/wineprefixes", ".local/share/bottles/bottles",
                               ".var/app/com.usebottles.bottles/data/bottles/bottles", ".PlayOnLinux/wineprefix"}) {
        for (const fs::path& prefix : entries_of(home / folder)) add_wine_folders(prefix, folders);
    }
    for (const char* steam :
         {".local/share/Steam", ".steam/steam", ".var/app/com.valvesoftware.Steam/.local/share/Steam"}) {
        for (const fs::path& app : entries_of(home / steam / "steamapps/compatdata"))
            add_wine_folders(app / "pfx", folders);
    }
    return folders;
}

std::vector<fs::path> chosen_library_folders() {
    std::vector<fs::path> folders;
    if (const auto prefix = environment_variable("WINEPREFIX")) add_wine_folders(*prefix, folders);
    return folders;
}

std::vector<fs::path> registered_game_folders() {
    return {};
}

fs::path game_maps_folder() {
    return {};
}

} // namespace farsight
