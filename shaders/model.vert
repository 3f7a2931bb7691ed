#version 450 core
#extension GL_ARB_shader_draw_parameters : require
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"
#include "model_data.glsl"
#define DIRECTION out
#include "model_varyings.glsl"

// Upper layers are drawn by other programs, and must land on the depth of the first.
invariant gl_Position;

struct Vertex { // ModelVertex
    float x, y, z;
    uint normal;
    vec2 uv;
    uint tangent;
    uint weights;
    uvec2 joints;
};

struct Instance { // InstanceRecord
    mat3x4 transform;
    vec3 tint;
    uint team;
};

struct Item { // DrawItem
    uint instance;
    uint first_joint;
    vec2 shift;
};

struct Quad { // EffectQuad
    float corners[12];
    vec4 uv;
    uint colour;
    float half_size;
    uint kind;
};

layout(std430, binding = 2) restrict readonly buffer Vertices { Vertex vertices[]; };
layout(std430, binding = 3) restrict readonly buffer Instances { Instance instances[]; };
layout(std430, binding = 4) restrict readonly buffer Items { Item items[]; };
layout(std430, binding = 5) restrict readonly buffer Joints { mat3x4 joints[]; };
layout(std430, binding = 6) restrict readonly buffer Quads { Quad quads[]; };
layout(std430, binding = 7) restrict readonly buffer Draws { uvec2 first_item_and_surface[]; };

struct Corner {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec2 uv;
    vec4 colour;
};

// By the cofactors, which keep a normal upright under uneven scale.
vec3 turn_normal(vec3 n, mat3x4 rows) {
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    return vec3(dot(cross(y, z), n), dot(cross(z, x), n), dot(cross(x, y), n));
}

vec3 unit_or(vec3 v, vec3 fallback) {
    float squared = dot(v, v);
    return squared > 1e-30 ? v * inversesqrt(squared) : fallback;
}

mat3x4 skin_matrix(Vertex vertex, uint first) {
    mat3x4 matrix = joints[first + (vertex.joints.x & 0xFFFFu)];
    if (vertex.weights == 255u) return matrix;
    vec4 weights = unpackUnorm4x8(vertex.weights);
    weights /= dot(weights, vec4(1.0));
    return matrix * weights.x + joints[first + (vertex.joints.x >> 16)] * weights.y +
           joints[first + (vertex.joints.y & 0xFFFFu)] * weights.z + joints[first + (vertex.joints.y >> 16)] * weights.w;
}

Corner mesh_corner(Item item, mat3x4 transform) {
    Vertex vertex = vertices[gl_VertexID];
    Corner corner = Corner(vec3(vertex.x, vertex.y, vertex.z), unpackSnorm4x8(vertex.normal).xyz, unpackSnorm4x8(vertex.tangent),
                           vertex.uv, vec4(1.0));
    if (item.first_joint != ~0u) {
        mat3x4 skin = skin_matrix(vertex, item.first_joint);
        corner.position = vec4(corner.position, 1.0) * skin;
        corner.normal = turn_normal(corner.normal, skin);
        corner.tangent.xyz = vec4(corner.tangent.xyz, 0.0) * skin;
    }
    corner.position = vec4(corner.position, 1.0) * transform;
    corner.normal = unit_or(turn_normal(corner.normal, transform), vec3(0.0, 0.0, 1.0));
    corner.tangent.xyz = unit_or(vec4(corner.tangent.xyz, 0.0) * transform, vec3(0.0));
    return corner;
}

vec3 quad_point(int quad, int index, mat3x4 transform) {
    return vec4(quads[quad].corners[3 * index], quads[quad].corners[3 * index + 1], quads[quad].corners[3 * index + 2],
                1.0) * transform;
}

Corner quad_corner(mat3x4 transform) {
    const uint head = 0u, tail = 1u;
    int quad = gl_VertexID >> 2;
    int index = gl_VertexID & 3;
    vec2 at = vec2(index >> 1, index & 1);
    uint kind = quads[quad].kind;
    float half_size = quads[quad].half_size * length(vec3(transform[0].x, transform[1].x, transform[2].x));

    vec3 position;
    if (kind == head) {
        position = quad_point(quad, 0, transform) +
                   (frame.right * (2.0 * at.x - 1.0) + frame.up * (1.0 - 2.0 * at.y)) * half_size;
    } else if (kind == tail) {
        vec3 from = quad_point(quad, 0, transform);
        vec3 to = quad_point(quad, 1, transform);
        position = mix(from, to, at.y) + unit_or(cross(to - from, frame.forward), frame.right) * (2.0 * at.x - 1.0) * half_size;
    } else {
        position = quad_point(quad, index, transform);
    }
    return Corner(position, vec3(0.0, 0.0, 1.0), vec4(0.0), mix(quads[quad].uv.xy, quads[quad].uv.zw, at),
                  unpackUnorm4x8(quads[quad].colour));
}

void main() {
    uvec2 draw = first_item_and_surface[gl_BaseInstanceARB];
    Item item = items[draw.x + gl_InstanceID];
    Instance instance = instances[item.instance];
    uint flags = surfaces[draw.y].flags;
    if (frame.team != 0u) instance.team = frame.team;

    Corner corner;
    if ((flags & flag_effect) != 0u) {
        corner = quad_corner(instance.transform);
    } else {
        corner = mesh_corner(item, instance.transform);
        corner.colour.rgb = instance.tint;
    }
    corner.position.xy += item.shift;
    gl_Position = frame.view_projection * vec4(corner.position, 1.0);
    // A reversed triangle's depth may round differently from that of the layer under it.
    if ((flags & flag_lifted) != 0u) gl_Position.z *= 1.00001;
#ifdef MERGED
    // At the near plane, the depth test always passes.
    if ((flags & flag_no_depth_test) != 0u) gl_Position.z = gl_Position.w * 0.9999;
#endif

    if ((flags & flag_sphere_map) != 0u) {
        corner.uv = vec2(dot(corner.normal, frame.right), -dot(corner.normal, frame.up)) * 0.5 + 0.5;
    }
    uv_and_light.xy = vec3(corner.uv, 1.0) * mat2x3(surfaces[draw.y].u_row, surfaces[draw.y].v_row);
    uv_and_light.zw = (flags & flag_unshaded) != 0u ? vec2(1.0, 0.0) : classic_light(corner.normal);
    vec4 colour = corner.colour * surfaces[draw.y].colour;
    if ((flags & flag_team) != 0u) colour.rgb *= unpackUnorm4x8(instance.team).rgb;
    colour = clamp(colour, 0.0, 1.0);
    diffuse_flags_colour = uvec4(locate(surfaces[draw.y].diffuse), flags, packHalf2x16(colour.rg), packHalf2x16(colour.ba));
#if defined(WITH_WORLD) || defined(WITH_HD)
    world = corner.position;
#endif
#ifdef WITH_HD
    normal = corner.normal;
    tangent = corner.tangent;
    surface_and_team = uvec2(draw.y, instance.team);
    uvec4 words = surfaces[draw.y].maps;
    for (int i = 0; i < 4; ++i) words[i] = words[i] == no_texture ? no_texture : locate(words[i]);
    maps = words;
#endif
}
