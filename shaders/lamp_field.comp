#version 450 core
#extension GL_GOOGLE_include_directive : require

// The game lights its ground at the vertices. Ours has no fixed vertices, so a texture takes their place.

#include "frame.glsl"
#include "light.glsl"
#include "terrain.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) uniform writeonly image2D field;
layout(binding = 13) uniform sampler2D heights;
layout(location = 0) uniform ivec2 first_texel;

void main() {
    ivec2 texel = first_texel + ivec2(gl_GlobalInvocationID.xy);
    vec2 place = vec2(texel) / vec2(imageSize(field) - 1) * terrain.cells;
    vec3 world = vec3(terrain.origin + place / terrain.per_cell,
                      textureLod(heights, (place + 0.5) * terrain.per_corners, 0.0).r);
    imageStore(field, texel, vec4(lamp_light(world, map_shading(place).normal), 1.0));
}
