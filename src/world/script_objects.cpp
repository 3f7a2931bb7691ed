#include "world/script_objects.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <unordered_set>

#include "world/object_traits.h"

namespace farsight {
namespace {

using StatementKind = ScriptStatement::Kind;

constexpr CreationForm all_creation_forms[] = {
    {"CreateUnit", ScriptRole::unit, "ptxyf"},
    {"BlzCreateUnitWithSkin", ScriptRole::unit, "ptxyfk"},
    {"CreateBlightedGoldmine", ScriptRole::unit, "pxyf"},
    {"CreateItem", ScriptRole::item, "txy"},
    {"BlzCreateItemWithSkin", ScriptRole::item, "txyk"},
    {"CreateDestructable", ScriptRole::destructible, "txyfsv"},
    {"CreateDestructableZ", ScriptRole::destructible, "txyzfsv"},
    {"CreateDeadDestructable", ScriptRole::destructible, "txyfsv", true},
    {"CreateDeadDestructableZ", ScriptRole::destructible, "txyzfsv", true},
    {"BlzCreateDestructableWithSkin", ScriptRole::destructible, "txyfsvk"},
    {"BlzCreateDestructableZWithSkin", ScriptRole::destructible, "txyzfsvk"},
    {"BlzCreateDeadDestructableWithSkin", ScriptRole::destructible, "txyfsvk", true},
    {"BlzCreateDeadDestructableZWithSkin", ScriptRole::destructible, "txyzfsvk", true},
};

// The number that ends gg_unit_hfoo_0012 or gg_rg_003; -1 if the name is not of that kind.
int number_in_generated_name(std::string_view name) {
    if (!name.starts_with("gg_")) return -1;
    const std::string_view digits = name.substr(name.rfind('_') + 1);
    int number = -1;
    return std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr == digits.data() + digits.size()
               ? number
               : -1;
}

// Reads the creations of one function.
class CreationReader {
public:
    CreationReader(const MapScript& script, const ScriptFunction& function, bool twelve_players)
        : script_(script), statements_(script.statements(function)), players_(script, twelve_players) {}

    void read(std::vector<ScriptCreation>& creations) {
        std::unordered_set<std::string_view> locals;
        bool open = false; // statements still belong to the last creation
        for (std::size_t i = 0; i < statements_.size(); ++i) {
            const ScriptStatement& statement = statements_[i];
            if (statement.kind == StatementKind::leaving && statement.depth == 0) break;
            if (statement.kind == StatementKind::local) locals.insert(statement.target);
            if (std::optional<ScriptCreation> creation = creation_at(i)) {
                open = !statement.target.empty();
                creation->own_variable = open && !locals.contains(statement.target);
                creations.push_back(std::move(*creation));
            } else if (open && statement.target == creations.back().variable()) {
                creations.back().used_elsewhere |= script_.mentions(statement.value, statement.target);
                open = false;
            } else if (open) {
                i += take_statements(creations.back(), i) - 1;
            }
            players_.pass(statement);
        }
    }

private:
    // The call that statement `index` makes or assigns, if it is to `name`.
    std::optional<ScriptCall> call_at(std::size_t index, std::string_view name, std::size_t arguments) const {
        if (index >= statements_.size()) return {};
        std::optional<ScriptCall> call = script_.call(statements_[index].value);
        return call && call->name == name && call->arguments.size() == arguments ? call : std::nullopt;
    }

    // A type, or the four letters that stand for a random one in the map's files. Zero is nothing.
    std::optional<FourCC> choice(TokenSpan value) const {
        if (script_.number(value) == -1.0) return FourCC();
        if (const std::optional<FourCC> type = script_.type_id(value)) return type;
        const std::optional<ScriptCall> call = script_.call(value);
        if (!call || call->arguments.empty()) return {};
        const std::optional<int> level = script_.whole(call->arguments.back());
        if (!level || *level < -1 || *level > 'z' - '0') return {};
        std::string code{'Y', 'Y', call->name == "ChooseRandomCreep" ? 'U' : 'I', static_cast<char>('0' + *level)};
        if (call->name == "ChooseRandomCreep" || call->name == "ChooseRandomItem") return FourCC(code);
        const auto* const kind = std::ranges::find(item_class_names, script_.name(call->arguments[0]));
        if (call->name != "ChooseRandomItemEx" || kind == std::end(item_class_names)) return {};
        if (kind != item_class_names) code[1] = static_cast<char>('h' + (kind - item_class_names));
        return FourCC(code);
    }

