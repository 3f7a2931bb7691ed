#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "shadow_map.glsl"
#include "terrain.glsl"

#include "ground_inspect.glsl"
#include "map_ground.glsl"

layout(location = 0) in vec3 world;
layout(location = 0) out vec4 result;

void main() {
    vec2 place = place_of(world.xy);
    Shading shading = map_shading(place);
    Ground ground = ground_at(place, false);
    float cover = decal_cover(world) * holds_decals(shading.normal, false);
    vec3 colour = lit(ground, world, place, shading.normal, shading, ground_lamps(world), cover);
    result = vec4(with_fog(inspected(colour), world), 1.0);
#if CLEAR
    if (ground.colour.a < 0.5) discard;
#endif
}
