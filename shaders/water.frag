#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "ground_light.glsl"
#include "terrain.glsl"

// MAP       a Warcraft map, not a heightmap
// PICTURES  the game's frames
// MIRROR    our own water reflects the sky and the sun; classic water does not

layout(early_fragment_tests) in;

// Mirrors WaterBlock in src/render/water_pass.cpp.
layout(std140, binding = 3) uniform WaterBlock {
    vec4 shallow[2];
    vec4 deep[2];
    vec4 tint; // multiplies the game's pictures, or else the bed
    vec2 ripples_per_cell;
    float per_depth; // makes depth 1 where shallow water ends
    float picture;
    vec4 light; // alpha is 1 if lamps add to it
} water;
layout(binding = 10) uniform sampler2DMS scene_depth;

layout(location = 0) in vec3 world;
layout(location = 1) flat in int is_side;
layout(location = 2) in float above_level;
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 taken;

// Down to a sample behind the water, so that the outline of something in front does not count as a shore.
float water_depth() {
    float behind = 1.0;
    for (int i = 0; i < frame.samples && behind > gl_FragCoord.z; ++i)
        behind = min(behind, texelFetch(scene_depth, ivec2(gl_FragCoord.xy), i).r);
    if (behind == 0.0) return 100.0;
    return abs(world.z - world_at(gl_FragCoord.xy, behind).z) * water.per_depth;
}

vec4 game_water(vec2 place, float depth, vec3 light) {
    float units = depth * 64.0;
    vec4 colour = units <= 64.0 ? mix(water.shallow[0], water.shallow[1], clamp((units - 10.0) / 54.0, 0.0, 1.0))
                                : mix(water.deep[0], water.deep[1], min((units - 64.0) / 8.0, 1.0));
    return colour * water.tint * vec4(light, 1.0) * texture(water_frames, vec3(place.x, -place.y, water.picture));
}

vec4 own_water(vec2 place, float depth, vec3 light) {
    // Every speed makes whole turns in the hour after which frame.seconds starts again.
    vec2 uv = place * water.ripples_per_cell;
    vec3 broad = texture(ripples, uv + frame.seconds * vec2(0.01, 0.0175)).rgb - 0.5;
    vec3 fine = texture(ripples, vec2(uv.x + uv.y, uv.y - uv.x) * 2.0 - frame.seconds * vec2(0.035, 0.02)).rgb - 0.5;
    vec3 normal = normalize(vec3(broad.xy * 0.3 + fine.xy * 0.25, 1.0));

    vec4 colour = depth < 1.0 ? mix(water.shallow[0], water.shallow[1], depth)
                              : mix(water.deep[0], water.deep[1], 1.0 - exp(1.0 - depth));
    colour.rgb *= light * (0.4 + 0.6 * dot(normal, frame.to_sun) / max(frame.to_sun.z, 0.5));

#if MIRROR
    vec3 sight = frame.orthographic != 0u ? frame.forward : normalize(world - frame.eye);
    vec3 mirrored = reflect(sight, normal);
    float grazing = 1.0 - abs(dot(sight, normal));
    float mirror = 0.05 + 0.75 * grazing * grazing * grazing * grazing;
    colour = mix(colour, vec4(mix(frame.horizon, frame.zenith, sqrt(abs(mirrored.z))), 1.0), mirror);

    float glint = pow(max(dot(mirrored, frame.to_sun), 0.0), 180.0);
#else
    float glint = 0.0;
#endif
    float crests = 0.1 * smoothstep(0.0, 0.45, broad.z + fine.y) / (1.0 + depth);
    float swell = sin(depth * 26.0 + frame.seconds * 1.5707963 + broad.x * 7.0);
    float foam = smoothstep(0.25, 0.75, 0.68 - depth * 2.2 + (fine.z + broad.z) * 0.6 + swell * 0.12);
    colour = mix(colour, vec4(vec3(0.96, 0.98, 0.97) * light, 1.0), min(foam * 0.55 + glint * 0.7 + crests, 1.0));
    colour.a *= smoothstep(0.0, 0.07, depth + broad.y * 0.05 * min(depth * 60.0, 1.0));
    return colour;
}

void main() {
    vec2 place = place_of(world.xy);
    float depth = water_depth();
    vec3 light = min(water.light.rgb + ground_lamps(world) * water.light.a, 1.0);
#if PICTURES
    vec4 colour = game_water(place, depth, light);
    vec3 clear = vec3(1.0);
#else
    vec4 colour = own_water(place, depth, light);
    // Water takes red out of its bed. Blending alone would turn a brown bed grey.
    vec3 clear = mix(vec3(1.0), water.tint.rgb, min(depth * 3.0, 1.0));
#endif
    if (is_side != 0) colour = vec4((above_level > 0.0 ? vec3(0.27, 0.21, 0.15) : water.deep[1].rgb * 0.75) * light, 1.0);
#if MAP
    float wet = float(texelFetch(wet_tiles, cell_at(place), 0).r);
    colour *= vec4(vec3(map_shading(place).light), wet);
    clear = mix(vec3(1.0), clear, wet);
#endif
    taken = vec4(1.0 - clear * (1.0 - colour.a), 0.0);
    added = vec4(colour.rgb * colour.a, 0.0);
    // What lies behind has its fog already.
    if (frame.fog_rate > 0.0) added.rgb = mix(added.rgb, haze_at(world) * taken.rgb, fog_amount(world));
}
