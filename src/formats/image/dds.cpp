#include <algorithm>

#include "core/error.h"
#include "core/limits.h"
#include "formats/image/readers.h"

namespace farsight {
namespace {

using Masks = std::array<u32, 4>;

struct DdsHeader {
    FourCC magic{"DDS "};
    u32 size = 124;
    u32 flags = 0;
    u32 height = 0;
    u32 width = 0;
    u32 pitch = 0;
    u32 depth = 0;
    u32 levels = 0;
    std::array<u32, 11> reserved{};
    u32 pixel_format_size = 32;
    u32 pixel_flags = 0;
    FourCC four_cc;
    u32 bits = 0;
    Masks masks{};
    std::array<u32, 5> caps{};
};
static_assert(sizeof(DdsHeader) == 128);

constexpr u32 alpha_pixels_flag = 0x1;
constexpr u32 alpha_only_flag = 0x2;
constexpr u32 four_cc_flag = 0x4;
constexpr u32 rgb_flag = 0x40;
constexpr u32 luminance_flag = 0x20000;
constexpr Masks rgba_masks{0xFF, 0xFF00, 0xFF0000, 0xFF000000};

// Uncompressed formats are rgba8 with the bits and masks of a stored pixel.
struct Layout {
    TextureFormat format = TextureFormat::rgba8;
    u32 bits = 32;
    Masks masks{};
};

Layout dxgi_layout(u32 format) {
    if (format >= 27 && format <= 29) return {.masks = rgba_masks};
    if (format >= 70 && format <= 72) return {TextureFormat::bc1};
    if (format >= 73 && format <= 75) return {TextureFormat::bc2};
    if (format >= 76 && format <= 78) return {TextureFormat::bc3};
    if (format == 82 || format == 83) return {TextureFormat::bc5};
    if (format == 87 || format == 90 || format == 91) return {.masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
    if (format == 88 || format == 92 || format == 93) return {.masks = {0xFF0000, 0xFF00, 0xFF, 0}};
    fail("DXGI format {} is not supported; save it as BC1, BC2, BC3, BC5 or uncompressed", format);
}

Layout read_layout(ByteReader& in, const DdsHeader& header) {
    if ((header.pixel_flags & four_cc_flag) == 0) {
        if (header.bits == 0 || header.bits > 32 || header.bits % 8 != 0)
            fail("DDS pixels of {} bits are not supported", header.bits);
        Layout layout{.bits = header.bits, .masks = header.masks};
        if ((header.pixel_flags & luminance_flag) != 0) layout.masks[1] = layout.masks[2] = layout.masks[0];
        if ((header.pixel_flags & (alpha_pixels_flag | alpha_only_flag)) == 0) layout.masks[3] = 0;
        return layout;
    }
    if (header.four_cc == "DX10") return dxgi_layout(in.read<std::array<u32, 5>>()[0]);
    if (header.four_cc == "DXT1") return {TextureFormat::bc1};
    if (header.four_cc == "DXT2" || header.four_cc == "DXT3") return {TextureFormat::bc2};
    if (header.four_cc == "DXT4" || header.four_cc == "DXT5") return {TextureFormat::bc3};
    if (header.four_cc == "ATI2" || header.four_cc == "BC5U") return {TextureFormat::bc5};
    std::string name = header.four_cc.text();
    std::ranges::replace_if(name, [](char c) { return c < ' ' || c > '~'; }, '?');
    fail("DDS format '{}' is not supported; save it as BC1, BC2, BC3, BC5 or uncompressed", name);
}

Image read_masked_pixels(ByteReader& in, int width, int height, const Layout& layout) {
    const std::size_t step = layout.bits / 8;
    const ByteView stored = in.take(static_cast<std::size_t>(width) * height * step);
    Image image = Image::filled(width, height, {0, 0, 0, 255});
    for (int channel = 0; channel < 4; ++channel) {
        const u32 mask = layout.masks[channel];
        if (mask == 0) continue;
        const float scale = 255.0f / static_cast<float>(mask);
        for (std::size_t i = 0; i < image.pixels.size(); ++i) {
            u32 packed = 0;
            for (std::size_t byte = 0; byte < step; ++byte) packed |= u32{stored[i * step + byte]} << (8 * byte);
            image.pixels[i][channel] = static_cast<u8>(std::lrint(static_cast<float>(packed & mask) * scale));
        }
    }
    return image;
}

} // namespace

TextureData image_readers::read_dds(ByteView bytes) {
    ByteReader in(bytes);
    const auto header = in.read<DdsHeader>();
    check_size(header.width, header.height, limits::texture_side);
    const Layout layout = read_layout(in, header);
    TextureData texture{layout.format, static_cast<int>(header.width), static_cast<int>(header.height)};
    if (layout.format == TextureFormat::rgba8)
        return single_level(read_masked_pixels(in, texture.width, texture.height, layout));

    const auto levels = static_cast<int>(std::clamp<u32>(header.levels, 1, level_count(texture.width, texture.height)));
    for (int level = 0; level < levels; ++level) {
        const std::size_t size =
            level_bytes(texture.format, level_side(texture.width, level), level_side(texture.height, level));
        if (level > 0 && size > in.remaining()) break;
        texture.levels.push_back(in.read_array<u8>(size));
    }
    return texture;
}

Bytes write_dds(const TextureData& texture) {
    constexpr std::array<FourCC, 5> four_ccs{FourCC(), "DXT1", "DXT3", "DXT5", "ATI2"};
    constexpr u32 required_and_mip_count_flags = 0x21007;
    constexpr u32 pitch_flag = 0x8;
    constexpr u32 linear_size_flag = 0x80000;
    constexpr u32 texture_cap = 0x1000;
    constexpr u32 mip_caps = 0x400008;

    const bool raw = texture.format == TextureFormat::rgba8;
    ByteWriter out;
    out.write(DdsHeader{.flags = required_and_mip_count_flags | (raw ? pitch_flag : linear_size_flag),
                        .height = static_cast<u32>(texture.height),
                        .width = static_cast<u32>(texture.width),
                        .pitch = static_cast<u32>(level_bytes(texture.format, texture.width, raw ? 1 : texture.height)),
                        .levels = static_cast<u32>(texture.levels.size()),
                        .pixel_flags = raw ? rgb_flag | alpha_pixels_flag : four_cc_flag,
                        .four_cc = four_ccs[static_cast<std::size_t>(texture.format)],
                        .bits = raw ? 32U : 0U,
                        .masks = raw ? rgba_masks : Masks{},
                        .caps = {texture_cap | (texture.levels.size() > 1 ? mip_caps : 0)}});
    for (const Bytes& level : texture.levels) out.write_bytes(level);
    return out.finish();
}

} // namespace farsight
