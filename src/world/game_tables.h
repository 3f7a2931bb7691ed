#pragma once

#include "formats/table.h"
#include "formats/wts.h"
#include "world/appearance.h"
#include "world/object_table.h"

namespace farsight {

class Assets;
class MapContent;
struct CampaignObjects;

// Everything the catalogue reads. A map may bring its own copy of any of the game's tables but that of water.
struct GameTables {
    ObjectTable units{StockKind::units};
    ObjectTable items{StockKind::items};
    ObjectTable destructibles{StockKind::destructibles};
    ObjectTable doodads{StockKind::doodads};
    Table grounds;
    Table cliffs;
    Table water;
    Table splats;
    Table settings; // the editor's data and strings, and the game's misc data, by section
    StringTable strings;
    std::shared_ptr<const CampaignObjects> campaign; // null for a map on its own

    std::string_view setting(const std::string& section, const std::string& key) const;
    // Follows TRIGSTR_ and WESTRING_ references. Empty if one leads nowhere.
    std::string display_text(std::string_view text) const;
};

// The files that make up a kind's rows, and any files merged into one table. Later ones win; damage is a warning.
std::vector<std::string> table_files_of(StockKind kind);
Table read_tables(const Assets& assets, const std::vector<std::string>& names, Warnings& warnings);

// Without any map's object data and strings.
GameTables read_game_tables(const Assets& assets, Warnings& warnings);
// With those of `content`, in place of any that `tables` has.
GameTables with_map_data(const GameTables& tables, const MapContent& content);

Appearance describe_type(const GameTables& tables, PlacementKind kind, FourCC type, FourCC skin, int variation,
                         ArtMode mode);

} // namespace farsight
