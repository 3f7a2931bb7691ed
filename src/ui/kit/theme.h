#pragma once

#include <imgui.h>

namespace farsight::ui::theme {

// Greys from the back to the front, then the inks.
inline constexpr ImU32 backdrop = IM_COL32(16, 18, 22, 255);
inline constexpr ImU32 bar = IM_COL32(23, 26, 31, 255);
inline constexpr ImU32 panel = IM_COL32(30, 33, 40, 255);
inline constexpr ImU32 popup = IM_COL32(35, 39, 47, 255);
inline constexpr ImU32 control = IM_COL32(46, 51, 61, 255);
inline constexpr ImU32 line = IM_COL32(52, 57, 68, 255);
inline constexpr ImU32 hovered = IM_COL32(60, 67, 80, 255);
inline constexpr ImU32 chosen = IM_COL32(43, 86, 118, 255);
inline constexpr ImU32 chosen_hovered = IM_COL32(52, 103, 141, 255);

inline constexpr ImU32 ink = IM_COL32(225, 229, 236, 255);
inline constexpr ImU32 dim = IM_COL32(146, 155, 170, 255);
inline constexpr ImU32 accent = IM_COL32(104, 184, 238, 255);
inline constexpr ImU32 good = IM_COL32(126, 204, 146, 255);
inline constexpr ImU32 warning = IM_COL32(236, 188, 98, 255);
inline constexpr ImU32 error = IM_COL32(240, 122, 114, 255);

constexpr ImU32 with_alpha(ImU32 colour, unsigned alpha) {
    return (colour & ~IM_COL32_A_MASK) | (alpha << IM_COL32_A_SHIFT);
}

// The ratio of WCAG 2, from 1 to 21, and the least that it asks of text.
float contrast(ImU32 a, ImU32 b);
inline constexpr float least_contrast = 4.5f;
// `colour`, with as much white mixed in as it needs to be read on a dark background.
ImU32 readable_on(ImU32 background, ImU32 colour);

void apply(float scale);

} // namespace farsight::ui::theme
