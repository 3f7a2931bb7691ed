// Where the shadow mask lies on the ground. Mirrors MaskBlock in src/render/shadow_mask.cpp, and src/scene/mask_fit.h.
layout(std140, binding = 4) uniform MaskBlock {
    vec2 origin;
    vec2 ahead;
    vec2 size;
    vec2 per_size;
    float texel;
    float widening;
    float rows_per_doubling;
    float darkness; // 0 while no decal casts a shadow
} mask;

// A spot is a place on the ground, counted to the right of the mask's origin and ahead of it.
vec2 spot_offset(vec2 offset) {
    return vec2(offset.x * mask.ahead.y - offset.y * mask.ahead.x, dot(offset, mask.ahead));
}

vec2 spot_of(vec2 world) {
    return spot_offset(world - mask.origin);
}

// A texel's width there, over its width in the nearest row.
float mask_scale(vec2 spot) {
    return max(1.0 + mask.widening * spot.y, 0.5);
}

vec2 mask_texel(vec2 spot) {
    float scale = mask_scale(spot);
    return vec2(spot.x / (scale * mask.texel) + mask.size.x * 0.5, log2(scale) * mask.rows_per_doubling);
}

vec2 spot_at(vec2 texel) {
    float scale = exp2(texel.y / mask.rows_per_doubling);
    return vec2((texel.x - mask.size.x * 0.5) * scale * mask.texel, (scale - 1.0) / mask.widening);
}
