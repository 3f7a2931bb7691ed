#pragma once

#include <string>
#include <vector>

#include "formats/map_info.h"
#include "formats/placements.h"

namespace farsight {

// Drops that many objects can share, by `number`.
struct ItemTable {
    i32 number = 0;
    std::string name;
    std::vector<ItemSet> sets;
};

// From MapInfo::tables. Those before any damage.
std::vector<ItemTable> read_item_tables(const MapInfo& info);

} // namespace farsight
