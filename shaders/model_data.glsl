// Mirrors surface_flag in src/scene/draw_list.h.

const uint filter_opaque = 0u;
const uint filter_alpha_test = 1u;
const uint filter_blend = 2u;
const uint filter_additive = 3u;
const uint filter_modulate = 5u;
const uint filter_modulate_2x = 6u;

const uint filter_mask = 0x7u;
const uint flag_two_sided = 0x8u;
const uint flag_no_depth_test = 0x10u;
const uint flag_hd = 0x20u;
const uint flag_unshaded = 0x40u;
const uint flag_unfogged = 0x80u;
const uint flag_sphere_map = 0x100u;
const uint flag_team = 0x200u;
const uint flag_effect = 0x400u;
const uint flag_classic = 0x800u;
const uint flag_lifted = 0x1000u;
// Set by the vertex shader.
const uint flag_tangent = 0x4000u;
const uint flag_left_handed = 0x8000u;

// What a rim's opacity of 255 stands for, as in src/render/model_store.cpp.
const float strongest_rim = 5.0;

// Whether the layer is shaded for each pixel. Others are lit at their vertices.
bool has_material(uint flags) {
#if defined(CHANNELS) || defined(ONLY_PBR)
    return true;
#elif defined(WITH_HD)
    return (flags & (flag_hd | flag_classic)) == flag_hd;
#else
    return false;
#endif
}
