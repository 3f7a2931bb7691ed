#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "decal_block.glsl"
#include "decal_bounds.glsl"

// Mirrors src/scene/shadow_list.h.
struct ShadowDecal {
    vec3 centre;
    float ground;
    vec3 half_x;
    uint look;
    vec3 half_y;
    float image_angle;
    vec3 half_z;
    float padding;
    vec2 image_centre;
    vec2 image_half;
};
const uint repeat_shift = 21u;
// As in src/render/decal_pass.cpp.
const uint quads_per_instance = 64u;

// Mirrors DecalArt::Shadow.
struct Shadow {
    uint source;
    uint cell;
};
const uint from_silhouette = 0u;
const uint from_circle = 2u;

layout(std430, binding = 0) readonly buffer Decals { ShadowDecal shadow_decals[]; };
layout(std430, binding = 1) readonly buffer Visible { uint visible[]; };
layout(std430, binding = 2) readonly buffer Shadows { Shadow shadows[]; };
layout(std430, binding = 3) readonly buffer Repeats { vec2 repeats[]; };

// A point on the ground lies at box_origin + box_axes * (point - anchor) in the silhouette's unit box, and looks
// towards the light along box_ray.
layout(location = 0) flat out vec2 anchor;
layout(location = 1) flat out vec3 box_origin;
layout(location = 2) flat out mat2x3 box_axes;
layout(location = 4) flat out vec3 box_ray;
layout(location = 5) flat out vec3 cell; // its corner in the atlas; the layer is negative for the circle
layout(location = 6) flat out vec2 level_and_strength;

void main() {
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    uint index = uint(gl_InstanceID) * quads_per_instance + uint(gl_VertexID) / 4u;
    if (index >= decals.shadow_count) return;
    uint entry = visible[index];
    ShadowDecal decal = shadow_decals[entry & ((1u << repeat_shift) - 1u)];
    Shadow shadow = shadows[decal.look];

    // Only silhouettes are directional. An image is a box that stands on the ground and is lit from above.
    vec2 sweep = decals.sweep;
    vec3 centre = decal.centre;
    mat3 halves = mat3(decal.half_x * decals.spread, decal.half_y * decals.spread, decal.half_z);
    float sharpest_level = decals.sharpest_level;
    if (shadow.source != from_silhouette) {
        vec2 heading = vec2(cos(decal.image_angle), sin(decal.image_angle));
        sweep = vec2(0.0);
        sharpest_level = 0.0;
        centre = vec3(decal.image_centre, decal.ground);
        halves = mat3(vec3(heading * decal.image_half.x, 0.0), vec3(left_of(heading) * decal.image_half.y, 0.0),
                      vec3(0.0, 0.0, decal.image_half.x));
    }
    centre.xy += repeats[entry >> repeat_shift];
    float lift = centre.z - decal.ground;
    if (lift + abs(halves[0].z) + abs(halves[1].z) + abs(halves[2].z) <= 0.0 || determinant(halves) == 0.0) return;

    // A shadow smaller than a texel of the mask would sparkle, so it is drawn larger and fainter.
    float texel = units_per_pixel(centre) * float(decals.mask_step);
    float half_width = sqrt(length(halves[0]) * length(halves[1]));
    float growth = max(1.2 * texel / half_width, 1.0);
    halves[0] *= growth;
    halves[1] *= growth;
    float level = log2(texel * silhouette_side / (2.0 * half_width * growth));
    // Past the last level, only the steps of the march grow.
    level_and_strength = vec2(clamp(level, sharpest_level, last_silhouette_level + 1.0), 1.0 / growth);

    mat3 to_box = inverse(halves * 2.0);
    anchor = centre.xy;
    box_origin = 0.5 - to_box[2] * lift;
    box_axes = mat2x3(to_box[0], to_box[1]);
    box_ray = to_box * vec3(-sweep, 1.0);
    uvec2 place = uvec2(shadow.cell, shadow.cell / silhouettes_per_row) % silhouettes_per_row;
    uint layer = shadow.cell / (silhouettes_per_row * silhouettes_per_row);
    cell = vec3(place, shadow.source == from_circle ? -1.0 : float(layer));

    // The decal turns with the sun if it is cast along it, and otherwise with its model.
    vec2 axis = sweep != vec2(0.0) ? sweep : halves[0].xy;
    axis = dot(axis, axis) > 0.0 ? normalize(axis) : vec2(1.0, 0.0);
    vec2 half_size = vec2(0.0);
    for (int i = 0; i < 3; ++i) {
        vec2 edge = halves[i].xy + sweep * halves[i].z;
        half_size += abs(vec2(dot(edge, axis), dot(edge, left_of(axis))));
    }
    gl_Position = cover_ground(centre.xy + sweep * lift, axis, half_size, 1.0);
}