    // Adds the entry of a RandomDistAddItem call, but for the one that draws nothing.
    void add_chance(const ScriptCall& call, std::vector<Chance>& chances) const {
        const std::optional<FourCC> type = choice(call.arguments[0]);
        const std::optional<int> percent = script_.whole(call.arguments[1]);
        if (type && *type && percent) chances.push_back({*type, *percent});
    }

    // Reads back from the statement `last`, which sets the variable. False if it is no draw that the editor writes.
    bool read_draw(std::size_t last, RandomDraw& draw, UnitFields& unit) const {
        const TokenSpan value = statements_[last].value;
        std::size_t first = last;
        if (call_at(last, "RandomDistChoose", 0)) {
            while (first > 0 && call_at(first - 1, "RandomDistAddItem", 2)) --first;
            if (first == 0 || !call_at(first - 1, "RandomDistReset", 0)) return false;
            for (std::size_t i = first--; i < last; ++i)
                add_chance(*script_.call(statements_[i].value), unit.random_choices);
            unit.random_mode = 2;
        } else if (value.size() == 4 && script_.word(value.begin).starts_with("gg_rg_")) {
            unit.random_mode = 1;
            unit.random_table = number_in_generated_name(script_.word(value.begin));
            unit.random_column = script_.whole({value.begin + 2, value.begin + 3}).value_or(0);
        } else if (const std::optional<FourCC> code = choice(value); code && script_.call(value) && (*code)[0] == 'Y') {
            set_random_range(unit, {(*code)[3] - '0', (*code)[1] == 'Y' ? 0 : (*code)[1] - 'h'});
        } else if (!call_at(last, "ChooseRandomNPBuilding", 0)) {
            return false;
        }
        for (std::size_t i = first; i <= last; ++i) draw.statements.push_back(statements_[i].span);
        return true;
    }

    // For a creation that comes first in `if (variable != -1) then`.
    bool read_guard(std::size_t index, std::string_view variable, ScriptCreation& creation) const {
        if (index < 2 || variable.empty() || statements_[index - 2].target != variable) return false;
        const ScriptStatement& opening = statements_[index - 1];
        const TokenSpan test = script_.without_brackets(opening.value);
        const std::string_view sign = script_.word(test.begin + 1);
        if (opening.kind != StatementKind::opening || test.size() < 3 || script_.word(test.begin) != variable ||
            (sign != "!=" && sign != "~=") || script_.number({test.begin + 2, test.end}) != -1.0) {
            return false;
        }
        std::size_t end = index;
        while (end < statements_.size() && statements_[end].depth > 0) ++end;
        if (end == statements_.size() || statements_[end].kind != StatementKind::closing) return false;
        creation.draw = {.variable = variable, .opening = opening.span, .closing = statements_[end].span};
        if (!read_draw(index - 2, *creation.draw, creation.record.unit)) return false;
        const bool building = call_at(index - 2, "ChooseRandomNPBuilding", 0) ||
                              opening.function->name.find("Buildings") != std::string_view::npos;
        creation.record.type = FourCC(creation.form->role == ScriptRole::item ? "iDNR" : building ? "bDNR" : "uDNR");
        return true;
    }

    bool read_argument(std::size_t index, char letter, TokenSpan value, ScriptCreation& creation) const {
        Placement& record = creation.record;
        const auto store = [](const auto& read, auto& field) {
            if (read) field = *read;
            return read.has_value();
        };
        switch (letter) {
            case 'p': return store(players_.player(value), record.owner);
            case 't':
                if (statements_[index].depth > 0) return read_guard(index, script_.name(value), creation);
                return store(script_.type_id(value), record.type);
            case 'k': return creation.draw || store(script_.type_id(value), record.skin);
            case 'x': return store(script_.real(value), record.position.x);
            case 'y': return store(script_.real(value), record.position.y);
            case 'z': return store(script_.real(value), record.position.z);
            case 'f': return store(script_.real(value), record.facing);
            case 's': return store(script_.real(value), record.scale.x);
            default: return store(script_.whole(value), record.variation);
        }
    }

