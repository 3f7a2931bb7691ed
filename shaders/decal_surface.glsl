// The ground under a pixel, from the depth that the terrain left. Needs frame.glsl and decal_block.glsl.

layout(binding = 0) uniform sampler2DMS ground_depths;
layout(binding = 4) uniform sampler2D cliff_tiles;

// 0 where there is no ground.
float depth_at(ivec2 pixel, int index) {
    return texelFetch(ground_depths, clamp(pixel, ivec2(0), ivec2(frame.viewport) - 1), index).x;
}

vec2 place_of(ivec2 pixel, int index) {
    return vec2(pixel) + decals.sample_places[index].xy;
}

// The change of depth per pixel. Each axis uses the neighbour that differs less, so outlines do not tilt it.
vec2 depth_slope(ivec2 pixel, int index, float depth) {
    vec2 ahead = vec2(depth_at(pixel + ivec2(1, 0), index), depth_at(pixel + ivec2(0, 1), index)) - depth;
    vec2 behind = depth - vec2(depth_at(pixel - ivec2(1, 0), index), depth_at(pixel - ivec2(0, 1), index));
    vec2 slope = mix(behind, ahead, lessThan(abs(ahead), abs(behind)));
    slope = mix(slope, ahead, equal(pixel, ivec2(0)));
    return mix(slope, behind, equal(pixel, ivec2(frame.viewport) - 1));
}

// A triangle is a plane in clip space too, and planes go back to the world by the transposed matrix.
vec3 normal_at(vec2 place, float depth, vec2 slope) {
    vec2 tilt = slope * frame.viewport * 0.5;
    vec4 plane = vec4(-tilt, 1.0, dot(tilt, place / frame.viewport * 2.0 - 1.0) - depth);
    return normalize((plane * frame.view_projection).xyz);
}

bool is_cliff(vec3 world) {
    return textureLod(cliff_tiles, (world.xy - decals.ground_origin) * decals.per_ground_size, 0.0).x > 0.0;
}
