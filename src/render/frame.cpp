#include "render/frame.h"

#include <cmath>

#include "scene/lamps.h"
#include "scene/scene.h"
#include "world/document.h"
#include "world/team_colours.h"

namespace farsight {
namespace {

// Mirrors shaders/frame.glsl.
struct FrameBlock {
    mat4 view_projection;
    mat4 inverse_view_projection;
    vec3 eye;
    float seconds;
    vec3 right;
    float focal;
    vec3 up;
    float fog_start;
    vec3 forward;
    float fog_rate;
    vec3 to_sun;
    u32 orthographic;
    vec3 horizon;
    u32 channel;
    vec3 zenith;
    i32 samples;
    vec2 viewport;
    u32 team;
    u32 lamps;
    vec3 fog_colour;
    u32 fog_style;
    vec3 object_ambient;
    float object_ambient_tilt;
    vec3 object_sun;
    float fog_strength;
    vec3 object_to_sun;
    float fog_squared;
    vec3 ground_ambient;
    float brightest_ground;
    vec3 ground_sun;
    float baked_darkness;
    vec3 ground_rim;
    u32 game_light;
    vec3 to_rim;
    float per_lamp_cell;
    vec3 hd_sun;
    float night;
    vec4 hd_ambient;
    vec4 hd_sky;
    vec2 lamp_origin;
    vec2 per_lamp_field;
};
static_assert(sizeof(FrameBlock) == 448);

// Linear, for HD materials.
struct HdLight {
    vec3 sun{0.86f, 0.82f, 0.74f};
    vec3 ambient{0.27f, 0.29f, 0.33f};
    vec3 sky{1};
};

// A face that is turned up comes out as bright as classic art. HD art has no light painted in, so its shade is lifted.
HdLight hd_light_of(const Atmosphere& air) {
    if (!air.game_light) return {};
    const auto linear = [](vec3 colour) { return glm::pow(glm::min(colour, 1.0f), vec3(2.2f)); };
    const Daylight& day = air.objects;
    const float rise = std::max(day.to_sun.z, 0.5f);
    const vec3 full = linear(day.ambient + day.sun * rise);
    const vec3 shade = linear(glm::min(day.ambient + day.sun * 0.17f, (day.ambient + day.sun * rise) * 0.8f));
    return {glm::max(full * 0.95f - shade, 0.0f) / rise, shade, full};
}

} // namespace

void bind_frame_block(const Frame& frame, const View& view) {
    const Atmosphere& air = frame.atmosphere;
    const HdLight hd = hd_light_of(air);
    const Heightfield& ground = frame.scene.document().ground;
    const vec2 lamp_field(ground.cells() * lamp_texels_per_tile + 1);
    const FrameBlock block{
        .view_projection = view.view_projection,
        .inverse_view_projection = mat4(glm::inverse(glm::dmat4(view.view_projection))),
        .eye = view.eye,
        .seconds = static_cast<float>(std::fmod(frame.options.time_ms / 1000, 3600.0)),
        .right = view.right,
        .focal = view.focal,
        .up = view.up,
        .fog_start = air.fog_start,
        .forward = view.forward,
        .fog_rate = view.orthographic ? 0 : air.fog_rate,
        .to_sun = air.ground.to_sun,
        .orthographic = view.orthographic ? 1U : 0U,
        .horizon = air.horizon,
        .channel = static_cast<u32>(frame.options.channel),
        .zenith = air.zenith,
        .samples = frame.samples,
        .viewport = vec2(view.size),
        .team = frame.options.team < 0 ? 0 : glm::packUnorm4x8(vec4(team_colour(frame.options.team), 1)),
        .lamps = air.lamps ? 1U : 0U,
        .fog_colour = air.fog_colour,
        .fog_style = static_cast<u32>(air.fog_style),
        .object_ambient = air.objects.ambient,
        .object_ambient_tilt = air.game_light ? 0 : 2 / 9.0f,
        .object_sun = air.objects.sun,
        .fog_strength = air.closeness,
        .object_to_sun = air.objects.to_sun,
        .fog_squared = air.hd_rules ? 1.0f : 0.0f,
        .ground_ambient = air.ground.ambient,
        .brightest_ground = air.game_light ? 1.0f : 2.0f,
        .ground_sun = air.ground.sun,
        .baked_darkness = air.game_light ? 0.502f : 0.42f,
        .ground_rim = air.ground.rim,
        .game_light = air.game_light ? 1U : 0U,
        .to_rim = air.ground.to_rim,
        .per_lamp_cell = 1 / frame.scene.lamps().cell_size(),
        .hd_sun = hd.sun,
        .night = air.night,
        .hd_ambient = vec4(hd.ambient, 0),
        .hd_sky = vec4(hd.sky, 0),
        .lamp_origin = ground.origin,
        .per_lamp_field = lamp_texels_per_tile / ground.spacing / lamp_field,
    };
    frame.device.stream(std::span<const FrameBlock>(&block, 1)).bind(GL_UNIFORM_BUFFER, 0);
}

} // namespace farsight
