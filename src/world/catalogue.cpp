#include "world/catalogue.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

#include "core/text.h"
#include "formats/map_terrain.h"
#include "world/game_tables.h"
#include "world/water_level.h"

namespace farsight {
namespace {

constexpr float most_water_frames = 100; // they are numbered with two digits

constexpr std::pair<char, std::string_view> tileset_names[] = {
    {'A', "Ashenvale"},        {'B', "Barrens"},          {'C', "Felwood"},
    {'D', "Dungeon"},          {'F', "Lordaeron Fall"},   {'G', "Underground"},
    {'I', "Icecrown Glacier"}, {'J', "Dalaran Ruins"},    {'K', "Black Citadel"},
    {'L', "Lordaeron Summer"}, {'N', "Northrend"},        {'O', "Outland"},
    {'P', "Cityscape Ruins"},  {'Q', "Village Fall"},     {'R', "Lordaeron Capital Ruins"},
    {'V', "Village"},          {'W', "Lordaeron Winter"}, {'X', "Dalaran"},
    {'Y', "Cityscape"},        {'Z', "Sunken Ruins"},     {'e', "Lordaeron Capital"},
    {'u', "Undercity"},
};

const TableRow* find_row(const Table& table, const std::string& id) {
    const auto found = table.find(id);
    return found == table.end() ? nullptr : &found->second;
}

std::string joined_path(const TableRow& row, const std::string& folder, const std::string& file) {
    if (cell(row, folder).empty()) return std::string(cell(row, file));
    return fmt::format("{}\\{}", cell(row, folder), cell(row, file));
}

std::string name_in(const GameTables& tables, const TableRow& row, FourCC id) {
    std::string name = tables.display_text(cell(row, "name"));
    if (name.empty()) name = cell(row, "comment");
    return name.empty() ? id.text() : name;
}

vec4 water_colour(const TableRow& row, std::string_view band) {
    vec4 colour;
    for (int i = 0; i < 4; ++i) {
        colour[i] = cell_number(cell(row, fmt::format("{}_{}", band, "rgba"[i]))).value_or(255);
    }
    return glm::clamp(colour / 255.0f, 0.0f, 1.0f);
}

} // namespace

struct Catalogue::State {
    GameTables tables;
    std::mutex mutex;
    std::map<std::tuple<u32, u32, int, PlacementKind, ArtMode>, Appearance> answers;
};

Catalogue::Catalogue() : state_(std::make_unique<State>()) {}

Catalogue::Catalogue(const Assets& assets, const MapContent& content, Warnings& warnings) : Catalogue() {
    state_->tables = with_map_data(read_game_tables(assets, warnings), content);
}

Catalogue::Catalogue(const Catalogue& earlier, const MapContent& content) : Catalogue() {
    state_->tables = with_map_data(earlier.state_->tables, content);
}

Catalogue::~Catalogue() = default;

const Appearance& Catalogue::appearance(PlacementKind kind, FourCC type, FourCC skin, int variation,
                                        ArtMode mode) const {
    const std::tuple key(type.value, skin.value, variation, kind, mode);
    {
        const std::lock_guard lock(state_->mutex);
        if (const auto found = state_->answers.find(key); found != state_->answers.end()) return found->second;
    }
    Appearance answer = describe_type(state_->tables, kind, type, skin, variation, mode);
    const std::lock_guard lock(state_->mutex);
    return state_->answers.emplace(key, std::move(answer)).first->second;
}

std::vector<PaletteEntry> Catalogue::palette() const {
    const GameTables& tables = state_->tables;
    std::vector<PaletteEntry> entries;
    const auto add = [&](const ObjectTable& table, PlacementKind kind) {
        for (const FourCC type : table.types()) {
            const Appearance& look = appearance(kind, type, {}, 0, ArtMode::sd);
            entries.push_back({kind, look.category, type, look.name, look.base_type != type});
        }
    };
    add(tables.doodads, PlacementKind::doodad);
    add(tables.destructibles, PlacementKind::doodad);
    add(tables.units, PlacementKind::unit);
    add(tables.items, PlacementKind::unit);
    std::ranges::sort(entries, {},
                      [](const PaletteEntry& entry) { return std::tie(entry.category, entry.name, entry.type); });
    return entries;
}

std::optional<GroundArt> Catalogue::ground(FourCC id) const {
    const TableRow* row = find_row(state_->tables.grounds, id.text());
    if (!row || cell(*row, "file").empty()) return std::nullopt;
    const auto allows = [&](const std::string& column) {
        return cell(*row, column) != "0" && lower(cell(*row, column)) != "false";
    };
    return GroundArt{name_in(state_->tables, *row, id), joined_path(*row, "dir", "file"), allows("walkable"),
                     allows("flyable"), allows("buildable")};
}

std::optional<CliffArt> Catalogue::cliff(FourCC id) const {
    const TableRow* row = find_row(state_->tables.cliffs, id.text());
    if (!row || cell(*row, "texfile").empty()) return std::nullopt;
    return CliffArt{name_in(state_->tables, *row, id), joined_path(*row, "texdir", "texfile"),
                    FourCC(cell(*row, "groundtile")), std::string(cell(*row, "cliffmodeldir")),
                    std::string(cell(*row, "rampmodeldir"))};
}

std::optional<WaterArt> Catalogue::water(char tileset) const {
    const TableRow* row = find_row(state_->tables.water, fmt::format("{}Sha", tileset));
    if (!row) return std::nullopt;
    WaterArt art;
    art.offset = water_offset(tileset);
    art.lit = cell(*row, "lighting") != "0";
    art.impassable = cell(*row, "impassable") == "1";
    const std::array<std::string, 3> shore_columns{"shoreicfile", "shoresfile", "shoreocfile"};
    for (std::size_t i = 0; i < shore_columns.size(); ++i) {
        if (const std::string_view name = cell(*row, shore_columns[i]); !name.empty())
            art.shore_models[i] = fmt::format("{0}\\{1}\\{1}0.mdx", cell(*row, "shoredir"), name);
    }
    art.frames_per_second = cell_number(cell(*row, "texrate")).value_or(0);
    const auto frames =
        static_cast<int>(std::clamp(cell_number(cell(*row, "numtex")).value_or(0), 0.0f, most_water_frames));
    for (int i = 0; i < frames; ++i) art.frames.push_back(fmt::format("{}{:02}", cell(*row, "texfile"), i));
    art.shallow = {water_colour(*row, "smin"), water_colour(*row, "smax")};
    art.deep = {water_colour(*row, "dmin"), water_colour(*row, "dmax")};
    return art;
}

float Catalogue::water_offset(char tileset) const {
    const TableRow* row = find_row(state_->tables.water, fmt::format("{}Sha", tileset));
    const std::optional<float> tiles = row ? cell_number(cell(*row, "height")) : std::nullopt;
    return tiles ? *tiles * tile_size : usual_water_offset(tileset);
}

std::string_view Catalogue::setting(const std::string& section, const std::string& key) const {
    return state_->tables.setting(section, key);
}

std::optional<std::string> Catalogue::blight_texture(char tileset) const {
    const std::string_view texture = list_item(state_->tables.setting("TileSets", {tileset}), 1);
    return texture.empty() ? std::nullopt : std::optional<std::string>(texture);
}

std::string Catalogue::tileset_name(char tileset) const {
    std::string name = state_->tables.display_text(list_item(state_->tables.setting("TileSets", {tileset}), 0));
    if (!name.empty()) return name;
    for (const auto& [letter, built_in] : tileset_names) {
        if (letter == tileset) return std::string(built_in);
    }
    return fmt::format("Tileset {}", tileset);
}

const StringTable& Catalogue::strings() const {
    return state_->tables.strings;
}

} // namespace farsight
