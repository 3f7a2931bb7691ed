// The light on objects. Needs frame.glsl. Classic art is texel * min(ambient + sunlight + lamps, 1), in gamma space.

vec3 object_ambient(vec3 normal) {
    return frame.object_ambient * (1.0 + frame.object_ambient_tilt * normal.z);
}

vec3 object_sunlight(vec3 normal) {
    return frame.object_sun * max(dot(normal, frame.object_to_sun), 0.0);
}

// Mirrors src/scene/lamps.h. The first rows are a grid over the map, with eight 16-bit lamp numbers in each texel,
// strongest first. The rest hold the lamps, in two texels each.
layout(binding = 30) uniform usampler2D lamp_table;
const int lamp_table_side = 256;
const uint no_lamp = 0xFFFFu;

// What torches and other lights of models add. Meant for vertices, and only while frame.lamps is set.
vec3 lamp_light(vec3 world, vec3 normal) {
    vec2 cell = clamp((world.xy - frame.lamp_origin) * frame.per_lamp_cell, 0.0, float(lamp_table_side - 1));
    uvec4 numbers = texelFetch(lamp_table, ivec2(cell), 0);
    vec3 light = vec3(0.0);
    for (int i = 0; i < 8; ++i) {
        uint number = numbers.x & 0xFFFFu;
        if (number == no_lamp) break;
        numbers = numbers >> 16 | numbers.yzwx << 16;
        ivec2 at = ivec2(2 * int(number) % lamp_table_side, lamp_table_side + 2 * int(number) / lamp_table_side);
        vec3 to_lamp = uintBitsToFloat(texelFetch(lamp_table, at, 0).xyz) - world;
        uvec3 colours = texelFetch(lamp_table, at + ivec2(1, 0), 0).xyz;
        float squared = dot(to_lamp, to_lamp);
        vec2 shares = vec2(max(dot(normal, to_lamp), 0.0) * inversesqrt(squared + 1e-6), 1.0) / (1.0 + 0.0005 * squared);
        light += shares * mat3x2(unpackHalf2x16(colours.r), unpackHalf2x16(colours.g), unpackHalf2x16(colours.b));
    }
    return light;
}

// For HD art: lamp_light() as linear light that falls on the diffuse colour.
vec3 linear_lamps(vec3 lamps) {
    lamps = min(lamps, 1.0);
    return lamps * (lamps * 0.6 + 0.4);
}
