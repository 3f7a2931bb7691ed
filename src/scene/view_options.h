#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/art_mode.h"
#include "core/geometry.h"

namespace farsight {

// Each list of names is in the order of its enum, and spelled as on the command line.
inline constexpr std::array<std::string_view, 3> art_mode_names{"sd", "hd", "de"};

enum class ShadowMode { off, classic, enhanced };
inline constexpr std::array<std::string_view, 3> shadow_mode_names{"off", "classic", "enhanced"};

enum class Submit { naive, instanced, indirect, merged };
inline constexpr std::array<std::string_view, 4> submit_names{"naive", "instanced", "indirect", "merged"};

enum class ViewPreset { game, overview, top };
inline constexpr std::array<std::string_view, 3> view_preset_names{"game", "overview", "top"};

// `studio` is an even, bright light of our own, with none of the map's fog, sky, weather or lamps.
enum class LightMode { game, studio };
inline constexpr std::array<std::string_view, 2> light_mode_names{"game", "studio"};

// What models show in place of their shaded colour.
enum class Channel { shaded, diffuse, normal, occlusion, roughness, metalness, team_mask, emissive };

struct Hidden {
    bool models = false;
    bool particles = false;
    bool terrain = false;
    bool water = false;
    bool decals = false;
    bool baked_shadows = false; // the map's war3map.shd
    bool fog = false;
    bool helpers = true; // pathing blockers and other things the game does not show
    bool sky = false;
    bool weather = false;
    bool lights = false; // those of models, such as torches

    bool operator==(const Hidden&) const = default;
};

struct Sun {
    float azimuth = 215;  // degrees anticlockwise from east, towards the sun
    float elevation = 50; // degrees

    vec3 direction() const {
        const vec2 angles = glm::radians(vec2(azimuth, elevation));
        return {vec2(glm::cos(angles.x), glm::sin(angles.x)) * glm::cos(angles.y), glm::sin(angles.y)};
    }
    bool operator==(const Sun&) const = default;
};

// With a scene and a camera, everything that decides a picture.
struct ViewOptions {
    ArtMode art = ArtMode::hd; // takes effect when a Scene is built
    double time_ms = 0;
    int sequence = -1; // plays this sequence in place of the stand, on models that have it
    int team = -1;     // gives every object this team colour
    Hidden hide;

    std::optional<LightMode> light; // unset: the game's on maps, else the studio
    float hour = 12;
    std::optional<Sun> sun; // unset: the document's
    ShadowMode shadows = ShadowMode::enhanced;
    float shadow_opacity = 0.6f;
    bool shadow_map = false;

    float terrain_error = 2; // pixels; 0 is full detail
    float view_distance = 0; // 0: the document's
    bool terrain_wireframe = false;
    bool terrain_levels = false;
    bool terrain_frozen = false;

    Submit submit = Submit::merged;
    bool exact = false;       // no mesh LOD, no small-object culling
    int samples = 4;          // 1 turns anti-aliasing off
    bool near_to_far = false; // draws transparency in the wrong order, to show that a picture test notices

    Channel channel = Channel::shaded;
    std::vector<int> hidden_geosets; // for a model opened on its own
    std::optional<vec3> background;  // unset: the sky

    bool operator==(const ViewOptions&) const = default;
};

} // namespace farsight
