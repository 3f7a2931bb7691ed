#version 450 core
#extension GL_GOOGLE_include_directive : require
#extension GL_ARB_shader_draw_parameters : require
#include "frame.glsl"
#include "light.glsl"
#include "terrain.glsl"

// Mirror CliffVertex and CliffInstance in src/terrain.
struct Vertex {
    vec3 position;
    uint normal;
    vec2 uv;
    float loose;
    float cover;
};
struct Instance {
    vec3 origin;
    uint image;
};
layout(std430, binding = 0) readonly buffer Vertices {
    Vertex vertices[];
};
layout(std430, binding = 1) readonly buffer Instances {
    Instance instances[];
};

layout(location = 0) out vec3 world;
layout(location = 1) out vec4 normal_and_rock;
layout(location = 2) out vec3 uv_and_cover;
layout(location = 3) flat out uint image;
layout(location = 4) out vec3 wall_lamps;
layout(location = 5) flat out float pixel_size; // in world units
invariant gl_Position;

// Filtered here, because a sampler's weights are too coarse to meet the ground exactly.
float smooth_height(vec2 place) {
    ivec2 tile = cell_at(place);
    vec4 corners = textureGather(smooth_heights, (vec2(tile) + 1.0) * terrain.per_corners);
    vec2 part = place - vec2(tile);
    vec2 rows = mix(corners.wx, corners.zy, part.x);
    return mix(rows.x, rows.y, part.y);
}

void main() {
    Vertex vertex = vertices[gl_VertexID];
    Instance instance = instances[gl_BaseInstanceARB + gl_InstanceID];
    world = instance.origin + vertex.position;

    // A broad sway, and crags that differ from ring to ring. Both depend on position alone, so tiles stay joined.
    vec2 sway = textureLod(grain, world.xy / 1100.0, 0.0).rg - 0.5;
    vec2 crags = textureLod(grain, (world.xy + world.z * vec2(0.71, -0.53)) / 190.0, 0.0).rg - 0.5;
    world.xy += (sway * 30.0 + crags * 30.0) * vertex.loose;
    world.z += smooth_height(place_of(world.xy));

    gl_Position = frame.view_projection * vec4(world, 1.0);
    normal_and_rock = unpackSnorm4x8(vertex.normal);
    uv_and_cover = vec3(vertex.uv, vertex.cover);
    image = instance.image;
    pixel_size = units_per_pixel(instance.origin);
    wall_lamps = frame.lamps != 0u ? lamp_light(world, normal_and_rock.xyz) : vec3(0.0);
}
