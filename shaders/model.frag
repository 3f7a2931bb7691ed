#version 450 core
#extension GL_GOOGLE_include_directive : require
#ifdef GL_NV_gpu_shader5
#extension GL_NV_gpu_shader5 : enable
#endif

// The defines are listed in src/render/model_programs.h.

#include "frame.glsl"
#include "light.glsl"
#include "model_data.glsl"
#define DIRECTION in
#include "model_varyings.glsl"
#include "model_textures.glsl"
#include "model_pbr.glsl"
#include "shadow_map.glsl"

#ifndef DEPTH_ONLY
// The target becomes result + target * (1 - taken). With one source, result.a stands for taken.
layout(location = 0, index = 0) out vec4 result;
#ifdef DUAL_SOURCE
layout(location = 0, index = 1) out vec4 taken;
#endif

vec2 clip_place() {
    return gl_FragCoord.xy / frame.viewport * 2.0 - 1.0;
}

// From w where possible, since a layer with no depth test has its z pinned.
float true_depth() {
    return frame.orthographic != 0u ? gl_FragCoord.z : gl_FragCoord.w * frame.view_projection[3].z;
}

// Points to the viewer's side of the triangle. A plane in clip space goes back by the transposed matrix.
vec3 facet() {
    float depth = true_depth();
    vec2 tilt = vec2(dFdx(depth), dFdy(depth)) * frame.viewport * 0.5;
    return (vec4(-tilt, 1.0, dot(tilt, clip_place()) - depth) * frame.view_projection).xyz;
}

vec3 shade(vec3 texel, vec2 at, uint flags) {
    float sunlight = 1.0;
#ifdef SHADOW_MAP
    sunlight = sun_visibility(world_at(gl_FragCoord.xy, true_depth()), normalize(facet()));
    // Studio light is mostly ambient, so losing the sun alone would hardly show.
    if ((flags & flag_unshaded) == 0u && frame.game_light == 0u) texel *= 1.0 - 0.4 * shadow_map.darkness * (1.0 - sunlight);
#endif
#ifdef WITH_HD
    if (has_material(flags)) {
        Material material = read_material(texel, at, flags);
        // A two-sided layer is lit on the side that is seen. Its winding cannot tell which: it may have been reversed.
        if ((flags & flag_two_sided) != 0u && dot(normal_or_lit, facet()) < 0.0) material.normal = -material.normal;
#ifdef CHANNELS
        return show_channel(material, frame.channel);
#else
        if ((flags & flag_unshaded) != 0u) return material.base + sqrt(max(material.emissive, 0.0));
        // Depth 0 is infinitely far, so the point there is a direction.
        vec3 away = frame.orthographic != 0u ? frame.forward : (frame.inverse_view_projection * vec4(clip_place(), 0.0, 1.0)).xyz;
        return shade_material(material, -normalize(away), sunlight);
#endif
    }
    if ((maps.x >> 16) != no_texture) texel *= team_tint(texel_at(maps.x >> 16, at).a);
#endif
#ifdef SHADOW_MAP
    return texel * mix(tangent_or_shaded, normal_or_lit, sunlight);
#else
    return texel * normal_or_lit;
#endif
}

// Fog takes a layer towards the colour with which it changes nothing.
vec3 fogged(vec3 colour, uint mode) {
    vec3 world = world_at(gl_FragCoord.xy, max(true_depth(), 1e-9));
    vec3 fog = haze_at(world);
    if (mode >= filter_additive) fog = vec3(mode == filter_modulate ? 1.0 : mode == filter_modulate_2x ? 0.5 : 0.0);
    return mix(colour, fog, fog_amount(world));
}

// Eight bits cannot keep more than all. So a brighter factor is scaled down to 1, and the target's scale falls as
// much. Returns what is taken of the colour, and of the scale's way to the least; see Blend in src/gl/device.h.
vec4 modulation(vec3 factor) {
    const float scale_range = 1.0 - 8.0 / 255.0;
    float most = max(factor.r, max(factor.g, factor.b));
    // Neutral grey is stored as 128, a hair over a half.
    float fall = most > 1.005 ? ceil(255.0 * (1.0 - 1.0 / most) / scale_range) : 0.0;
    return vec4(max(1.0 - factor * round(255.0 - fall * scale_range) / 255.0, 0.0), fall / 255.0);
}

void write(vec3 rgb, float alpha, uint mode) {
    if (mode < filter_blend) alpha = 1.0;
    result = vec4(rgb * alpha, mode == filter_additive ? 0.0 : alpha);
#if defined(DUAL_SOURCE)
    taken = vec4(result.a);
    result.a = 0.0;
    if (mode >= filter_modulate) {
        taken = modulation(mode == filter_modulate ? rgb : 2.0 * rgb);
        result = vec4(0.0, 0.0, 0.0, taken.a);
    }
#elif defined(CUTOUT)
    if (mode >= filter_modulate) result = modulation(mode == filter_modulate ? rgb : 2.0 * rgb);
#endif
}
#endif

void main() {
    uint flags = diffuse_flags.y;
    uint mode = flags & filter_mask;
#ifdef DISCARD_BACKS
    if (!gl_FrontFacing && (flags & flag_two_sided) == 0u) discard;
#endif
    vec2 at = wrapped(diffuse_flags.x, uv);
    vec4 texel = texel_at(diffuse_flags.x, at);
    float alpha = texel.a * unpackHalf2x16(flags).y;
#ifndef DEPTH_ONLY
    vec3 rgb = clamp(shade(texel.rgb, at, flags), 0.0, 1.0);
#endif
#ifndef SOLID
    // After shading, whose texture lookups need every pixel of their quad.
    if (mode != filter_opaque && alpha < (mode == filter_alpha_test ? 0.75 : 4.0 / 255.0)) discard;
#endif
#ifndef DEPTH_ONLY
#ifdef FOG
    if ((flags & flag_unfogged) == 0u) rgb = fogged(rgb, mode);
#endif
    write(rgb, alpha, mode);
#endif
}
