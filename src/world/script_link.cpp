#include "world/script_link.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include "formats/map_info.h"
#include "storage/source.h"
#include "world/appearance.h"
#include "world/script_regions.h"

namespace farsight {
namespace {

std::string compiler_of(const MapScript& script) {
    const std::string_view text = script.text();
    if (text.substr(0, text.find_first_of("\r\n")).find("compiled with wurst") != std::string_view::npos)
        return "Wurst";
    if (!script.is_lua()) return {};
    for (u32 token = 0; token < script.tokens().size(); ++token) {
        const std::string_view word = script.word(token);
        if (word == "____modules" || word.starts_with("__TS__")) return "TypeScript";
        if (word == "InitCSharp") return "C#";
    }
    return {};
}

std::set<std::string_view> unset_names_in(const MapScript& script) {
    std::set<std::string_view> named;
    std::set<std::string_view> assigned;
    for (u32 token = 0; token < script.tokens().size(); ++token) {
        const std::string_view word = script.word(token);
        if (!word.starts_with("gg_unit_") && !word.starts_with("gg_item_") && !word.starts_with("gg_dest_")) continue;
        const std::string_view value = script.word(token + 2);
        (script.word(token + 1) == "=" && value != "null" && value != "nil" ? assigned : named).insert(word);
    }
    std::erase_if(named, [&](std::string_view name) { return assigned.contains(name); });
    return named;
}

void add_script_units(Document& map, const ReadScript& script) {
    const bool twelve_players = has_twelve_players(map);
    i64 next_number = 0;
    for (const ScriptCreation& creation : script.creations) {
        if (creation.record.kind == PlacementKind::unit)
            next_number = std::max(next_number, i64{creation.record.creation_number} + 1);
    }
    const auto add = [&](Placement record) {
        if (record.creation_number < 0) record.creation_number = static_cast<i32>(next_number++);
        if (twelve_players && player_number(record.owner, false) >= hostile_team) record.owner -= 12;
        record.skin = !map.map()->unit_layout.has_skins ? FourCC() : record.skin ? record.skin : record.type;
        record.position.z = ground_height(map.ground, record.position);
        map.add(std::move(record));
    };
    for (const ScriptStart& start : script.starts) {
        if (start.player < 0) continue;
        add({.kind = PlacementKind::unit,
             .type = "sloc",
             .position = {start.position, 0},
             .facing = 1.5f * pi,
             .owner = start.player,
             .creation_number = -1});
    }
    const ScriptRects rects =
        map.regions().empty() ? ScriptRects() : find_rects(script.code, script.code.reach("main"));
    for (const ScriptCreation& creation : script.creations) {
        if (creation.record.kind != PlacementKind::unit) continue;
        Placement record = creation.record;
        const std::optional<ScriptDestination> destination = destination_in_script(script.code, creation, rects);
        if (const Region* region = destination ? region_of_destination(*destination, map.regions()) : nullptr)
            record.unit.waygate = region->number;
        add(std::move(record));
    }
}

// The creations that no record has taken yet, by what a record must share with one.
class CreationPool {
public:
    CreationPool(std::span<const ScriptCreation* const> creations, bool twelve_players)
        : twelve_players_(twelve_players) {
        for (const ScriptCreation* creation : creations) {
            const int owner =
                creation->form->role == ScriptRole::unit ? player_number(creation->record.owner, false) : anyone;
            free_.emplace(key(creation->record, owner, glm::floor(vec2(creation->record.position))), creation);
        }
    }

    template <class Accept>
    const ScriptCreation* take(const Placement& record, Accept accept) {
        // Editors of different ages round the tenths differently.
        constexpr float tolerance = 0.06f;
        const vec2 at = record.position;
        if (!(glm::length(at) < 1e7f)) return nullptr;
        const ivec2 low = glm::floor(at - tolerance);
        const ivec2 high = glm::floor(at + tolerance);
        for (const int owner : {player_number(record.owner, twelve_players_), anyone}) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) {
                    auto [entry, end] = free_.equal_range(key(record, owner, vec2(x, y)));
                    for (int tries = 0; entry != end && tries < most_tries; ++entry, ++tries) {
                        const ScriptCreation* creation = entry->second;
                        const vec2 off = glm::abs(vec2(creation->record.position) - at);
                        if (std::max(off.x, off.y) > tolerance || !accept(creation->record)) continue;
                        free_.erase(entry);
                        return creation;
                    }
                }
            }
        }
        return nullptr;
    }

private:
    using Key = std::tuple<PlacementKind, u32, int, float, float>;
    static constexpr int anyone = -1;
    static constexpr int most_tries = 1000; // among objects of one type on one spot

    // A script need not show whether a random unit is a building.
    static Key key(const Placement& record, int owner, vec2 cell) {
        return {record.kind, (record.type == FourCC("bDNR") ? FourCC("uDNR") : record.type).value, owner, cell.x,
                cell.y};
    }

    bool twelve_players_;
    std::multimap<Key, const ScriptCreation*> free_;
};

} // namespace

const LinkedObject* ScriptLink::find(PlacementId id) const {
    const auto found =
        std::ranges::lower_bound(objects, id, {}, [](const LinkedObject& object) { return object.record.id; });
    return found != objects.end() && found->record.id == id ? &*found : nullptr;
}

std::string ReadScript::waiting_name(const Placement& placement, ScriptRole role) const {
    if (unset_names.empty()) return {};
    const char* const kind = role == ScriptRole::unit ? "unit" : role == ScriptRole::item ? "item" : "dest";
    std::string name = fmt::format("gg_{}_{}_{:04}", kind, placement.type.text(), placement.creation_number);
    return unset_names.contains(name) ? name : std::string();
}

