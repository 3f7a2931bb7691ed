// The arrays of src/render/texture_arrays.h, which also draws the bits of a texture's place.
#ifdef FEW_ARRAYS
layout(binding = 0) uniform sampler2DArray texture_arrays[12];
#else
layout(binding = 0) uniform sampler2DArray texture_arrays[28];
#endif

const uint no_texture = 0xFFFFu;
const uint repeat_u = 1u << 30;
const uint repeat_v = 1u << 31;

// Neighbouring draws of one call pick different arrays. Most drivers allow that only through constant indices. A
// whole triangle takes one branch, so derivatives hold.
vec4 texel_at(uint place, vec2 uv) {
    uint array = place >> 11 & 31u;
    vec3 at = vec3(uv, place & 2047u);
#ifdef ANY_ARRAY_INDEX
    return texture(texture_arrays[array], at);
#else
#define ONE(n) case n: return texture(texture_arrays[n], at);
#define FOUR(n) ONE(n) ONE(n + 1) ONE(n + 2) ONE(n + 3)
    switch (int(array)) {
        FOUR(0) FOUR(4) FOUR(8)
#ifndef FEW_ARRAYS
        FOUR(12) FOUR(16) FOUR(20) FOUR(24)
#endif
    }
    return vec4(1.0);
#endif
}

// The arrays repeat, so clamping stays half a texel of the level in use from the edge.
vec2 wrapped(uint place, vec2 uv) {
    if (place >= (repeat_u | repeat_v)) return uv;
    vec2 half_texel = uintBitsToFloat((126u - (uvec2(place) >> uvec2(16u, 20u) & 15u)) << 23);
    vec2 margin = min(max(half_texel, fwidth(uv) * 0.75), 0.5);
    return mix(clamp(uv, margin, 1.0 - margin), uv, notEqual(uvec2(place) & uvec2(repeat_u, repeat_v), uvec2(0u)));
}
