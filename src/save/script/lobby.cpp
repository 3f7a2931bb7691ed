// The statements with which `config` names the map and sets up its players and forces.
#include "save/script/lobby.h"

#include <algorithm>
#include <map>

#include "edit/properties.h"
#include "formats/wts.h"
#include "save/script/work.h"

namespace farsight {
namespace {

// All but the last argument say what a call is about, and the last what it sets.
std::string subject_of(std::string_view name, std::span<const std::string> arguments) {
    const std::size_t count = name == "DefineStartLocation" ? 1 : arguments.size() - 1;
    std::string subject(name);
    for (std::size_t i = 0; i < count && i < arguments.size(); ++i) subject += " " + arguments[i];
    return subject;
}

std::vector<std::string> arguments_in_script(const MapScript& script, const ConfigCall& entry) {
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < entry.players.size(); ++i) {
        arguments.push_back(entry.players[i]  ? fmt::format("Player({})", *entry.players[i])
                            : entry.wholes[i] ? std::to_string(*entry.wholes[i])
                                              : std::string(script.text_of(entry.call.arguments[i])));
    }
    return arguments;
}

std::string subject_in_script(const MapScript& script, const ConfigCall& entry) {
    return subject_of(entry.call.name, arguments_in_script(script, entry));
}

std::string shown_text(const MapContent& content, const std::string& stored) {
    const auto* strings = content.find<StringTable>();
    return strings ? strings->resolve(stored) : stored;
}

// Arguments by subject.
using LobbyState = std::map<std::string, std::vector<std::string>>;

// The calls for `content`. A text is given as it is shown, so that a script that holds it inline follows too.
std::vector<LobbyCall> config_calls(const MapContent& content, bool with_starts) {
    const MapInfo& info = *content.find<MapInfo>();
    std::vector<LobbyCall> calls{{"SetMapName", {info.name + shown_text(content, info.name)}},
                                 {"SetMapDescription", {info.description + shown_text(content, info.description)}}};
    for (LobbyCall& call : lobby_calls(info)) {
        if (!with_starts && call.name == "DefineStartLocation") call.arguments.resize(1);
        calls.push_back(std::move(call));
    }
    return calls;
}

LobbyState state_of_calls(const std::vector<LobbyCall>& calls) {
    LobbyState state;
    for (const LobbyCall& call : calls) state[subject_of(call.name, call.arguments)] = call.arguments;
    return state;
}

// Start locations that only moved are followed with the objects.
struct LobbyChange {
    LobbyChange(const Document& map, const ScriptLink& link) {
        if (!map.info() || !link.content.find<MapInfo>()) return;
        const bool with_starts = !same_slots(*map.info(), *link.content.find<MapInfo>());
        before = state_of_calls(config_calls(link.content, with_starts));
        calls = config_calls(map.map()->content, with_starts);
        now = state_of_calls(calls);
    }

    LobbyState before;
    LobbyState now;
    std::vector<LobbyCall> calls;
};

// Priorities name start locations by their place in the list of players.
void follow_priorities(ScriptWork& work, const MapInfo& before, const MapInfo& now) {
    const auto new_index = [&](std::optional<int> index) {
        if (!index || *index < 0 || std::cmp_greater_equal(*index, before.players.size())) return index;
        const auto found = std::ranges::find(now.players, before.players[*index].slot, &MapPlayer::slot);
        return found == now.players.end() ? std::nullopt : std::optional(static_cast<int>(found - now.players.begin()));
    };
    for (const ConfigCall& entry : work.link.script->config) {
        if (entry.call.name.find("StartLocPrio") == std::string_view::npos || entry.wholes.empty() || !entry.wholes[0])
            continue;
        const std::optional<int> own = new_index(entry.wholes[0]);
        if (!own) {
            work.patch.remove(entry.statement.span);
            continue;
        }
        work.patch.replace(entry.call.arguments[0], std::to_string(*own));
        if (entry.wholes.size() != 4 || !entry.wholes[2]) continue;
        const std::optional<int> other = new_index(entry.wholes[2]);
        work.patch.replace(entry.call.arguments[2], std::to_string(other.value_or(*own)));
        if (!other) work.patch.replace(entry.call.arguments[3], "MAP_LOC_PRIO_NOT");
    }
}

void follow_lobby(ScriptWork& work) {
    const ScriptFunction* config = work.script().function("config");
    if (!config) {
        work.left_out.emplace_back("the game will not get the changes to the lobby, because the script has no config");
        return;
    }
    const MapInfo& info = *work.map.info();
    const LobbyChange change(work.map, work.link);
    std::map<std::string, const ConfigCall*> written;
    for (const ConfigCall& entry : work.link.script->config) {
        const std::string subject = subject_in_script(work.script(), entry);
        written[subject] = &entry;
        if (change.before.contains(subject) && !change.now.contains(subject)) work.patch.remove(entry.statement.span);
    }
    const ConfigCall* previous = nullptr;
    for (LobbyCall call : change.calls) {
        const std::string subject = subject_of(call.name, call.arguments);
        const auto found = written.find(subject);
        if (found != written.end()) previous = found->second;
        if (change.before.contains(subject) && change.before.at(subject) == call.arguments) continue;
        if (call.name == "SetMapName") call.arguments = {work.style().string(info.name)};
        if (call.name == "SetMapDescription") call.arguments = {work.style().string(info.description)};
        if (found != written.end() && found->second->call.arguments.size() == call.arguments.size()) {
            for (std::size_t i = call.name == "DefineStartLocation" ? 1 : call.arguments.size() - 1;
                 i < call.arguments.size(); ++i)
                work.patch.replace(found->second->call.arguments[i], call.arguments[i]);
        } else if (const ScriptLines line{work.style().run(call.name, call.arguments)}; previous) {
            work.patch.insert_after(previous->statement.span, line);
        } else {
            work.patch.append_to(*config, line);
        }
    }
    if (const MapInfo& before = *work.link.content.find<MapInfo>(); !same_slots(before, info))
        follow_priorities(work, before, info);
}

} // namespace

std::vector<ChangedLobbyCall> lobby_calls_changed_alone(const ScriptLink& before, const ScriptLink& after) {
    if (!before.content.find<MapInfo>() || !after.content.find<MapInfo>()) return {};
    std::map<std::string, ChangedLobbyCall> calls;
    for (const ConfigCall& entry : before.script->config)
        calls[subject_in_script(before.script->code, entry)].before = &entry;
    for (const ConfigCall& entry : after.script->config)
        calls[subject_in_script(after.script->code, entry)].after = &entry;

    LobbyState asked_before = state_of_calls(config_calls(before.content, true));
    LobbyState asked_after = state_of_calls(config_calls(after.content, true));
    std::vector<ChangedLobbyCall> changed;
    for (const auto& [subject, call] : calls) {
        if (asked_before.contains(subject) != asked_after.contains(subject)) continue;
        if (asked_before[subject] != asked_after[subject]) continue;
        if (!call.before || !call.after ||
            arguments_in_script(before.script->code, *call.before) !=
                arguments_in_script(after.script->code, *call.after))
            changed.push_back(call);
    }
    return changed;
}

const ScriptFollower lobby_follower{
    [](const Document& map, const ScriptLink& link) -> std::string {
        const LobbyChange change(map, link);
        return change.before == change.now ? "" : "the map's name, players or forces";
    },
    follow_lobby,
};

} // namespace farsight
