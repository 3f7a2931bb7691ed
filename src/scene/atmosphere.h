#pragma once

#include <optional>

#include "scene/camera.h"
#include "scene/view_options.h"

namespace farsight {

class Scene;
struct Document;

// The light of one moment, in gamma space. Colours include their intensity.
struct Daylight {
    vec3 to_sun{0, 0, 1};
    vec3 sun{0};
    vec3 ambient{0};
    vec3 to_rim{0, 0, 1}; // HD terrain has a second, dim light
    vec3 rim{0};

    // What a texel is multiplied by.
    vec3 on(vec3 normal) const;
};

// Haze goes by distance, and ends in the sky's colour. The others are the game's, and go by depth.
enum class FogStyle : unsigned { haze, linear, exponential, exponential_squared };

// Light and air, from the options, the document and the camera.
struct Atmosphere {
    Sun sun;                 // what casts shadows
    float view_distance = 0; // 0: no limit

    bool game_light = false;
    bool hd_rules = false;      // the game's HD ground is drawn
    bool baked_shadows = false; // war3map.shd is drawn
    float shadow_opacity = 0;
    bool lamps = false; // models' own lights shine
    Daylight ground;
    Daylight objects;
    float night = 0;

    vec3 horizon{0};
    vec3 zenith{0};
    float clouds = 0;
    std::optional<vec3> backdrop; // a plain colour in place of the sky
    bool sky_model = false;       // drawn over the backdrop

    FogStyle fog_style = FogStyle::haze;
    float fog_start = 0;
    float fog_rate = 0; // for each unit beyond the start; 0 for no fog
    vec3 fog_colour{0};
    // 1 at the game's distances, falling to 0 for an overview. The game's fog and weather are multiplied by it.
    float closeness = 1;

    bool has_fog() const { return fog_rate > 0; }
};

// Game light is the default for maps. A landscape has its own sun baked into its colour, so it never has it.
bool uses_game_light(const Document& document, const ViewOptions& options);

// Over ground that does not wrap, the view distance grows as the camera pulls back, so that all of it can be seen at
// once.
Atmosphere atmosphere_of(const Scene& scene, const ViewOptions& options, const Camera& camera);

} // namespace farsight
