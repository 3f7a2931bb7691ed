#include "edit/properties.h"

#include "edit/map_strings.h"
#include "edit/objects.h"
#include "edit/symmetry.h"
#include "edit/tilesets.h"
#include "edit/value_checks.h"
#include "world/owners.h"

namespace farsight {
namespace {

struct InfoText {
    const char* name;
    std::string MapInfo::* member;
};
constexpr InfoText info_texts[] = {
    {"the name", &MapInfo::name},
    {"the author", &MapInfo::author},
    {"the description", &MapInfo::description},
    {"the suggested players", &MapInfo::suggested_players},
    {"the loading title", &MapInfo::loading_title},
    {"the loading subtitle", &MapInfo::loading_subtitle},
    {"the loading text", &MapInfo::loading_text},
};

template <class Info, class Visit>
void for_each_info_text(Info& info, Visit visit) {
    for (const InfoText& text : info_texts) visit(info.*text.member);
    for (auto& player : info.players) visit(player.name);
    for (auto& force : info.forces) visit(force.name);
}

const MapInfo& stored_info(const Document& map) {
    if (!map.map()) fail("only a map has properties");
    if (!map.info()) fail("the map has no war3map.w3i that can be read, so its properties cannot be edited");
    return *map.info();
}

void check_environment(const MapInfo& wanted, const MapInfo& before) {
    const auto needs = [&](bool changed, const char* what, int version) {
        if (changed && before.version < version)
            fail("{} needs a war3map.w3i of version {} or later, and this map's is {}", what, version, before.version);
    };
    needs(wanted.fog != before.fog || wanted.uses_fog() != before.uses_fog(), "fog", 19);
    needs(wanted.weather != before.weather, "weather", 21);
    needs(wanted.light_tileset != before.light_tileset, "a light of its own", 23);
    needs(wanted.water_tint != before.water_tint || wanted.uses_water_tint() != before.uses_water_tint(),
          "a water tint", 25);
    check_if_changed("the fog's style", wanted.fog.style, before.fog.style, 0, 2);
    check_if_changed("the fog's start", wanted.fog.start, before.fog.start, -100000, 100000);
    check_if_changed("the fog's end", wanted.fog.end, before.fog.end, -100000, 100000);
    check_if_changed("the fog's density", wanted.fog.density, before.fog.density, 0, 1);
    if ((wanted.fog.start != before.fog.start || wanted.fog.end != before.fog.end) &&
        wanted.fog.end <= wanted.fog.start)
        fail("the fog's end must be above its start, {}, not {}", wanted.fog.start, wanted.fog.end);
    if (wanted.light_tileset != before.light_tileset && wanted.light_tileset != 0)
        in_file("the light", [&] { stock_tileset(wanted.light_tileset); });
}

void check_players(const MapInfo& wanted, const MapInfo& before, int slots) {
    if (!same_slots(wanted, before)) throw std::logic_error("set_properties() was given another list of players");
    for (std::size_t i = 0; i < wanted.players.size(); ++i) {
        check_if_changed("a player's controller", wanted.players[i].controller, before.players[i].controller, 1, 4);
        check_if_changed("a player's race", wanted.players[i].race, before.players[i].race, 0, 4);
    }
    if (wanted.forces == before.forces) return;
    check_range("the number of forces", wanted.forces.size(), 1, slots);
    for (const MapPlayer& player : wanted.players) {
        const auto forces_in = [&](const MapInfo& info) {
            return std::ranges::count_if(info.forces,
                                         [&](const MapForce& force) { return is_in_force(force, player.slot); });
        };
        if (forces_in(wanted) != 1 && forces_in(wanted) != forces_in(before))
            fail("player {} must be in one force, not in {}", player.slot, forces_in(wanted));
    }
}

bool same_teams(const MapInfo& a, const MapInfo& b) {
    return std::ranges::equal(a.forces, b.forces, [](const MapForce& x, const MapForce& y) {
        return x.flags == y.flags && x.players == y.players;
    });
}

std::vector<PlacementId> start_locations_of(const Document& map, int slot) {
    std::vector<PlacementId> ids;
    for (const Placement& placement : map.placements) {
        if (placement.kind == PlacementKind::unit && placement.type == FourCC("sloc") && placement.owner == slot)
            ids.push_back(placement.id);
    }
    return ids;
}

} // namespace

MapInfo editable_info(const Document& map) {
    MapInfo info = stored_info(map);
    for_each_info_text(info, [&](std::string& text) { text = editable_text(map, text); });
    return info;
}

void set_properties(EditSession& session, MapInfo wanted) {
    const MapInfo& stored = stored_info(session.document());
    const MapInfo before = editable_info(session.document());
    if (wanted == before) return;
    check_environment(wanted, before);
    check_players(wanted, before, player_slots(session.document()));
    if (wanted.name != before.name && wanted.name.empty()) fail("the name must have at least one character");
    if (!same_teams(wanted, before)) wanted.flags |= custom_forces_flag;

    std::map<std::string, int> holders;
    for_each_info_text(stored, [&](const std::string& text) { ++holders[text]; });
    StringEdits strings(session);
    const auto put = [&](const char* field, std::string& text, const std::string& was) {
        if (text == editable_text(session.document(), was)) {
            text = was;
            return;
        }
        check_text(field, text);
        text = in_file(field, [&] { return holders[was] > 1 ? strings.add(text) : strings.replace(was, text); });
    };
    for (const InfoText& text : info_texts) put(text.name, wanted.*text.member, stored.*text.member);
    for (std::size_t i = 0; i < wanted.players.size(); ++i)
        put("a player's name", wanted.players[i].name, stored.players[i].name);
    for (std::size_t i = 0; i < wanted.forces.size(); ++i)
        put("a force's name", wanted.forces[i].name, i < stored.forces.size() ? stored.forces[i].name : "");
    session.set_part(std::move(wanted));
    strings.store();
}

bool same_slots(const MapInfo& a, const MapInfo& b) {
    return std::ranges::equal(a.players, b.players, {}, &MapPlayer::slot, &MapPlayer::slot);
}

void add_player(EditSession& session, int slot, vec2 start) {
    const SymmetryPause pause(session);
    const Document& map = session.document();
    MapInfo info = stored_info(map);
    check_range("a player's slot", slot, 0, player_slots(map) - 1);
    if (std::ranges::count(info.players, slot, &MapPlayer::slot) > 0) fail("there is already a player {}", slot);
    if (const std::vector<PlacementId> placed = start_locations_of(map, slot); !placed.empty()) {
        start = map.find(placed.front())->position;
    } else {
        Placement location = new_placement(map, PlacementKind::unit, "sloc", start);
        location.owner = slot;
        place(session, std::move(location));
    }
    StringEdits strings(session);
    const auto after = std::ranges::find_if(info.players, [&](const MapPlayer& other) { return other.slot > slot; });
    info.players.insert(after, {.slot = slot, .name = strings.add(fmt::format("Player {}", slot + 1)), .start = start});
    if (!info.forces.empty()) put_in_force(info, slot, 0);
    session.set_part(std::move(info));
    strings.store();
}

void remove_player(EditSession& session, int slot) {
    const SymmetryPause pause(session);
    MapInfo info = stored_info(session.document());
    if (std::erase_if(info.players, [&](const MapPlayer& player) { return player.slot == slot; }) == 0)
        fail("there is no player {}", slot);
    if (info.players.empty()) fail("a map needs at least one player");
    session.set_part(std::move(info));
    session.remove(start_locations_of(session.document(), slot));
}

void put_in_force(MapInfo& info, int slot, std::size_t force) {
    const u32 bit = u32{1} << (slot & 31);
    for (MapForce& other : info.forces) other.players &= ~bit;
    info.forces.at(force).players |= bit;
}

void add_force(MapInfo& info) {
    info.forces.push_back({.players = 0, .name = fmt::format("Force {}", info.forces.size() + 1)});
}

void remove_force(MapInfo& info, std::size_t force) {
    const u32 players = info.forces.at(force).players;
    info.forces.erase(info.forces.begin() + static_cast<std::ptrdiff_t>(force));
    if (!info.forces.empty()) info.forces.front().players |= players;
}

} // namespace farsight
