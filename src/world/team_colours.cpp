#include "world/team_colours.h"

#include <array>

#include "core/bytes.h"

namespace farsight {

vec3 team_colour(int team) {
    constexpr std::array<u32, 24> players{0xFF0303, 0x0042FF, 0x1CE6B9, 0x540081, 0xFFFC00, 0xFE8A0E,
                                          0x20C000, 0xE55BB0, 0x959697, 0x7EBFF1, 0x106246, 0x4E2A04,
                                          0x9B0000, 0x0000C3, 0x00EAFF, 0xBE00FE, 0xEBCD87, 0xF8A48B,
                                          0xBFFF80, 0xDCB9EB, 0x282828, 0xEBF0FF, 0x00781E, 0xA46F33};
    constexpr u32 neutral = 0x2E2D2E;
    const auto index = static_cast<std::size_t>(team);
    const u32 rgb = index < players.size() ? players[index] : neutral;
    return vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0f;
}

} // namespace farsight
