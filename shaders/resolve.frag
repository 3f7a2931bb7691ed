#version 450 core

// Averages a pixel's samples, each over the scale in its alpha. docs/rendering.md explains the scale.
layout(binding = 0) uniform sampler2DMS colours;
layout(location = 0) uniform int samples;
layout(location = 0) out vec4 result;

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < samples; ++i) {
        vec4 scaled = texelFetch(colours, ivec2(gl_FragCoord.xy), i);
        sum += clamp(scaled.rgb / scaled.a, 0.0, 1.0);
    }
    result = vec4(sum / float(samples), 1.0);
}
