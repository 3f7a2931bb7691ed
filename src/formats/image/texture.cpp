#include <algorithm>

#include "core/error.h"
#include "core/limits.h"
#include "formats/image/readers.h"

namespace farsight {

using namespace image_readers;

void image_readers::check_size(u32 width, u32 height, int longest_side) {
    if (width == 0 || height == 0) fail("the image is empty: {}x{} pixels", width, height);
    if (std::max(width, height) > static_cast<u32>(longest_side))
        fail("the image is {}x{} pixels; the limit is {} a side", width, height, longest_side);
}

void image_readers::refuse_tiff(ByteView bytes) {
    const ByteReader in(bytes);
    if (in.next_is(FourCC("II*\0")) || in.next_is(FourCC("MM\0*")))
        fail("TIFF images are not read; save it as a PNG, of 16 bits if it is a heightmap");
}

TextureData image_readers::single_level(const Image& image) {
    TextureData texture{TextureFormat::rgba8, image.width, image.height};
    texture.levels.push_back(encode(image, TextureFormat::rgba8));
    return texture;
}

int level_count(int width, int height) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max({width, height, 1}))));
}

std::size_t level_bytes(TextureFormat format, int width, int height) {
    if (format == TextureFormat::rgba8) return static_cast<std::size_t>(width) * height * 4;
    return static_cast<std::size_t>((width + 3) / 4) * ((height + 3) / 4) * (format == TextureFormat::bc1 ? 8 : 16);
}

const char* name_of(TextureFormat format) {
    constexpr std::array names{"RGBA8", "BC1", "BC2", "BC3", "BC5"};
    return names[static_cast<std::size_t>(format)];
}

const char* image_container(ByteView bytes) {
    const std::string_view text = as_text(bytes);
    if (text.starts_with("BLP1")) return "BLP1";
    if (text.starts_with("BLP2")) return "BLP2";
    if (text.starts_with("DDS ")) return "DDS";
    if (text.starts_with("\x89PNG")) return "PNG";
    if (text.starts_with("\xFF\xD8\xFF")) return "JPEG";
    return looks_like_tga(bytes) ? "TGA" : nullptr;
}

TextureData read_texture(ByteView bytes) {
    if (bytes.empty()) fail("the file is empty");
    const char* found = image_container(bytes);
    if (found == nullptr) {
        if (as_text(bytes).starts_with("MDLX")) fail("this is a model, not an image");
        if (as_text(bytes).starts_with("BLP0"))
            fail("BLP0 textures, from the game's beta, keep their pixels in other files and are not read");
        refuse_tiff(bytes);
        fail("not a BLP, DDS, TGA, PNG or JPEG image");
    }
    const std::string_view container = found;
    if (container.starts_with("BLP")) return read_blp(bytes);
    if (container == "DDS") return read_dds(bytes);
    if (container == "PNG") return single_level(read_png(bytes));
    if (container == "TGA") return single_level(read_tga(bytes));
    const Jpeg jpeg = read_jpeg(bytes);
    if (jpeg.ends_early) fail("the JPEG data is cut short");
    return single_level(jpeg.image);
}

Image read_image(ByteView bytes) {
    return decode(read_texture(bytes));
}

Image thumbnail(const TextureData& texture, int longest_side) {
    int level = 0;
    const int stored_side = std::max(texture.width, texture.height);
    while (level + 1 < std::ssize(texture.levels) && level_side(stored_side, level + 1) >= longest_side) ++level;
    Image image = decode(texture, level);
    while (std::max(image.width, image.height) > std::max(longest_side, 1)) image = halved(image);
    return image;
}

TextureData with_mips(const Image& image, TextureFormat format) {
    TextureData texture{format, image.width, image.height};
    texture.levels.push_back(encode(image, format));
    Image smaller;
    for (int level = 1; level < level_count(image.width, image.height); ++level) {
        smaller = halved(level == 1 ? image : smaller);
        texture.levels.push_back(encode(smaller, format));
    }
    return texture;
}

} // namespace farsight
