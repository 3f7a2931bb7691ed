#include "save/script/statements.h"

#include <algorithm>

#include "formats/item_tables.h"
#include "formats/map_lists.h"
#include "world/script_link.h"

namespace farsight {

bool is_generated_creator(const ScriptFunction& function) {
    const std::string_view name = function.name;
    return name.starts_with("CreateNeutralHostile") || name.starts_with("CreateNeutralPassive") ||
           name.starts_with("CreateUnitsForPlayer") || name.starts_with("CreateBuildingsForPlayer") ||
           name == "CreateAllUnits" || name == "CreateAllItems" || name == "CreateAllDestructables";
}

std::string player_expression(int player) {
    const bool neutral = player >= hostile_team && player <= passive_team;
    return fmt::format("Player({})",
                       neutral ? std::string(neutral_player_names[player - hostile_team]) : std::to_string(player));
}

ObjectStatements::ObjectStatements(const Document& map, const ScriptStyle& style, const Placement& record,
                                   std::span<const Region> regions, std::optional<ScriptRole> role)
    : map_(map), style_(style), record_(record), regions_(regions), traits_(traits_of(map, record)) {
    if (role) traits_.role = role;
}

const CreationForm& ObjectStatements::form(bool with_skin) const {
    const bool blighted = record_.type == FourCC("ugol") && traits_.is_unit();
    const bool skin = !blighted && (with_skin || (record_.skin && record_.skin != record_.type));
    const bool destructible = traits_.role == ScriptRole::destructible;
    const bool height = destructible && (record_.flags & Placement::fixed_z_flag) != 0;
    return *std::ranges::find_if(creation_forms(), [&](const CreationForm& form) {
        return form.role == traits_.role && form.takes('t') != blighted && form.takes('k') == skin &&
               form.takes('z') == height && form.dead == (destructible && record_.life == 0);
    });
}

std::string ObjectStatements::argument(char letter, const StatementNames& names) const {
    constexpr float degrees_per_radian = static_cast<float>(180 / std::numbers::pi); // the editor multiplies floats
    const bool random = is_random_type(record_.type);
    switch (letter) {
        case 'p': return player_expression(player_number(record_.owner, has_twelve_players(map_)));
        case 't': return random ? names.drawn : style_.type_id(record_.type);
        case 'k': return random ? names.drawn : style_.type_id(record_.skin ? record_.skin : record_.type);
        case 'x': return ScriptStyle::real(record_.position.x);
        case 'y': return ScriptStyle::real(record_.position.y);
        case 'z': return ScriptStyle::real(record_.position.z);
        case 'f': return ScriptStyle::real(record_.facing * degrees_per_radian, 3);
        case 's': return ScriptStyle::real(record_.scale.x, 3);
        default: return std::to_string(record_.variation);
    }
}

// Ids such as YiI3 and YYU/ stand for any item or creep of a class and a level.
std::string ObjectStatements::choice(FourCC type) const {
    if (!type) return "-1";
    if (type.text().starts_with("YYU")) return style_.call("ChooseRandomCreep", {std::to_string(type[3] - '0')});
    const std::optional<RandomRange> range = random_item_range(type);
    if (!range) return style_.type_id(type);
    return style_.call("ChooseRandomItemEx",
                       {std::string(item_class_names[range->item_class]), std::to_string(range->level)});
}

ScriptLines ObjectStatements::distribution(std::span<const Chance> chances, std::string_view variable) const {
    ScriptLines lines{style_.run("RandomDistReset")};
    i64 rest = 100;
    for (const Chance& chance : chances) {
        lines.push_back(style_.run("RandomDistAddItem", {choice(chance.type), std::to_string(chance.percent)}));
        rest -= chance.percent;
    }
    if (rest > 0) lines.push_back(style_.run("RandomDistAddItem", {"-1", std::to_string(rest)}));
    lines.push_back(style_.set(variable, style_.call("RandomDistChoose")));
    return lines;
}

ScriptLines ObjectStatements::draw(const StatementNames& names) const {
    if (!is_random_type(record_.type) || record_.kind != PlacementKind::unit) return {};
    const UnitFields& unit = record_.unit;
    if (unit.random_mode == 2) return distribution(unit.random_choices, names.drawn);
    if (unit.random_mode == 1)
        return {style_.set(names.drawn, fmt::format("gg_rg_{:03}[{}]", unit.random_table, unit.random_column))};
    if (record_.type == FourCC("bDNR")) return {style_.set(names.drawn, style_.call("ChooseRandomNPBuilding"))};
    const RandomRange range = random_range_of(unit);
    const std::string level = std::to_string(range.level);
    if (traits_.is_unit()) return {style_.set(names.drawn, style_.call("ChooseRandomCreep", {level}))};
    const std::string kind_name(item_class_names[range.item_class]);
    return {style_.set(names.drawn, style_.call("ChooseRandomItemEx", {kind_name, level}))};
}

std::string ObjectStatements::guard(const StatementNames& names) const {
    return style_.open_if(style_.differs(names.drawn, "-1"));
}

std::optional<vec2> ObjectStatements::destination() const {
    const auto region = std::ranges::find(regions_, record_.unit.waygate, &Region::number);
    return region == regions_.end() ? std::nullopt : std::optional((region->min + region->max) / 2.0f);
}

ScriptLines ObjectStatements::waygate(const StatementNames& names) const {
    const std::optional<vec2> centre = destination();
    if (!traits_.waygate || !centre) return {};
    const auto coordinate = [&](int axis) {
        return names.region.empty() ? ScriptStyle::real((*centre)[axis])
                                    : fmt::format("GetRectCenter{}({})", "XY"[axis], names.region);
    };
    return {style_.run("WaygateSetDestination", {names.object, coordinate(0), coordinate(1)}),
            style_.run("WaygateActivate", {names.object, "true"})};
}

ScriptLines ObjectStatements::unit_field(ScriptField which, const StatementNames& names) const {
    const UnitFields& unit = record_.unit;
    const std::string& object = names.object;
    ScriptLines lines;
    const auto add = [&](bool wanted, std::string_view name, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), object);
        if (wanted) lines.push_back(style_.run(name, arguments));
    };
    const auto attribute = [&](std::string_view name, int value) {
        add(traits_.hero && value > 0, name, {std::to_string(value), "true"});
    };
    const int colour = traits_.own_colour && record_.colour >= 0 ? record_.colour : traits_.fixed_colour;
    const float range = unit.acquire_range == camp_acquire_range ? camp_acquire_distance : unit.acquire_range;
    switch (which) {
        case ScriptField::level:
            add(traits_.hero && unit.level > 1, "SetHeroLevel", {std::to_string(unit.level), "false"});
            break;
        case ScriptField::strength: attribute("SetHeroStr", unit.strength); break;
        case ScriptField::agility: attribute("SetHeroAgi", unit.agility); break;
        case ScriptField::intelligence: attribute("SetHeroInt", unit.intelligence); break;
        case ScriptField::life:
            if (unit.hit_points < 0) break;
            lines.push_back(style_.set(names.life, style_.call("GetUnitState", {object, "UNIT_STATE_LIFE"})));
            add(true, "SetUnitState",
                {"UNIT_STATE_LIFE", fmt::format("{:.2f} * {}", unit.hit_points / 100.0, names.life)});
            break;
        case ScriptField::mana:
            add(unit.mana >= 0, "SetUnitState", {"UNIT_STATE_MANA", std::to_string(unit.mana)});
            break;
        case ScriptField::gold: add(traits_.gold, "SetResourceAmount", {std::to_string(unit.gold)}); break;
        case ScriptField::waygate: return waygate(names);
        case ScriptField::colour:
            add(colour >= 0, "SetUnitColor", {fmt::format("ConvertPlayerColor({})", colour)});
            break;
        case ScriptField::acquire_range: add(range >= 0, "SetUnitAcquireRange", {ScriptStyle::real(range)}); break;
        case ScriptField::uprooted:
            add((record_.owner & uprooted_bit) != 0, "IssueImmediateOrder", {"\"unroot\""});
            break;
        case ScriptField::skills:
            for (const UnitAbility& ability : unit.abilities) {
                for (int level = 0; level < std::min(ability.level, most_skill_levels); ++level)
                    add(traits_.hero, "SelectHeroSkill", {style_.type_id(ability.type)});
            }
            break;
        case ScriptField::inventory:
            for (const InventoryItem& item : unit.inventory)
                add(true, "UnitAddItemToSlotById", {choice(item.type), std::to_string(item.slot)});
            break;
        default: break;
    }
    return lines;
}

