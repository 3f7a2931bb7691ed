#include "edit/script_unit_fields.h"

#include <algorithm>

#include "edit/script_steps.h"
#include "formats/item_tables.h"
#include "formats/map_lists.h"
#include "world/object_traits.h"

namespace farsight {
namespace {

// {"ratf": 50, "ckng": 25}
std::vector<Chance> amounts_by_type(const Json& object, const char* key, int most) {
    if (!object.is_object()) fail("\"{}\" must give a number for each type, such as {{\"ratf\": 1}}", key);
    JsonFields numbers(object);
    std::vector<Chance> amounts;
    for (const Json::Member& member : object.members())
        amounts.push_back(
            {type_id(member.key), required(numbers.whole(member.key.c_str(), 0, most), member.key.c_str())});
    return amounts;
}

void read_drop_fields(JsonFields& fields, const Document& map, Placement& placement) {
    const Json* drops = fields.find("drops");
    if (drops) {
        if (!drops->is_array()) fail("\"drops\" must be a list of sets, such as [{{\"ratf\": 50, \"ckng\": 50}}]");
        placement.item_table = -1;
        placement.item_sets.clear();
        for (const Json& set : drops->values()) {
            int total = 0;
            for (const Chance& chance : placement.item_sets.emplace_back(amounts_by_type(set, "drops", 100)))
                total += chance.percent;
            if (total > 100) fail("the chances in one set of \"drops\" add up to {}, which is over 100", total);
        }
    }
    const std::optional<int> table = fields.whole("item_table", -1, most_int);
    if (!table) return;
    if (drops && *table >= 0) fail("an object has either \"drops\" or an \"item_table\"");
    const std::vector<ItemTable> tables = map.info() ? read_item_tables(*map.info()) : std::vector<ItemTable>();
    if (*table >= 0 && std::ranges::find(tables, *table, &ItemTable::number) == tables.end())
        fail("the map has no item table {}", *table);
    placement.item_table = *table;
    if (*table >= 0) placement.item_sets.clear();
}

void read_inventory_field(JsonFields& fields, UnitFields& unit) {
    const Json* list = fields.find("inventory");
    if (!list) return;
    const auto is_slot = [](const Json& entry) { return entry.is_null() || entry.is_string(); };
    if (!list->is_array() || list->size() > inventory_slots || !std::ranges::all_of(list->values(), is_slot))
        fail("\"inventory\" must list up to {} item types, with null for an empty slot", inventory_slots);
    unit.inventory.clear();
    for (std::size_t slot = 0; slot < list->size(); ++slot) {
        if (list->at(slot).is_string())
            unit.inventory.push_back({static_cast<i32>(slot), type_id(list->at(slot).text())});
    }
}

void read_hero_fields(JsonFields& fields, const ObjectTraits& traits, UnitFields& unit) {
    unit.strength = fields.whole("strength", 0, most_int).value_or(unit.strength);
    unit.agility = fields.whole("agility", 0, most_int).value_or(unit.agility);
    unit.intelligence = fields.whole("intelligence", 0, most_int).value_or(unit.intelligence);
    const Json* skills = fields.find("skills");
    if (!skills) return;
    for (const auto [skill, level] : amounts_by_type(*skills, "skills", most_skill_levels)) {
        if (!traits.skills.empty() && std::ranges::find(traits.skills, skill) == traits.skills.end()) {
            std::string known;
            for (const FourCC other : traits.skills) known += " " + other.text();
            fail("this hero has no skill {}; it has:{}", skill.text(), known);
        }
        set_skill_level(unit, skill, level);
    }
}

void read_acquisition_field(JsonFields& fields, UnitFields& unit) {
    constexpr std::array<const char*, 2> names{"normal", "camp"};
    const Json* value = fields.find("acquisition");
    if (!value) return;
    unit.acquire_range = value->is_number()                          ? *fields.number("acquisition", 0)
                         : *fields.choice("acquisition", names) == 0 ? -1
                                                                     : camp_acquire_range;
}

void read_waygate_field(JsonFields& fields, const Document& map, UnitFields& unit) {
    const std::optional<std::string> name = fields.text("waygate");
    if (!name) return;
    const std::span<const Region> regions = map.regions();
    const auto region = std::ranges::find(regions, *name, &Region::name);
    if (region == regions.end() && !name->empty()) fail("the map has no region \"{}\"", *name);
    unit.waygate = name->empty() ? -1 : region->number;
}

void read_random_fields(JsonFields& fields, const ObjectTraits& traits, UnitFields& unit) {
    const std::optional<int> level = fields.whole("random_level", -1, highest_random_level);
    const std::optional<int> kind = traits.is_unit() ? std::nullopt : fields.choice("random_class", item_class_words);
    if (!level && !kind) return;
    const RandomRange range = random_range_of(unit);
    set_random_range(unit, {level.value_or(range.level), kind.value_or(range.item_class)});
}

} // namespace

void read_typed_fields(JsonFields& fields, const Document& map, Placement& placement) {
    const ObjectTraits traits = traits_of(map, placement);
    UnitFields& unit = placement.unit;
    if (traits.drops()) read_drop_fields(fields, map, placement);
    if (traits.is_unit()) read_acquisition_field(fields, unit);
    if (traits.inventory) read_inventory_field(fields, unit);
    if (traits.hero) read_hero_fields(fields, traits, unit);
    if (traits.waygate) read_waygate_field(fields, map, unit);
    if (traits.own_colour)
        placement.colour = fields.whole("colour", -1, player_slots(map) - 1).value_or(placement.colour);
    if (traits.random) read_random_fields(fields, traits, unit);
}

} // namespace farsight
