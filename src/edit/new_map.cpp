#include "edit/new_map.h"

#include <algorithm>

#include "core/text.h"
#include "edit/dab.h"
#include "formats/fields.h"
#include "formats/image.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "formats/wts.h"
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

constexpr std::string_view script = R"(globals
endglobals

function main takes nothing returns nothing
    call SetCameraBounds({0:.1f}, {1:.1f}, {2:.1f}, {3:.1f}, {0:.1f}, {3:.1f}, {2:.1f}, {1:.1f})
    call SetDayNightModels("Environment\\DNC\\DNCLordaeron\\DNCLordaeronTerrain\\DNCLordaeronTerrain.mdl", "Environment\\DNC\\DNCLordaeron\\DNCLordaeronUnit\\DNCLordaeronUnit.mdl")
    call InitBlizzard()
endfunction

function config takes nothing returns nothing
    call SetMapName("TRIGSTR_001")
    call SetMapDescription("")
    call SetPlayers(1)
    call SetTeams(1)
    call SetGamePlacement(MAP_PLACEMENT_USE_MAP_SETTINGS)
    call DefineStartLocation(0, 0.0, 0.0)
    call SetPlayerStartLocation(Player(0), 0)
    call SetPlayerColor(Player(0), ConvertPlayerColor(0))
    call SetPlayerRacePreference(Player(0), RACE_PREF_HUMAN)
    call SetPlayerRaceSelectable(Player(0), true)
    call SetPlayerController(Player(0), MAP_CONTROL_USER)
    call SetPlayerSlotAvailable(Player(0), MAP_CONTROL_USER)
    call InitGenericPlayerSlots()
endfunction
)";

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

MapInfo info_for(const MapTerrain& terrain) {
    constexpr vec2 camera_margin(512, 256);
    constexpr u32 editor_default_flags = 0xDC10; // waves, partly visible masks, and the expansion's unit records
    const Rect playable = playable_tiles(terrain.all_tiles().size());
    const vec2 low = terrain.origin + vec2(playable.min) * tile_size + camera_margin;
    const vec2 high = terrain.origin + vec2(playable.max) * tile_size - camera_margin;
    MapInfo info{.name = "TRIGSTR_001", .suggested_players = "Any"};
    info.camera_bounds = {low, high, vec2(low.x, high.y), vec2(high.x, low.y)};
    info.border = border;
    info.playable_size = playable.size();
    info.flags = editor_default_flags;
    info.tileset = terrain.tileset;
    info.players = {{.name = "Player 1"}};
    info.forces = {{.name = "Force 1"}};
    return info;
}

template <class... Ts>
Bytes bytes_of(const Ts&... values) {
    FieldWriter out;
    out(values...);
    return out.finish();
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
    const MapTerrain terrain = flat_terrain(*tileset, settings.tiles);
    const PathingMap pathing = PathingRules().pathing_of(terrain);
    const MapInfo info = info_for(terrain);
    const Placement start{.kind = PlacementKind::unit, .type = "sloc", .facing = 1.5f * pi};
    const auto& [low, high, north_west, south_east] = info.camera_bounds;

    auto files = std::make_shared<MemorySource>(settings.name);
    files->add("war3map.w3e", write_terrain(terrain));
    files->add("war3map.w3i", write_map_info(info));
    files->add("war3map.wpm", write_pathing(pathing));
    files->add("war3map.shd", Bytes(pathing.cells.size()));
    files->add("war3map.doo", write_doodads({}, {}));
    files->add("war3mapUnits.doo", write_units({}, {start}));
    files->add("war3map.w3r", write_regions({}));
    files->add("war3map.w3c", write_cameras({}));
    files->add("war3map.wts", write_wts({{1, settings.name}}));
    files->add_text("war3map.j", fmt::format(script, low.x, low.y, high.x, high.y));
    // No minimap icons, no triggers and no trigger text.
    files->add("war3map.mmp", bytes_of(0, 0));
    files->add("war3map.wtg", bytes_of(FourCC("WTG!"), 7, 0, 2, 0, 0));
    files->add("war3map.wct", bytes_of(1, std::string(), 0, 0));
    files->add("war3mapMap.tga", write_tga(Image::filled(256, 256, {104, 88, 60, 255})));
    return files;
}

} // namespace farsight
