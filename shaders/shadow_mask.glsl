// The shadows of decals, for whatever draws the ground. Needs shadow_map.glsl.
#include "mask_place.glsl"

layout(binding = 29) uniform sampler2D shadow_mask;

// Decals are projected straight down, and would smear over a cliff's face. Hills hold them until they are as steep.
float holds_decals(vec3 normal, bool on_cliff) {
    float steepest = on_cliff ? 0.68 : 0.08;
    return smoothstep(steepest, steepest + 0.14, normal.z);
}

float decal_cover(vec3 world) {
    return mask.darkness > 0.0 ? textureLod(shadow_mask, mask_texel(spot_of(world.xy)) * mask.per_size, 0.0).x : 0.0;
}

// The factor on the ground's colour. Nothing casts twice: decals give way to the shadow map, and add to a baked
// shadow only what it lacks.
float decal_light(vec3 world, float cover, float baked) {
    float darkness = max(1.0 - (1.0 - mask.darkness) / baked_light(baked), 0.0);
    return 1.0 - cover * darkness * (1.0 - shadow_map_share(world));
}