    std::optional<ScriptCreation> creation_at(std::size_t index) const {
        const ScriptStatement& statement = statements_[index];
        // Nothing may come between the locals of a JASS function, so one that creates could not be followed.
        const bool declares = statement.kind == StatementKind::local && script_.is_lua();
        const bool assigns = (statement.kind == StatementKind::assignment || declares) && !statement.target.empty();
        if ((statement.kind != StatementKind::call && !assigns) || statement.depth > 1) return {};
        std::optional<ScriptCall> call = script_.call(statement.value);
        if (!call) return {};
        const auto* const form = std::ranges::find(all_creation_forms, call->name, &CreationForm::name);
        if (form == std::end(all_creation_forms) || form->arguments.size() != call->arguments.size()) return {};

        ScriptCreation creation{.form = form, .statement = statement, .call = std::move(*call)};
        Placement& record = creation.record;
        record = {.kind = form->role == ScriptRole::destructible ? PlacementKind::doodad : PlacementKind::unit,
                  .type = "ugol",
                  .facing = 270,
                  .owner = form->role == ScriptRole::item ? passive_team : 0,
                  .life = static_cast<u8>(form->dead ? 0 : 100),
                  .creation_number = number_in_generated_name(statement.target)};
        for (std::size_t i = 0; i < form->arguments.size(); ++i) {
            if (!read_argument(index, form->arguments[i], creation.call.arguments[i], creation)) return {};
        }
        if (statement.depth > 0 && !creation.draw) return {};
        record.facing = glm::radians(record.facing);
        record.scale = vec3(record.scale.x);
        return creation;
    }

    std::vector<ItemSet> read_drops(const ScriptFunction& function) const {
        std::vector<ItemSet> sets;
        for (const ScriptStatement& statement : script_.statements(function)) {
            const std::optional<ScriptCall> call = script_.call(statement.value);
            if (call && call->name == "RandomDistReset") sets.emplace_back();
            if (call && call->name == "RandomDistAddItem" && call->arguments.size() == 2 && !sets.empty())
                add_chance(*call, sets.back());
        }
        return sets;
    }

    // How many statements from `first` on make a trigger that drops items; 0 if they do not.
    std::size_t drop_statements(ScriptCreation& creation, std::size_t first) const {
        const std::string_view trigger = statements_[first].target;
        if (trigger.empty() || !call_at(first, "CreateTrigger", 0)) return 0;
        std::size_t at = first + 1;
        for (;; ++at) {
            std::optional<ScriptCall> call = call_at(at, "TriggerRegisterUnitEvent", 3);
            if (!call) call = call_at(at, "TriggerRegisterDeathEvent", 2);
            if (!call || script_.name(call->arguments[0]) != trigger ||
                script_.name(call->arguments[1]) != creation.variable())
                break;
        }
        if (at == first + 1) return 0;
        while (const std::optional<ScriptCall> call = call_at(at++, "TriggerAddAction", 2)) {
            if (script_.name(call->arguments[0]) != trigger) return 0;
            const ScriptFunction* action = script_.function(script_.word(call->arguments[1].end - 1));
            if (!action || !script_.mentions(action->body, "bj_lastDyingWidget")) continue;
            if (!script_.mentions(action->body, "DestroyTrigger")) continue;
            creation.drop_function = action;
            creation.record.item_sets = read_drops(*action);
            return at - first;
        }
        return 0;
    }

    // `0.50 * life`, in percent.
    std::optional<int> share_of_life(TokenSpan value) const {
        value = script_.without_brackets(value);
        if (value.size() != 3 || script_.word(value.begin + 1) != "*") return {};
        const std::optional<float> share = script_.real({value.begin, value.begin + 1});
        return share && *share <= 1 ? std::optional(static_cast<int>(std::lround(*share * 100))) : std::nullopt;
    }

    // For a call whose first argument is the object. Stores what it sets.
    ScriptField read_field(const ScriptCall& call, ScriptCreation& creation) const {
        using enum ScriptField;
        Placement& record = creation.record;
        UnitFields& unit = record.unit;
        const auto argument = [&](std::size_t i) {
            return i < call.arguments.size() ? call.arguments[i] : TokenSpan();
        };
        const auto whole = [&](ScriptField field, i32& value, std::size_t i) {
            value = script_.whole(argument(i)).value_or(value);
            return field;
        };
        const std::string_view name = call.name;
        const std::string_view state = name == "SetUnitState" ? script_.name(argument(1)) : "";
        const std::optional<FourCC> type = script_.type_id(argument(1));
        if (name == "SetHeroLevel") return whole(level, unit.level, 1);
        if (name == "SetHeroStr") return whole(strength, unit.strength, 1);
        if (name == "SetHeroAgi") return whole(agility, unit.agility, 1);
        if (name == "SetHeroInt") return whole(intelligence, unit.intelligence, 1);
        if (name == "SetResourceAmount") return whole(gold, unit.gold, 1);
        if (state == "UNIT_STATE_MANA") return whole(mana, unit.mana, 2);
        if (name == "WaygateSetDestination" || name == "WaygateActivate") return waygate;
        if (state == "UNIT_STATE_LIFE") {
            unit.hit_points = share_of_life(argument(2)).value_or(unit.hit_points);
            return life;
        }
        if (name == "SetDestructableLife") {
            record.life = static_cast<u8>(share_of_life(argument(1)).value_or(record.life));
            return life;
        }
        if (name == "SetUnitColor") {
            const std::optional<ScriptCall> converted = script_.call(argument(1));
            if (converted && converted->arguments.size() == 1)
                record.colour = script_.whole(converted->arguments[0]).value_or(-1);
            return colour;
        }
        if (name == "SetUnitAcquireRange") {
            const float range = script_.real(argument(1)).value_or(-1);
            unit.acquire_range = range == camp_acquire_distance ? camp_acquire_range : range;
            return acquire_range;
        }
        if (name == "SelectHeroSkill" && type) {
            if (unit.abilities.empty() || unit.abilities.back().type != *type) unit.abilities.push_back({*type});
            ++unit.abilities.back().level;
            return skills;
        }
        if (const auto order = script_.string(argument(1)); order && name == "IssueImmediateOrder") {
            if (order == "unroot") record.owner |= uprooted_bit;
            if (order != "unroot") creation.orders.push_back(*order);
            return order == "unroot" ? uprooted : orders;
        }
        if (const auto slot = script_.whole(argument(2)); slot && type && name == "UnitAddItemToSlotById") {
            unit.inventory.push_back({*slot, *type});
            return inventory;
        }
        return unknown;
    }

