#include "save/play.h"

#include <algorithm>

#include "core/text.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "platform/windows_programs.h"
#include "save/save.h"
#include "storage/assets.h"
#include "world/script_link.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

struct GameProgram {
    const char* path;
    bool needs_launch_flag; // without it, the program opens Battle.net instead
};

// Newest first.
constexpr GameProgram game_programs[] = {
    {"_retail_/x86_64/Warcraft III.exe", true},
    {"_ptr_/x86_64/Warcraft III.exe", true},
    {"x86_64/Warcraft III.exe", true},
    {"x86/Warcraft III.exe", true},
    {"war3.exe", false},
    {"Warcraft III.exe", false},
    {"Frozen Throne.exe", false},
};

// Installs that were copied from another system differ in case. Empty if there is no such file.
fs::path file_below(fs::path at, std::string_view relative) {
    for (const std::string_view part : split(relative, '/')) {
        const std::vector<fs::path> entries = entries_of(at);
        const auto found = std::ranges::find(entries, lower(part),
                                             [](const fs::path& entry) { return lower(to_utf8(entry.filename())); });
        if (found == entries.end()) return {};
        at = *found;
    }
    return at;
}

Launch game_launch(const GameData& game, const fs::path& map_file) {
    for (const GameProgram& candidate : game_programs) {
        const fs::path program = file_below(game.folder, candidate.path);
        if (program.empty()) continue;
        std::vector<std::string> arguments{"-loadfile"};
        if (candidate.needs_launch_flag) arguments.insert(arguments.begin(), "-launch");
        return windows_launch(program, std::move(arguments), map_file);
    }
    fail("{} has the game's data, but not its program, Warcraft III.exe", to_utf8(game.folder));
}

} // namespace

fs::path play_map(const Document& map, const fs::path& state_folder, Warnings& warnings) {
    if (!map.map()) fail("only a Warcraft III map can be played");
    if (!map.assets->game())
        fail("no install of Warcraft III was found; name one with --game, or in the window's settings");
    if (state_folder.empty()) fail("there is no folder for the map's copy, since no home folder is set");
    const fs::path copy = state_folder / "play" / "FarsightTest.w3x";
    const Launch launch = game_launch(*map.assets->game(), copy);
    if (script_file_of(*current_files(map), map.info()).empty())
        fail("the map has no script, so the game cannot load it");

    std::error_code error;
    fs::create_directories(copy.parent_path(), error);
    if (error) fail("{}: {}", to_utf8(copy.parent_path()), error.message());
    save_copy(map, copy, warnings);
    start_program(launch);
    return copy;
}

} // namespace farsight
