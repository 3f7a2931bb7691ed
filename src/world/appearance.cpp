#include "world/appearance.h"

#include <algorithm>

#include "core/text.h"
#include "world/game_tables.h"
#include "world/owners.h"
#include "world/stock_types.h"

namespace farsight {
namespace {

constexpr int most_variations = 100;

int whole_number(const ObjectRow& row, const std::string& column, int fallback) {
    return static_cast<int>(std::clamp(row.number(column).value_or(static_cast<float>(fallback)), -1e6f, 1e6f));
}

bool is_set(const ObjectRow& row, const std::string& column, bool fallback = false) {
    if (row.text(column).empty()) return fallback;
    return whole_number(row, column, 0) != 0 || lower(row.text(column)) == "true";
}

std::vector<FourCC> ids_in(const ObjectRow& row, const std::string& column) {
    std::vector<FourCC> ids;
    for (const std::string_view id : split(row.text(column), ',')) {
        if (trim(id).size() == 4) ids.emplace_back(trim(id));
    }
    return ids;
}

using Words = std::initializer_list<std::pair<std::string_view, std::string_view>>;

// The word for a cell's code, or else the code.
std::string word_for(std::string_view code, Words words) {
    const auto* found = std::ranges::find(words, code, &Words::value_type::first);
    return std::string(found == words.end() ? code : found->second);
}

vec3 tint_of(std::optional<float> red, std::optional<float> green, std::optional<float> blue) {
    return glm::clamp(vec3(red.value_or(255), green.value_or(255), blue.value_or(255)) / 255.0f, 0.0f, 1.0f);
}

std::string shadow_texture(std::string_view name) {
    return name.empty() ? std::string() : fmt::format("ReplaceableTextures\\Shadows\\{}", name);
}

// "Tree.mdl" and "3" give "Tree3.mdl".
std::string with_suffix(std::string_view file, std::string_view suffix) {
    const std::string extension = extension_of(file);
    const std::size_t stem = file.size() - (extension == ".mdl" || extension == ".mdx" ? extension.size() : 0);
    return fmt::format("{}{}{}", file.substr(0, stem), suffix, file.substr(stem));
}

void describe_common(Appearance& look, const GameTables& tables, const ObjectRow& row) {
    look.base_type = row.base();
    look.known = row.in_game_tables();
    look.name = tables.display_text(row.text("name"));
    if (look.name.empty()) look.name = row.text("comment");
    if (look.name.empty()) look.name = name_without_tables(look.type);
    if (const std::string suffix = tables.display_text(row.text("editorsuffix")); !is_blank_cell(suffix)) {
        look.name += fmt::format(" {}", trim(suffix));
    }

    if (const std::string_view file = row.path("file"); !file.empty()) look.models.emplace_back(file);
    look.invisible = look.models.empty() && row.has("file");
    look.stock_model = look.known && !row.changed("file");
    look.pathing_texture = row.path("pathtex");
    look.footprint_known = look.known || row.has("pathtex");
    look.level = whole_number(row, "level", 0);
    if (const std::string_view list = row.text("tilesets"); list.find('*') == std::string_view::npos)
        std::ranges::remove_copy(list, std::back_inserter(look.tilesets), ',');
}

// What doodads and destructibles share.
void describe_scenery(Appearance& look, const ObjectRow& row, int variation) {
    look.variations = std::clamp(whole_number(row, "numvar", 1), 1, most_variations);
    if (!look.models.empty() && look.variations > 1) {
        const std::string number = std::to_string(std::min(variation, look.variations - 1));
        look.models.insert(look.models.begin(), with_suffix(look.models[0], number));
    } else if (!look.models.empty() && !row.has("numvar") && !look.known) {
        // The count is in the game's row, which is absent. The bare name leads: "Bush1" must not become "Bush10".
        look.models.push_back(with_suffix(look.models[0], std::to_string(variation)));
    }
    look.max_pitch = row.number("maxpitch").value_or(0);
    look.max_roll = row.number("maxroll").value_or(0);
    look.min_scale = row.number("minscale").value_or(1);
    look.max_scale = std::max(look.min_scale, row.number("maxscale").value_or(1));
    look.scale_limits_known = row.number("minscale") && row.number("maxscale");
    look.group = word_for(row.text("category"), {{"O", "Props"},
                                                 {"S", "Structures"},
                                                 {"W", "Water"},
                                                 {"C", "Cliffs"},
                                                 {"E", "Environment"},
                                                 {"Z", "Cinematic"},
                                                 {"D", "Trees and destructibles"},
                                                 {"P", "Pathing blockers"},
                                                 {"B", "Bridges and ramps"}});
    look.walkable = is_set(row, "walkable");
    look.on_cliffs = is_set(row, "oncliffs", true);
    look.on_water = is_set(row, "onwater", true);
    if (const float degrees = row.number("fixedrot").value_or(-1); degrees >= 0)
        look.fixed_facing = glm::radians(degrees);
}

void describe_doodad(Appearance& look, const ObjectRow& row, int variation) {
    look.category = Category::doodad;
    describe_scenery(look, row, variation);
    look.scale = row.number("defscale").value_or(1);
    if (row.has("numvar")) variation = std::min(variation, look.variations - 1);
    look.tint = tint_of(row.variation_number("vertr", variation), row.variation_number("vertg", variation),
                        row.variation_number("vertb", variation));
    look.shadow_known = true; // none: a doodad's shadow is baked into the map
    look.bakes_shadow = is_set(row, "shadow");
    look.floats = is_set(row, "floats");
}

void describe_destructible(Appearance& look, const ObjectRow& row, int variation) {
    look.category = Category::destructible;
    describe_scenery(look, row, variation);
    look.tint = tint_of(row.number("colorr"), row.number("colorg"), row.number("colorb"));
    look.replaceable_id = std::max(0, whole_number(row, "texid", 0));
    look.replaceable_texture = row.path("texfile");
    look.shadow.texture = shadow_texture(row.path("shadow"));
    look.shadow_known = look.known || row.has("shadow");
    look.dead_pathing_texture = row.path("pathtexdeath");
    look.tree = row.text("targtype").find("tree") != std::string_view::npos;
}

void describe_item(Appearance& look, const GameTables& tables, const ObjectRow& row) {
    look.category = Category::item;
    look.group = row.text("class");
    look.neutral_team = passive_team;
    look.footprint_known = true; // none
    look.scale = row.number("scale").value_or(1);
    look.tint = tint_of(row.number("colorr"), row.number("colorg"), row.number("colorb"));
    const auto pair = [&](const std::string& key, float fallback) {
        const std::string_view value = tables.setting("Misc", key);
        const float x = cell_number(list_item(value, 0)).value_or(fallback);
        return vec2(x, cell_number(list_item(value, 1)).value_or(x));
    };
    const std::string_view file = tables.setting("Misc", "ItemShadowFile");
    look.shadow_known = !file.empty();
    if (look.shadow_known)
        look.shadow = {shadow_texture(file), pair("ItemShadowSize", 120), pair("ItemShadowOffset", 50)};
}

void describe_unit_shadow(Appearance& look, const ObjectRow& row) {
    look.shadow_known = look.known || row.has("unitshadow") || row.has("buildingshadow");
    look.shadow.texture = shadow_texture(row.path("buildingshadow"));
    if (!look.shadow.texture.empty() || row.path("unitshadow").empty()) return;
    // The defaults are a footman's.
    const vec2 size(row.number("shadoww").value_or(140), row.number("shadowh").value_or(140));
    if (size.x <= 0 || size.y <= 0) return;
    look.shadow = {shadow_texture(row.path("unitshadow")), size,
                   vec2(row.number("shadowx").value_or(50), row.number("shadowy").value_or(50))};
}

GroundImage splat_of(const GameTables& tables, std::string_view id) {
    const auto row = tables.splats.find(std::string(id));
    if (row == tables.splats.end() || cell(row->second, "file").empty()) return {};
    const float half_width = cell_number(cell(row->second, "scale")).value_or(0);
    if (half_width <= 0) return {};
    return {fmt::format("{}\\{}", cell(row->second, "dir"), cell(row->second, "file")), vec2(2 * half_width),
            vec2(half_width)};
}

Movement movement_named(std::string_view name) {
    constexpr std::array<std::string_view, 7> names{"", "foot", "horse", "fly", "hover", "float", "amph"};
    const auto* found = std::ranges::find(names, lower(name));
    return found == names.end() ? Movement::none : static_cast<Movement>(found - names.begin());
}

void describe_unit_role(Appearance& look, const ObjectRow& row) {
    look.movement = movement_named(row.text("movetp"));
    look.collision = std::max(row.number("collision").value_or(0), 0.0f);
    look.max_life = whole_number(row, "hp", 0);
    look.max_mana = whole_number(row, "manan", 0);
    look.abilities = ids_in(row, "abillist");
    look.hero_abilities = ids_in(row, "heroabillist");
    const auto has_any = [&](std::initializer_list<FourCC> wanted) {
        return std::ranges::find_first_of(look.abilities, wanted) != look.abilities.end();
    };
    look.hero = look.type[0] >= 'A' && look.type[0] <= 'Z';
    look.gold_mine = row.has("abillist") ? has_any({"Agld", "Abgm", "Aegm"}) : look.base_type == FourCC("ngol");
    look.shop = has_any({"Aneu", "Ane2"});
    look.minimap_icon = is_set(row, "nbmmicon");
    look.in_editor = is_set(row, "ineditor", true);

    const std::string race = lower(row.text("race"));
    look.group = word_for(race, {{"human", "Human"},
                                 {"orc", "Orc"},
                                 {"undead", "Undead"},
                                 {"nightelf", "Night elf"},
                                 {"naga", "Naga"},
                                 {"creeps", "Creeps"},
                                 {"critters", "Critters"},
                                 {"demon", "Demons"},
                                 {"commoner", "Commoners"},
                                 {"other", "Neutral"}});
    if (is_set(row, "hostilepal") || look.type == FourCC("uDNR")) {
        look.neutral_team = hostile_team;
    } else if (race == "creeps" || race == "critters" || race == "commoner" || race == "other" ||
               look.base_type == FourCC("ngol") || look.type == FourCC("bDNR")) {
        look.neutral_team = passive_team;
    }
}

void describe_unit(Appearance& look, const GameTables& tables, const ObjectRow& row) {
    const bool building = row.has("isbldg") ? is_set(row, "isbldg")
                                            : !row.path("buildingshadow").empty() || !row.text("ubersplat").empty();
    look.category = building ? Category::building : Category::unit;
    if (!look.models.empty() && whole_number(row, "fileverflags", 0) == 2) {
        look.models.insert(look.models.begin(), with_suffix(look.models[0], "_V1"));
    }
    look.scale = row.number("modelscale").value_or(1);
    look.tint = tint_of(row.number("red"), row.number("green"), row.number("blue"));
    look.fly_height = std::max(row.number("moveheight").value_or(0), row.number("movefloor").value_or(-1e6f));
    look.max_pitch = glm::radians(row.number("maxpitch").value_or(0));
    look.max_roll = glm::radians(row.number("maxroll").value_or(0));
    look.team = std::max(-1, whole_number(row, "teamcolor", -1));
    for (const std::string_view prop : split(row.text("animprops"), ',')) {
        if (!trim(prop).empty()) look.anim_props.push_back(lower(trim(prop)));
    }
    if (building) look.fixed_facing = glm::radians(270.0f);
    look.custom_team_colour = is_set(row, "customteamcolor", true);
    look.footprint_known = look.footprint_known || !building;
    describe_unit_role(look, row);
    describe_unit_shadow(look, row);
    look.splat = splat_of(tables, row.text("ubersplat"));
}

// Null if neither the game nor the map defines the type.
const ObjectTable* table_of(const GameTables& tables, PlacementKind kind, FourCC type) {
    const auto pair = kind == PlacementKind::unit ? std::array{&tables.units, &tables.items}
                                                  : std::array{&tables.doodads, &tables.destructibles};
    for (const ObjectTable* table : pair) {
        if (table->defines(type)) return table;
    }
    return nullptr;
}

const ObjectTable& guess_table(const GameTables& tables, PlacementKind kind, FourCC type) {
    if (kind == PlacementKind::unit) return type == FourCC("iDNR") ? tables.items : tables.units;
    // Most stock destructibles have T as their second letter, as in LTlt.
    return type[1] == 'T' ? tables.destructibles : tables.doodads;
}

} // namespace

std::string_view name_of(Category category) {
    constexpr std::array<std::string_view, 6> names{"doodad",   "destructible", "unit",
                                                    "building", "item",         "start location"};
    return names[static_cast<std::size_t>(category)];
}

Appearance describe_type(const GameTables& tables, PlacementKind kind, FourCC type, FourCC skin, int variation,
                         ArtMode mode) {
    Appearance look{.name = type.text(), .type = type, .base_type = type};
    if (kind == PlacementKind::model) return look;
    if (kind == PlacementKind::unit && type == FourCC("sloc")) {
        look.name = "Start Location";
        look.category = Category::start_location;
        look.models = {"Objects\\StartLocation\\StartLocation.mdx"};
        look.defined = look.shadow_known = look.footprint_known = true;
        return look;
    }

    const FourCC shown = table_of(tables, kind, skin) ? skin : type;
    const ObjectTable* table = table_of(tables, kind, shown);
    if (!table) table = &guess_table(tables, kind, shown);
    const ObjectRow row = table->row(shown, mode);
    variation = std::clamp(variation, 0, most_variations);

    look.defined = table_of(tables, kind, type) != nullptr;
    describe_common(look, tables, row);
    if (table == &tables.doodads) describe_doodad(look, row, variation);
    if (table == &tables.destructibles) describe_destructible(look, row, variation);
    if (table == &tables.items) describe_item(look, tables, row);
    if (table == &tables.units) describe_unit(look, tables, row);
    if (type == FourCC("bDNR")) look.category = Category::building;
    if (kind == PlacementKind::unit && type.text().substr(1) == "DNR") look.defined = true; // a random one
    return look;
}

} // namespace farsight
