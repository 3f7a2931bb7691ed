#include <algorithm>

#include "core/error.h"
#include "core/limits.h"
#include "formats/image/readers.h"

namespace farsight {
namespace {

#pragma pack(push, 1)
struct TgaHeader {
    u8 id_length = 0;
    u8 has_palette = 0;
    u8 type = 0;
    u16 palette_first = 0;
    u16 palette_length = 0;
    u8 palette_bits = 0;
    u16 origin_x = 0;
    u16 origin_y = 0;
    u16 width = 0;
    u16 height = 0;
    u8 bits = 0;
    u8 descriptor = 0;
};
#pragma pack(pop)
static_assert(sizeof(TgaHeader) == 18);

constexpr u8 paletted = 1;
constexpr u8 true_colour = 2;
constexpr u8 grey = 3;
constexpr u8 run_length_flag = 8;
constexpr u8 right_to_left_flag = 0x10;
constexpr u8 top_first_flag = 0x20;
constexpr std::size_t longest_run = 128;

bool is_colour_depth(int bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

Rgba read_colour(ByteReader& in, int bits) {
    const ByteView stored = in.take((bits + 7) / 8);
    if (bits >= 24) return {stored[2], stored[1], stored[0], bits == 32 ? stored[3] : 255};
    const int packed = stored[0] | stored[1] << 8;
    const auto channel = [packed](int shift) { return (packed >> shift & 31) * 255 / 31; };
    return {channel(10), channel(5), channel(0), 255};
}

Rgba read_pixel(ByteReader& in, const TgaHeader& header, const std::vector<Rgba>& palette) {
    const int kind = header.type & ~run_length_flag;
    if (kind == true_colour) return read_colour(in, header.bits);
    const ByteView stored = in.take(header.bits / 8);
    if (kind == grey) return {stored[0], stored[0], stored[0], header.bits == 16 ? stored[1] : 255};
    const int index = stored[0] - header.palette_first;
    return index >= 0 && index < std::ssize(palette) ? palette[index] : Rgba(0, 0, 0, 255);
}

void turn_upright(Image& image, u8 descriptor) {
    for (int y = 0; y < image.height; ++y) {
        Rgba* row = &image.at(0, y);
        if ((descriptor & top_first_flag) == 0 && y < image.height / 2)
            std::swap_ranges(row, row + image.width, &image.at(0, image.height - 1 - y));
        if ((descriptor & right_to_left_flag) != 0) std::reverse(row, row + image.width);
    }
}

} // namespace

bool image_readers::looks_like_tga(ByteView bytes) {
    if (bytes.size() < sizeof(TgaHeader)) return false;
    const auto header = ByteReader(bytes).read<TgaHeader>();
    if (header.has_palette > 1 || (header.has_palette == 1 && !is_colour_depth(header.palette_bits))) return false;
    switch (header.type & ~run_length_flag) {
        case paletted: return header.has_palette == 1 && header.bits == 8;
        case true_colour: return is_colour_depth(header.bits);
        case grey: return header.bits == 8 || header.bits == 16;
        default: return false;
    }
}

Image image_readers::read_tga(ByteView bytes) {
    ByteReader in(bytes);
    const auto header = in.read<TgaHeader>();
    check_size(header.width, header.height, limits::texture_side);
    in.skip(header.id_length);
    std::vector<Rgba> palette;
    for (int i = 0; header.has_palette == 1 && i < header.palette_length; ++i)
        palette.push_back(read_colour(in, header.palette_bits));

    const bool has_runs = (header.type & run_length_flag) != 0;
    const std::size_t count = std::size_t{header.width} * header.height;
    in.check_count(has_runs ? count / longest_run : count, (header.bits + 7) / 8);
    Image image = Image::filled(header.width, header.height);
    for (std::size_t done = 0; done < count;) {
        const u8 packet = has_runs ? in.read<u8>() : 0;
        const std::size_t length = has_runs ? std::min<std::size_t>((packet & 0x7F) + 1, count - done) : count;
        Rgba* out = &image.pixels[done];
        if ((packet & 0x80) != 0)
            std::fill_n(out, length, read_pixel(in, header, palette));
        else
            std::generate_n(out, length, [&] { return read_pixel(in, header, palette); });
        done += length;
    }
    turn_upright(image, header.descriptor);
    return image;
}

Bytes write_tga(const Image& image) {
    constexpr u8 alpha_bits = 8;
    ByteWriter out;
    out.write(TgaHeader{.type = true_colour,
                        .width = static_cast<u16>(image.width),
                        .height = static_cast<u16>(image.height),
                        .bits = 32,
                        .descriptor = alpha_bits});
    // Bottom row first, the order the game's own files use.
    Image stored = image;
    turn_upright(stored, 0);
    for (Rgba& pixel : stored.pixels) std::swap(pixel.r, pixel.b);
    out.write_bytes(stored.bytes());
    return out.finish();
}

} // namespace farsight
