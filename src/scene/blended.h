#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "art/art_reader.h"
#include "scene/camera.h"
#include "scene/daylight.h"
#include "scene/effects.h"
#include "terrain/map_art.h"

// The sky, shore waves and weather are few triangles, so they are posed on the CPU and blended in the order given.
namespace farsight {

// Mirrored in shaders/blended.vert. Three make a triangle.
struct BlendedVertex {
    enum Flag : u32 { filter_mask = 0x7, unfogged = 0x8, repeat_u = 0x10, repeat_v = 0x20 };
    // In place of a picture.
    static constexpr i32 plain = -1;
    static constexpr i32 soft_disc = -2;

    vec3 position{0};
    u32 colour = 0;
    vec2 uv{0};
    i32 picture = plain; // a layer of PictureShelf::stack()
    u32 flags = 0;       // the lowest bits hold an mdx::FilterMode
};
static_assert(sizeof(BlendedVertex) == 32);

// Their textures. It only grows.
class PictureShelf {
public:
    static constexpr std::size_t most_pictures = 64;

    // Nothing if the file is missing or damaged, or the shelf is full.
    std::optional<i32> add(const std::string& name, ArtReader& reader);
    const ImageStack& stack() const { return stack_; }

private:
    ImageStack stack_{.side = 512};
    std::map<std::string, std::optional<i32>> layers_;
};

// `style` gives the picture and the flags. The quad's corners are in world space.
void add_quad(const EffectQuad& quad, BlendedVertex style, const View& view, std::vector<BlendedVertex>& triangles);

class BlendedModel {
public:
    // Further triangles are left out.
    static constexpr std::size_t most_triangles = 65536;

    BlendedModel(std::shared_ptr<const mdx::Model> model, PictureShelf& shelf, ArtReader& reader);

    const mdx::Model& source() const { return *model_; }
    // At the origin, turned by `turn`. Without `light`, the model's own lights light it.
    std::vector<BlendedVertex> triangles(const AnimationTime& time, const mat3& turn, const View& view,
                                         const Daylight* light) const;

private:
    BlendedVertex style_of(int texture, mdx::FilterMode filter, u32 layer_flags) const;

    std::shared_ptr<const mdx::Model> model_;
    std::shared_ptr<const Skeleton> skeleton_;
    std::vector<i32> pictures_; // by texture
    std::vector<int> geosets_;  // those drawn, in order
};

} // namespace farsight
