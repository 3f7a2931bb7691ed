#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

// As in src/scene/blended.h and mdx::FilterMode.
const int plain = -1, filter_mask = 0x7, repeat_u = 0x10, repeat_v = 0x20;
const int alpha_test = 1, blend = 2, modulate = 5;

layout(binding = 0) uniform sampler2DArray pictures;

layout(location = 0) in vec4 colour;
layout(location = 1) in vec3 uv_and_fog;
layout(location = 2) flat in ivec2 picture_and_flags;
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 taken;

void main() {
    int picture = picture_and_flags.x;
    int flags = picture_and_flags.y;
    vec2 uv = uv_and_fog.xy;
    vec2 edge = 0.5 / vec2(textureSize(pictures, 0));
    vec2 held = mix(clamp(uv, edge, 1.0 - edge), uv, bvec2(flags & repeat_u, flags & repeat_v));
    vec4 texel = texture(pictures, vec3(held, picture));
    if (picture < 0) texel = vec4(1.0, 1.0, 1.0, picture == plain ? 1.0 : 1.0 - smoothstep(0.05, 0.5, length(uv - 0.5)));
    texel *= colour;

    int mode = flags & filter_mask;
    float fog = uv_and_fog.z;
    if (mode <= blend) {
        float cover = mode == blend ? texel.a : mode == alpha_test ? step(0.75, texel.a) : 1.0;
        added = vec4(mix(texel.rgb, frame.fog_colour, fog) * cover, 0.0);
        taken = vec4(cover);
    } else if (mode < modulate) {
        added = vec4(texel.rgb * texel.a * (1.0 - fog), 0.0);
        taken = vec4(0.0);
    } else {
        added = vec4(0.0);
        taken = vec4((1.0 - (mode == modulate ? texel.rgb : min(2.0 * texel.rgb, 1.0))) * (1.0 - fog), 0.0);
    }
}
