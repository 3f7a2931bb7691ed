#version 450 core
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"

layout(location = 0) uniform vec4 backdrop; // a plain colour, if alpha is 1
layout(location = 1) uniform float cloud_cover;
layout(location = 0) out vec4 result;

float chance_at(ivec3 cell) {
    uint bits = uint(cell.x) * 0x8DA6B343u ^ uint(cell.y) * 0xD8163841u ^ uint(cell.z) * 0xCB1AB31Fu;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return float((bits ^ bits >> 13) & 0xFFFFu) / 65535.0;
}

float billows(vec2 at) {
    float sum = 0.0;
    for (int octave = 0; octave < 4; ++octave) {
        ivec3 cell = ivec3(floor(at), octave);
        vec2 part = smoothstep(0.0, 1.0, fract(at));
        sum += mix(mix(chance_at(cell), chance_at(cell + ivec3(1, 0, 0)), part.x),
                   mix(chance_at(cell + ivec3(0, 1, 0)), chance_at(cell + ivec3(1, 1, 0)), part.x), part.y) /
               float(2 << octave);
        at = mat2(1.7, 1.2, -1.2, 1.7) * at;
    }
    return sum / 0.9375;
}

float stars(vec3 direction) {
    const float cells = 90.0;
    ivec3 cell = ivec3(floor(direction * cells));
    float luck = chance_at(cell);
    vec3 star = normalize(vec3(cell) + 0.3 + 0.4 * fract(luck * vec3(97.0, 331.0, 733.0)));
    float pixels = distance(star, direction) * frame.focal;
    return max(luck * 14.0 - 13.0, 0.0) * (1.0 - smoothstep(0.3, 1.4, pixels));
}

// Stars, a moon where the light comes from, and clouds.
vec3 dressed(vec3 sky, vec3 direction) {
    float risen = smoothstep(0.0, 0.2, direction.z);
    float moon = 1.0 - smoothstep(0.026, 0.029, distance(direction, frame.to_sun));
    sky += vec3(0.85, 0.9, 1.0) * (stars(direction) + moon) * frame.night * frame.night * risen;
    float thickness = billows(direction.xy / (direction.z + 0.18) * 1.6 + frame.seconds * 0.004) + cloud_cover * 0.5 - 0.72;
    vec3 cloud = frame.horizon * mix(1.22, 0.92, smoothstep(0.05, 0.4, thickness));
    return mix(sky, cloud, smoothstep(0.0, 0.2, thickness) * risen * min(cloud_cover * 2.2, 0.9));
}

void main() {
    if (backdrop.a == 1.0) {
        result = backdrop;
        return;
    }
    vec3 direction = normalize(world_at(gl_FragCoord.xy, 0.001) - world_at(gl_FragCoord.xy, 1.0));
    vec3 sky = sky_towards(direction);
    float glow = pow(max(dot(direction, frame.to_sun), 0.0), 24.0);
    sky += mix(vec3(0.30, 0.24, 0.14), vec3(0.06, 0.09, 0.14), frame.night) * glow * smoothstep(0.06, 0.75, direction.z);
    if (frame.game_light != 0u && direction.z > 0.0) sky = dressed(sky, direction);
    if (frame.fog_rate == 0.0 || frame.fog_style != fog_haze) {
        vec3 below = vec3(0.10, 0.12, 0.15) * (1.0 - 0.6 * frame.night);
        sky = mix(sky, below, smoothstep(0.0, 0.3, -direction.z));
        // Distant ground ends in the fog's colour, so the horizon does too.
        if (frame.fog_rate > 0.0)
            sky = mix(sky, frame.fog_colour, frame.fog_strength * (1.0 - smoothstep(0.0, 0.22, direction.z)));
    }
    result = vec4(sky, 1.0);
}
