#pragma once

#include "formats/mdx.h"
#include "render/shared_gl.h"
#include "storage/assets.h"
#include "support/test.h"
#include "world/document.h"

namespace farsight::test {

// A model of flat squares on a grid, seen from straight above, so that one picture answers many questions. The model
// goes through the writer and the reader like any other.
class Swatches {
public:
    static constexpr int columns = 12;
    static constexpr int side = 8; // units, and pixels

    mdx::Model model{.version = 1100, .sequences = {{"Stand", 0, 1000}}};
    Placement placement{.kind = PlacementKind::model, .model = "swatches.mdx"};
    ViewOptions options{.exact = true, .samples = 1};
    Camera camera{.eye = {0, 0, 1000}, .ortho_half = vec2(columns * side / 2)};

    static vec3 centre(int cell) {
        return {(vec2(cell % columns, cell / columns) + 0.5f - columns / 2.0f) * float{side}, 0};
    }

    int texture(ByteView file, bool repeat = false) {
        model.textures.push_back({fmt::format("{}.tga", model.textures.size()), 0, repeat, repeat});
        files_->add(model.textures.back().path, Bytes(file.begin(), file.end()));
        return static_cast<int>(model.textures.size()) - 1;
    }
    int texture(Rgba colour) { return texture(write_tga(Image::filled(4, 4, colour))); }
    int replaceable(u32 id) {
        model.textures.push_back({"", id});
        return static_cast<int>(model.textures.size()) - 1;
    }

    static mdx::Layer layer(mdx::FilterMode filter, int texture, u32 flags = mdx::layer_flag::unshaded) {
        mdx::Layer layer{.filter = filter, .flags = flags};
        layer.textures[mdx::slot::diffuse].value = texture;
        return layer;
    }
    mdx::Layer layer(mdx::FilterMode filter, Rgba colour, u32 flags = mdx::layer_flag::unshaded) {
        return layer(filter, texture(colour), flags);
    }

    // Faces up, with the top of its texture to the north. The reference lasts until the next square.
    mdx::Geoset& square(int cell, std::vector<mdx::Layer> layers, float height = 0, int priority_plane = 0) {
        model.materials.push_back({std::move(layers), priority_plane});
        mdx::Geoset geoset{.normals = std::vector(4, vec3(0, 0, 1)),
                           .tangents = std::vector(4, vec4(1, 0, 0, 1)),
                           .uv_sets = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}},
                           .indices = {0, 1, 2, 0, 2, 3},
                           .material = static_cast<int>(model.materials.size()) - 1};
        for (const vec2 uv : geoset.uv_sets[0])
            geoset.positions.push_back(centre(cell) + vec3((uv.x - 0.5f) * side, (0.5f - uv.y) * side, height));
        return model.geosets.emplace_back(std::move(geoset));
    }

    // Call again after changing the model, the placement or the art mode.
    void load() {
        shown_.reset();
        files_->add(placement.model, mdx::write(model));
        document_ = Document();
        document_.body = LoneModel();
        document_.assets = std::make_shared<Assets>(files_, nullptr, 'L');
        document_.add(placement);
        shown_.emplace(document_, options.art);
        REQUIRE_FALSE(shown_->scene.library().model(0).stand_in);
    }
    void draw() { picture_ = shown_->renderer.picture(camera, options, ivec2(columns * side)); }

    // Channels in 0..255. `pixel` counts from the cell's top left.
    vec3 at(int cell, ivec2 pixel = ivec2(side / 2)) const {
        return picture_.at(cell % columns * side + pixel.x, (columns - 1 - cell / columns) * side + pixel.y);
    }
    bool shows(int cell, vec3 wanted, ivec2 pixel = ivec2(side / 2), float tolerance = 1.5f) const {
        const vec3 found = at(cell, pixel);
        UNSCOPED_INFO(fmt::format("cell {} shows {} {} {}, wanted {} {} {}", cell, found.r, found.g, found.b, wanted.r,
                                  wanted.g, wanted.b));
        return glm::all(glm::lessThanEqual(glm::abs(found - wanted), vec3(tolerance)));
    }

private:
    std::shared_ptr<MemorySource> files_ = std::make_shared<MemorySource>();
    Document document_;
    std::optional<Shown> shown_;
    Image picture_;
};

} // namespace farsight::test
