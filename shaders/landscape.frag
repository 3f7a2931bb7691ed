#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "shadow_map.glsl"
#include "terrain.glsl"

#include "ground_inspect.glsl"
#include "shadow_mask.glsl"

layout(binding = 10) uniform sampler2D baked_colour;

layout(location = 0) in vec3 world;
layout(location = 0) out vec4 result;

void main() {
    vec2 share = place_of(world.xy) * terrain.per_cells;
    vec4 baked = texture(baked_colour, share);

    // Each scale repeats a whole number of times in a period, so the wrap does not show.
    vec2 fine = texture(grain, share * ceil(terrain.cells / 7.0)).ba;
    vec2 broad = texture(grain, share.yx * ceil(terrain.cells.yx / 41.0)).ba;
    vec2 detail = fine + broad - 1.0;

    // Seen from the side, or steep rock would smear.
    vec2 face = vec2(dot(share, ceil(terrain.cells / vec2(37.0, 53.0))), world.z * terrain.per_cell / 19.0);
    vec4 face_steps = vec4(dFdx(face), dFdy(face));
    if (baked.a > 0.0) detail.y = 0.3 * detail.y + textureGrad(grain, face, face_steps.xy, face_steps.zw).a - 0.5;
    vec3 colour = baked.rgb * (1.0 + mix(0.62 * detail.x, 0.75 * detail.y, baked.a));
    float cover = decal_cover(world) * holds_decals(normalize(cross(dFdx(world), dFdy(world))), false);
    colour *= sun_light(world, vec3(0.0, 0.0, 1.0)) * decal_light(world, cover, 0.0);
    result = vec4(with_fog(inspected(colour), world), 1.0);
}
