#version 450 core
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"
#include "light.glsl"
#include "model_data.glsl"
#define DIRECTION out
#include "model_varyings.glsl"

// Upper layers are drawn by other programs, and must land on the depth of the first.
invariant gl_Position;

// A ModelVertex. Attributes are fetched ahead of the shader, and their buffer has no limit on its size.
layout(location = 0) in uvec4 position_normal;
layout(location = 1) in uvec4 uv_tangent_weights;
layout(location = 2) in uvec2 joint_pairs;
// A DrawRecord: first item, surface, first quad.
layout(location = 3) in uvec3 draw;

struct Surface { // PackedSurface
    vec3 u_row;
    uint diffuse;
    vec3 v_row;
    uint flags;
    vec4 colour;
    uvec2 maps; // the low halves of four places: normal, ORM, emissive, environment
    uint rim;
    uint gain_and_rim_team; // two halves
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

layout(std430, binding = 0) restrict readonly buffer Surfaces { Surface surfaces[]; };
layout(std430, binding = 1) restrict readonly buffer Instances { Instance instances[]; };
layout(std430, binding = 2) restrict readonly buffer Items { Item items[]; };
layout(std430, binding = 3) restrict readonly buffer Joints { mat3x4 joints[]; };
layout(std430, binding = 4) restrict readonly buffer Quads { Quad quads[]; };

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

mat3x4 skin_matrix(uint first) {
    mat3x4 matrix = joints[first + (joint_pairs.x & 0xFFFFu)];
    if (uv_tangent_weights.w == 255u) return matrix;
    vec4 weights = unpackUnorm4x8(uv_tangent_weights.w);
    weights /= dot(weights, vec4(1.0));
    matrix = matrix * weights.x + joints[first + (joint_pairs.x >> 16)] * weights.y;
    if (uv_tangent_weights.w <= 0xFFFFu) return matrix;
    return matrix + joints[first + (joint_pairs.y & 0xFFFFu)] * weights.z + joints[first + (joint_pairs.y >> 16)] * weights.w;
}

Corner mesh_corner(Item item, mat3x4 transform) {
    Corner corner = Corner(uintBitsToFloat(position_normal.xyz), unpackSnorm4x8(position_normal.w).xyz,
                           unpackSnorm4x8(uv_tangent_weights.z), uintBitsToFloat(uv_tangent_weights.xy), vec4(1.0));
    if (item.first_joint != ~0u) {
        mat3x4 skin = skin_matrix(item.first_joint);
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
    int quad = int(draw.z) + (gl_VertexID >> 2);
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

#ifndef DEPTH_ONLY
void light_classic(Corner corner, vec3 colour, uint flags) {
    vec3 shaded = vec3(1.0), sun = vec3(0.0);
    if ((flags & flag_unshaded) == 0u) {
        shaded = object_ambient(corner.normal);
        sun = object_sunlight(corner.normal);
#ifdef LAMPS
        shaded += lamp_light(corner.position, corner.normal);
#endif
    }
    normal_or_lit = colour * min(shaded + sun, 1.0);
#if defined(WITH_HD) || defined(SHADOW_MAP)
    tangent_or_shaded = colour * min(shaded, 1.0);
#endif
}
#endif

#ifdef WITH_HD
void pass_material(Surface surface, vec3 colour, uint team) {
    maps = surface.maps;
    uint rim = surface.rim;
    if (surface.gain_and_rim_team > 0xFFFFu) {
        vec4 own = unpackUnorm4x8(rim);
        rim = packUnorm4x8(vec4(mix(own.rgb, unpackUnorm4x8(team).rgb, unpackHalf2x16(surface.gain_and_rim_team).y), own.a));
    }
    tint_team_rim = uvec3(packUnorm4x8(vec4(colour, 0.0)) | surface.gain_and_rim_team << 24,
                          (team & 0xFFFFFFu) | (surface.gain_and_rim_team >> 8) << 24, rim);
}
#endif

void main() {
    Item item = items[draw.x + gl_InstanceID];
    Instance instance = instances[item.instance];
    Surface surface = surfaces[draw.y];
    uint flags = surface.flags;
    if (frame.team != 0u) instance.team = frame.team;

    Corner corner;
#ifdef WITH_EFFECTS
    if ((flags & flag_effect) != 0u) {
        corner = quad_corner(instance.transform);
    } else
#endif
    {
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
    uv = vec3(corner.uv, 1.0) * mat2x3(surface.u_row, surface.v_row);
    vec4 colour = corner.colour * surface.colour;
    if ((flags & flag_team) != 0u) colour.rgb *= unpackUnorm4x8(instance.team).rgb;
    colour = clamp(colour, 0.0, 1.0);

#ifdef WITH_HD
    pass_material(surface, colour.rgb, instance.team);
    if (has_material(flags)) {
        normal_or_lit = corner.normal;
        tangent_or_shaded = corner.tangent.xyz;
        if (corner.tangent.w != 0.0) flags |= corner.tangent.w < 0.0 ? flag_tangent | flag_left_handed : flag_tangent;
#ifdef LAMPS
        lamps = lamp_light(corner.position, corner.normal);
#endif
    }
#endif
#ifndef DEPTH_ONLY
    if (!has_material(flags)) light_classic(corner, colour.rgb, flags);
#endif
    diffuse_flags = uvec2(surface.diffuse, flags | packHalf2x16(vec2(0.0, colour.a)));
}
