#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/art_mode.h"
#include "formats/object_data.h"
#include "formats/table.h"
#include "world/stock_table.h"

namespace farsight {

// The table column, in lower case, that an object data field changes; empty for a field that we do not use.
// Built in, so that a map's objects need no game data.
std::string_view column_of_field(FourCC field);
// The reverse, among the fields of one file. None for any other column.
FourCC field_of_column(ObjectFile file, std::string_view column);

// One type's cells: the map's changes over the game's row, over the built-in row.
class ObjectRow {
public:
    ObjectRow(FourCC base, const TableRow* stock, const TableRow* built_in, const TableRow* changes, ArtMode mode)
        : base_(base), stock_(stock), built_in_(built_in), changes_(changes), mode_(mode) {}

    FourCC base() const { return base_; }
    bool in_game_tables() const { return stock_ != nullptr || built_in_ != nullptr; }
    // Whether the map gives the cell.
    bool changed(const std::string& column) const { return changes_ != nullptr && changes_->contains(column); }
    // Whether anything gives the cell, even as blank.
    bool has(const std::string& column) const { return find(column) != nullptr; }
    // These are empty for a missing or blank cell.
    std::string_view text(const std::string& column) const;
    std::string_view path(const std::string& column) const;
    std::optional<float> number(const std::string& column) const { return cell_number(text(column)); }
    // For the doodad tints, which have one value per variation.
    std::optional<float> variation_number(const std::string& column, int variation) const;

private:
    const std::string* find(const std::string& column) const;

    FourCC base_;
    const TableRow* stock_;
    const TableRow* built_in_;
    const TableRow* changes_;
    ArtMode mode_;
};

// The units, the items, the destructibles or the doodads.
class ObjectTable {
public:
    // Copies share the game's rows.
    explicit ObjectTable(StockKind kind, Table stock = {}, bool from_install = false)
        : ObjectTable(kind, std::make_shared<const Table>(std::move(stock)), from_install) {}

    // The same stock, with no map's changes.
    ObjectTable without_map_data() const;
    // Later changes win, so add the skin file after the main one.
    void add_map_data(const ObjectData& data);

    bool defines(FourCC type) const;
    ObjectRow row(FourCC type, ArtMode mode) const;
    // Sorted. An install offers only its own types, which may be fewer than the built-in ones.
    std::vector<FourCC> types() const;

private:
    struct MapObject {
        FourCC base;
        TableRow changes;
    };

    ObjectTable(StockKind kind, std::shared_ptr<const Table> stock, bool from_install)
        : kind_(kind), from_install_(from_install), stock_(std::move(stock)) {}

    StockKind kind_;
    bool from_install_;
    std::shared_ptr<const Table> stock_;
    std::map<FourCC, MapObject> map_objects_;
};

} // namespace farsight
