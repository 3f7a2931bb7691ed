#include "stand_ins/skies.h"

#include <array>

#include "core/text.h"

namespace farsight {

SkyLook stand_in_sky(std::string_view path) {
    // The first word that the name holds decides.
    constexpr std::array<std::pair<std::string_view, SkyLook>, 12> skies{{
        {"green", {{0.55f, 0.80f, 0.50f}, {0.12f, 0.42f, 0.25f}, 0.6f}},
        {"pink", {{0.92f, 0.72f, 0.76f}, {0.62f, 0.36f, 0.55f}, 0.6f}},
        {"purple", {{0.66f, 0.54f, 0.80f}, {0.28f, 0.16f, 0.50f}, 0.6f}},
        {"skyred", {{0.86f, 0.42f, 0.28f}, {0.42f, 0.10f, 0.10f}, 0.6f}},
        {"yellow", {{0.92f, 0.85f, 0.55f}, {0.62f, 0.54f, 0.24f}, 0.6f}},
        {"winter", {{0.80f, 0.84f, 0.88f}, {0.44f, 0.53f, 0.66f}, 0.65f}},
        {"blizzard", {{0.82f, 0.85f, 0.88f}, {0.56f, 0.61f, 0.68f}, 0.9f}},
        {"fogged", {{0.70f, 0.72f, 0.74f}, {0.62f, 0.65f, 0.69f}, 0}},
        {"felwood", {{0.48f, 0.58f, 0.36f}, {0.14f, 0.24f, 0.20f}, 0.6f}},
        {"dalaran", {{0.76f, 0.72f, 0.88f}, {0.34f, 0.34f, 0.70f}, 0.4f}},
        {"fall", {{0.92f, 0.80f, 0.62f}, {0.42f, 0.50f, 0.68f}, 0.5f}},
        {"outland", {{0.62f, 0.30f, 0.20f}, {0.09f, 0.05f, 0.16f}, 0.3f}},
    }};
    const std::string name = lower(file_name_of(path));
    for (const auto& [word, look] : skies) {
        if (name.find(word) != std::string::npos) return look;
    }
    return {.clouds = 0.4f};
}

float night_at(float hour) {
    hour = glm::mod(hour, 24.0f);
    return 1 - glm::smoothstep(4.0f, 6.8f, hour) + glm::smoothstep(17.2f, 20.0f, hour);
}

SkyLook sky_at(const SkyLook& by_day, float hour) {
    const float night = night_at(hour);
    const float dusk = 4 * night * (1 - night);
    const vec3 horizon = by_day.horizon * glm::mix(vec3(1), vec3(0.13f, 0.22f, 0.38f), night);
    return {glm::mix(horizon, vec3(0.93f, 0.56f, 0.38f) * (1 - 0.5f * night), 0.65f * dusk),
            by_day.zenith * glm::mix(vec3(1), vec3(0.07f, 0.09f, 0.16f), night), by_day.clouds};
}

} // namespace farsight
