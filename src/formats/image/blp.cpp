#include <algorithm>

#include "core/error.h"
#include "core/limits.h"
#include "formats/image/readers.h"

namespace farsight::image_readers {
namespace {

enum Encoding : u8 { jpeg = 0, palette = 1, blocks = 2, raw_bgra = 3 };

struct BlpHeader {
    u32 encoding = 0;
    u32 alpha_bits = 0;
    u32 block_type = 0;
    bool has_mips = false;
    int width = 0;
    int height = 0;
    std::array<u32, 16> offsets{};
    std::array<u32, 16> sizes{};
};

BlpHeader read_header(ByteReader& in) {
    BlpHeader header;
    const bool first_version = in.read<FourCC>() == FourCC("BLP1");
    // Real files hold other numbers here, and are JPEG.
    const u32 content = in.read<u32>() == palette ? palette : jpeg;
    if (first_version) {
        header.encoding = content;
        header.alpha_bits = in.read<u32>();
    } else {
        const auto fields = in.read<std::array<u8, 4>>();
        header.encoding = content == 0 ? u8{jpeg} : fields[0];
        header.alpha_bits = fields[1];
        header.block_type = fields[2];
        header.has_mips = fields[3] != 0;
    }
    const auto width = in.read<u32>();
    const auto height = in.read<u32>();
    check_size(width, height, limits::texture_side);
    header.width = static_cast<int>(width);
    header.height = static_cast<int>(height);
    if (first_version) in.skip(8);
    header.offsets = in.read<std::array<u32, 16>>();
    header.sizes = in.read<std::array<u32, 16>>();
    return header;
}

Rgba from_bgra(Rgba stored) {
    return {stored.b, stored.g, stored.r, stored.a};
}

// The shared part is usually the start of a stream that the level continues. Some writers make it a stream of its own,
// of tables alone, and begin the level afresh.
Bytes joined_jpeg(ByteView shared, ByteView own) {
    const std::size_t end_mark = as_text(shared).rfind("\xFF\xD9");
    const bool begins_afresh = as_text(own).starts_with("\xFF\xD8\xFF");
    if (end_mark != std::string_view::npos && (begins_afresh || end_mark + 2 == shared.size()))
        shared = shared.first(end_mark);
    if (begins_afresh && as_text(shared).starts_with("\xFF\xD8")) own = own.subspan(2);
    ByteWriter stream;
    stream.write_bytes(shared);
    stream.write_bytes(own);
    return stream.finish();
}

Image read_jpeg_level(ByteReader& in, const BlpHeader& header) {
    const ByteView shared = in.take(in.read<u32>());
    in.seek(header.offsets[0]);
    // Optimisers overstate sizes, so a size past the end matters only if the picture is incomplete too.
    const bool past_the_end = header.sizes[0] > in.remaining();
    const ByteView own = past_the_end ? in.rest() : in.take(header.sizes[0]);
    Jpeg decoded = read_jpeg(joined_jpeg(shared, own), {header.width, header.height});
    if (past_the_end && decoded.ends_early) fail("the JPEG data is cut short");
    for (Rgba& pixel : decoded.image.pixels) {
        pixel = from_bgra(pixel);
        if (header.alpha_bits == 0) pixel.a = 255;
    }
    return std::move(decoded.image);
}

Image read_palette_level(ByteReader& in, const BlpHeader& header) {
    // Level 0 may start inside the palette, and the file may end before the palette's 256th entry.
    std::array<Rgba, 256> colours{};
    for (std::size_t i = 0; i < colours.size() && in.remaining() >= sizeof(Rgba); ++i)
        colours[i] = from_bgra(in.read<Rgba>());
    for (Rgba& colour : colours) colour.a = 255;

    const std::size_t count = static_cast<std::size_t>(header.width) * header.height;
    const u32 bits = header.alpha_bits == 1 || header.alpha_bits == 4 || header.alpha_bits == 8 ? header.alpha_bits : 0;
    in.seek(header.offsets[0]);
    const ByteView indices = in.take(count);
    const ByteView alpha = in.take((count * bits + 7) / 8);

    Image image = Image::filled(header.width, header.height);
    for (std::size_t i = 0; i < count; ++i) image.pixels[i] = colours[indices[i]];
    if (bits == 0) return image;
    const u32 most = (1U << bits) - 1;
    const u32 step = 255 / most;
    for (std::size_t i = 0; i < count; ++i)
        image.pixels[i].a = static_cast<u8>((alpha[i * bits / 8] >> (i * bits % 8) & most) * step);
    return image;
}

Image read_raw_level(ByteReader& in, const BlpHeader& header) {
    in.seek(header.offsets[0]);
    Image image{header.width, header.height,
                in.read_array<Rgba>(static_cast<std::size_t>(header.width) * header.height)};
    for (Rgba& pixel : image.pixels) {
        pixel = from_bgra(pixel);
        if (header.alpha_bits == 0) pixel.a = 255;
    }
    return image;
}

TextureData read_block_levels(ByteView bytes, const BlpHeader& header) {
    TextureData texture{TextureFormat::bc1, header.width, header.height};
    if (header.block_type == 1) texture.format = TextureFormat::bc2;
    if (header.block_type == 7) texture.format = TextureFormat::bc3;
    ByteReader in(bytes);
    for (int level = 0; level < (header.has_mips ? level_count(header.width, header.height) : 1); ++level) {
        const std::size_t size =
            level_bytes(texture.format, level_side(header.width, level), level_side(header.height, level));
        if (level > 0 && (header.sizes[level] < size || header.offsets[level] + size > bytes.size())) break;
        in.seek(header.offsets[level]);
        texture.levels.push_back(in.read_array<u8>(size));
    }
    return texture;
}

} // namespace

TextureData read_blp(ByteView bytes) {
    ByteReader in(bytes);
    const BlpHeader header = read_header(in);
    switch (header.encoding) {
        case jpeg: return single_level(read_jpeg_level(in, header));
        case palette: return single_level(read_palette_level(in, header));
        case blocks: return read_block_levels(bytes, header);
        case raw_bgra: return single_level(read_raw_level(in, header));
        default: fail("unknown BLP encoding {}", header.encoding);
    }
}

} // namespace farsight::image_readers
