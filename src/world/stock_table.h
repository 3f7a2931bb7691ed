#pragma once

#include <vector>

#include "formats/table.h"

// The game's stock types as the build found them, for use without an install. Safe to use from many threads at once.
namespace farsight {

enum class StockKind { units, items, destructibles, doodads };

// False in a build that was made without the package that the table comes from.
bool has_stock_table();
inline constexpr std::string_view no_stock_table_notice =
    "this build has no table of stock types, so without the game their names, sizes and footprints are unknown";

// With the game's column names. Null if there is no such type.
const TableRow* stock_row(StockKind kind, FourCC type);
std::vector<FourCC> stock_types(StockKind kind);

} // namespace farsight