    // Gives the creation the statements from `first` on that concern it. Returns how many it looked at.
    std::size_t take_statements(ScriptCreation& creation, std::size_t first) const {
        const ScriptStatement& statement = statements_[first];
        const auto take = [&](ScriptField field, std::size_t count) {
            for (std::size_t i = first; i < first + count; ++i) creation.fields.push_back({field, statements_[i].span});
            return count;
        };
        const bool inside = statement.depth == creation.statement.depth &&
                            (!creation.draw || statement.span.end <= creation.draw->closing.begin);
        if (const std::size_t count = inside ? drop_statements(creation, first) : 0)
            return take(ScriptField::drops, count);
        const std::optional<ScriptCall> call = script_.call(statement.value);
        if (inside && call && !call->arguments.empty() && script_.name(call->arguments[0]) == creation.variable()) {
            if (statement.kind == StatementKind::call) return take(read_field(*call, creation), 1);
            const bool reads_life = call->name == "GetUnitState" || call->name == "GetDestructableLife";
            const bool sets_life =
                call_at(first + 1, "SetUnitState", 3) || call_at(first + 1, "SetDestructableLife", 2);
            if (statement.kind == StatementKind::assignment && reads_life && sets_life)
                return take(ScriptField::life, 1);
        }
        creation.used_elsewhere |= script_.mentions(statement.span, creation.variable());
        return 1;
    }

    const MapScript& script_;
    std::vector<ScriptStatement> statements_;
    PlayerVariables players_;
};

// A global that holds one object is in use if anything names it but its declaration and its own statements.
void settle_own_variables(const MapScript& script, std::vector<ScriptCreation>& creations) {
    struct Use {
        int creations = 0;
        int mentions = 0;
    };
    std::unordered_map<std::string_view, Use> uses;
    for (const ScriptCreation& creation : creations) {
        if (creation.own_variable) ++uses[creation.variable()].creations;
    }
    if (uses.empty()) return;
    for (u32 token = 0; token < script.tokens().size(); ++token) {
        const auto use = uses.find(script.word(token));
        if (use == uses.end()) continue;
        const std::string_view before = token > 0 ? script.word(token - 1) : "";
        const bool declares = script.is_lua() ? script.word(token + 1) == "=" && script.word(token + 2) == "nil"
                                              : before == "unit" || before == "item" || before == "destructable";
        if (!declares) ++use->second.mentions;
    }
    for (ScriptCreation& creation : creations) {
        creation.own_variable = creation.own_variable && uses[creation.variable()].creations == 1;
        if (!creation.own_variable) continue;
        std::erase_if(creation.fields, [](const FieldStatement& entry) { return entry.field == ScriptField::unknown; });
        const auto own = std::ranges::count_if(creation.fields, [&](const FieldStatement& entry) {
            return script.mentions(entry.span, creation.variable());
        });
        creation.used_elsewhere = uses[creation.variable()].mentions > own + 1;
    }
}

} // namespace

std::span<const CreationForm> creation_forms() {
    return all_creation_forms;
}

std::vector<ScriptCreation> find_creations(const MapScript& script, bool twelve_players) {
    std::vector<ScriptCreation> creations;
    for (const ScriptFunction* function : script.reach("main").functions)
        CreationReader(script, *function, twelve_players).read(creations);
    settle_own_variables(script, creations);
    return creations;
}

} // namespace farsight
