#include "edit/scripted_objects.h"

#include <algorithm>
#include <set>

#include "edit/session.h"
#include "formats/map_info.h"
#include "world/object_traits.h"
#include "world/script_link.h"

namespace farsight {
namespace {

const ScriptCreation* creation_of(const Document& document, PlacementId id) {
    const ScriptLink* link = script_link(document);
    const LinkedObject* linked = link ? link->find(id) : nullptr;
    return linked ? linked->creation : nullptr;
}

bool moves_a_start(const Placement* before, const Placement* after) {
    const bool was_start = before && is_start_location(*before);
    const bool is_start = after && is_start_location(*after);
    if (!was_start || !is_start) return was_start || is_start;
    return before->owner != after->owner || vec2(before->position) != vec2(after->position);
}

const Placement* pointer_to(const std::optional<Placement>& placement) {
    return placement ? &*placement : nullptr;
}

// The player's other starts go, or one of them passes to the player that this start was taken from.
void make_only_start(EditSession& session, PlacementId id, const std::optional<int>& robbed) {
    const Document& map = session.document();
    const int player = map.find(id)->owner;
    std::vector<PlacementId> others;
    bool left_without = robbed.has_value();
    for (const Placement& placement : map.placements) {
        if (!is_start_location(placement) || placement.id == id) continue;
        if (placement.owner == player) others.push_back(placement.id);
        if (placement.owner == robbed) left_without = false;
    }
    if (!others.empty() && left_without) {
        Placement exchanged = *map.find(others.back());
        exchanged.owner = *robbed;
        session.replace(std::move(exchanged));
        others.pop_back();
    }
    if (others.empty()) return;
    session.remove(others);
    session.notice(
        fmt::format("A player has one start location, so the earlier one of player {} was removed.", player + 1));
}

const MapPlayer* player_in(const MapInfo* info, int slot) {
    if (!info) return nullptr;
    const auto found = std::ranges::find(info->players, slot, &MapPlayer::slot);
    return found == info->players.end() ? nullptr : &*found;
}

// As it last was. The history is asked, so that settings which were undone do not come back.
const MapPlayer* former_player(const EditSession& session, int slot) {
    for (std::size_t age = 0; const Step* step = session.history().done_step(age); ++age) {
        const auto part = step->parts.find("war3map.w3i");
        if (part == step->parts.end()) continue;
        if (const MapPlayer* player = player_in(static_cast<const MapInfo*>(part->second.value.get()), slot))
            return player;
    }
    const ScriptLink* link = script_link(session.document());
    return link ? player_in(link->content.find<MapInfo>(), slot) : nullptr;
}

// A player that the map has had comes back with its settings. Its force has kept its bit meanwhile.
void add_player_at_start(MapInfo& info, const EditSession& session, int slot) {
    constexpr int races = 4;
    MapPlayer player{.slot = slot, .race = slot % races + 1, .name = fmt::format("Player {}", slot + 1)};
    if (const MapPlayer* former = former_player(session, slot)) player = *former;
    info.players.insert(std::ranges::find_if(info.players, [&](const MapPlayer& other) { return other.slot > slot; }),
                        player);
    const u32 bit = 1u << slot;
    const auto has_player = [&](const MapForce& force) { return (force.players & bit) != 0; };
    if (!info.forces.empty() && std::ranges::none_of(info.forces, has_player)) info.forces.front().players |= bit;
}

} // namespace

void prepare_for_script(EditSession& session, const Placement* before, Placement& after) {
    const Document& map = session.document();
    const ScriptLink* link = script_link(map);
    if (!link) return;
    const ScriptCreation* creation = before ? creation_of(map, before->id) : nullptr;
    const bool retyped = before && before->type != after.type;
    if (retyped && creation && creation->used_elsewhere) {
        session.notice_once(
            traits_of(map, after).role == creation->form->role
                ? fmt::format("Triggers know {} as {}. The script keeps that name, but the World Editor will derive "
                              "another from the new type.",
                              describe_object(map, *before), creation->variable())
                : fmt::format(
                      "Triggers know {} as {}, and will find nothing there now that it is another kind of object.",
                      describe_object(map, *before), creation->variable()));
    }
    if (after.kind != PlacementKind::doodad) return;
    const bool same_drops = before && before->item_sets == after.item_sets && before->item_table == after.item_table;
    if (same_drops && !(retyped && (creation || has_drops(after)))) return;
    const bool destructible = traits_of(map, after).role.has_value();
    if (!destructible) {
        after.item_sets.clear();
        after.item_table = -1;
    }
    // One that the script may create in a way that was not recognised stays as it is marked.
    const LinkedObject* linked = before ? link->find(before->id) : nullptr;
    if (linked && !creation && !(linked->record.flags & not_scripted_flag)) return;
    const bool wanted =
        creation || has_drops(after) || !link->script->waiting_name(after, ScriptRole::destructible).empty();
    const bool scripted = wanted && destructible && link->script->obstacle.empty();
    after.flags = static_cast<u8>(scripted ? after.flags & ~not_scripted_flag : after.flags | not_scripted_flag);
}

void warn_if_named_by_script(EditSession& session, const Placement& deleted) {
    const ScriptCreation* creation = creation_of(session.document(), deleted.id);
    if (!creation || !creation->used_elsewhere) return;
    session.notice_once(fmt::format("Deleted {}, which the map's triggers name as {}. They will find nothing there.",
                                    describe_object(session.document(), deleted), creation->variable()));
}

bool touches_start_locations(const Document& document, const TouchedPlacements& touched) {
    return std::ranges::any_of(touched, [&](const auto& entry) {
        const Placement* now = document.find(entry.first);
        return (entry.second && is_start_location(*entry.second)) || (now && is_start_location(*now));
    });
}

void follow_start_locations(EditSession& session, const TouchedPlacements& touched) {
    const Document& map = session.document();
    std::vector<std::pair<PlacementId, std::optional<int>>> moved; // each with the player that it had
    std::set<int> players;
    std::set<int> newcomers; // old maps keep starts for unused slots, and moving one adds no player
    for (const auto& [id, before] : touched) {
        if (!moves_a_start(pointer_to(before), map.find(id))) continue;
        moved.emplace_back(id, before && is_start_location(*before) ? std::optional(before->owner) : std::nullopt);
        if (moved.back().second) players.insert(before->owner);
    }
    for (auto entry = moved.rbegin(); entry != moved.rend(); ++entry) {
        const Placement* now = map.find(entry->first);
        if (!now || !is_start_location(*now)) continue;
        players.insert(now->owner);
        if (now->owner == entry->second) continue;
        newcomers.insert(now->owner);
        make_only_start(session, now->id, entry->second);
    }

    const Part* part = map.map()->content.part("war3map.w3i");
    if (!map.info() || !map.info()->complete || !part->whole) return;
    MapInfo info = *map.info();
    std::map<int, vec2> starts;
    for (const Placement& placement : map.placements) {
        if (is_start_location(placement)) starts.try_emplace(placement.owner, placement.position);
    }
    const auto entry_of = [&](int slot) { return std::ranges::find(info.players, slot, &MapPlayer::slot); };
    for (const int slot : players) {
        if (!starts.contains(slot) || slot < 0 || slot >= player_slots(map)) continue;
        if (entry_of(slot) == info.players.end()) {
            if (!newcomers.contains(slot)) continue;
            add_player_at_start(info, session, slot);
            session.notice(
                fmt::format("Player {} has a start location now, and so has joined the map's players.", slot + 1));
        }
        entry_of(slot)->start = starts[slot];
    }
    for (const int slot : players) {
        if (starts.contains(slot) || entry_of(slot) == info.players.end() || info.players.size() == 1) continue;
        info.players.erase(entry_of(slot));
        session.notice(
            fmt::format("Player {} has no start location now, and so has left the map's players.", slot + 1));
    }
    if (info != *map.info()) session.set_part(std::move(info));
}

} // namespace farsight
