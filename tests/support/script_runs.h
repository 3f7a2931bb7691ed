#pragma once

#include <algorithm>
#include <cstdlib>
#include <set>

#include "core/text.h"
#include "formats/item_tables.h"
#include "formats/map_lists.h"
#include "support/edit_fixtures.h"
#include "world/appearance.h"
#include "world/owners.h"

// Runs map scripts under lua5.3 with tools/peers/run_script.lua, JASS by way of mdx-m3-viewer's translator. Nothing
// here uses Farsight's own reader or writer of scripts.
namespace farsight::test {

struct ScriptText {
    std::string text;
    bool lua = false;
};

inline ScriptText script_in(const Source& files) {
    for (const std::string name : {"war3map.j", "war3map.lua", "scripts\\war3map.j"}) {
        if (const auto bytes = files.read(name)) return {std::string(as_text(*bytes)), name.ends_with("lua")};
    }
    return {};
}

struct MadeObject {
    std::string kind; // unit, item, destructible or start
    std::string type;
    int owner = 0;
    vec2 position{0};
    float facing = 0;
    std::string calls;
    std::string name;

    std::string text() const {
        return fmt::format("{} {} of {} at ({}, {}) facing {}: {}", kind, type, owner, position.x, position.y, facing,
                           calls);
    }
};

struct ScriptOutcome {
    std::vector<MadeObject> objects;
    std::string log;
};

// Starting node is slow, so many are run at once.
inline std::vector<ScriptOutcome> run_scripts(const std::vector<ScriptText>& scripts, std::string_view option = {}) {
    const TempFolder folder;
    std::string translate;
    std::string runs;
    for (std::size_t i = 0; i < scripts.size(); ++i) {
        const std::string stem = (folder / std::to_string(i)).string();
        save_text(stem + (scripts[i].lua ? ".lua" : ".j"), scripts[i].text);
        if (!scripts[i].lua) translate += fmt::format(" '{0}.j' '{0}.lua'", stem);
        runs += fmt::format(" && lua5.3 tools/peers/run_script.lua '{0}.lua' {1} > '{0}.log'", stem, option);
    }
    const std::string command = (translate.empty() ? "true" : "node tools/peers/jass_to_lua.js" + translate) + runs;
    REQUIRE(std::system(command.c_str()) == 0); // NOLINT(bugprone-command-processor): the test's own paths
    std::vector<ScriptOutcome> outcomes(scripts.size());
    for (std::size_t i = 0; i < scripts.size(); ++i) {
        outcomes[i].log = load_text(folder / fmt::format("{}.log", i));
        for (const std::string_view line : split(outcomes[i].log, '\n')) {
            const std::vector<std::string_view> cells = split(line, '\t');
            if (cells.size() < 7) continue;
            const auto number = [&](int cell) { return std::strtof(std::string(cells[cell]).c_str(), nullptr); };
            outcomes[i].objects.push_back({std::string(cells[0]),
                                           std::string(cells[1]),
                                           static_cast<int>(number(2)),
                                           {number(3), number(4)},
                                           number(5),
                                           std::string(cells[6]),
                                           std::string(cells.size() > 7 ? cells[7] : "")});
        }
    }
    return outcomes;
}

inline std::string expected_drops(const Document& map, const Placement& record) {
    constexpr const char* classes[] = {"PERMANENT",   "CHARGED",  "POWERUP",      "ARTIFACT",
                                       "PURCHASABLE", "CAMPAIGN", "MISCELLANEOUS"};
    std::vector<ItemSet> sets = record.item_sets;
    for (const ItemTable& table : read_item_tables(*map.info())) {
        if (table.number == record.item_table) sets = table.sets;
    }
    std::string calls;
    for (const ItemSet& set : sets) {
        std::string entries;
        int rest = 100;
        for (const auto [type, percent] : set) {
            const bool random = type[0] == 'Y' && type[2] == 'I';
            const std::string item = !random
                                         ? type.text()
                                         : fmt::format("ChooseRandomItemEx(ITEM_TYPE_{},{})",
                                                       type[1] == 'Y' ? "ANY" : classes[type[1] - 'i'], type[3] - '0');
            // Damaged tables hold shorter ids, which the World Editor writes as they are.
            entries += fmt::format(",{}:{}", item.substr(0, item.find('\0')), percent);
            rest -= percent;
        }
        if (rest > 0) entries += fmt::format(",-1:{}", rest);
        if (!set.empty()) calls += fmt::format(" Drop({{{}}})", entries.substr(1));
    }
    return calls;
}

inline std::string expected_unit_calls(const Document& map, const Placement& record, const Appearance& type) {
    const UnitFields& unit = record.unit;
    std::string calls = record.type == FourCC("ugol") ? " blighted" : "";
    if (type.hero && unit.level > 1) calls += fmt::format(" SetHeroLevel({},false)", unit.level);
    for (const auto& [name, value] :
         {std::pair("Str", unit.strength), {"Agi", unit.agility}, {"Int", unit.intelligence}}) {
        if (type.hero && value > 0) calls += fmt::format(" SetHero{}({},true)", name, value);
    }
    if (unit.hit_points >= 0) calls += fmt::format(" SetUnitState(UNIT_STATE_LIFE,{})", unit.hit_points);
    if (unit.mana >= 0) calls += fmt::format(" SetUnitState(UNIT_STATE_MANA,{})", unit.mana);
    if (type.gold_mine) calls += fmt::format(" SetResourceAmount({})", unit.gold);
    for (const Region& region : map.regions()) {
        const vec2 centre = (region.min + region.max) / 2.0f;
        if (region.number == unit.waygate && std::ranges::count(type.abilities, FourCC("Awrp")) > 0)
            calls += fmt::format(" WaygateSetDestination({},{}) WaygateActivate(true)", centre.x, centre.y);
    }
    if (const int colour = type.custom_team_colour && record.colour >= 0 ? record.colour : type.team; colour >= 0)
        calls += fmt::format(" SetUnitColor(ConvertPlayerColor({}))", colour);
    if (unit.acquire_range != -1)
        calls += fmt::format(" SetUnitAcquireRange({})", unit.acquire_range == -2 ? 200 : unit.acquire_range);
    for (const UnitAbility& ability : unit.abilities) {
        for (int level = 0; type.hero && level < ability.level; ++level)
            calls += fmt::format(" SelectHeroSkill({})", ability.type.text());
    }
    for (const InventoryItem& item : unit.inventory)
        calls += fmt::format(" UnitAddItemToSlotById({},{})", item.type.text(), item.slot);
    return calls;
}

// What the game should be told of the map's records.
inline std::vector<MadeObject> expected_objects(const Document& map) {
    const auto rounded = [](float value, int decimals) { return std::stod(fmt::format("{:.{}f}", value, decimals)); };
    std::vector<MadeObject> objects;
    for (const Placement& record : map.placements) {
        const Appearance type = appearance_of(map, record, ArtMode::sd);
        MadeObject object{
            .type = record.type.text(), .position = record.position, .facing = glm::degrees(record.facing)};
        if (record.kind == PlacementKind::doodad && type.category == Category::destructible && !(record.flags & 0x2)) {
            object.kind = "destructible";
            const std::string height = record.flags & 0x4 ? fmt::format(",{:g}", rounded(record.position.z, 1)) : "";
            object.calls = fmt::format(" {}Shape({:g},{}{})", record.life == 0 ? "Dead" : "",
                                       rounded(record.scale.x, 3), record.variation, height);
            if (record.life > 0 && record.life < 100)
                object.calls += fmt::format(" SetDestructableLife({})", record.life);
        } else if (record.kind != PlacementKind::unit) {
            continue;
        } else if (type.category == Category::item || record.type == FourCC("iDNR")) {
            objects.push_back({"item", object.type, 0, object.position});
            continue;
        } else if (type.category == Category::start_location) {
            // Old editors keep starts of unused slots, and snap a start's record to their grid but not its place in
            // play.
            for (const MapPlayer& player : map.info()->players) {
                const bool snapped = glm::round(player.start / 64.0f) * 64.0f == object.position;
                if (player.slot == record.owner)
                    objects.push_back({"start", object.type, record.owner, snapped ? player.start : object.position});
            }
            continue;
        } else {
            object.kind = "unit";
            object.owner = record.owner >= player_slots(map) ? record.owner - player_slots(map) + 24 : record.owner;
            object.calls = expected_unit_calls(map, record, type);
        }
        object.calls = std::string(trim(object.calls + expected_drops(map, record)));
        objects.push_back(object);
    }
    return objects;
}

// A line for each object that only the map has, and for each that only the run has. Orders are not compared, since a
// record does not hold their words.
inline std::vector<std::string> disagreements(const Document& map, std::vector<MadeObject> made) {
    for (MadeObject& object : made) {
        std::string calls;
        for (const std::string_view call : split(object.calls, ' ')) {
            if (!call.starts_with("IssueImmediateOrder")) calls += fmt::format("{} ", call);
        }
        object.calls = trim(calls);
    }
    std::vector<std::string> lines;
    for (const MadeObject& wanted : expected_objects(map)) {
        const auto found = std::ranges::find_if(made, [&](const MadeObject& object) {
            return object.kind == wanted.kind && (object.type == wanted.type || wanted.type.ends_with("DNR")) &&
                   object.owner == wanted.owner && glm::distance(object.position, wanted.position) < 0.08f &&
                   std::abs(object.facing - wanted.facing) < 0.002f && object.calls == wanted.calls;
        });
        if (found == made.end()) lines.push_back("only the map has " + wanted.text());
        if (found != made.end()) made.erase(found);
    }
    for (const MadeObject& object : made) lines.push_back("only the script has " + object.text());
    std::ranges::sort(lines);
    return lines;
}

// The names on each line of JASS, outside strings, type ids and comments.
inline std::vector<std::vector<std::string_view>> jass_words(std::string_view text) {
    std::vector<std::vector<std::string_view>> lines(1);
    const auto is_letter = [&](std::size_t at) {
        return at < text.size() && (std::isalnum(static_cast<u8>(text[at])) || text[at] == '_');
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"' || c == '\'') {
            for (++at; at < text.size() && text[at] != c;) at += text[at] == '\\' ? 2 : 1;
        } else if (text.substr(at, 2) == "//") {
            at = std::min(text.find_first_of("\r\n", at), text.size()) - 1;
        } else if ((c == '\r' || c == '\n') && !lines.back().empty()) {
            lines.emplace_back();
        } else if (is_letter(at)) {
            const std::size_t begin = at;
            while (is_letter(at + 1)) ++at;
            lines.back().push_back(text.substr(begin, at + 1 - begin));
        }
    }
    std::erase_if(lines, [](const auto& line) { return line.empty(); });
    return lines;
}

