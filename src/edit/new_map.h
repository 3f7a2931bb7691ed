#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/geometry.h"
#include "storage/source.h"

namespace farsight {

struct Tileset {
    char letter;
    const char* ground; // the last three letters of each id, apart by spaces
    const char* cliffs; // the last two
};

// Those that every edition of The Frozen Throne has.
std::span<const Tileset> stock_tilesets();

struct NewMap {
    static constexpr int side_step = 32;
    static constexpr int longest_side = 480;
    static constexpr int most_players = 24;

    std::string name = "New map";
    ivec2 tiles{64};
    char tileset = 'L';
    int players = 1;
    int teams = 0; // of neighbours; with 0, players choose theirs in the lobby
    bool lua = false;
    bool melee = true; // else the script gives nobody units, sight or a way to win
};

// Flat ground, with the players' start locations spread evenly around it. Open it with open_map().
std::shared_ptr<MemorySource> new_map_files(const NewMap& settings);

} // namespace farsight
