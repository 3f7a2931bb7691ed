#include "world/object_table.h"

#include <algorithm>

#include "core/text.h"

namespace farsight {
namespace {

struct Field {
    FourCC id;
    std::string_view column;
};

// clang-format off
constexpr Field fields[] = {
    {"unam", "name"}, {"umdl", "file"}, {"usca", "modelscale"}, {"uver", "fileverflags"}, {"ubdg", "isbldg"},
    {"uclr", "red"}, {"uclg", "green"}, {"uclb", "blue"}, {"utco", "teamcolor"}, {"uani", "animprops"},
    {"ushu", "unitshadow"}, {"ushb", "buildingshadow"}, {"uubs", "ubersplat"}, {"upat", "pathtex"},
    {"ushw", "shadoww"}, {"ushh", "shadowh"}, {"ushx", "shadowx"}, {"ushy", "shadowy"},
    {"umxp", "maxpitch"}, {"umxr", "maxroll"}, {"umvh", "moveheight"}, {"umvf", "movefloor"}, {"umvt", "movetp"},
    {"unsf", "editorsuffix"}, {"urac", "race"}, {"util", "tilesets"}, {"uine", "ineditor"}, {"uhos", "hostilepal"},
    {"ucol", "collision"}, {"ulev", "level"}, {"uhpm", "hp"}, {"umpm", "manan"}, {"unbm", "nbmmicon"},
    {"uabi", "abillist"}, {"uhab", "heroabillist"}, {"utcc", "customteamcolor"},

    {"ifil", "file"}, {"isca", "scale"}, {"iclr", "colorr"}, {"iclg", "colorg"}, {"iclb", "colorb"},
    {"icla", "class"}, {"ilev", "level"},

    {"bnam", "name"}, {"bsuf", "editorsuffix"}, {"bfil", "file"}, {"bvar", "numvar"}, {"bshd", "shadow"},
    {"bmis", "minscale"}, {"bmas", "maxscale"}, {"bvcr", "colorr"}, {"bvcg", "colorg"}, {"bvcb", "colorb"},
    {"btxi", "texid"}, {"btxf", "texfile"}, {"bmap", "maxpitch"}, {"bmar", "maxroll"},
    {"bfxr", "fixedrot"}, {"bptx", "pathtex"}, {"bptd", "pathtexdeath"}, {"bwal", "walkable"}, {"btar", "targtype"},
    {"bcat", "category"}, {"btil", "tilesets"}, {"bonc", "oncliffs"}, {"bonw", "onwater"},

    {"dnam", "name"}, {"dfil", "file"}, {"dvar", "numvar"}, {"ddes", "defscale"},
    {"dmis", "minscale"}, {"dmas", "maxscale"}, {"dvr1", "vertr"}, {"dvg1", "vertg"}, {"dvb1", "vertb"},
    {"dmap", "maxpitch"}, {"dmar", "maxroll"}, {"dfxr", "fixedrot"}, {"dptx", "pathtex"}, {"dshd", "shadow"},
    {"dflt", "floats"}, {"dwlk", "walkable"}, {"dcat", "category"}, {"dtil", "tilesets"}, {"donc", "oncliffs"},
    {"donw", "onwater"},
};
// clang-format on

const std::string* find_cell(const TableRow* row, const std::string& column) {
    if (!row) return nullptr;
    const auto found = row->find(column);
    return found == row->end() ? nullptr : &found->second;
}

// "vertr01" for the first variation.
std::string numbered(std::string_view column, int number) {
    return fmt::format("{}{:02}", column, number);
}

} // namespace

std::string_view column_of_field(FourCC field) {
    const auto* found = std::ranges::find(fields, field, &Field::id);
    return found == std::end(fields) ? std::string_view() : found->column;
}

FourCC field_of_column(ObjectFile file, std::string_view column) {
    if (file == ObjectFile::items && column == "name") return "unam";
    constexpr std::string_view first_letters = "uibdafg"; // by ObjectFile
    const auto* found = std::ranges::find_if(fields, [&](const Field& field) {
        return field.id[0] == first_letters[static_cast<std::size_t>(file)] && field.column == column;
    });
    return found == std::end(fields) ? FourCC() : found->id;
}

const std::string* ObjectRow::find(const std::string& column) const {
    if (const auto* value = find_cell(changes_, column)) return value;
    if (!stock_) return find_cell(built_in_, column);
    const char* suffix = mode_ == ArtMode::hd ? ":hd" : mode_ == ArtMode::de ? ":de" : ":sd";
    if (const auto* value = find_cell(stock_, column + suffix)) return value;
    if (const auto* value = find_cell(stock_, column)) return value;
    if (const auto* value = find_cell(stock_, column + ":sd")) return value;
    return find_cell(built_in_, column);
}

std::string_view ObjectRow::text(const std::string& column) const {
    const std::string* value = find(column);
    return !value || is_blank_cell(*value) ? std::string_view() : trim(*value);
}

std::string_view ObjectRow::path(const std::string& column) const {
    const std::string_view value = text(column);
    const std::string stem = lower(without_extension(value));
    return stem == "none" || is_blank_cell(stem) ? std::string_view() : value;
}

std::optional<float> ObjectRow::variation_number(const std::string& column, int variation) const {
    const std::string own_column = numbered(column, variation + 1);
    if (const auto* value = find_cell(changes_, own_column)) return cell_number(*value);
    if (const auto* value = find_cell(changes_, column)) return cell_number(*value);
    // Reforged keeps one list where the classic table has a column per variation.
    if (const auto value = cell_number(list_item(text(column), variation))) return value;
    return number(own_column);
}

void ObjectTable::add_map_data(const ObjectData& data) {
    for (const auto* definitions : {&data.stock, &data.custom}) {
        for (const ObjectDefinition& definition : *definitions) {
            MapObject& object = map_objects_[definition.id ? definition.id : definition.base];
            if (!object.base) object.base = definition.base;
            for (const ObjectChange& change : definition.changes) {
                const std::string_view column = column_of_field(change.field);
                if (column.empty()) continue;
                const bool per_variation = column.starts_with("vert") && change.level > 0;
                object.changes[per_variation ? numbered(column, change.level) : std::string(column)] =
                    std::visit([](const auto& value) { return fmt::format("{}", value); }, change.value);
            }
        }
    }
}

ObjectTable ObjectTable::without_map_data() const {
    return {kind_, stock_, from_install_};
}

bool ObjectTable::defines(FourCC type) const {
    return map_objects_.contains(type) || stock_->contains(type.text()) || stock_row(kind_, type) != nullptr;
}

ObjectRow ObjectTable::row(FourCC type, ArtMode mode) const {
    // A custom type copies the game's row, not the map's changes to that row.
    const auto object = map_objects_.find(type);
    const bool in_map = object != map_objects_.end();
    const FourCC base = in_map ? object->second.base : type;
    const auto stock = stock_->find(base.text());
    const TableRow* game = stock == stock_->end() ? nullptr : &stock->second;
    // A row without a model is only a part of one, such as the few lines that a map brings.
    const bool whole = find_cell(game, "file") || find_cell(game, "file:sd");
    return {base, game, whole ? nullptr : stock_row(kind_, base), in_map ? &object->second.changes : nullptr, mode};
}

std::vector<FourCC> ObjectTable::types() const {
    std::vector<FourCC> types;
    if (!from_install_ || stock_->empty()) types = stock_types(kind_);
    for (const auto& [id, row] : *stock_) {
        if (id.size() == 4) types.emplace_back(id);
    }
    for (const auto& [id, object] : map_objects_) types.push_back(id);
    std::ranges::sort(types);
    types.erase(std::unique(types.begin(), types.end()), types.end());
    return types;
}

} // namespace farsight
