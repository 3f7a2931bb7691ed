#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

// Mirrors BlendedVertex in src/scene/blended.h.
struct Vertex {
    vec3 position;
    uint colour;
    vec2 uv;
    int picture;
    uint flags;
};
const uint unfogged = 0x8u;
layout(std430, binding = 0) readonly buffer Vertices { Vertex vertices[]; };
layout(location = 0) uniform bool is_sky;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec3 uv_and_fog;
layout(location = 2) flat out ivec2 picture_and_flags;

void main() {
    Vertex vertex = vertices[gl_VertexID];
    // The sky is centred on the eye, and lies behind everything.
    gl_Position = frame.view_projection * vec4(vertex.position, is_sky ? 0.0 : 1.0);
    if (is_sky) gl_Position.z = 0.0;
    bool fogged = !is_sky && frame.fog_rate > 0.0 && (vertex.flags & unfogged) == 0u;
    colour = unpackUnorm4x8(vertex.colour);
    uv_and_fog = vec3(vertex.uv, fogged ? fog_amount(vertex.position) : 0.0);
    picture_and_flags = ivec2(vertex.picture, vertex.flags);
}
