// The statements with which `config` names the map and sets up its players and forces.
#include "save/script/lobby.h"

#include <algorithm>
#include <map>

#include "edit/properties.h"
#include "formats/wts.h"
#include "save/script/work.h"

namespace farsight {
namespace {

constexpr int user_controller = 1;
constexpr int rescuable_controller = 4;

std::string lobby_player(int slot) {
    return fmt::format("Player({})", slot);
}

void add_slot_calls(const MapInfo& info, std::size_t index, std::vector<LobbyCall>& calls) {
    constexpr const char* races[] = {"RANDOM", "HUMAN", "ORC", "UNDEAD", "NIGHTELF"};
    constexpr const char* controls[] = {"USER", "COMPUTER", "NEUTRAL", "RESCUABLE"};
    const MapPlayer& player = info.players[index];
    const std::string self = lobby_player(player.slot);
    const bool selectable = player.race == 0 || (info.flags & fixed_players_flag) == 0;
    calls.push_back({"SetPlayerStartLocation", {self, std::to_string(index)}});
    if ((player.fixed_start & 1) != 0) calls.push_back({"ForcePlayerStartLocation", {self, std::to_string(index)}});
    calls.push_back({"SetPlayerColor", {self, fmt::format("ConvertPlayerColor({})", player.slot)}});
    calls.push_back(
        {"SetPlayerRacePreference", {self, fmt::format("RACE_PREF_{}", races[std::clamp(player.race, 0, 4)])}});
    calls.push_back({"SetPlayerRaceSelectable", {self, selectable ? "true" : "false"}});
    calls.push_back({"SetPlayerController",
                     {self, fmt::format("MAP_CONTROL_{}", controls[std::clamp(player.controller, 1, 4) - 1])}});
    for (const MapPlayer& other : info.players) {
        if (player.controller == rescuable_controller && other.controller == user_controller)
            calls.push_back({"SetPlayerAlliance", {self, lobby_player(other.slot), "ALLIANCE_RESCUABLE", "true"}});
    }
}

void add_force_calls(const MapInfo& info, std::size_t index, std::vector<LobbyCall>& calls) {
    // In the order of force_options; allied victory concerns each player alone.
    constexpr const char* alliances[] = {"Ally", nullptr, "Vision", "Control", "FullControl"};
    const MapForce& force = info.forces[index];
    std::vector<std::string> members;
    for (const MapPlayer& player : info.players) {
        if (is_in_force(force, player.slot)) members.push_back(lobby_player(player.slot));
    }
    for (const std::string& member : members) {
        calls.push_back({"SetPlayerTeam", {member, std::to_string(index)}});
        if ((force.flags & force_options[1].flag) != 0)
            calls.push_back({"SetPlayerState", {member, "PLAYER_STATE_ALLIED_VICTORY", "1"}});
    }
    for (std::size_t option = 0; option < force_options.size(); ++option) {
        if (!alliances[option] || (force.flags & force_options[option].flag) == 0) continue;
        for (const std::string& member : members) {
            for (const std::string& other : members) {
                if (other != member)
                    calls.push_back(
                        {fmt::format("SetPlayerAllianceState{}BJ", alliances[option]), {member, other, "true"}});
            }
        }
    }
}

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
        arguments.push_back(entry.players[i]  ? lobby_player(*entry.players[i])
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

std::vector<LobbyCall> lobby_calls(const MapInfo& info) {
    const std::string count = std::to_string(info.players.size());
    std::vector<LobbyCall> calls{{"SetPlayers", {count}}, {"SetTeams", {count}}};
    for (std::size_t i = 0; i < info.players.size(); ++i) {
        const vec2 start = info.players[i].start;
        calls.push_back(
            {"DefineStartLocation", {std::to_string(i), ScriptStyle::real(start.x), ScriptStyle::real(start.y)}});
    }
    for (std::size_t i = 0; i < info.players.size(); ++i) add_slot_calls(info, i, calls);
    if ((info.flags & custom_forces_flag) != 0) {
        for (std::size_t i = 0; i < info.forces.size(); ++i) add_force_calls(info, i, calls);
        return calls;
    }
    for (const MapPlayer& player : info.players)
        calls.push_back({"SetPlayerSlotAvailable", {lobby_player(player.slot), "MAP_CONTROL_USER"}});
    calls.push_back({"InitGenericPlayerSlots", {}});
    return calls;
}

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
