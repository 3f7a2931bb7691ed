#pragma once

#include "core/bytes.h"

namespace farsight {

struct NamedWeather {
    FourCC id;
    const char* name;
};

// The game's own effects.
inline constexpr NamedWeather named_weathers[] = {
    {{}, "None"},
    {"RLlr", "Lordaeron rain, light"},
    {"RLhr", "Lordaeron rain, heavy"},
    {"RAlr", "Ashenvale rain, light"},
    {"RAhr", "Ashenvale rain, heavy"},
    {"SNls", "Snow, light"},
    {"SNhs", "Snow, heavy"},
    {"SNbs", "Blizzard"},
    {"WOlw", "Outland wind, light"},
    {"WOcw", "Outland wind, heavy"},
    {"WNcw", "Wind, heavy"},
    {"LRaa", "Rays of light"},
    {"LRma", "Rays of moonlight"},
    {"FDbl", "Blue fog, light"},
    {"FDbh", "Blue fog, heavy"},
    {"FDgl", "Green fog, light"},
    {"FDgh", "Green fog, heavy"},
    {"FDrl", "Red fog, light"},
    {"FDrh", "Red fog, heavy"},
    {"FDwl", "White fog, light"},
    {"FDwh", "White fog, heavy"},
    {"MEds", "Dalaran shield"},
};

} // namespace farsight
