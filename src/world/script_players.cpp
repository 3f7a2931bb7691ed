// Players and their start locations, as a script names them.
#include <algorithm>

#include "world/script_objects.h"

namespace farsight {

int player_number(int stored_owner, bool twelve_players) {
    const int owner = stored_owner & (uprooted_bit - 1);
    return twelve_players && owner >= 12 && owner < 16 ? owner + 12 : owner;
}

void PlayerVariables::pass(const ScriptStatement& statement) {
    if (statement.target.empty()) return;
    const std::optional<int> assigned = statement.depth == 0 ? player(statement.value) : std::nullopt;
    if (assigned) {
        players_[statement.target] = *assigned;
    } else {
        players_.erase(statement.target);
    }
}

std::optional<int> PlayerVariables::held_by(std::string_view variable) const {
    const auto found = players_.find(variable);
    return found == players_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> PlayerVariables::player(TokenSpan value) const {
    const std::optional<ScriptCall> call = script_.call(value);
    if (!call) return held_by(script_.name(value));
    if (call->name != "Player" || call->arguments.size() != 1) return {};
    const std::optional<double> number = script_.number(call->arguments[0]);
    if (number && *number >= 0 && *number <= passive_team)
        return player_number(static_cast<int>(*number), twelve_players_);
    const auto* const neutral = std::ranges::find(neutral_player_names, script_.name(call->arguments[0]));
    if (neutral == std::end(neutral_player_names)) return {};
    return hostile_team + static_cast<int>(neutral - neutral_player_names);
}

std::vector<ConfigCall> find_config_calls(const MapScript& script, bool twelve_players) {
    std::vector<ConfigCall> calls;
    PlayerVariables variables(script, twelve_players);
    for (const ScriptStatement& statement : script.reach("config").statements) {
        variables.pass(statement);
        if (statement.kind != ScriptStatement::Kind::call || statement.depth > 0) continue;
        std::optional<ScriptCall> call = script.call(statement.value);
        if (!call) continue;
        ConfigCall& entry = calls.emplace_back(ConfigCall{statement, std::move(*call)});
        for (const TokenSpan argument : entry.call.arguments) {
            entry.players.push_back(variables.player(argument));
            entry.wholes.push_back(script.whole(argument));
        }
    }
    return calls;
}

std::vector<ScriptStart> find_starts(const MapScript& script, std::span<const ConfigCall> calls) {
    std::unordered_map<int, int> players; // by index
    for (const ConfigCall& entry : calls) {
        if (entry.call.name == "SetPlayerStartLocation" && entry.players.size() == 2 && entry.players[0] &&
            entry.wholes[1])
            players[*entry.wholes[1]] = *entry.players[0];
    }
    std::vector<ScriptStart> starts;
    for (std::size_t i = 0; i < calls.size(); ++i) {
        const ConfigCall& entry = calls[i];
        if (entry.call.name != "DefineStartLocation" || entry.wholes.size() != 3 || !entry.wholes[0]) continue;
        const std::optional<float> x = script.real(entry.call.arguments[1]);
        const std::optional<float> y = script.real(entry.call.arguments[2]);
        const auto player = players.find(*entry.wholes[0]);
        if (x && y) starts.push_back({*entry.wholes[0], player == players.end() ? -1 : player->second, {*x, *y}, i});
    }
    return starts;
}

} // namespace farsight
