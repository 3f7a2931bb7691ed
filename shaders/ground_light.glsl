// The light on a map's ground, cliffs and splats. Needs frame.glsl.

// What lamps add to the ground, worked out by lamp_field.comp.
layout(binding = 12) uniform sampler2D lamp_field;

vec3 ground_lamps(vec3 world) {
    if (frame.lamps == 0u) return vec3(0.0);
    vec2 half_texel = 0.5 / vec2(textureSize(lamp_field, 0));
    return textureLod(lamp_field, (world.xy - frame.lamp_origin) * frame.per_lamp_field + half_texel, 0.0).rgb;
}

vec3 ground_daylight(vec3 normal, float occlusion) {
    return min(frame.ground_ambient * occlusion + frame.ground_sun * max(dot(normal, frame.to_sun), 0.0) +
                   frame.ground_rim * max(dot(normal, frame.to_rim), 0.0),
               frame.brightest_ground);
}
