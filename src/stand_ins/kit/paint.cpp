#include "stand_ins/kit/paint.h"

#include <algorithm>
#include <array>

#include "stand_ins/kit/pattern.h"

namespace farsight {
namespace {

using enum Paint;

struct Swatch {
    Paint paint;
    u32 dark;
    u32 light;
};

constexpr auto swatches = std::to_array<Swatch>({
    {leaf, 0x23502A, 0x8FC23F},      {pine, 0x0F3329, 0x68A846},       {teal_leaf, 0x0E2E38, 0x5CAC64},
    {fel_leaf, 0x2C2F36, 0x8A9A45},  {autumn, 0x6B2718, 0xEE8B2C},     {amber, 0x6A4A18, 0xF0C542},
    {olive, 0x39481F, 0xAEB347},     {jungle, 0x124628, 0x66C044},     {lime, 0x3C6E28, 0xB4D860},
    {straw, 0x8C6C28, 0xF2D772},     {violet, 0x3A2858, 0xB47AD0},     {rock, 0x4D4F54, 0xB9B5A6},
    {moss_rock, 0x39474B, 0x93A58D}, {sandstone, 0x7C5232, 0xE0B678},  {red_rock, 0x4E2620, 0xC07048},
    {dark_rock, 0x24252E, 0x767684}, {ice, 0x4A86B4, 0xD4F2FF},        {snow, 0xA4BAD6, 0xFFFFFF},
    {earth, 0x3E2C1C, 0x8C6C46},     {stone, 0x6C6C72, 0xD2CCBC},      {marble, 0x9498A8, 0xF4F0E4},
    {plaster, 0xB8A484, 0xFAF0D6},   {bark, 0x35231A, 0x7C5636},       {dead_wood, 0x302A2C, 0x8C7E70},
    {wood, 0x4C301C, 0xA87442},      {pale_wood, 0x86602F, 0xDCB472},  {charred, 0x16130F, 0x4C423A},
    {tile, 0x7A2E20, 0xDC7446},      {slate, 0x2A3F66, 0x6690C6},      {thatch, 0x7E5C26, 0xE2BE68},
    {iron, 0x25282E, 0x6C7480},      {steel, 0x66758A, 0xEAF2FA},      {gold, 0xA86A10, 0xFFE468},
    {bone, 0x9C9074, 0xF6F0D8},      {leather, 0x45281A, 0x9A6238},    {canvas, 0x9A8460, 0xEEDEB6},
    {skin, 0xB87A56, 0xFAD0A8},      {green_skin, 0x34622C, 0x92C058}, {blue_skin, 0x2C5878, 0x7CC0D0},
    {fur, 0x4A2F1C, 0xB88450},       {grey_fur, 0x42444E, 0xB0B0B4},   {red, 0x781618, 0xEC4A38},
    {orange, 0xA84410, 0xFFA238},    {yellow, 0xC89418, 0xFFEE68},     {pink, 0xB45472, 0xFFC0C8},
    {blue, 0x203C92, 0x5C9CF4},      {purple, 0x40246C, 0xA674DC},     {white, 0xB8BCC8, 0xFFFFFF},
    {black, 0x0A0A0E, 0x2A2830},     {water, 0x246C9C, 0x90DCF0},      {flame, 0xFFE890, 0xF85A14},
    {lamp, 0xFFB040, 0xFFF0B0},      {magic, 0x2C8CF0, 0xB8F4FF},      {fel, 0x2CB030, 0xD0FF70},
    {arcane, 0x8A3CE8, 0xF0C0FF},    {team, 0xB0B0B0, 0xFFFFFF},
});
static_assert(swatches.back().paint == static_cast<Paint>(swatches.size() - 1) &&
              std::ranges::is_sorted(swatches, {}, &Swatch::paint));

// A ramp takes only the middle of its cell, so that mip levels and multisampling do not reach the neighbours.
constexpr int cell = 16;
constexpr int cells_across = 8;
constexpr vec2 ramp_start(8.5f, 5.5f); // the texel of warmth 0 and shade 0
constexpr vec2 ramp_length(2, 5);
static_assert(swatches.size() <= cells_across * cells_across);

} // namespace

vec3 colour_of(Paint paint, float shade, float warmth) {
    const Swatch& swatch = swatches.at(static_cast<std::size_t>(paint));
    const vec3 colour = glm::mix(from_hex(swatch.dark), from_hex(swatch.light), std::clamp(shade, 0.0f, 1.0f));
    const vec3 shift = vec3(0.2f, 0.04f, -0.16f) * colour.g * std::clamp(warmth, -1.0f, 1.0f);
    return glm::clamp(colour + shift, 0.0f, 1.0f);
}

Image palette_image() {
    return painted(cell * cells_across, [](vec2 uv) {
        const vec2 place = uv * static_cast<float>(cells_across);
        const int index =
            std::min(static_cast<int>(place.y) * cells_across + static_cast<int>(place.x), static_cast<int>(team));
        const vec2 ramp = (glm::fract(place) * static_cast<float>(cell) - ramp_start) / ramp_length;
        return vec4(colour_of(static_cast<Paint>(index), ramp.y, ramp.x), 1);
    });
}

vec2 palette_uv(Paint paint, float shade, float warmth) {
    const int index = static_cast<int>(paint);
    const ivec2 corner = ivec2(index % cells_across, index / cells_across) * cell;
    const vec2 inside = ramp_start + ramp_length * glm::clamp(vec2(warmth, shade), vec2(-1, 0), vec2(1));
    return (vec2(corner) + inside) / static_cast<float>(cell * cells_across);
}

} // namespace farsight
