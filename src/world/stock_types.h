#pragma once

#include <algorithm>
#include <array>

#include "world/appearance.h"

namespace farsight {

struct StockType {
    Category category;
    FourCC type;
    const char* name;
};

// What can be offered and named without the game's tables, in a build that lacks the built-in one.
inline constexpr std::array<StockType, 31> common_stock_types{{
    {Category::destructible, "LTlt", "Summer tree"},
    {Category::destructible, "FTtw", "Fall tree"},
    {Category::destructible, "WTst", "Snowy tree"},
    {Category::destructible, "ATtr", "Ashenvale tree"},
    {Category::destructible, "BTtw", "Barrens tree"},
    {Category::destructible, "NTtw", "Northrend tree"},
    {Category::destructible, "ZTtw", "Ruins tree"},
    {Category::destructible, "LTcr", "Crates"},
    {Category::destructible, "LTbr", "Barrel"},
    {Category::destructible, "LTrc", "Rock chunks"},
    {Category::doodad, "LRrk", "Rocks"},
    {Category::doodad, "ZPsh", "Shrub"},
    {Category::doodad, "ZPfw", "Flowers"},
    {Category::doodad, "LOfl", "Fence"},
    {Category::unit, "hpea", "Peasant"},
    {Category::unit, "hfoo", "Footman"},
    {Category::unit, "hkni", "Knight"},
    {Category::unit, "opeo", "Peon"},
    {Category::unit, "ogru", "Grunt"},
    {Category::unit, "ugho", "Ghoul"},
    {Category::unit, "earc", "Archer"},
    {Category::unit, "Hpal", "Paladin"},
    {Category::building, "htow", "Town hall"},
    {Category::building, "hbar", "Barracks"},
    {Category::building, "hhou", "Farm"},
    {Category::building, "hgtw", "Guard tower"},
    {Category::building, "ogre", "Great hall"},
    {Category::building, "ngol", "Gold mine"},
    {Category::building, "nfoh", "Fountain of health"},
    {Category::item, "phea", "Potion of healing"},
    {Category::start_location, "sloc", "Start location"},
}};

inline std::string name_without_tables(FourCC type) {
    const auto stock = std::ranges::find(common_stock_types, type, &StockType::type);
    return stock == common_stock_types.end() ? type.text() : stock->name;
}

} // namespace farsight
