#pragma once

#include "core/bytes.h"

// war3map.wpm and war3map.shd: one byte per cell, west to east, southern row first.
namespace farsight {

inline constexpr int cells_per_tile = 4;

struct PathingMap {
    static constexpr u8 no_walk = 0x02;
    static constexpr u8 no_fly = 0x04;
    static constexpr u8 no_build = 0x08;
    static constexpr u8 blight = 0x20;
    static constexpr u8 no_water = 0x40;

    i32 version = 0;
    int width = 0;
    int height = 0;
    Bytes cells;
    Bytes trailing;

    u8& at(int x, int y) { return cells[static_cast<std::size_t>(y) * width + x]; }
    u8 at(int x, int y) const { return cells[static_cast<std::size_t>(y) * width + x]; }
    bool operator==(const PathingMap&) const = default;
};

PathingMap read_pathing(ByteView bytes);
Bytes write_pathing(const PathingMap& pathing);

// The file has no header: it is `cells`.
struct BakedShadow {
    int width = 0;
    int height = 0;
    Bytes cells;             // 0 lit, 255 shadowed
    bool cast_whole = false; // by Farsight since the last save, so there is nothing traced in it to keep

    u8 at(int x, int y) const { return cells[static_cast<std::size_t>(y) * width + x]; }
};

// Throws unless the file has the size that goes with a terrain of this many tiles.
BakedShadow read_baked_shadow(ByteView bytes, int tiles_wide, int tiles_high);

} // namespace farsight
