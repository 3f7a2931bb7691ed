#include "world/object_traits.h"

#include <algorithm>
#include <initializer_list>

#include "formats/object_data.h"
#include "world/appearance.h"
#include "world/catalogue.h"
#include "world/script_link.h"

namespace farsight {
namespace {

// A map's own ability works as the stock one that it derives from.
bool has_ability_like(const Document& map, const Appearance& type, std::initializer_list<FourCC> wanted) {
    const auto* data = map.part<ObjectData>("war3map.w3a");
    return std::ranges::any_of(type.abilities, [&](FourCC ability) {
        if (data) {
            const auto custom = std::ranges::find(data->custom, ability, &ObjectDefinition::id);
            if (custom != data->custom.end()) ability = custom->base;
        }
        return std::ranges::find(wanted, ability) != wanted.end();
    });
}

std::optional<ScriptRole> role_of_type(const Document& map, const Placement& placement, const Appearance& type) {
    if (placement.type == FourCC("iDNR")) return ScriptRole::item;
    if (const ScriptLink* link = script_link(map); link && !type.known) {
        for (const ScriptCreation& creation : link->script->creations) {
            if (creation.record.type == placement.type && creation.record.kind == placement.kind)
                return creation.form->role;
        }
    }
    if (placement.kind == PlacementKind::unit)
        return type.category == Category::item ? ScriptRole::item : ScriptRole::unit;
    const bool may_be_destructible = type.category == Category::destructible || (!type.known && has_drops(placement));
    return may_be_destructible ? std::optional(ScriptRole::destructible) : std::nullopt;
}

} // namespace

ObjectTraits traits_of(const Document& map, const Placement& placement) {
    const bool listed = placement.kind == PlacementKind::unit || placement.kind == PlacementKind::doodad;
    if (!listed || !map.catalogue || is_start_location(placement)) return {};
    // The skin changes only the looks.
    const Appearance& type = map.catalogue->appearance(placement.kind, placement.type, {}, 0, ArtMode::sd);
    ObjectTraits traits{.role = role_of_type(map, placement, type)};
    traits.random = is_random_type(placement.type) && placement.type != FourCC("bDNR");
    if (!traits.is_unit()) return traits;

    const ScriptLink* link = script_link(map);
    const auto script_sets = [&](ScriptField field) {
        return link && link->script->fields_set.contains({placement.type, field});
    };
    const bool unknown = !type.known && !is_random_type(placement.type);
    traits.building = type.category == Category::building;
    traits.hero = placement.type[0] >= 'A' && placement.type[0] <= 'Z'; // as the game tells them
    traits.mana = traits.hero || unknown || type.max_mana > 0 || script_sets(ScriptField::mana);
    traits.gold = type.gold_mine || type.base_type == FourCC("ngol") || type.base_type == FourCC("ugol") ||
                  has_ability_like(map, type, {"Agld", "Abgm", "Aegm"}) || script_sets(ScriptField::gold);
    traits.waygate =
        type.base_type == FourCC("nwgt") || has_ability_like(map, type, {"Awrp"}) || script_sets(ScriptField::waygate);
    traits.inventory = traits.hero || unknown || script_sets(ScriptField::inventory) ||
                       has_ability_like(map, type, {"AInv", "Aihn", "Aion", "Aiun", "Aien", "Apak"});
    traits.own_colour = type.custom_team_colour || unknown;
    traits.fixed_colour = type.team;
    traits.skills = type.hero_abilities;
    return traits;
}

void set_skill_level(UnitFields& unit, FourCC skill, int level) {
    const auto known = std::ranges::find(unit.abilities, skill, &UnitAbility::type);
    if (known == unit.abilities.end()) {
        if (level > 0) unit.abilities.push_back({.type = skill, .level = level});
    } else if (level > 0) {
        known->level = level;
    } else {
        unit.abilities.erase(known);
    }
}

// The level is a signed number of three bytes, below the class.
RandomRange random_range_of(const UnitFields& unit) {
    const u32 kind = unit.random_level_and_class >> 24;
    return {static_cast<i32>(unit.random_level_and_class << 8) >> 8,
            kind < item_class_words.size() ? static_cast<int>(kind) : 0};
}

std::optional<RandomRange> random_item_range(FourCC id) {
    const bool has_class = id[1] > 'h' && id[1] - 'h' < std::ssize(item_class_words);
    if (id[0] != 'Y' || id[2] != 'I' || (id[1] != 'Y' && !has_class)) return {};
    return RandomRange{id[3] - '0', has_class ? id[1] - 'h' : 0};
}

FourCC random_item_id(RandomRange range) {
    const char kind = range.item_class == 0 ? 'Y' : static_cast<char>('h' + range.item_class);
    return FourCC(std::string{'Y', kind, 'I', static_cast<char>('0' + range.level)});
}

void set_random_range(UnitFields& unit, RandomRange range) {
    unit.random_mode = unit.random_table = unit.random_column = 0;
    unit.random_choices.clear();
    unit.random_level_and_class = static_cast<u32>(range.item_class) << 24 | (static_cast<u32>(range.level) & 0xFFFFFF);
}

} // namespace farsight
