#include "compare/script_merge.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/text.h"
#include "formats/lines.h"
#include "formats/map_script.h"
#include "formats/script_patch.h"

namespace farsight {
namespace {

bool is_generated_function(std::string_view name) {
    constexpr std::string_view whole_names[] = {"CreateAllUnits",
                                                "CreateAllItems",
                                                "CreateAllDestructables",
                                                "CreatePlayerUnits",
                                                "CreatePlayerBuildings",
                                                "CreateNeutralHostile",
                                                "CreateNeutralPassive",
                                                "CreateNeutralHostileBuildings",
                                                "CreateNeutralPassiveBuildings",
                                                "CreateRegions",
                                                "CreateCameras",
                                                "InitCustomPlayerSlots",
                                                "InitCustomTeams"};
    const auto numbered = [&](std::string_view start, std::string_view end) {
        if (!name.starts_with(start) || !name.ends_with(end) || name.size() <= start.size() + end.size()) return false;
        return name.substr(start.size(), name.size() - start.size() - end.size()).find_first_not_of("0123456789") ==
               std::string_view::npos;
    };
    return std::find(std::begin(whole_names), std::end(whole_names), name) != std::end(whole_names) ||
           numbered("CreateUnitsForPlayer", "") || numbered("CreateBuildingsForPlayer", "") ||
           numbered("Unit", "_DropItems") || numbered("Doodad", "_DropItems");
}

// What `config` says of the name, players and starts, which a save derives from the map's properties.
bool is_lobby_call(std::string_view name) {
    return name == "SetMapName" || name == "SetMapDescription" || name == "SetPlayers" || name == "SetTeams" ||
           name == "DefineStartLocation" || name == "SetPlayerSlotAvailable" || name == "InitGenericPlayerSlots";
}

// By the start of the name of what it calls.
bool is_editor_call(std::string_view name) {
    constexpr std::string_view starts[] = {"CreateUnit",
                                           "CreateItem",
                                           "CreateDestructable",
                                           "CreateDeadDestructable",
                                           "CreateBlightedGoldmine",
                                           "CreateTrigger",
                                           "CreateCameraSetup",
                                           "BlzCreate",
                                           "Player",
                                           "Rect",
                                           "SetHeroLevel",
                                           "SetHeroStr",
                                           "SetHeroAgi",
                                           "SetHeroInt",
                                           "GetUnitState",
                                           "SetUnitState",
                                           "SetResourceAmount",
                                           "Waygate",
                                           "SetUnitColor",
                                           "SetUnitAcquireRange",
                                           "IssueImmediateOrder",
                                           "SelectHeroSkill",
                                           "UnitAddItemToSlotById",
                                           "TriggerRegisterUnitEvent",
                                           "TriggerRegisterDeathEvent",
                                           "TriggerAddAction",
                                           "RandomDist",
                                           "ChooseRandom",
                                           "UnitDropItem",
                                           "WidgetDropItem",
                                           "DestroyTrigger",
                                           "GetTriggerUnit",
                                           "SetDestructableLife",
                                           "GetDestructableLife",
                                           "AddWeatherEffect",
                                           "EnableWeatherEffect",
                                           "SetSoundPosition",
                                           "RegisterStackedSound",
                                           "CameraSetupSet",
                                           "SetPlayerStartLocation",
                                           "SetPlayerColor",
                                           "SetPlayerRace",
                                           "SetPlayerController",
                                           "SetPlayerAlliance",
                                           "SetPlayerTeam",
                                           "SetPlayerState",
                                           "ForcePlayerStartLocation"};
    return is_generated_function(name) || std::any_of(std::begin(starts), std::end(starts),
                                                      [&](std::string_view start) { return name.starts_with(start); });
}

// By name, the statements that declare a global for a placed thing, as "rect gg_rct_Camp = null" does.
std::map<std::string_view, TokenSpan> placed_globals(const MapScript& script) {
    constexpr std::string_view starts[] = {"gg_unit_", "gg_item_", "gg_dest_", "gg_rct_", "gg_cam_"};
    std::map<std::string_view, TokenSpan> globals;
    const u32 types = script.is_lua() ? 0 : 1;
    auto function = script.functions().begin();
    for (u32 token = types; token < script.tokens().size(); ++token) {
        if (function != script.functions().end() && token >= function->span.begin) {
            token = (function++)->span.end - 1;
            continue;
        }
        const std::string_view name = script.word(token);
        if (script.word(token + 1) == "=" && script.word(token + 2) == (script.is_lua() ? "nil" : "null") &&
            std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); }))
            globals.emplace(name, TokenSpan{token - types, token + 3});
    }
    return globals;
}

class GeneratedParts {
public:
    GeneratedParts(std::string_view text, ScriptLanguage language) : script_(with_line_feeds(text), language) {
        for (const ScriptFunction& function : script_.functions()) {
            const bool generated = is_generated_function(function.name);
            if (generated) cut(function.span, true);
            if (!generated && function.name != "main" && function.name != "config") continue;
            for (const ScriptStatement& statement : script_.statements(function)) {
                const std::optional<ScriptCall> call = script_.call(statement.value);
                if (!call) continue;
                if (!generated && (is_generated_function(call->name) || is_lobby_call(call->name)))
                    cut(statement.span, false);
                if (generated && !is_editor_call(call->name)) hand_written.emplace(script_.text_of(statement.span));
            }
        }
    }

