#version 450 core
#extension GL_GOOGLE_include_directive : require

// Lays an image, or with GRID a grid, on whatever has been drawn so far: the ground and its cliffs.

#include "frame.glsl"

layout(binding = 0) uniform sampler2DMS depths;
layout(binding = 1) uniform sampler2D image;
layout(location = 0) uniform vec4 origin_and_size;

layout(location = 0) out vec4 result;

// Fades out as the lines crowd together.
float grid_lines(vec2 cells) {
    vec2 per_pixel = max(fwidth(cells), 1e-6);
    vec2 pixels_away = abs(fract(cells + 0.5) - 0.5) / per_pixel;
    return clamp(1.0 - min(pixels_away.x, pixels_away.y), 0.0, 1.0) *
           (1.0 - smoothstep(0.1, 0.3, max(per_pixel.x, per_pixel.y)));
}

void main() {
    float depth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    vec2 at = (world_at(gl_FragCoord.xy, max(depth, 1e-9)).xy - origin_and_size.xy) / origin_and_size.zw;
#ifdef GRID
    float strong = grid_lines(at / 4.0);
    result = vec4(1.0, 1.0, 1.0 - 0.5 * strong, max(0.3 * grid_lines(at), 0.65 * strong));
#else
    if (at != clamp(at, 0.0, 1.0)) discard;
    result = textureLod(image, vec2(at.x, 1.0 - at.y), 0.0);
#endif
    result.rgb *= result.a;
    if (depth == 0.0) discard;
}