ScriptLines ObjectStatements::field(ScriptField which, const StatementNames& names) const {
    if (which == ScriptField::drops) {
        if (!traits_.drops() || !has_drops(record_)) return {};
        const std::string& trigger = names.trigger;
        ScriptLines lines{style_.set(trigger, style_.call("CreateTrigger"))};
        if (traits_.is_unit()) {
            for (const char* event : {"EVENT_UNIT_DEATH", "EVENT_UNIT_CHANGE_OWNER"})
                lines.push_back(style_.run("TriggerRegisterUnitEvent", {trigger, names.object, event}));
        } else {
            lines.push_back(style_.run("TriggerRegisterDeathEvent", {trigger, names.object}));
            lines.push_back(style_.run("TriggerAddAction", {trigger, style_.function_value("SaveDyingWidget")}));
        }
        lines.push_back(style_.run("TriggerAddAction", {trigger, style_.function_value(names.drop_function)}));
        return lines;
    }
    if (traits_.is_unit()) return unit_field(which, names);
    if (traits_.role != ScriptRole::destructible || which != ScriptField::life || record_.life == 0 ||
        record_.life >= 100)
        return {};
    return {style_.set(names.life, style_.call("GetDestructableLife", {names.object})),
            style_.run("SetDestructableLife",
                       {names.object, fmt::format("{:.2f} * {}", record_.life / 100.0, names.life)})};
}

