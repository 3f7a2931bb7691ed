#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/object_data.h"
#include "formats/table.h"

// What the fields of object data mean, and what the stock types hold in them.
namespace farsight {

class Assets;

// In the order of ObjectFile.
inline constexpr std::array<const char*, 7> object_kind_names{"unit",    "item", "destructible", "doodad",
                                                              "ability", "buff", "upgrade"};

// In the order of the stored type numbers.
enum class FieldType { whole, real, unreal, text };
inline constexpr std::array<const char*, 4> field_type_names{"int", "real", "unreal", "string"};

struct FieldChoice {
    std::string value;
    std::string name;
};

struct FieldInfo {
    FourCC id;
    std::string name;
    std::string category; // "art", "stats", ...
    FieldType type = FieldType::text;
    std::string form;       // the metadata's type: "bool", "model", "moveType", ...
    bool per_level = false; // or per variation, for a doodad
    int data = 0;           // abilities: 1 for DataA, 2 for DataB, ...
    bool is_prose = false;  // kept in war3map.wts
    std::optional<double> least;
    std::optional<double> most;
    std::vector<FieldChoice> choices;

    std::string column; // of the stock tables, in lower case
    int item = -1;      // of that column's list; -1 for all of it
    bool in_profile = false;
    bool for_units = true;
    bool for_heroes = true;
    bool for_buildings = true;
    std::string only_for; // ability ids, apart by commas
    std::string not_for;

    // Several choices at once, apart by commas or added up as bits.
    bool is_list() const { return form.find("List") != std::string::npos || form == "unitClass"; }
    bool is_flags() const { return form.ends_with("Flags") || form == "spellDetail"; }
};

FieldType type_of_form(std::string_view form);
// For a field that no table describes.
FieldInfo field_like(const ObjectChange& stored);

// One kind's fields, from the game's metadata, or else a built-in list of the usual ones.
class ObjectSchema {
public:
    ObjectSchema(const Assets& assets, ObjectFile kind);

    ObjectFile kind() const { return kind_; }
    bool has_metadata() const { return has_metadata_; }
    // Null if it is unknown.
    const FieldInfo* field(FourCC id) const;
    // Those that a type with this base has, by category and then in the editor's order.
    std::vector<const FieldInfo*> fields_of(FourCC base) const;
    FourCC name_field() const;
    // None for kinds without levels or variations.
    FourCC level_count_field() const;

    // Whether stock_types() comes from the game, and so is complete.
    bool has_game_tables() const { return !stock_.empty(); }
    // Sorted.
    std::vector<FourCC> stock_types() const;
    bool is_stock(FourCC id) const { return row(id) != nullptr; }
    // Empty if it is unknown. Levels count from 1.
    std::optional<std::string> stock_value(FourCC base, const FieldInfo& field, int level) const;
    std::string stock_name(FourCC base) const;

private:
    void read_metadata(const Table& metadata, const Table& choices);
    const TableRow* row(FourCC id) const;
    std::string editor_text(std::string_view text) const;

    ObjectFile kind_;
    bool has_metadata_ = false;
    std::vector<FieldInfo> fields_;
    Table stock_;
    TableRow editor_strings_;
};

// Reads each kind's tables when it is first asked for.
class ObjectSchemas {
public:
    explicit ObjectSchemas(std::shared_ptr<const Assets> assets) : assets_(std::move(assets)) {}

    const ObjectSchema& of(ObjectFile kind);

private:
    std::shared_ptr<const Assets> assets_;
    std::array<std::optional<ObjectSchema>, object_kind_names.size()> schemas_;
};

} // namespace farsight
