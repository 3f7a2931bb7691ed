#include "app/arguments.h"
#include "app/open.h"
#include "core/progress.h"
#include "edit/new_map.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "save/save.h"
#include "world/open.h"

namespace farsight {

CommandBody new_command(Arguments& arguments) {
    struct Options {
        std::string output;
        NewMap map;
        bool custom = false;
    };
    const auto options = std::make_shared<Options>();
    NewMap& map = options->map;
    arguments.text("OUT", "", "A .w3x or .w3m, or a folder", options->output).required();
    arguments.value("--size", "WxH", "In tiles, each a multiple of 32 (64x64)", [&map](const std::string& given) {
        map.tiles = size_from(given, NewMap::side_step, NewMap::longest_side);
        if (map.tiles % NewMap::side_step != ivec2(0))
            throw UsageError(fmt::format("each side must be a multiple of {}", NewMap::side_step));
    });
    arguments.value("--tileset", "L", "The tileset's letter (L, Lordaeron Summer)", [&map](const std::string& given) {
        std::string letters;
        for (const Tileset& tileset : stock_tilesets()) letters += tileset.letter;
        if (given.size() != 1 || letters.find(given[0]) == std::string::npos)
            throw UsageError(fmt::format("'{}' is not one of the letters {}", given, letters));
        map.tileset = given[0];
    });
    map.players = 2;
    arguments.number("--players", "N", "Each gets a start location (2)", map.players, 1, NewMap::most_players);
    arguments.number("--teams", "N", "Fixed teams of neighbours; else players choose in the lobby", map.teams, 1,
                     NewMap::most_players);
    arguments.text("--name", "TEXT", "The name that the game shows", map.name);
    arguments.flag("--lua", "Write the script in Lua instead of JASS", map.lua);
    arguments.flag("--custom", "Leave out the melee set-up", options->custom);

    return [options](const CommonOptions& common) {
        if (options->map.teams > options->map.players)
            throw UsageError(fmt::format("--teams: {} players cannot make so many", options->map.players));
        const std::filesystem::path output = to_path(options->output);
        std::error_code ignored;
        if (std::filesystem::is_directory(output, ignored) ? !entries_of(output).empty()
                                                           : std::filesystem::exists(output, ignored))
            fail("{}: it exists already, and a new map replaces nothing", options->output);
        options->map.melee = !options->custom;
        Warnings warnings;
        Progress progress;
        Document document =
            open_map(new_map_files(options->map), options->map.name, game_for(common), warnings, progress);
        save_document(document, output, warnings);
        print_warnings(warnings);
        return 0;
    };
}

} // namespace farsight
