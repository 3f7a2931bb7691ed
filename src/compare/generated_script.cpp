#include "compare/generated_script.h"

#include <algorithm>

#include "formats/script_setup.h"
#include "save/script/setup_calls.h"

namespace farsight {
namespace {

// What `config` says of the name, players and starts, which a save derives from the map's properties.
bool is_lobby_call(std::string_view name) {
    return name == "SetMapName" || name == "SetMapDescription" || name == "SetPlayers" || name == "SetTeams" ||
           name == "DefineStartLocation" || name == "SetPlayerSlotAvailable" || name == "InitGenericPlayerSlots";
}

std::size_t past_line_at(const std::string& text, std::size_t at) {
    return std::min(text.find('\n', at), text.size() - 1) + 1;
}

std::size_t start_of_line_with(const MapScript& script, u32 token) {
    return script.text().rfind('\n', script.tokens()[token].begin) + 1;
}

// Empty if the span shares a line with other code.
std::optional<ScriptPiece> piece_of(const MapScript& script, TokenSpan span) {
    const std::vector<ScriptToken>& tokens = script.tokens();
    if (!tokens[span.begin].starts_line || (span.end < tokens.size() && !tokens[span.end].starts_line)) return {};
    return ScriptPiece{start_of_line_with(script, span.begin), past_line_at(script.text(), tokens[span.end - 1].end)};
}

// The first call of a name is the editor's, as when saving. So is the first weather that is not a region's.
std::vector<TokenSpan> environment_statements(const MapScript& script, const std::vector<ScriptStatement>& statements,
                                              std::set<std::string_view> names) {
    std::vector<SetupCall> calls;
    for (const ScriptStatement& statement : statements) {
        if (std::optional<ScriptCall> call = script.call(statement.value); call && statement.depth == 0)
            calls.push_back({&statement, std::move(*call)});
    }
    std::vector<TokenSpan> spans;
    for (std::size_t i = 0; i < calls.size(); ++i) {
        const std::optional<WeatherCalls> weather = weather_calls(script, std::span(calls).subspan(i));
        if (weather && script.call(weather->area) && names.erase("AddWeatherEffect") > 0) {
            spans.insert(spans.end(), weather->statements.begin(), weather->statements.end());
            for (const ScriptStatement& statement : statements) {
                if (statement.kind == ScriptStatement::Kind::local && statement.target == calls[i].statement->target)
                    spans.push_back(statement.span);
            }
        } else if (!weather && names.erase(calls[i].call.name) > 0) {
            spans.push_back(calls[i].statement->span);
        }
    }
    return spans;
}

// The range of offsets at which a line may be put into a function. JASS wants its locals first.
std::pair<std::size_t, std::size_t> room_in_function(const MapScript& script, const ScriptFunction& function,
                                                     bool for_local) {
    u32 head_end = function.body.begin;
    for (const ScriptStatement& statement : script.statements(function)) {
        if (!script.is_lua() && statement.kind == ScriptStatement::Kind::local) head_end = statement.span.end;
    }
    const auto past = [&](u32 end) { return past_line_at(script.text(), script.tokens()[end - 1].end); };
    if (for_local && !script.is_lua()) return {past(function.body.begin), past(head_end)};
    return {past(head_end), std::max(past(head_end), start_of_line_with(script, function.span.end - 1))};
}

std::size_t outside_functions(const MapScript& script, std::size_t at) {
    const auto before = [&](const ScriptFunction& function) {
        return script.tokens()[function.span.end - 1].end <= at;
    };
    const auto function = std::ranges::partition_point(script.functions(), before);
    return function == script.functions().end() ? at : std::min(at, start_of_line_with(script, function->span.begin));
}

} // namespace

std::set<std::string_view> calls_that_follow(const MapInfo& before, const MapInfo& after) {
    const bool resized = before.camera_bounds != after.camera_bounds || before.border != after.border;
    const bool other_tileset = before.tileset != after.tileset;
    const std::pair<std::string_view, bool> causes[] = {
        {"SetCameraBounds", resized},
        {"SetDayNightModels", other_tileset || before.light_tileset != after.light_tileset},
        {"SetAmbientDaySound", other_tileset},
        {"SetAmbientNightSound", other_tileset},
        {"SetTerrainFogEx", before.uses_fog() != after.uses_fog() || before.fog != after.fog},
        {"SetWaterBaseColor",
         before.uses_water_tint() != after.uses_water_tint() || before.water_tint != after.water_tint},
        {"AddWeatherEffect", before.weather != after.weather || (after.weather && resized)}};
    std::set<std::string_view> names;
    for (const auto& [name, changed] : causes) {
        if (changed) names.insert(name);
    }
    return names;
}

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

std::vector<ScriptPiece> generated_pieces(const MapScript& script, const std::set<std::string_view>& main_calls) {
    std::vector<ScriptPiece> pieces;
    for (const auto& [name, span] : placed_globals(script)) {
        if (const std::optional<ScriptPiece> piece = piece_of(script, span)) pieces.push_back(*piece);
    }
    for (const ScriptFunction& function : script.functions()) {
        if (auto piece = is_generated_function(function.name) ? piece_of(script, function.span) : std::nullopt) {
            if (function.span.begin > 0)
                piece->begin = past_line_at(script.text(), script.tokens()[function.span.begin - 1].end);
            pieces.push_back(*piece);
        }
        if (function.name != "main" && function.name != "config") continue;
        const std::vector<ScriptStatement> statements = script.statements(function);
        const std::vector<TokenSpan> environment =
            function.name == "main" ? environment_statements(script, statements, main_calls) : std::vector<TokenSpan>();
        for (const ScriptStatement& statement : statements) {
            const std::optional<ScriptCall> call = script.call(statement.value);
            const bool follows = (call && (is_generated_function(call->name) || is_lobby_call(call->name))) ||
                                 std::ranges::count(environment, statement.span) > 0;
            if (const auto piece = follows ? piece_of(script, statement.span) : std::nullopt)
                pieces.push_back({piece->begin, piece->end, &function, statement.kind == ScriptStatement::Kind::local});
        }
    }
    return pieces;
}

std::string with_pieces(const std::string& text, ScriptLanguage language, const std::vector<LoosePiece>& pieces) {
    const MapScript script(text, language);
    std::vector<std::size_t> line_starts{0};
    while (line_starts.back() < text.size()) line_starts.push_back(past_line_at(text, line_starts.back()));

    std::multimap<std::size_t, std::string_view> placed;
    for (const LoosePiece& piece : pieces) {
        const std::size_t at = line_starts[std::min(piece.line, line_starts.size() - 1)];
        if (const ScriptFunction* function = piece.function.empty() ? nullptr : script.function(piece.function)) {
            const auto [first, last] = room_in_function(script, *function, piece.is_local);
            placed.emplace(std::clamp(at, first, last), piece.text);
        } else {
            placed.emplace(piece.function.empty() ? outside_functions(script, at) : at, piece.text);
        }
    }
    std::string result;
    std::size_t done = 0;
    for (const auto& [at, piece] : placed) {
        result.append(text, done, at - done) += piece;
        done = at;
    }
    return result.append(text, done);
}

} // namespace farsight
