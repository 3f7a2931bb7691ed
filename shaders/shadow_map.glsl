// Mirrors ShadowMapBlock in src/render/shadow_map.cpp.
layout(std140, binding = 1) uniform ShadowMapBlock {
    mat4 from_world; // to clip space, with depth 1 nearest the sun
    vec3 to_sun;
    float texel; // its width in world units; 0 while the map is off
    float darkness;
} shadow_map;

layout(binding = 31) uniform sampler2DShadow shadow_map_depths;

// 1 where the map reaches, falling to 0 at its rim, where other shadows take over.
float shadow_map_share(vec3 world) {
    if (shadow_map.texel == 0.0) return 0.0;
    vec2 across = abs((shadow_map.from_world * vec4(world, 1.0)).xy);
    return clamp((1.0 - max(across.x, across.y)) * 10.0, 0.0, 1.0);
}

// 1 in sunlight, 0 in shadow. `normal` is a unit vector on the side being looked at.
float sun_visibility(vec3 world, vec3 normal) {
    float share = shadow_map_share(world);
    if (share == 0.0) return 1.0;
    vec3 lifted = world + (normal * 1.7 + shadow_map.to_sun) * shadow_map.texel;
    vec3 place = (shadow_map.from_world * vec4(lifted, 1.0)).xyz;
    place.xy = place.xy * 0.5 + 0.5;
    // Four filtered comparisons make a tent over 3x3 texels.
    vec2 reach = 0.6 / vec2(textureSize(shadow_map_depths, 0));
    float lit = 0.0;
    for (int tap = 0; tap < 4; ++tap) {
        vec2 side = vec2(tap & 1, tap >> 1) * 2.0 - 1.0;
        lit += textureLod(shadow_map_depths, vec3(place.xy + side * reach, place.z), 0.0);
    }
    return mix(1.0, lit * 0.25, share);
}

// The factor on the ground's colour. Ground that faces away from the sun has no sunlight to lose.
float sun_light(vec3 world, vec3 normal) {
    if (shadow_map.texel == 0.0) return 1.0;
    float facing = clamp(dot(normal, shadow_map.to_sun) / max(shadow_map.to_sun.z, 0.01), 0.0, 1.0);
    return 1.0 - shadow_map.darkness * facing * (1.0 - sun_visibility(world, normal));
}

// Likewise, under this much of a map's baked shadow.
float baked_light(float shadow) {
    return 1.0 - frame.baked_darkness * shadow;
}
