#include "edit/tilesets.h"

#include "core/text.h"

namespace farsight {

const Tileset& stock_tileset(char letter) {
    std::string letters;
    for (const Tileset& tileset : stock_tilesets()) {
        if (tileset.letter == letter) return tileset;
        letters += tileset.letter;
    }
    fail("the tileset must be one of the letters {}", letters);
}

std::vector<FourCC> ground_ids_of(const Tileset& tileset) {
    std::vector<FourCC> ids;
    for (const std::string_view end : split(tileset.ground, ' '))
        ids.emplace_back(fmt::format("{}{}", tileset.letter, end));
    return ids;
}

std::vector<FourCC> cliff_ids_of(const Tileset& tileset) {
    std::vector<FourCC> ids;
    for (const std::string_view end : split(tileset.cliffs, ' '))
        ids.emplace_back(fmt::format("C{}{}", tileset.letter, end));
    return ids;
}

} // namespace farsight
