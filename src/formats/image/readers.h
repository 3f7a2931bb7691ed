#pragma once

#include "formats/image.h"

// One reader per container, behind read_texture().
namespace farsight::image_readers {

TextureData read_blp(ByteView bytes);
TextureData read_dds(ByteView bytes);
Image read_png(ByteView bytes);
Image read_tga(ByteView bytes);
// TGA has no signature, so its header's fields are judged instead.
bool looks_like_tga(ByteView bytes);

struct Jpeg {
    Image image; // four components come as stored, fewer as RGB
    bool ends_early = false;
};
// A picture larger than `crop` keeps its top left.
Jpeg read_jpeg(ByteView bytes, ivec2 crop = ivec2(0xFFFF));

// Refuses an empty image and one past the limit.
void check_size(u32 width, u32 height, int longest_side);
void refuse_tiff(ByteView bytes);
TextureData single_level(const Image& image);

} // namespace farsight::image_readers
