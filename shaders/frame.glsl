// Mirrors FrameBlock in src/render/frame.cpp.
layout(std140, binding = 0) uniform FrameBlock {
    mat4 view_projection; // depth is reversed: 1 at the near plane
    mat4 inverse_view_projection;
    vec3 eye;
    float seconds; // wraps every hour
    vec3 right;
    float focal; // pixels covered by one unit at depth 1
    vec3 up;
    float fog_start;
    vec3 forward;
    float fog_rate; // 0 when there is no fog
    vec3 to_sun;
    uint orthographic;
    vec3 horizon;
    uint channel;
    vec3 zenith;
    int samples;
    vec2 viewport;
    uint team; // a packed colour for every object; 0 leaves each its own
    uint lamps; // 0 while no model's light shines
    vec3 fog_colour;
    uint fog_style;
    vec3 object_ambient;
    float object_ambient_tilt; // how much more of it falls from above
    vec3 object_sun;
    float fog_strength;
    vec3 object_to_sun;
    float fog_squared; // 1 under HD rules
    vec3 ground_ambient;
    float brightest_ground;
    vec3 ground_sun;
    float baked_darkness; // the light that war3map.shd takes
    vec3 ground_rim;
    uint game_light; // 0 in the studio
    vec3 to_rim;
    float per_lamp_cell;
    vec3 hd_sun; // these three are linear
    float night;
    vec3 hd_ambient;
    vec3 hd_sky;
    vec2 lamp_origin;
    vec2 per_lamp_field;
} frame;

// As FogStyle in src/scene/atmosphere.h.
const uint fog_haze = 0u, fog_linear = 1u, fog_exponential = 2u;

float fog_amount(vec3 world) {
    if (frame.fog_style == fog_haze) {
        float amount = clamp((distance(world, frame.eye) - frame.fog_start) * frame.fog_rate, 0.0, 1.0);
        return amount * amount * (3.0 - 2.0 * amount);
    }
    float amount = max((dot(world - frame.eye, frame.forward) - frame.fog_start) * frame.fog_rate, 0.0);
    if (frame.fog_style == fog_linear) {
        amount = min(amount, 1.0);
    } else {
        amount = 1.0 - exp(frame.fog_style == fog_exponential ? -amount : -amount * amount);
    }
    return amount * mix(1.0, amount, frame.fog_squared) * frame.fog_strength;
}

// `direction` is a unit vector.
vec3 sky_towards(vec3 direction) {
    float above = smoothstep(0.0, 0.6, direction.z);
    return mix(frame.horizon, frame.zenith, sqrt(above) * 0.5 + above * 0.5);
}

// Haze ends in the colour of the sky behind it, so that a peak has no outline left when it passes out of range.
vec3 haze_at(vec3 world) {
    return frame.fog_style == fog_haze ? sky_towards(normalize(world - frame.eye)) : frame.fog_colour;
}

vec3 with_fog(vec3 colour, vec3 world) {
    return frame.fog_rate > 0.0 ? mix(colour, haze_at(world), fog_amount(world)) : colour;
}

float units_per_pixel(vec3 world) {
    return (frame.orthographic != 0u ? 1.0 : distance(world, frame.eye)) / frame.focal;
}

// The point drawn at `pixel` (as in gl_FragCoord) with this depth.
vec3 world_at(vec2 pixel, float depth) {
    vec4 point = frame.inverse_view_projection * vec4(pixel / frame.viewport * 2.0 - 1.0, depth, 1.0);
    return point.xyz / point.w;
}
