#include "edit/terrain_types.h"

#include "edit/resize.h"
#include "edit/tilesets.h"
#include "edit/value_checks.h"
#include "formats/map_info.h"
#include "storage/assets.h"
#include "world/catalogue.h"
#include "world/stock_grounds.h"

namespace farsight {
namespace {

constexpr std::size_t cliffs_in_classic_game = 2;

const char* name_of_list(TerrainList list) {
    return list == TerrainList::ground ? "ground" : "cliff";
}

u8 Corner::* index_member(TerrainList list) {
    return list == TerrainList::ground ? &Corner::ground : &Corner::cliff;
}

const MapTerrain& terrain_to_edit(const EditSession& session) {
    if (!session.document().map()) fail("only a map has ground and cliff types");
    return session.document().map()->terrain;
}

std::size_t place_in_list(const std::vector<FourCC>& ids, FourCC id) {
    return static_cast<std::size_t>(std::ranges::find(ids, id) - ids.begin());
}

std::size_t listed_place(const MapTerrain& terrain, TerrainList list, FourCC id) {
    const std::vector<FourCC> ids = types_in(terrain, list);
    const std::size_t place = place_in_list(ids, id);
    if (place < ids.size()) return place;
    std::string listed;
    for (const FourCC other : ids) listed += (listed.empty() ? "" : ", ") + other.text();
    fail("{} is not one of the map's {} types, which are {}", id.text(), name_of_list(list), listed);
}

// Gives the terrain the list `ids`, where the type that was at place i is now `becomes[i]`.
void relist(MapTerrain& terrain, TerrainList list, std::vector<FourCC> ids, const std::vector<FourCC>& becomes) {
    std::vector<std::size_t> places;
    places.reserve(becomes.size());
    for (const FourCC id : becomes) places.push_back(place_in_list(ids, id));
    const std::size_t room = room_in(terrain, list);
    for (Corner& corner : terrain.corners) {
        u8& index = corner.*index_member(list);
        if (index >= places.size() || index >= room) continue;
        if (places[index] >= room)
            fail("{} is painted, so its place must be from 0 to {}", becomes[index].text(), room - 1);
        index = static_cast<u8>(places[index]);
    }
    (list == TerrainList::ground ? terrain.ground_ids : terrain.cliff_ids) = std::move(ids);
}

// Until then, the tileset's own list counts, whatever is stored.
void make_custom(MapTerrain& terrain) {
    terrain.ground_ids = grounds_in_use(terrain);
    terrain.custom_tileset = 1;
}

void store_list(EditSession& session, TerrainList list, std::vector<FourCC> ids, const std::vector<FourCC>& becomes) {
    MapTerrain terrain = terrain_to_edit(session);
    if (ids == types_in(terrain, list)) return;
    make_custom(terrain);
    relist(terrain, list, std::move(ids), becomes);
    swap_terrain(session, std::move(terrain));
}

bool is_in_stock_tileset(TerrainList list, FourCC id) {
    return std::ranges::any_of(stock_tilesets(), [&](const Tileset& tileset) {
        return std::ranges::count(list == TerrainList::ground ? ground_ids_of(tileset) : cliff_ids_of(tileset), id) > 0;
    });
}

void warn_of_new_type(EditSession& session, TerrainList list, FourCC id) {
    const Document& map = session.document();
    const std::optional<CliffArt> cliff = list == TerrainList::cliff ? map.catalogue->cliff(id) : std::nullopt;
    const bool known = list == TerrainList::cliff ? cliff.has_value() : map.catalogue->ground(id).has_value();
    if (!known && map.assets->game()) {
        session.notice_once(fmt::format("The game's tables list no {} type {}.", name_of_list(list), id.text()));
    } else if (!known && !is_in_stock_tileset(list, id)) {
        session.notice_once(fmt::format("No tileset that Farsight knows has a {} type {}. Capitals count in an id.",
                                        name_of_list(list), id.text()));
    }
    if (cliff && cliff->ground && std::ranges::count(map.map()->terrain.ground_ids, cliff->ground) == 0) {
        session.notice_once(fmt::format("The cliff {} is drawn with the ground {}, which is not in the map's list.",
                                        id.text(), cliff->ground.text()));
    }
}

std::vector<FourCC> each_once(const std::vector<FourCC>& ids) {
    std::vector<FourCC> distinct;
    for (const FourCC id : ids) {
        if (place_in_list(distinct, id) == distinct.size()) distinct.push_back(id);
    }
    return distinct;
}

} // namespace

std::vector<FourCC> types_in(const MapTerrain& terrain, TerrainList list) {
    return list == TerrainList::ground ? grounds_in_use(terrain) : terrain.cliff_ids;
}

std::size_t room_in(const MapTerrain& terrain, TerrainList list) {
    if (list == TerrainList::cliff) return Corner::no_cliff;
    return terrain.version == 11 ? 16 : 64;
}

void add_terrain_type(EditSession& session, TerrainList list, FourCC id) {
    MapTerrain terrain = terrain_to_edit(session);
    make_custom(terrain);
    std::vector<FourCC>& ids = list == TerrainList::ground ? terrain.ground_ids : terrain.cliff_ids;
    if (place_in_list(ids, id) < ids.size())
        fail("{} is already one of the map's {} types", id.text(), name_of_list(list));
    if (ids.size() >= room_in(terrain, list))
        fail("this map can have from 1 to {} {} types", room_in(terrain, list), name_of_list(list));
    ids.push_back(id);
    if (list == TerrainList::cliff && ids.size() > cliffs_in_classic_game)
        session.notice_once("The World Editor offers two cliff types. The game may not draw a third.");
    swap_terrain(session, std::move(terrain));
    warn_of_new_type(session, list, id);
}

void replace_terrain_type(EditSession& session, TerrainList list, FourCC id, FourCC with) {
    std::vector<FourCC> ids = types_in(terrain_to_edit(session), list);
    const std::size_t place = listed_place(terrain_to_edit(session), list, id);
    if (with == id) return;
    const bool merges = place_in_list(ids, with) < ids.size();
    ids[place] = with;
    const std::vector<FourCC> becomes = ids;
    if (merges) ids.erase(ids.begin() + static_cast<std::ptrdiff_t>(place));
    store_list(session, list, std::move(ids), becomes);
    if (!merges) warn_of_new_type(session, list, with);
}

void move_terrain_type(EditSession& session, TerrainList list, FourCC id, int place) {
    const std::vector<FourCC> before = types_in(terrain_to_edit(session), list);
    std::vector<FourCC> ids = before;
    ids.erase(ids.begin() + static_cast<std::ptrdiff_t>(listed_place(terrain_to_edit(session), list, id)));
    check_range("the place in the list", place, 0, static_cast<int>(ids.size()));
    ids.insert(ids.begin() + place, id);
    store_list(session, list, std::move(ids), before);
}

void remove_terrain_type(EditSession& session, TerrainList list, FourCC id) {
    std::vector<FourCC> becomes = types_in(terrain_to_edit(session), list);
    const std::size_t place = listed_place(terrain_to_edit(session), list, id);
    std::vector<FourCC> ids = becomes;
    ids.erase(ids.begin() + static_cast<std::ptrdiff_t>(place));
    if (ids.empty()) fail("a map needs at least one {} type", name_of_list(list));
    becomes[place] = ids.front();
    store_list(session, list, std::move(ids), becomes);
}

void set_tileset(EditSession& session, char letter, bool swap_types) {
    const Tileset& tileset = stock_tileset(letter);
    MapTerrain terrain = terrain_to_edit(session);
    if (terrain.tileset == letter) return;
    make_custom(terrain);
    for (const TerrainList list : {TerrainList::ground, TerrainList::cliff}) {
        const std::vector<FourCC> stock = list == TerrainList::ground ? ground_ids_of(tileset) : cliff_ids_of(tileset);
        std::vector<FourCC> becomes = types_in(terrain, list);
        std::size_t swapped = 0;
        for (FourCC& id : becomes) {
            if (swap_types && id[list == TerrainList::ground ? 0 : 1] == terrain.tileset)
                id = stock[swapped++ % stock.size()];
        }
        std::vector<FourCC> ids = each_once(becomes);
        relist(terrain, list, std::move(ids), becomes);
    }
    terrain.tileset = letter;
    if (const MapInfo* stored = session.document().info()) {
        MapInfo info = *stored;
        info.tileset = letter;
        session.set_part(std::move(info));
    }
    swap_terrain(session, std::move(terrain));
}

} // namespace farsight
