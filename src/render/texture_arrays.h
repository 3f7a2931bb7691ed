#pragma once

#include <vector>

#include "art/texture_store.h"
#include "gl/device.h"

namespace farsight {

// Every model texture, in few enough arrays to be bound at once. The shapes that hold the most data each get an
// array and stay as they are, compressed or not; rarer shapes are resampled to join them.
//
// A texture's place, as shaders read it:
//  23        20  19       16  15   11  10    0
// [log2 height ][log2 width ][ array ][ layer ]
class TextureArrays {
public:
    // They take the units from 0. OpenGL promises a shader only 16 textures, and the shadow map needs one.
    static constexpr int many_arrays = 28, few_arrays = 12; // as in shaders/model_textures.glsl
    static int most_arrays(const gl::Limits& limits) {
        return limits.fragment_textures > many_arrays ? many_arrays : few_arrays;
    }

    // Uploads what is new in the store.
    void update(gl::Device& device, const TextureStore& store);
    void bind() const;
    u32 place_of(TextureId id) const { return places_[id]; }

    std::size_t array_count() const { return arrays_.size(); }
    std::size_t bytes() const;

private:
    struct Shape {
        TextureFormat format = TextureFormat::rgba8;
        int width = 0;
        int height = 0;

        std::size_t bytes() const; // with every level
        auto operator<=>(const Shape&) const = default;
    };
    struct Array {
        Shape shape;
        gl::Texture texture;
        int capacity = 0;
        int used = 0;
    };

    static Shape shape_of(const TextureData& data) { return {data.format, data.width, data.height}; }
    Array* with_room(const Shape& shape, std::size_t array_limit);
    u32 place(const Shape& shape);
    void make_room(std::size_t budget);
    static void resize(Array& array, int capacity);

    std::vector<Array> arrays_;
    std::vector<u32> places_; // by TextureId
    std::size_t most_arrays_ = 0;
    std::size_t largest_allowed_ = 0;
};

} // namespace farsight
