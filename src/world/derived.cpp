#include "world/derived.h"

#include "core/text.h"
#include "formats/map_info.h"
#include "storage/assets.h"
#include "world/catalogue.h"
#include "world/map_files.h"
#include "world/map_parts.h"

namespace farsight {

void derive_looks(Document& map, const std::shared_ptr<const GameData>& game, Warnings& warnings) {
    map.assets = std::make_shared<Assets>(current_files(map), game, map.tileset());
    map.catalogue = std::make_shared<Catalogue>(*map.assets, map.map()->content, warnings);
}

bool refresh_looks(Document& map, const Changes& changes) {
    bool tables = map.tileset() != map.assets->tileset();
    bool art = false;
    bool types = false;
    for (const std::string& file : changes.files) {
        if (const PartFormat* format = format_of_file(file)) {
            types = types || format->feeds_catalogue;
        } else if (!file.starts_with("war3map.")) {
            art = true;
            tables = tables || file.ends_with(".slk") || file.ends_with(".txt");
        }
    }
    const std::shared_ptr<const GameData> game = map.assets->game();
    if (tables) {
        Warnings seen_at_opening;
        derive_looks(map, game, seen_at_opening);
    } else {
        if (art) map.assets = std::make_shared<Assets>(current_files(map), game, map.tileset());
        if (types) map.catalogue = std::make_shared<Catalogue>(*map.catalogue, map.map()->content);
    }
    if (std::string title = title_of(map); !title.empty()) map.name = std::move(title);
    return tables || art || types;
}

std::string title_of(const Document& map) {
    const std::string title = map.info() ? std::string(trim(map.text(map.info()->name))) : "";
    return title.starts_with("TRIGSTR_") ? "" : title;
}

} // namespace farsight
