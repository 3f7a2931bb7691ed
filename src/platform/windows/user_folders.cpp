#include "platform/user_folders.h"

#include "platform/windows/win32.h"
// This needs windows.h first.
#include <shlobj.h>

#include <array>

namespace farsight {
namespace {

namespace fs = std::filesystem;

fs::path known_folder(const KNOWNFOLDERID& id, const fs::path& below = {}) {
    wchar_t* text = nullptr;
    ::SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &text);
    const fs::path folder = win32::take_shell_path(text);
    return folder.empty() || below.empty() ? folder : folder / below;
}

struct RegistryValue {
    const wchar_t* key;
    const wchar_t* name;
};

// Battle.net's entry, then those of the classic installers.
constexpr std::array<RegistryValue, 3> install_records{{
    {LR"(Software\Microsoft\Windows\CurrentVersion\Uninstall\Warcraft III)", L"InstallLocation"},
    {LR"(Software\Blizzard Entertainment\Warcraft III)", L"InstallPath"},
    {LR"(Software\Blizzard Entertainment\Warcraft III)", L"InstallPathX"},
}};

} // namespace

std::optional<std::string> environment_variable(const char* name) {
    constexpr DWORD longest = 32768;
    std::wstring value(longest, 0);
    value.resize(::GetEnvironmentVariableW(win32::wide(name).c_str(), value.data(), longest));
    return value.empty() ? std::nullopt : std::optional(win32::narrow(value));
}

fs::path home_folder() {
    return known_folder(FOLDERID_Profile);
}

fs::path settings_folder() {
    return known_folder(FOLDERID_RoamingAppData, "Farsight");
}

fs::path state_folder() {
    return known_folder(FOLDERID_LocalAppData, "Farsight");
}

std::vector<fs::path> game_library_folders(const fs::path& home) {
    std::vector<fs::path> folders;
    if (!home.empty()) folders = {home, home / "Games"};
    for (std::wstring drive = L"C:\\"; drive[0] <= L'Z'; ++drive[0]) {
        if (::GetDriveTypeW(drive.c_str()) != DRIVE_FIXED) continue;
        for (const char* below : {"Program Files (x86)", "Program Files", "Games", ""})
            folders.push_back(fs::path(drive) / below);
    }
    return folders;
}

std::vector<fs::path> chosen_library_folders() {
    return {};
}

std::vector<fs::path> registered_game_folders() {
    std::vector<fs::path> folders;
    for (const RegistryValue& record : install_records) {
        for (HKEY root : {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE}) {
            for (const REGSAM view : {KEY_WOW64_32KEY, KEY_WOW64_64KEY}) {
                HKEY key = nullptr;
                if (::RegOpenKeyExW(root, record.key, 0, KEY_QUERY_VALUE | view, &key) != ERROR_SUCCESS) continue;
                std::array<wchar_t, 4096> text{};
                DWORD bytes = sizeof text;
                if (::RegGetValueW(key, nullptr, record.name, RRF_RT_REG_SZ, nullptr, text.data(), &bytes) ==
                    ERROR_SUCCESS)
                    folders.emplace_back(text.data());
                ::RegCloseKey(key);
            }
        }
    }
    return folders;
}

fs::path game_maps_folder() {
    const fs::path folder = known_folder(FOLDERID_Documents, fs::path("Warcraft III") / "Maps");
    std::error_code missing;
    return fs::is_directory(folder, missing) ? folder : fs::path();
}

} // namespace farsight
