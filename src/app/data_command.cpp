#include <cstdio>

#include "app/commands.h"
#include "app/open.h"
#include "core/text.h"
#include "core/unicode.h"
#include "platform/process.h"
#include "storage/game_data.h"

namespace farsight {
namespace {

std::shared_ptr<const GameData> required_game(const CommonOptions& common) {
    auto game = game_for(common);
    if (!game && common.game) fail("{}: no game data could be opened", common.game->string());
    if (!game) fail("no install of the game was found; name its folder with --game DIR");
    return game;
}

// "*" stands for any run of characters, slashes included, and "?" for one.
bool matches(std::string_view glob, std::string_view name) {
    std::size_t star = std::string_view::npos;
    std::size_t resume = 0;
    std::size_t g = 0;
    for (std::size_t n = 0; n < name.size();) {
        if (g < glob.size() && glob[g] == '*') {
            star = ++g;
            resume = n;
        } else if (g < glob.size() && (glob[g] == '?' || glob[g] == name[n])) {
            ++g;
            ++n;
        } else if (star != std::string_view::npos) {
            g = star;
            n = ++resume;
        } else {
            return false;
        }
    }
    return glob.find_first_not_of('*', g) == std::string_view::npos;
}

} // namespace

void run_data_list(const DataListOptions& options) {
    const auto game = required_game(options.common);
    for (const auto& source : game->sources) {
        if (game->kind != InstallKind::classic) break;
        const std::size_t named = source->list().size();
        if (named >= source->file_count()) continue;
        print_to_stderr("warning: {} does not name {} of its files; they open by name all the same\n",
                        source->describe(), source->file_count() - named);
    }
    const std::string glob = fold_name(options.glob);
    for (const std::string& name : game->list()) {
        if (matches(glob, fold_name(name))) fmt::print("{}\n", terminal_safe(name));
    }
}

void run_data_cat(const DataCatOptions& options) {
    const auto game = required_game(options.common);
    const std::optional<Bytes> bytes = in_file(options.name, [&] { return game->read(options.name); });
    if (!bytes)
        fail("{}: no such file in {}; 'farsight data ls' shows the stored names", options.name, game->folder.string());
    if (!bytes->empty()) std::fwrite(bytes->data(), 1, bytes->size(), stdout);
}

} // namespace farsight