std::vector<ItemSet> ObjectStatements::drops() const {
    if (!traits_.drops()) return {};
    std::vector<ItemSet> sets = record_.item_table < 0 ? record_.item_sets : std::vector<ItemSet>();
    if (record_.item_table >= 0 && map_.info()) {
        for (ItemTable& table : read_item_tables(*map_.info())) {
            if (table.number == record_.item_table) sets = std::move(table.sets);
        }
    }
    for (ItemSet& set : sets) std::erase_if(set, [](const Chance& chance) { return !chance.type; });
    std::erase(sets, ItemSet());
    return sets;
}

ScriptLines ObjectStatements::drop_function() const {
    const ScriptStyle& style = style_;
    const std::string null = style.null();
    const std::string is_unit = style.differs("trigUnit", null);
    ScriptLines lines{style.local("widget", "trigWidget", null),
                      style.local("unit", "trigUnit", null),
                      style.local("integer", "itemID", "0"),
                      style.local("boolean", "canDrop", "true"),
                      "",
                      style.set("trigWidget", "bj_lastDyingWidget")};
    append_lines(lines, style.when("trigWidget == " + null, {style.set("trigUnit", "GetTriggerUnit()")}));

    // A unit that changes hands drops its items only if it is taken from the creeps.
    ScriptLines decide{style.set("canDrop", "not IsUnitHidden(trigUnit)")};
    const std::string from_creeps = fmt::format("(GetChangingUnitPrevOwner() == {})", player_expression(hostile_team));
    append_lines(decide, style.when("canDrop and " + style.differs("GetChangingUnit()", null),
                                    {style.set("canDrop", from_creeps)}));
    append_lines(lines, style.when(is_unit, decide));

    ScriptLines drop;
    for (const ItemSet& set : drops()) {
        append_lines(drop, distribution(set, "itemID"));
        append_lines(drop, style.when(is_unit, {style.run("UnitDropItem", {"trigUnit", "itemID"})},
                                      {style.run("WidgetDropItem", {"trigWidget", "itemID"})}));
    }
    append_lines(lines, style.when("canDrop", drop));
    append_lines(lines,
                 {style.set("bj_lastDyingWidget", null), style.discard("DestroyTrigger(GetTriggeringTrigger())")});
    return lines;
}

} // namespace farsight
