#include "render/frame.h"

#include <cmath>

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
};
static_assert(sizeof(FrameBlock) == 252);

} // namespace

void bind_frame_block(const Frame& frame, const View& view) {
    const Atmosphere& air = frame.atmosphere;
    const float fog_depth = air.fog_range.y - air.fog_range.x;
    const FrameBlock block{
        .view_projection = view.view_projection,
        .inverse_view_projection = mat4(glm::inverse(glm::dmat4(view.view_projection))),
        .eye = view.eye,
        .seconds = static_cast<float>(std::fmod(frame.options.time_ms / 1000, 3600.0)),
        .right = view.right,
        .focal = view.focal,
        .up = view.up,
        .fog_start = air.fog_range.x,
        .forward = view.forward,
        .fog_rate = fog_depth > 0 && !view.orthographic ? 1 / fog_depth : 0,
        .to_sun = air.sun.direction(),
        .orthographic = view.orthographic ? 1U : 0U,
        .horizon = air.horizon,
        .channel = static_cast<u32>(frame.options.channel),
        .zenith = air.zenith,
        .samples = frame.samples,
        .viewport = vec2(view.size),
        .team = frame.options.team < 0 ? 0 : glm::packUnorm4x8(vec4(team_colour(frame.options.team), 1)),
    };
    frame.device.stream(std::span<const FrameBlock>(&block, 1)).bind(GL_UNIFORM_BUFFER, 0);
}

} // namespace farsight