bool has_drops(const Placement& placement) {
    return placement.item_table >= 0 || !std::ranges::all_of(placement.item_sets, &ItemSet::empty);
}

bool needs_statement(const Placement& doodad, const ReadScript& script) {
    return has_drops(doodad) ||
           (!(doodad.flags & not_scripted_flag) && !script.waiting_name(doodad, ScriptRole::destructible).empty());
}

const ScriptLink* script_link(const Document& document) {
    return document.map() ? document.map()->script.get() : nullptr;
}

std::string script_file_of(const Source& files, const MapInfo* info) {
    const bool lua_first = info && info->script_language == 1;
    for (const bool lua : {lua_first, !lua_first}) {
        for (const char* folder : {"", "scripts\\"}) {
            const std::string name = fmt::format("{}war3map.{}", folder, lua ? "lua" : "j");
            if (files.contains(name)) return name;
        }
    }
    return {};
}

std::shared_ptr<const ReadScript> read_script(const Source& files, const Document& map) {
    const std::string file = script_file_of(files, map.info());
    const ScriptLanguage language = file.ends_with(".lua") ? ScriptLanguage::lua : ScriptLanguage::jass;
    auto script = std::make_shared<ReadScript>(ReadScript{file, MapScript({}, language)});
    if (file.empty()) {
        script->obstacle = "the map has no script";
        return script;
    }
    try {
        script->code = MapScript(std::string(as_text(files.read(file).value_or(Bytes()))), language);
        if (!script->code.damage().empty()) fail("{}", script->code.damage());
        for (const char* entry : {"main", "config"}) {
            if (!script->code.function(entry)) fail("no function \"{}\" was found", entry);
        }
    } catch (const InputError& error) {
        script->obstacle = fmt::format("{}: {}", file, error.what());
        return script;
    }
    script->compiler = compiler_of(script->code);
    script->creations = find_creations(script->code, has_twelve_players(map));
    for (const ScriptCreation& creation : script->creations) {
        for (const FieldStatement& entry : creation.fields)
            script->fields_set.emplace(creation.record.type, entry.field);
    }
    script->unset_names = unset_names_in(script->code);
    script->config = find_config_calls(script->code, has_twelve_players(map));
    script->starts = find_starts(script->code, script->config);
    return script;
}

ScriptedState scripted_state(const Document& map, const ReadScript& script) {
    std::unordered_set<FourCC> created;
    for (const ScriptCreation& creation : script.creations) created.insert(creation.record.type);
    ScriptedState state{.content = map.map()->content};
    for (const Placement& placement : map.placements) {
        const bool scripted_doodad =
            placement.kind == PlacementKind::doodad &&
            (has_drops(placement) || !(placement.flags & not_scripted_flag) || created.contains(placement.type));
        if (placement.kind == PlacementKind::unit || scripted_doodad) state.placements.push_back(placement);
    }
    return state;
}

std::vector<const ScriptCreation*> bind_creations(std::span<const Placement* const> records,
                                                  std::span<const ScriptCreation* const> creations,
                                                  bool twelve_players) {
    // The editor writes objects by creation number, so equal ones are taken in that order.
    std::vector<std::size_t> order(records.size());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return records[i]->creation_number; });

    std::vector<const ScriptCreation*> bound(records.size());
    CreationPool pool(creations, twelve_players);
    const auto pass = [&](auto alike) {
        for (const std::size_t i : order) {
            if (!bound[i])
                bound[i] = pool.take(*records[i], [&](const Placement& made) { return alike(*records[i], made); });
        }
    };
    pass([](const Placement& a, const Placement& b) { return a.creation_number == b.creation_number; });
    pass([](const Placement& a, const Placement& b) { return std::abs(a.facing - b.facing) < glm::radians(0.002f); });
    pass([](const Placement&, const Placement&) { return true; });
    return bound;
}

ScriptLink link_script(std::shared_ptr<const ReadScript> script, ScriptedState state, bool twelve_players) {
    std::vector<const Placement*> records;
    for (const Placement& placement : state.placements) records.push_back(&placement);
    std::vector<const ScriptCreation*> creations;
    for (const ScriptCreation& creation : script->creations) creations.push_back(&creation);
    const std::vector<const ScriptCreation*> bound = bind_creations(records, creations, twelve_players);

    ScriptLink link{.script = std::move(script), .content = std::move(state.content)};
    for (std::size_t i = 0; i < bound.size(); ++i) {
        Placement& record = state.placements[i];
        if (bound[i] || record.kind == PlacementKind::unit || needs_statement(record, *link.script))
            link.objects.push_back({std::move(record), bound[i]});
    }
    return link;
}

void attach_script(Document& map, const Source& files) {
    const std::shared_ptr<const ReadScript> script = read_script(files, map);
    const bool gives_units = script->obstacle.empty() && !files.contains("war3mapUnits.doo");
    if (gives_units && !map.map()->script) add_script_units(map, *script);
    ScriptLink link = link_script(script, scripted_state(map, *script), has_twelve_players(map));
    link.gives_units = gives_units;
    map.map()->script = std::make_shared<const ScriptLink>(std::move(link));
}

std::string describe_object(const Document& map, const Placement& placement) {
    const std::string name = map.text(appearance_of(map, placement, ArtMode::sd).name);
    const std::string type = placement.type.text();
    return fmt::format("{} at ({:.0f}, {:.0f})", name == type ? type : fmt::format("{} ({})", name, type),
                       placement.position.x, placement.position.y);
}

} // namespace farsight
