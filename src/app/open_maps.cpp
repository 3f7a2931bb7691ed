#include "app/open_maps.h"

#include "app/open.h"
#include "core/parallel.h"
#include "core/progress.h"

namespace farsight {

std::vector<Document> open_maps(const std::vector<std::string>& paths, const CommonOptions& common) {
    const std::shared_ptr<const GameData> game = game_for(common);
    std::vector<Document> maps(paths.size());
    std::vector<Warnings> damage(paths.size());
    parallel_for(paths.size(), [&](std::size_t i) {
        Progress progress;
        maps[i] = open_path(paths[i], game, damage[i], progress);
        if (!maps[i].map()) fail("{}: not a map; only maps can be compared and merged", paths[i]);
    });
    Warnings warnings;
    for (std::size_t i = 0; i < paths.size(); ++i) warnings.add_from(paths[i], damage[i]);
    print_warnings(warnings);
    return maps;
}

} // namespace farsight
