#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/error.h"
#include "core/geometry.h"

// war3map.w3i
namespace farsight {

struct MapPlayer {
    i32 slot = 0;
    i32 controller = 1; // 1 user, 2 computer, 3 neutral, 4 rescuable
    i32 race = 1;       // 1 human, 2 orc, 3 undead, 4 night elf
    u32 hud_skin = 0;
    i32 fixed_start = 0;
    std::string name;
    vec2 start{0};
    std::array<u32, 2> allies{};
    std::array<u32, 2> enemies{};

    bool operator==(const MapPlayer&) const = default;
};

struct MapForce {
    u32 flags = 0;
    u32 players = 0xFFFFFFFF;
    std::string name;

    bool operator==(const MapForce&) const = default;
};

struct MapFog {
    i32 style = 0; // 0 linear, 1 exponential, 2 exponential squared; 3 to 5 since patch 3.0
    float start = 3000;
    float end = 5000;
    float density = 0.5f;
    Rgba colour{0, 0, 0, 255};
    std::array<float, 4> height_and_linear_range{0, 0, 10000, 10000};
    float max_opacity = 1;
    u32 over_sky = 0;

    bool operator==(const MapFog&) const = default;
};

// Text is as stored, so it may be a TRIGSTR_ reference: see Document::text(). Colours are R, G, B, A here.
struct MapInfo {
    static constexpr u32 melee_flag = 0x4;
    static constexpr u32 fog_flag = 0x2000;
    static constexpr u32 water_tint_flag = 0x10000;

    int version = 25;
    i32 save_count = 1;
    i32 editor_version = 6060;
    std::array<i32, 4> game_version{}; // major, minor, patch, build
    std::string name;
    std::string author;
    std::string description;
    std::string suggested_players;
    Bytes early_unknown; // versions up to 8
    std::array<vec2, 4> camera_bounds{};
    std::array<i32, 4> border{}; // unplayable tiles: west, east, south, north
    ivec2 playable_size{0};
    i32 early_flags = 0;
    u32 flags = 0;
    char tileset = 'L';
    i32 loading_screen = -1;
    u32 loading_crest = 64;
    std::string loading_model;
    std::string loading_text;
    std::string loading_title;
    std::string loading_subtitle;
    i32 game_data_set = 0;
    std::string prologue_model;
    std::string prologue_text;
    std::string prologue_title;
    std::string prologue_subtitle;
    MapFog fog;
    FourCC weather;
    std::string sound_environment;
    char light_tileset = 0;
    Rgba water_tint{255};
    i32 script_language = 0; // 0 JASS, 1 Lua
    u32 graphics_modes = 3;
    i32 game_data_version = 1;
    i32 default_zoom = 1650;
    i32 max_zoom = 1650;
    i32 min_zoom = 1650;
    std::array<u32, 8> hd_water{0, 100, 10, 0, 50, 20, 100, 0};
    i32 water_reflectivity = 100;
    u32 alpha_tile_colour = 0;
    std::vector<MapPlayer> players;
    std::vector<MapForce> forces;
    // Upgrades, tech and random tables, as stored. A new map has four empty lists.
    Bytes tables = Bytes(16);
    bool complete = true; // false if the file ended before its forces did; the later fields hold defaults

    bool uses_fog() const { return (flags & fog_flag) != 0; }
    bool uses_water_tint() const { return (flags & water_tint_flag) != 0; }
    bool placements_have_skins() const { return game_version[0] > 1 || game_version[1] >= 32; }
    bool operator==(const MapInfo&) const = default;
};

// Versions up to 39. Protected maps cut this file short, which gives a warning and the fields before the cut.
// Writing a complete file gives the same bytes.
MapInfo read_map_info(ByteView bytes, Warnings& warnings);
Bytes write_map_info(const MapInfo& info);

} // namespace farsight
