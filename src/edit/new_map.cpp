#include "edit/new_map.h"

#include <algorithm>

#include "core/text.h"
#include "edit/dab.h"
#include "edit/new_map_script.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "formats/script_setup.h"
#include "formats/wts.h"
#include "world/minimap.h"
#include "world/open.h"
#include "world/pathing/terrain_rules.h"

namespace farsight {
namespace {

constexpr const char* city = "drt dtr blm btl sqd rtl gsb hdg wmb";
constexpr const char* village = "drt drr crp cbp stp grs rck grt";
constexpr const char* dungeon = "drt brk rds lvc lav dkr grs sqd";

constexpr std::array<Tileset, 18> tilesets{{
    {'L', "drt dro drg rok grs grd", "di gr"},
    {'F', "drt dro drg rok grs grd", "di gr"},
    {'W', "drt dro sng rok grs snw", "gr sn"},
    {'B', "drt drh drr drg dsr dsd flr grr", "de gr"},
    {'A', "drt drd grs rck grd vin drg lvd", "di gr"},
    {'C', "drt drd pos rck vin grs lvg", "di gr"},
    {'N', "drt drd rck grs ice snw snr", "di sn"},
    {'Y', city, "di sq"},
    {'X', city, "di sq"},
    {'J', city, "di sq"},
    {'V', village, "di gr"},
    {'Q', village, "di gr"},
    {'D', dungeon, "di sq"},
    {'G', dungeon, "di sq"},
    {'Z', "drt dtr drg bks san bkl til grs vin", "di lb"},
    {'I', "drt dtr dki bkb rbk tbk ice bsq snw", "sn rb"},
    {'O', "drt dtr smb fst lgb rok fsl aby", "di rd"},
    {'K', "drt fsl dtr fst smb lgb sqt dkt", "di dt"},
}};

// The World Editor's unplayable border: west, east, south, north.
constexpr std::array<i32, 4> border{6, 6, 4, 8};

Rect playable_tiles(ivec2 tiles) {
    return {{border[0], border[2]}, tiles - ivec2(border[1], border[3])};
}

MapTerrain flat_terrain(const Tileset& tileset, ivec2 tiles) {
    MapTerrain terrain{.tileset = tileset.letter, .width = tiles.x + 1, .height = tiles.y + 1};
    terrain.origin = vec2(tiles) * (-tile_size / 2);
    for (const std::string_view end : split(tileset.ground, ' ')) {
        terrain.ground_ids.emplace_back(fmt::format("{}{}", tileset.letter, end));
    }
    for (const std::string_view end : split(tileset.cliffs, ' ')) {
        terrain.cliff_ids.emplace_back(fmt::format("C{}{}", tileset.letter, end));
    }
    Random random(1);
    for (int y = 0; y < terrain.height; ++y) {
        for (int x = 0; x < terrain.width; ++x) {
            const bool in_border = terrain.all_tiles().contains({x, y}) && !playable_tiles(tiles).contains({x, y});
            terrain.corners.push_back(
                {.ground_variation = random_ground_variation(random.next()), .map_edge = in_border});
        }
    }
    return terrain;
}

// Equally far apart along an oval inside the playable area, clockwise. A lone player starts in the middle of the map.
std::vector<vec2> spread_starts(vec2 low, vec2 high, int players) {
    if (players == 1) return {vec2(0)};
    constexpr int steps = 7200;
    constexpr float building_grid = 64;
    const vec2 half = (high - low) / 2.0f;
    const vec2 radius = half - std::clamp(std::min(half.x, half.y) / 4, 320.0f, 1536.0f);
    // Two face each other along the longer side, and four take the corners.
    const float first = players == 2 && half.x != half.y ? (half.x > half.y ? pi : pi / 2) : 0.75f * pi;
    const auto point = [&](std::ptrdiff_t step) {
        const float angle = first - 2 * pi * static_cast<float>(step) / steps;
        return low + half + radius * vec2(std::cos(angle), std::sin(angle));
    };
    std::vector<double> way{0};
    for (int step = 1; step <= steps; ++step) way.push_back(way.back() + glm::distance(point(step - 1), point(step)));
    std::vector<vec2> starts;
    for (int player = 0; player < players; ++player) {
        const auto step = std::ranges::lower_bound(way, way.back() * player / players) - way.begin();
        starts.push_back(glm::round(point(step) / building_grid) * building_grid + 0.0f);
    }
    return starts;
}

void add_new_players(MapInfo& info, const NewMap& settings, const std::vector<vec2>& starts) {
    constexpr int races = 4;
    info.forces = {{.name = "Force 1"}};
    if (settings.teams > 0) {
        info.flags |= custom_forces_flag;
        info.forces.clear();
    }
    for (int team = 0; team < settings.teams; ++team)
        info.forces.push_back(
            {allied_force_flag | allied_victory_flag | shared_vision_flag, 0, fmt::format("Team {}", team + 1)});
    for (int slot = 0; slot < settings.players; ++slot) {
        info.players.push_back({.slot = slot,
                                .race = slot % races + 1,
                                .fixed_start = settings.teams > 0 ? 1 : 0,
                                .name = fmt::format("Player {}", slot + 1),
                                .start = starts[slot]});
        if (settings.teams > 0) info.forces[slot * settings.teams / settings.players].players |= 1u << slot;
    }
    // As in the editor's own maps, the first force holds the unused slots.
    info.forces.front().players |= ~0u << settings.players;
}

MapInfo info_for(const NewMap& settings, vec2 low, vec2 high) {
    constexpr vec2 camera_margin(512, 256);
    constexpr u32 editor_default_flags = 0xDC10; // waves, partly visible masks, and the expansion's unit records
    MapInfo info{.name = "TRIGSTR_001",
                 .suggested_players = settings.players > 1 ? std::to_string(settings.players) : "Any"};
    if (settings.lua) {
        // The first patch that runs Lua.
        info.version = 28;
        info.editor_version = 6072;
        info.game_version = {1, 31, 1, 12164};
        info.script_language = 1;
    }
    add_new_players(info, settings, spread_starts(low, high, settings.players));
    low += camera_margin;
    high -= camera_margin;
    info.camera_bounds = {low, high, vec2(low.x, high.y), vec2(high.x, low.y)};
    info.border = border;
    info.playable_size = playable_tiles(settings.tiles).size();
    info.flags |= editor_default_flags | (settings.melee ? MapInfo::melee_flag : 0);
    info.tileset = settings.tileset;
    return info;
}

std::vector<Placement> start_records(const MapInfo& info) {
    std::vector<Placement> records;
    for (const MapPlayer& player : info.players) {
        records.push_back({.kind = PlacementKind::unit,
                           .type = "sloc",
                           .position = {player.start, 0},
                           .facing = 1.5f * pi,
                           .owner = player.slot,
                           .creation_number = player.slot});
    }
    return records;
}

void add_new_minimap(const std::shared_ptr<MemorySource>& files) {
    Warnings none;
    Progress unwatched;
    const Document map = open_map(files, {}, nullptr, none, unwatched);
    files->add(minimap_icons_name, write_minimap_icons(minimap_icons(map)));
    files->add(minimap_picture_name, minimap_picture_file(map));
}

} // namespace

std::span<const Tileset> stock_tilesets() {
    return tilesets;
}

std::shared_ptr<MemorySource> new_map_files(const NewMap& settings) {
    for (const int side : {settings.tiles.x, settings.tiles.y}) {
        if (side < NewMap::side_step || side > NewMap::longest_side || side % NewMap::side_step != 0) {
            fail("a map's side is a multiple of {} tiles, up to {}; {} is not", NewMap::side_step, NewMap::longest_side,
                 side);
        }
    }
    const auto tileset = std::ranges::find(tilesets, settings.tileset, &Tileset::letter);
    if (tileset == tilesets.end()) {
        std::string letters;
        for (const Tileset& known : tilesets) letters += known.letter;
        fail("the tileset must be one of the letters {}", letters);
    }
    if (settings.players < 1 || settings.players > NewMap::most_players)
        fail("a map has 1 to {} players, not {}", NewMap::most_players, settings.players);
    if (settings.teams < 0 || settings.teams > settings.players)
        fail("{} players cannot make {} teams", settings.players, settings.teams);
    const MapTerrain terrain = flat_terrain(*tileset, settings.tiles);
    const PathingMap pathing = PathingRules().pathing_of(terrain);
    const vec2 low = terrain.origin + vec2(playable_tiles(settings.tiles).min) * tile_size;
    const vec2 high = terrain.origin + vec2(playable_tiles(settings.tiles).max) * tile_size;
    const MapInfo info = info_for(settings, low, high);

    auto files = std::make_shared<MemorySource>(settings.name);
    files->add("war3map.w3e", write_terrain(terrain));
    files->add("war3map.w3i", write_map_info(info));
    files->add("war3map.wpm", write_pathing(pathing));
    files->add("war3map.shd", Bytes(pathing.cells.size()));
    files->add("war3map.doo", write_doodads({}, {}));
    files->add("war3mapUnits.doo", write_units({}, start_records(info)));
    files->add("war3map.w3r", write_regions({}));
    files->add("war3map.w3c", write_cameras({}));
    files->add("war3map.wts", write_wts({{1, settings.name}}));
    add_script_and_triggers(*files, info, low, high);
    add_new_minimap(files);
    return files;
}

} // namespace farsight
