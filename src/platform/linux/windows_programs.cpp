#include "platform/windows_programs.h"

#include <algorithm>

#include "core/error.h"
#include "platform/paths.h"
#include "platform/user_folders.h"

namespace farsight {
namespace {

std::filesystem::path wine_program() {
    // Launchers such as Lutris and Bottles keep a Wine of their own, which is not on the search path.
    if (const std::optional<std::string> chosen = environment_variable("WINE")) return to_path(*chosen);
    for (const char* name : {"wine", "wine64"}) {
        if (const std::optional<std::filesystem::path> found = find_program(name)) return *found;
    }
    fail("the game needs Wine, and no \"wine\" is on the search path; install it, or name it in the variable WINE");
}

} // namespace

Launch windows_launch(const std::filesystem::path& program, std::vector<std::string> arguments,
                      const std::filesystem::path& file) {
    const std::filesystem::path whole = std::filesystem::absolute(program);
    Launch launch{.program = wine_program(), .arguments = std::move(arguments), .folder = whole.parent_path()};
    if (launch.program.has_parent_path()) launch.program = std::filesystem::absolute(launch.program);
    launch.arguments.insert(launch.arguments.begin(), to_utf8(whole));
    // Wine shows the whole file system as drive Z.
    std::string seen = "Z:" + to_utf8(std::filesystem::absolute(file));
    std::ranges::replace(seen, '/', '\\');
    launch.arguments.push_back(std::move(seen));
    // The game's settings and its login are in the prefix that it was installed in.
    for (std::filesystem::path folder = launch.folder; folder.has_relative_path(); folder = folder.parent_path()) {
        if (folder.filename() == "drive_c") launch.environment.try_emplace("WINEPREFIX", to_utf8(folder.parent_path()));
    }
    return launch;
}

} // namespace farsight
