#pragma once

#include <string_view>

#include "core/geometry.h"

namespace farsight {

// A sky of our own, in place of one of the game's models. The default is a clear day.
struct SkyLook {
    vec3 horizon{0.72f, 0.81f, 0.90f};
    vec3 zenith{0.29f, 0.49f, 0.80f};
    float clouds = 0; // the share of the sky that they cover
};

// Judges by the model's path. Any path gives one.
SkyLook stand_in_sky(std::string_view path);

// 0 by day and 1 in the dead of night.
float night_at(float hour);
// With the colours of dusk and of the night.
SkyLook sky_at(const SkyLook& by_day, float hour);

} // namespace farsight
