#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "decal_block.glsl"
#include "shadow_mask.glsl"

layout(location = 0) out vec4 result;

// Samples that hold no ground are darkened too, and the sky later replaces them.
void main() {
    vec2 mask = mask_at(gl_FragCoord.xy);
    if (mask.x == 0.0) discard;
    result = vec4(frame.fog_colour * mask.y, mask.x);
}
