#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "left_of.glsl"
#include "mask_place.glsl"
#include "silhouette.glsl"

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

layout(location = 0) uniform uint shadow_count;
layout(location = 1) uniform vec2 sun_sweep;   // how far a silhouette moves for each unit of height; 0 in classic mode
layout(location = 2) uniform float spread;     // how much larger than its model a silhouette is drawn
layout(location = 3) uniform float blur_level; // the sharpest of its mipmaps that is used

// A spot on the ground lies at box_origin + box_axes * spot in the silhouette's unit box, and looks towards the light
// along box_ray.
layout(location = 0) flat out vec3 box_origin;
layout(location = 1) flat out mat2x3 box_axes;
layout(location = 3) flat out vec3 box_ray;
layout(location = 4) flat out vec3 cell; // its corner in the atlas; the layer is negative for the circle
layout(location = 5) flat out vec2 level_and_strength;

// Straight edges bend in the mask. This is about how far the chord strays from the middle of centre +- half_edge.
vec2 sag_of(vec2 centre, vec2 half_edge) {
    float rate = mask.widening / mask_scale(centre);
    return rate * half_edge.y * vec2(0.5 * rate * centre.x * half_edge.y - half_edge.x, -0.5 * half_edge.y);
}

// This vertex's corner of a quad that covers, in the mask, a rectangle of spots turned to `axis`.
vec2 cover_texel(vec2 centre, vec2 axis, vec2 half_size) {
    vec2 side = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
    mat2 turn = mat2(axis, left_of(axis));
    vec2 grown = half_size + 1.3 * abs(vec2(dot(sag_of(centre, turn[1] * half_size.y), turn[0]),
                                            dot(sag_of(centre, turn[0] * half_size.x), turn[1])));
    if (mask_scale(centre - vec2(0.0, dot(abs(axis.yx), grown))) > 0.7 * mask_scale(centre) && centre.y > 0.0)
        return mask_texel(centre + turn * (grown * side));

    // One that bends much gets an upright quad.
    vec2 reach = abs(turn[0]) * half_size.x + abs(turn[1]) * half_size.y;
    float edge = centre.x + reach.x * side.x;
    vec2 nearest = mask_texel(vec2(edge, max(centre.y - reach.y, 0.0)));
    vec2 furthest = mask_texel(vec2(edge, max(centre.y + reach.y, 0.0)));
    return vec2(side.x * max(nearest.x * side.x, furthest.x * side.x), side.y < 0.0 ? nearest.y : furthest.y);
}

void main() {
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    uint index = uint(gl_InstanceID) * quads_per_instance + uint(gl_VertexID) / 4u;
    if (index >= shadow_count) return;
    uint entry = visible[index];
    ShadowDecal decal = shadow_decals[entry & ((1u << repeat_shift) - 1u)];
    Shadow shadow = shadows[decal.look];

    // Only silhouettes are directional. An image is a box that stands on the ground and is lit from above.
    vec2 sweep = sun_sweep;
    vec3 centre = decal.centre;
    mat3 halves = mat3(decal.half_x * spread, decal.half_y * spread, decal.half_z);
    float sharpest_level = blur_level;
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
    vec2 spot = spot_of(centre.xy);
    float texel = mask.texel * mask_scale(spot);
    float half_width = sqrt(length(halves[0]) * length(halves[1]));
    float growth = max(1.2 * texel / half_width, 1.0);
    halves[0] *= growth;
    halves[1] *= growth;
    float level = log2(texel * silhouette_side / (2.0 * half_width * growth));
    // Past the last level, only the steps of the march grow.
    level_and_strength = vec2(clamp(level, sharpest_level, last_silhouette_level + 1.0), 1.0 / growth);

    mat3 to_box = inverse(halves * 2.0);
    box_axes = mat2x3(to_box * vec3(-left_of(mask.ahead), 0.0), to_box * vec3(mask.ahead, 0.0));
    box_origin = 0.5 - to_box[2] * lift - box_axes * spot;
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
    vec2 corner = cover_texel(spot + spot_offset(sweep * lift), spot_offset(axis), half_size);
    gl_Position = vec4(corner * mask.per_size * 2.0 - 1.0, 0.5, 1.0);
}
