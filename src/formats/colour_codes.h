#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.h"

// The game's markup: |cAARRGGBB starts a colour, |r ends it, |n breaks the line and || is a bar. Any other bar is text.
namespace farsight {

struct TextRun {
    std::string text;
    std::optional<Rgba> colour;
};

std::vector<TextRun> text_runs(std::string_view coded);
std::string without_colour_codes(std::string_view coded);

} // namespace farsight
