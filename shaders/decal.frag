#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "decal_block.glsl"
#include "decal_surface.glsl"
#include "ground_light.glsl"
#include "shadow_map.glsl"
#include "shadow_mask.glsl"

// As in src/scene/decals.h.
const uint soft_disc = 0u, disc = 1u, ring = 2u, square = 3u, outline = 4u, picture = 5u;
const uint multiply = 0u, alpha = 1u;

layout(binding = 3) uniform sampler2DArray pictures;

layout(location = 0) flat in vec2 centre;
layout(location = 1) flat in mat2 to_local;
layout(location = 3) flat in vec4 colour;
layout(location = 4) flat in float line_pixels;
layout(location = 5) flat in uint picture_blend_shape;

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 taken;

// `per_pixel` holds the change of `local` for a pixel to the right and a pixel up.
vec4 paint_at(uint shape, vec2 local, mat2 per_pixel) {
    if (shape == soft_disc) return vec4(colour.rgb, colour.a * (1.0 - smoothstep(0.3, 1.0, length(local))));
    vec2 outward = abs(local.x) > abs(local.y) ? vec2(sign(local.x), 0.0) : vec2(0.0, sign(local.y));
    if (shape <= ring) outward = local / max(length(local), 1e-6);
    float pixels_outside = (dot(local, outward) - 1.0) / max(length(outward * per_pixel), 1e-9);
    if (shape == ring || shape == outline) pixels_outside = abs(pixels_outside) - line_pixels * 0.5;
    vec4 paint = vec4(colour.rgb, colour.a * clamp(0.5 - pixels_outside, 0.0, 1.0));
    if (shape != picture) return paint;
    const vec2 flip = vec2(0.5, -0.5);
    return paint * textureGrad(pictures, vec3(local * flip + 0.5, picture_blend_shape >> 16), per_pixel[0] * flip,
                               per_pixel[1] * flip);
}

// What the decal adds at one sample, and the share of the ground that it takes away.
mat2x3 mark_at(ivec2 pixel, int index, float depth) {
    const mat2x3 nothing = mat2x3(0.0);
    vec2 place = place_of(pixel, index);
    vec3 world = world_at(place, depth);
    vec2 local = to_local * (world.xy - centre);
    uint shape = picture_blend_shape & 255u;

    // Most of a large ring's pixels are nowhere near its line. The margin allows for ground seen at a slant.
    float radius = shape <= ring ? length(local) : max(abs(local.x), abs(local.y));
    float pixel_size = units_per_pixel(world);
    float margin = (line_pixels + 1.0) * 8.0 * pixel_size * (length(to_local[0]) + length(to_local[1]));
    if (radius > 1.0 + margin || ((shape == ring || shape == outline) && radius < 1.0 - margin)) return nothing;

    vec2 slope = depth_slope(pixel, index, depth);
    mat2 per_pixel = to_local * mat2(world_at(place + vec2(1.0, 0.0), depth + slope.x).xy - world.xy,
                                     world_at(place + vec2(0.0, 1.0), depth + slope.y).xy - world.xy);
    vec3 normal = normal_at(place, depth, slope);
    vec4 paint = paint_at(shape, local, per_pixel);
    paint.a *= holds_decals(normal, is_cliff(world));
    if (!(paint.a > 0.0)) return nothing;
    // A splat is part of the ground, and lies under its shadows.
    if (shape == picture) {
        paint.rgb *= decal_light(world, decal_cover(world), 0.0) * sun_light(world, normal);
        if (frame.game_light != 0u) paint.rgb *= min(ground_daylight(normal, 1.0) + ground_lamps(world), 1.0);
    }

    uint blend = (picture_blend_shape >> 8) & 255u;
    if (blend == multiply) {
        vec3 lost = (1.0 - paint.rgb) * paint.a;
        return mat2x3(with_fog(vec3(0.0), world) * lost, lost);
    }
    if (blend == alpha) return mat2x3(with_fog(paint.rgb, world) * paint.a, vec3(paint.a));
    return mat2x3(paint.rgb * paint.a * (1.0 - fog_amount(world)), vec3(0.0));
}

// One sample stands for the pixel, except where one hill hides another. There all that hold ground are averaged, so
// the decal ends as smoothly as the hill does.
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float first = depth_at(pixel, 0);
    int count = 1;
    for (int i = 1; i < frame.samples; ++i) {
        if (abs(depth_at(pixel, i) - first) > first * 0.01) count = frame.samples;
    }
    mat2x3 sum = mat2x3(0.0);
    float on_ground = 0.0;
    for (int i = 0; i < count; ++i) {
        float depth = i == 0 ? first : depth_at(pixel, i);
        if (depth == 0.0) continue;
        sum += mark_at(pixel, i, depth);
        on_ground += 1.0;
    }
    if (sum == mat2x3(0.0)) discard;
    added = vec4(sum[0] / on_ground, 0.0);
    taken = vec4(sum[1] / on_ground, 0.0);
}