// Of the game's functions whose results the World Editor's statements keep. Empty for others.
inline std::string_view jass_result_type(std::string_view function) {
    constexpr std::pair<std::string_view, std::string_view> types[] = {{"CreateUnit", "unit"},
                                                                       {"CreateBlightedGoldmine", "unit"},
                                                                       {"CreateItem", "item"},
                                                                       {"CreateDestructable", "destructable"},
                                                                       {"CreateDeadDestructable", "destructable"},
                                                                       {"CreateTrigger", "trigger"},
                                                                       {"GetUnitState", "real"},
                                                                       {"GetDestructableLife", "real"},
                                                                       {"RandomDistChoose", "integer"},
                                                                       {"ChooseRandom", "integer"}};
    for (const auto& [start, type] : types) {
        if (function.substr(function.starts_with("Blz") ? 3 : 0).starts_with(start)) return type;
    }
    return {};
}

// What the game's compiler would refuse and the translator does not notice: a function that is used above its
// definition, defined twice or gone, a local after a statement or declared twice, and setting a variable that is
// undeclared or of another type.
inline std::vector<std::string> jass_faults(std::string_view text) {
    const std::vector<std::vector<std::string_view>> lines = jass_words(text);
    std::set<std::string_view> below;
    std::vector<std::string> faults;
    for (const auto& words : lines) {
        if (words[0] == "function" && !below.insert(words[1]).second)
            faults.push_back(fmt::format("{} is defined twice", words[1]));
    }
    const std::set<std::string_view> functions = below;
    std::set<std::string_view> globals;
    std::set<std::string_view> locals;
    std::map<std::string_view, std::string_view> global_types;
    std::map<std::string_view, std::string_view> local_types;
    bool in_globals = false;
    bool past_locals = false;
    for (const auto& words : lines) {
        const std::string_view first = words[0];
        if (first == "globals" || first == "endglobals") in_globals = first == "globals";
        if (in_globals) globals.insert(words.begin(), words.end());
        if (in_globals && words.size() > 1) global_types[words[1]] = first;
        if (first == "function") {
            local_types.clear();
            below.erase(words[1]);
            locals = {words.begin() + 2, words.end()};
            past_locals = false;
        } else if (first == "local") {
            const std::string_view name = words[words[2] == "array" ? 3 : 2];
            local_types[name] = words[1];
            if (!locals.insert(name).second || past_locals)
                faults.push_back(fmt::format("local {} is late or doubled", name));
        } else {
            past_locals = true;
        }
        if (first == "set" && !locals.contains(words[1]) && !globals.contains(words[1]) && !words[1].starts_with("bj_"))
            faults.push_back(fmt::format("{} is not declared", words[1]));
        if (const std::string_view made = first == "set" && words.size() > 2 ? jass_result_type(words[2]) : "";
            !made.empty()) {
            const std::string_view type = (locals.contains(words[1]) ? local_types : global_types)[words[1]];
            // A boolean holds a comparison of the result.
            if (!type.empty() && type != made && type != "boolean")
                faults.push_back(fmt::format("{} is no {}", words[1], made));
        }
        for (const std::string_view word : words) {
            if (below.contains(word) && !locals.contains(word) && !in_globals)
                faults.push_back(fmt::format("{} is used above its definition", word));
            if (word.ends_with("_DropItems") && !functions.contains(word))
                faults.push_back(fmt::format("{} is gone", word));
        }
    }
    return faults;
}

} // namespace farsight::test
