#include "world/object_schema.h"

#include <algorithm>
#include <tuple>

#include "core/text.h"
#include "storage/assets.h"
#include "world/game_tables.h"
#include "world/stock_table.h"
#include "world/usual_fields.h"

namespace farsight {
namespace {

constexpr const char* metadata_files[] = {
    "Units/UnitMetaData.slk",     "Units/UnitMetaData.slk",    "Units/DestructableMetaData.slk",
    "Doodads/DoodadMetaData.slk", "Units/AbilityMetaData.slk", "Units/AbilityBuffMetaData.slk",
    "Units/UpgradeMetaData.slk",
};
constexpr std::string_view category_order[] = {"text", "art",  "stats", "data",  "abil",  "combat",
                                               "move", "path", "tech",  "sound", "editor"};

bool is_placeable(ObjectFile kind) {
    return kind <= ObjectFile::doodads;
}

// The first is the table that lists the types; the others only add to its rows.
std::vector<std::string> stock_value_files(ObjectFile kind) {
    if (is_placeable(kind)) {
        std::vector<std::string> names = table_files_of(static_cast<StockKind>(kind));
        if (kind == ObjectFile::units) {
            names.insert(names.end(), {"Units/UnitWeapons.slk", "Units/UnitAbilities.slk", "Units/UnitWeaponsFunc.txt",
                                       "Units/UnitWeaponsSkin.txt"});
        }
        return names;
    }
    const char* stem = kind == ObjectFile::upgrades ? "Upgrade" : "Ability";
    std::vector<std::string> names{fmt::format("Units/{}{}Data.slk", stem, kind == ObjectFile::buffs ? "Buff" : "")};
    for (const char* race : {"Human", "Orc", "Undead", "NightElf", "Neutral", "Campaign", "Common", "Item"}) {
        for (const char* part : {"Func", "Strings"}) names.push_back(fmt::format("Units/{}{}{}.txt", race, stem, part));
    }
    for (const char* part : {"Skin", "SkinStrings"}) names.push_back(fmt::format("Units/{}{}.txt", stem, part));
    return names;
}

bool lists_id(std::string_view list, std::string_view id) {
    return !id.empty() && list.find(id) != std::string_view::npos;
}

const std::string* stock_cell(const TableRow& row, const std::string& column) {
    auto found = row.find(column);
    if (found == row.end()) found = row.find(column + ":sd");
    return found == row.end() ? nullptr : &found->second;
}

} // namespace

FieldType type_of_form(std::string_view form) {
    constexpr std::string_view whole_forms[] = {"int",         "bool",      "attackBits",
                                                "channelType", "deathType", "detectionType",
                                                "spellDetail", "teamColor", "defenseTypeInt"};
    if (form.ends_with("Flags") || std::ranges::count(whole_forms, form) > 0) return FieldType::whole;
    return form == "real" ? FieldType::real : form == "unreal" ? FieldType::unreal : FieldType::text;
}

FieldInfo field_like(const ObjectChange& stored) {
    const auto* text = std::get_if<std::string>(&stored.value);
    const FieldType number = std::holds_alternative<i32>(stored.value) ? FieldType::whole
                             : stored.unreal                           ? FieldType::unreal
                                                                       : FieldType::real;
    return {.id = stored.field,
            .name = stored.field.text(),
            .category = "other",
            .type = text ? FieldType::text : number,
            .per_level = stored.level > 0,
            .data = stored.column,
            .is_prose = text && string_number(*text)};
}

ObjectSchema::ObjectSchema(const Assets& assets, ObjectFile kind) : kind_(kind) {
    Warnings damage; // a table that cannot be read leaves its values unknown
    const auto read = [&](const std::vector<std::string>& names) { return read_tables(assets, names, damage); };
    editor_strings_ = std::move(read({"UI/WorldEditStrings.txt", "UI/WorldEditGameStrings.txt"})["WorldEditStrings"]);
    const std::vector<std::string> files = stock_value_files(kind);
    if (const Table listed = read({files.front()}); !listed.empty()) {
        stock_ = read(files);
        std::erase_if(stock_, [&](const auto& entry) { return !listed.contains(entry.first); });
    }
    read_metadata(read({metadata_files[static_cast<int>(kind)]}), read({"UI/UnitEditorData.txt"}));
    has_metadata_ = !fields_.empty();
    if (!has_metadata_) fields_ = usual_fields(kind);
}

void ObjectSchema::read_metadata(const Table& metadata, const Table& choices) {
    std::vector<std::tuple<std::ptrdiff_t, std::string_view, const std::string*, const TableRow*>> rows;
    for (const auto& [id, row] : metadata) {
        const auto rank = std::ranges::find(category_order, cell(row, "category")) - std::begin(category_order);
        rows.emplace_back(rank, cell(row, "sort"), &id, &row);
    }
    std::ranges::sort(rows, {}, [](const auto& row) {
        return std::tuple(std::get<0>(row), std::get<1>(row), std::string_view(*std::get<2>(row)));
    });
    for (const auto& [rank, order, id, cells] : rows) {
        const TableRow& row = *cells;
        const auto whole = [&](const char* column, float otherwise = 0) {
            return static_cast<int>(std::clamp(cell_number(cell(row, column)).value_or(otherwise), -1.0f, 1000.0f));
        };
        FieldInfo field{.id = FourCC(*id),
                        .name = editor_text(cell(row, "displayname")),
                        .category = std::string(cell(row, "category")),
                        .type = type_of_form(cell(row, "type")),
                        .form = std::string(cell(row, "type")),
                        .per_level = whole("repeat") > 0,
                        .data = whole("data"),
                        .is_prose = whole("stringext") > 0,
                        .column = lower(cell(row, "field")),
                        .item = whole("index", -1),
                        .in_profile = cell(row, "slk") == "Profile",
                        .only_for = std::string(cell(row, "usespecific")),
                        .not_for = std::string(cell(row, "notspecific"))};
        if (kind_ == ObjectFile::items && whole("useitem") == 0) continue;
        if (kind_ == ObjectFile::units) {
            field.for_units = whole("useunit") > 0;
            field.for_heroes = whole("usehero") > 0;
            field.for_buildings = whole("usebuilding") > 0;
            if (!field.for_units && !field.for_heroes && !field.for_buildings) continue;
        }
        if (field.name.empty()) field.name = cell(row, "field");
        if (field.type != FieldType::text) {
            field.least = cell_number(cell(row, "minval"));
            field.most = cell_number(cell(row, "maxval"));
        }
        if (field.form == "bool") field.choices = {{"0", "No"}, {"1", "Yes"}};
        const auto section = choices.find(field.form);
        for (int i = 0; section != choices.end() && section->second.contains(fmt::format("{:02}", i)); ++i) {
            const std::string& line = section->second.at(fmt::format("{:02}", i));
            const std::string value(list_item(line, 0));
            // The editor's menus write "Air, &Air", with the key that chooses it marked.
            std::string name = editor_text(list_item(line, 1));
            if (name.find('&') != std::string::npos) name.resize(std::min(name.find(','), name.size()));
            std::erase(name, '&');
            field.choices.push_back({value, name.empty() ? value : name});
        }
        fields_.push_back(std::move(field));
    }
}

std::string ObjectSchema::editor_text(std::string_view text) const {
    for (int hops = 0; hops < 4 && text.starts_with("WESTRING_"); ++hops) text = cell(editor_strings_, lower(text));
    return text.starts_with("WESTRING_") ? std::string() : std::string(text);
}

const FieldInfo* ObjectSchema::field(FourCC id) const {
    const auto found = std::ranges::find(fields_, id, &FieldInfo::id);
    return found == fields_.end() ? nullptr : &*found;
}

std::vector<const FieldInfo*> ObjectSchema::fields_of(FourCC base) const {
    const TableRow* stock = row(base);
    const std::string id = base.text();
    const std::string_view code = stock ? cell(*stock, "code") : "";
    const bool is_hero = base[0] >= 'A' && base[0] <= 'Z';
    const bool is_building = stock && cell(*stock, "isbldg") == "1";
    std::vector<const FieldInfo*> fields;
    for (const FieldInfo& field : fields_) {
        const bool suits = is_hero       ? field.for_heroes
                           : is_building ? field.for_buildings
                                         : field.for_units || (!stock && field.for_buildings);
        const bool specific = field.only_for.empty() || lists_id(field.only_for, id) || lists_id(field.only_for, code);
        if (suits && specific && !lists_id(field.not_for, id)) fields.push_back(&field);
    }
    return fields;
}

FourCC ObjectSchema::name_field() const {
    constexpr FourCC ids[] = {"unam", "unam", "bnam", "dnam", "anam", "fnam", "gnam"};
    return ids[static_cast<int>(kind_)];
}

FourCC ObjectSchema::level_count_field() const {
    constexpr FourCC ids[] = {{}, {}, {}, "dvar", "alev", {}, "glvl"};
    return ids[static_cast<int>(kind_)];
}

const TableRow* ObjectSchema::row(FourCC id) const {
    if (stock_.empty()) return is_placeable(kind_) ? stock_row(static_cast<StockKind>(kind_), id) : nullptr;
    const auto found = stock_.find(id.text());
    return found == stock_.end() ? nullptr : &found->second;
}

std::vector<FourCC> ObjectSchema::stock_types() const {
    std::vector<FourCC> ids;
    if (stock_.empty() && is_placeable(kind_)) ids = farsight::stock_types(static_cast<StockKind>(kind_));
    for (const auto& [id, row] : stock_) {
        if (id.size() == 4) ids.emplace_back(id);
    }
    std::ranges::sort(ids);
    return ids;
}

std::optional<std::string> ObjectSchema::stock_value(FourCC base, const FieldInfo& field, int level) const {
    const TableRow* stock = row(base);
    if (!stock || field.column.empty()) return std::nullopt;
    const auto shown = [&](std::string_view value) { return is_blank_cell(value) ? "" : editor_text(value); };
    std::string column = field.column;
    if (field.data > 0) column += static_cast<char>('a' + (field.data - 1) % 26);
    const std::string* plain = stock_cell(*stock, column);
    if (!field.per_level) {
        if (!plain) return std::nullopt;
        // A sentence's commas part no list.
        const bool whole_cell = field.item < 0 || !field.in_profile || (field.is_prose && !plain->starts_with('"'));
        return shown(whole_cell ? *plain : list_item(*plain, field.item));
    }
    // A level that the tables lack repeats the last that they have.
    for (; level >= 1; --level) {
        for (const std::string& numbered :
             {fmt::format("{}{}", column, level), fmt::format("{}{:02}", column, level)}) {
            if (const std::string* value = stock_cell(*stock, numbered)) return shown(*value);
        }
        if (plain && !list_item(*plain, level - 1).empty()) return shown(list_item(*plain, level - 1));
    }
    return std::nullopt;
}

std::string ObjectSchema::stock_name(FourCC base) const {
    if (const TableRow* stock = row(base)) {
        for (const char* column : {"name", "editorname", "bufftip", "comment", "comments"}) {
            if (std::string name = editor_text(list_item(cell(*stock, column), 0)); !name.empty()) return name;
        }
    }
    return base.text();
}

const ObjectSchema& ObjectSchemas::of(ObjectFile kind) {
    std::optional<ObjectSchema>& schema = schemas_[static_cast<std::size_t>(kind)];
    if (!schema) schema.emplace(*assets_, kind);
    return *schema;
}

} // namespace farsight
