#include "render/texture_arrays.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include "core/parallel.h"

namespace farsight {
namespace {

constexpr int most_layers = 2048; // the least that OpenGL 4.5 allows
constexpr std::size_t arrays_kept_for_rare_shapes = 4;
constexpr float anisotropy = 4;

GLenum gl_format(TextureFormat format) {
    switch (format) {
        case TextureFormat::bc1: return GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
        case TextureFormat::bc2: return GL_COMPRESSED_RGBA_S3TC_DXT3_EXT;
        case TextureFormat::bc3: return GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
        case TextureFormat::bc5: return GL_COMPRESSED_RG_RGTC2;
        default: return GL_RGBA8;
    }
}

u32 log2_of(int side) {
    return std::countr_zero(static_cast<u32>(side));
}

std::size_t array_of(u32 place) {
    return place >> 11 & 31;
}

} // namespace

std::size_t TextureArrays::Shape::bytes() const {
    std::size_t sum = 0;
    for (int level = 0; level < level_count(width, height); ++level)
        sum += level_bytes(format, level_side(width, level), level_side(height, level));
    return sum;
}

TextureArrays::Array* TextureArrays::with_room(const Shape& shape, std::size_t array_limit) {
    for (Array& array : arrays_) {
        if (array.shape == shape && array.used < most_layers) return &array;
    }
    if (arrays_.size() >= array_limit) return nullptr;
    arrays_.push_back({.shape = shape});
    return &arrays_.back();
}

u32 TextureArrays::place(const Shape& shape) {
    Array* array = with_room(shape, most_arrays_ - arrays_kept_for_rare_shapes);
    if (array == nullptr) {
        // About as many bytes as it had, so the budget still holds.
        const std::size_t texels = level_bytes(shape.format, shape.width, shape.height) / 4;
        int side = 1024;
        while (side > 128 && std::size_t(side) * side > 2 * texels) side /= 2;
        for (; array == nullptr && side >= 128; side /= 2)
            array = with_room({TextureFormat::rgba8, side, side}, most_arrays_);
    }
    for (std::size_t i = 0; array == nullptr && i < arrays_.size(); ++i) {
        if (arrays_[i].used < most_layers && arrays_[i].shape.format != TextureFormat::bc5) array = &arrays_[i];
    }
    if (array == nullptr) return ~0U;
    return log2_of(array->shape.height) << 20 | log2_of(array->shape.width) << 16 |
           static_cast<u32>(array - arrays_.data()) << 11 | array->used++;
}

// Arrays grow by a quarter, so that edits seldom copy them, but only while the budget has room for that.
void TextureArrays::make_room(std::size_t budget) {
    const auto roomy = [](const Array& array) {
        return array.used <= array.capacity ? array.capacity
                                            : std::clamp(array.capacity + array.capacity / 4, array.used, most_layers);
    };
    std::size_t wanted = 0;
    for (const Array& array : arrays_) wanted += array.shape.bytes() * roomy(array);
    for (Array& array : arrays_) resize(array, wanted <= budget ? roomy(array) : array.used);
}

void TextureArrays::resize(Array& array, int capacity) {
    if (capacity == array.capacity) return;
    const ivec2 size(array.shape.width, array.shape.height);
    const int levels = gl::full_mip_count(size);
    gl::Texture replacement = gl::make_texture({.format = gl_format(array.shape.format),
                                                .size = size,
                                                .layers = capacity,
                                                .levels = levels,
                                                .wrap = GL_REPEAT,
                                                .anisotropy = anisotropy});
    for (int level = 0; level < levels && array.capacity > 0; ++level) {
        glCopyImageSubData(array.texture.id(), GL_TEXTURE_2D_ARRAY, level, 0, 0, 0, replacement.id(),
                           GL_TEXTURE_2D_ARRAY, level, 0, 0, 0, level_side(size.x, level), level_side(size.y, level),
                           std::min(array.capacity, capacity));
    }
    array.texture = std::move(replacement);
    array.capacity = capacity;
}

void TextureArrays::update(gl::Device& device, const TextureStore& store) {
    most_arrays_ = most_arrays(device.limits());
    if (store.largest_allowed() != largest_allowed_) {
        largest_allowed_ = store.largest_allowed();
        arrays_.clear();
        places_.clear();
    }
    std::vector<TextureId> ids(store.size() - places_.size());
    if (ids.empty()) return;
    std::iota(ids.begin(), ids.end(), static_cast<TextureId>(places_.size()));
    places_.resize(store.size());

    std::map<Shape, std::size_t> weights;
    for (const TextureId id : ids) weights[shape_of(store[id].data)] += store[id].bytes();
    std::ranges::stable_sort(ids, std::greater{}, [&](TextureId id) { return weights.at(shape_of(store[id].data)); });
    for (const TextureId id : ids) places_[id] = place(shape_of(store[id].data));
    // When every array is full, the rest look like the first.
    std::erase_if(ids, [&](TextureId id) { return places_[id] == ~0U; });
    std::ranges::replace(places_, ~0U, u32{places_[0] == ~0U ? 0 : places_[0]});
    make_room(store.budget());

    std::vector<TextureData> resampled(ids.size());
    parallel_for(ids.size(), [&](std::size_t i) {
        const TextureData& data = store[ids[i]].data;
        const Shape& shape = arrays_[array_of(places_[ids[i]])].shape;
        if (shape != shape_of(data))
            resampled[i] = with_mips(resized(decode(data), shape.width, shape.height), shape.format);
    });
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const TextureData& data = resampled[i].levels.empty() ? store[ids[i]].data : resampled[i];
        const gl::Texture& texture = arrays_[array_of(places_[ids[i]])].texture;
        const auto layer = static_cast<int>(places_[ids[i]] % most_layers);
        for (int level = 0; level < static_cast<int>(data.levels.size()); ++level) {
            const ivec2 size(level_side(data.width, level), level_side(data.height, level));
            if (data.format == TextureFormat::rgba8) {
                device.upload(texture, level, layer, {{0, 0}, size}, GL_RGBA, GL_UNSIGNED_BYTE,
                              data.levels[level].data());
            } else {
                device.upload_compressed(texture, level, layer, size, gl_format(data.format), data.levels[level]);
            }
        }
    }
}

void TextureArrays::bind() const {
    std::vector<GLuint> ids(most_arrays_);
    std::ranges::transform(arrays_, ids.begin(), [](const Array& array) { return array.texture.id(); });
    glBindTextures(0, static_cast<GLsizei>(ids.size()), ids.data());
}

std::size_t TextureArrays::bytes() const {
    std::size_t sum = 0;
    for (const Array& array : arrays_) sum += array.shape.bytes() * array.capacity;
    return sum;
}

} // namespace farsight
