#include <png.h>

#include <cstdio>

#include "core/error.h"
#include "core/limits.h"
#include "formats/image/readers.h"

namespace farsight {
namespace {

// Deflate cannot shrink data further than this.
constexpr std::size_t best_compression = 1032;

// libpng reports errors by longjmp, which run() turns into InputError.
class Png {
public:
    enum Direction { reading, writing };

    explicit Png(Direction direction) : direction_(direction) {
        const auto create = direction == reading ? png_create_read_struct : png_create_write_struct;
        png = create(PNG_LIBPNG_VER_STRING, this, stop, [](png_structp, png_const_charp) {});
        if (png == nullptr) throw std::bad_alloc();
        info = png_create_info_struct(png);
    }
    ~Png() {
        if (direction_ == reading) png_destroy_read_struct(&png, &info, nullptr);
        if (direction_ == writing) png_destroy_write_struct(&png, &info);
    }
    Png(const Png&) = delete;
    Png& operator=(const Png&) = delete;

    // `calls` must hold no object with a destructor.
    template <class Calls>
    void run(const Calls& calls) {
        if (setjmp(png_jmpbuf(png)) != 0) fail("bad PNG data: {}", message_.data());
        calls();
    }

    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    static void stop(png_structp png, png_const_charp message) {
        auto& kept = static_cast<Png*>(png_get_error_ptr(png))->message_;
        std::snprintf(kept.data(), kept.size(), "%s", message);
        png_longjmp(png, 1);
    }

    Direction direction_;
    std::array<char, 200> message_{};
};

void take_bytes(png_structp png, png_bytep out, std::size_t count) {
    auto& in = *static_cast<ByteReader*>(png_get_io_ptr(png));
    if (count > in.remaining()) png_error(png, "the file is cut short");
    std::memcpy(out, in.take(count).data(), count);
}

// `convert` asks libpng for the pixel type of `Picture`.
template <class Picture>
Picture read_pixels(ByteView bytes, int longest_side, void (*convert)(png_structp, png_infop)) {
    ByteReader in(bytes);
    Png file(Png::reading);
    file.run([&] {
        png_set_read_fn(file.png, &in, take_bytes);
        // Skips text and other extras, for which libpng would set aside whatever length they claim.
        png_set_keep_unknown_chunks(file.png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(file.png, file.info);
    });
    const u32 width = png_get_image_width(file.png, file.info);
    const u32 height = png_get_image_height(file.png, file.info);
    image_readers::check_size(width, height, longest_side);
    if (png_get_rowbytes(file.png, file.info) * height > bytes.size() * best_compression)
        fail("the file is cut short: {} bytes cannot hold {}x{} pixels", bytes.size(), width, height);

    Picture picture{static_cast<int>(width), static_cast<int>(height)};
    picture.pixels.resize(std::size_t{width} * height);
    file.run([&] {
        convert(file.png, file.info);
        const int passes = png_set_interlace_handling(file.png);
        png_read_update_info(file.png, file.info);
        if (png_get_rowbytes(file.png, file.info) != width * sizeof(picture.pixels[0]))
            png_error(file.png, "unsupported pixel format");
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t y = 0; y < height; ++y)
                png_read_row(file.png, reinterpret_cast<png_bytep>(&picture.pixels[y * width]), nullptr);
        }
    });
    return picture;
}

template <class Picture>
Bytes write_pixels(const Picture& picture, int bit_depth, int colour_type) {
    ByteWriter out;
    const auto append = [](png_structp png, png_bytep data, std::size_t count) {
        static_cast<ByteWriter*>(png_get_io_ptr(png))->write_bytes({data, count});
    };
    Png file(Png::writing);
    file.run([&] {
        png_set_write_fn(file.png, &out, append, [](png_structp) {});
        png_set_IHDR(file.png, file.info, picture.width, picture.height, bit_depth, colour_type, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // The defaults take several times as long for slightly smaller files.
        png_set_compression_level(file.png, 2);
        png_set_filter(file.png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
        png_write_info(file.png, file.info);
        png_set_swap(file.png);
        for (std::size_t y = 0; y < static_cast<std::size_t>(picture.height); ++y)
            png_write_row(file.png, reinterpret_cast<png_const_bytep>(&picture.pixels[y * picture.width]));
        png_write_end(file.png, nullptr);
    });
    return out.finish();
}

} // namespace

Image image_readers::read_png(ByteView bytes) {
    return read_pixels<Image>(bytes, limits::texture_side, [](png_structp png, png_infop) {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    });
}

GreyImage read_grey_png(ByteView bytes) {
    image_readers::refuse_tiff(bytes);
    return read_pixels<GreyImage>(bytes, limits::heightmap_side, [](png_structp png, png_infop info) {
        png_set_expand_16(png);
        png_set_strip_alpha(png);
        if ((png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR) != 0) {
            // Heights are numbers, not light: a gamma of 1 overrides the file's.
            png_set_gamma_fixed(png, PNG_FP_1, PNG_FP_1);
            png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, -1, -1);
        }
        png_set_swap(png);
    });
}

Bytes write_png(const Image& image) {
    return write_pixels(image, 8, PNG_COLOR_TYPE_RGBA);
}

Bytes write_grey_png(const GreyImage& image) {
    return write_pixels(image, 16, PNG_COLOR_TYPE_GRAY);
}

} // namespace farsight
