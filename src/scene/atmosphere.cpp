#include "scene/atmosphere.h"

#include <algorithm>
#include <cmath>

#include "scene/environment.h"
#include "scene/lamps.h"
#include "scene/scene.h"
#include "scene/viewpoint.h"
#include "terrain/terrain.h"
#include "world/document.h"

namespace farsight {
namespace {

constexpr vec3 model_backdrop(0.19f, 0.21f, 0.24f);
constexpr vec3 map_backdrop(0.10f, 0.12f, 0.15f);
// At the default opacity, an HD shadow leaves 0.37 of the linear light.
constexpr float hd_shadow_share = 0.606f;
constexpr float haze_start = 0.45f; // of the view distance

// The game's own camera is 1,368 above the ground, and maps that pull it back seldom double that.
float closeness_of(const Heightfield& ground, const Camera& camera) {
    if (camera.ortho_half.y > 0) return 0;
    const float height = camera.eye.z - ground_height(ground, vec2(camera.eye));
    // A small map is seen whole from not much higher than a game's camera.
    const float seen = 2 * glm::distance(camera.eye, camera.target) * std::tan(glm::radians(camera.fov) / 2);
    const float whole = glm::smoothstep(0.65f, 0.95f, seen / std::max(ground.period().x, ground.period().y));
    return (1 - glm::smoothstep(4000.0f, 6500.0f, height)) * (1 - whole * glm::smoothstep(2800.0f, 3400.0f, height));
}

float view_distance_of(const Document& document, const ViewOptions& options, const Camera& camera) {
    float distance = options.view_distance;
    if (document.landscape() && distance <= 0) {
        distance = std::max(document.landscape()->view_distance,
                            document.ground.wrap ? 0 : 4 * glm::distance(camera.eye, camera.target));
    }
    const vec2 period = document.ground.period();
    return document.ground.wrap ? std::min(distance, most_periods_in_view * std::min(period.x, period.y)) : distance;
}

void light_studio(Atmosphere& air, const Document& document, const ViewOptions& options) {
    if (document.is_lone_model()) air.sun = {.azimuth = 20, .elevation = 40}; // models face east
    if (const Landscape* landscape = document.landscape())
        air.sun = {.azimuth = 90 - landscape->sun_bearing, .elevation = landscape->sun_elevation};
    air.sun = options.sun.value_or(air.sun);
    air.ground = {.to_sun = air.sun.direction(), .sun = {0.70f, 0.67f, 0.59f}, .ambient = {0.47f, 0.49f, 0.54f}};
    air.objects = {.to_sun = air.sun.direction(), .sun = vec3(0.48f), .ambient = vec3(0.54f)};
    air.horizon = SkyLook().horizon;
    air.zenith = SkyLook().zenith;
}

void light_as_game(Atmosphere& air, const Scene& scene, const ViewOptions& options) {
    const Environment& environment = scene.environment();
    const MapParts* map = scene.terrain().map();
    air.hd_rules = map != nullptr && map->art.is_hd();
    air.lamps = !options.hide.lights && !options.hide.models && !scene.lamps().empty();
    air.ground = environment.terrain_day().at(options.hour);
    air.objects = environment.object_day().at(options.hour);
    if (options.sun) air.ground.to_sun = air.objects.to_sun = options.sun->direction();
    const vec3 to_sun = air.ground.to_sun;
    air.sun = options.sun.value_or(Sun{.azimuth = glm::degrees(std::atan2(to_sun.y, to_sun.x)),
                                       .elevation = glm::degrees(std::asin(std::clamp(to_sun.z, 0.1f, 1.0f)))});

    air.night = night_at(options.hour);
    const SkyLook sky = sky_at(environment.sky_look().value_or(SkyLook()), options.hour);
    air.horizon = sky.horizon;
    air.zenith = sky.zenith;
    air.clouds = sky.clouds;
    air.sky_model = environment.sky_model() && !options.hide.sky && !options.background && air.closeness > 0;
    // The game shows black where nothing is drawn.
    if (!environment.sky_look() || environment.sky_model() || options.hide.sky)
        air.backdrop = air.sky_model ? vec3(0) : map_backdrop * (1 - air.closeness);
}

void use_fog(Atmosphere& air, const Fog& fog) {
    const bool linear = fog.style != 1 && fog.style != 2;
    const float rate = linear ? 1 / (fog.end - fog.start) : fog.density;
    if (!(rate > 0) || !std::isfinite(rate) || !std::isfinite(fog.start)) return;
    air.fog_style = linear ? FogStyle::linear : fog.style == 1 ? FogStyle::exponential : FogStyle::exponential_squared;
    air.fog_start = linear ? fog.start : 0;
    air.fog_rate = rate;
    air.fog_colour = fog.colour;
}

} // namespace

bool uses_game_light(const Document& document, const ViewOptions& options) {
    return !document.landscape() &&
           options.light.value_or(document.map() ? LightMode::game : LightMode::studio) == LightMode::game;
}

Atmosphere atmosphere_of(const Scene& scene, const ViewOptions& options, const Camera& camera) {
    const Document& document = scene.document();
    Atmosphere air{.view_distance = view_distance_of(document, options, camera),
                   .game_light = uses_game_light(document, options),
                   .closeness = document.map() ? closeness_of(document.ground, camera) : 0};
    if (air.game_light) {
        light_as_game(air, scene, options);
    } else {
        light_studio(air, document, options);
        if (options.hide.sky) air.backdrop = map_backdrop;
    }
    air.baked_shadows = !options.hide.baked_shadows && !air.hd_rules;
    air.shadow_opacity = options.shadow_opacity * (air.hd_rules ? hd_shadow_share : 1);
    if (options.background || document.is_lone_model()) {
        air.backdrop = options.background.value_or(model_backdrop);
        air.horizon = air.zenith = *air.backdrop;
    }

    air.fog_colour = air.horizon;
    if (options.hide.fog) return air;
    if (air.view_distance > 0) {
        air.fog_start = haze_start * air.view_distance;
        air.fog_rate = 1 / (air.view_distance - air.fog_start);
    }
    if (const auto& fog = scene.environment().asked().fog; fog && air.game_light && air.closeness > 0)
        use_fog(air, *fog);
    // Haze must end in what lies behind it.
    if (air.fog_style == FogStyle::haze && air.has_fog() && air.backdrop)
        air.fog_colour = air.horizon = air.zenith = *air.backdrop;
    return air;
}

} // namespace farsight