    // Both sides add such globals at one spot, where they would clash as text. Returns their types by name.
    std::map<std::string, std::string> cut_globals_new_since(const GeneratedParts& base) {
        const auto old = placed_globals(base.script_);
        std::map<std::string, std::string> types;
        for (const auto& [name, span] : placed_globals(script_)) {
            if (old.contains(name)) continue;
            types.emplace(name, script_.word(span.begin));
            cut(span, false);
        }
        return types;
    }

    std::string rest() const {
        std::string text;
        std::size_t at = 0;
        for (const auto& [begin, end] : cuts_) {
            if (begin > at) text.append(script_.text(), at, begin - at);
            at = std::max(at, end);
        }
        return without_date(text.append(script_.text(), at));
    }

    std::set<std::string> hand_written;

private:
    // Whole lines only. A function takes along the comments and blank lines above it.
    void cut(TokenSpan span, bool with_banner) {
        const std::vector<ScriptToken>& tokens = script_.tokens();
        const std::string& text = script_.text();
        if (!tokens[span.begin].starts_line || (span.end < tokens.size() && !tokens[span.end].starts_line)) return;
        const auto past_line = [&](std::size_t at) { return std::min(text.find('\n', at), text.size() - 1) + 1; };
        const std::size_t begin = with_banner && span.begin > 0 ? past_line(tokens[span.begin - 1].end)
                                                                : text.rfind('\n', tokens[span.begin].begin) + 1;
        cuts_.emplace(begin, past_line(tokens[span.end - 1].end));
    }

    MapScript script_;
    std::set<std::pair<std::size_t, std::size_t>> cuts_;
};

std::string with_globals(std::string text, ScriptLanguage language, const std::map<std::string, std::string>& types) {
    if (types.empty()) return text;
    const MapScript script(std::move(text), language);
    const auto declared = placed_globals(script);
    ScriptPatch patch(script);
    for (const auto& [name, type] : types) {
        if (!declared.contains(name)) patch.add_global(type, name);
    }
    return patch.apply();
}

// Without comments and spacing, and with a space at each end.
std::string bare_words(std::string_view text, ScriptLanguage language) {
    const MapScript script(std::string(text), language);
    std::string words = " ";
    for (u32 token = 0; token < script.tokens().size(); ++token) words.append(script.word(token)) += ' ';
    return words;
}

std::string edits_missing_from(std::string_view script, ScriptLanguage language, const HandEdits& edits) {
    if (edits.written.empty() && edits.removed.empty()) return "";
    const std::string words = bare_words(script, language);
    std::string missing;
    for (const bool written : {true, false}) {
        for (const std::string& statement : written ? edits.written : edits.removed) {
            if ((words.find(bare_words(statement, language)) != std::string::npos) == written) continue;
            missing += fmt::format("{}{}{}", missing.empty() ? "" : "\n",
                                   written ? "" : "removed: ", with_line_feeds(statement));
        }
    }
    return missing;
}

} // namespace

bool is_script_file(std::string_view folded_name) {
    if (folded_name.starts_with("scripts/")) folded_name.remove_prefix(folded_name.find('/') + 1);
    return folded_name == "war3map.j" || folded_name == "war3map.lua";
}

std::string without_date(std::string_view script) {
    std::string text;
    text.reserve(script.size());
    while (!script.empty()) {
        const TextLine line = take_line(script);
        if (line.text.starts_with("//   Date: ")) continue;
        text += line.text;
        if (!line.end.empty()) text += '\n';
    }
    return text;
}

// With the generated parts cut from base and theirs alone, those of ours are lines that only ours has added.
ScriptMerge merge_script(std::string_view name, std::string_view base, std::string_view ours, std::string_view theirs,
                         HandEdits their_edits, bool prefer_theirs) {
    const ScriptLanguage language = extension_of(name) == ".lua" ? ScriptLanguage::lua : ScriptLanguage::jass;
    const GeneratedParts in_base(base, language);
    GeneratedParts in_theirs(theirs, language);
    const auto their_globals = in_theirs.cut_globals_new_since(in_base);
    const std::string base_rest = in_base.rest();
    const std::string their_rest = in_theirs.rest();
    ScriptMerge merge{base_rest == their_rest ? TextMerge{std::string(ours)}
                                              : merge_text(base_rest, ours, their_rest, prefer_theirs)};
    merge.text = with_globals(std::move(merge.text), language, their_globals);
    const auto add_missing = [](const GeneratedParts& from, const GeneratedParts& in, std::set<std::string>& to) {
        std::ranges::set_difference(from.hand_written, in.hand_written, std::inserter(to, to.end()));
    };
    add_missing(in_theirs, in_base, their_edits.written);
    add_missing(in_base, in_theirs, their_edits.removed);
    merge.left_out = edits_missing_from(merge.text, language, their_edits);
    return merge;
}

} // namespace farsight
