#pragma once

#include <memory>
#include <string>

#include "formats/image.h"
#include "formats/mdx.h"
#include "storage/assets.h"
#include "world/document.h"

namespace farsight::test {

// A square that faces up, with one geoset for each list of layers. Layers name textures by their place in `textures`.
inline mdx::Model plate_model(const std::vector<std::vector<mdx::Layer>>& materials,
                              const std::vector<std::string>& textures, float half = 50) {
    mdx::Model model;
    model.sequences.push_back({.name = "Stand", .end = 1000});
    model.nodes.emplace_back();
    for (const std::string& path : textures) model.textures.push_back({.path = path});
    for (const std::vector<mdx::Layer>& layers : materials) {
        model.geosets.push_back({.positions = {{-half, -half, 0}, {half, -half, 0}, {half, half, 0}, {-half, half, 0}},
                                 .uv_sets = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}},
                                 .indices = {0, 1, 2, 0, 2, 3},
                                 .vertex_groups = {0, 0, 0, 0},
                                 .groups = {{0}},
                                 .material = static_cast<int>(model.materials.size())});
        model.materials.push_back({.layers = layers});
    }
    mdx::mend(model);
    return model;
}

inline mdx::Layer flat_layer(mdx::FilterMode filter, int texture = 0, u32 flags = 0) {
    mdx::Layer layer{.filter = filter, .flags = flags | mdx::layer_flag::unshaded};
    layer.textures[mdx::slot::diffuse].value = texture;
    return layer;
}

// A document with no ground, for placing generated models in. Add all files before building a Scene from it.
class ModelYard {
public:
    void add_model(const std::string& name, const mdx::Model& model) { files_->add(name, mdx::write(model)); }
    void add_texture(const std::string& name, const Image& image, TextureFormat format = TextureFormat::rgba8) {
        files_->add(name, write_dds(with_mips(image, format)));
    }
    void add_file(const std::string& name, Bytes bytes) { files_->add(name, std::move(bytes)); }
    PlacementId place(const std::string& model, vec3 position, float facing = 0, float scale = 1) {
        return document_.add({.kind = PlacementKind::model,
                              .position = position,
                              .facing = facing,
                              .scale = vec3(scale),
                              .model = model});
    }

    Document& document() {
        if (!document_.assets)
            document_.assets = std::make_shared<Assets>(std::shared_ptr<const Source>(files_), nullptr, 'L');
        return document_;
    }

private:
    std::shared_ptr<MemorySource> files_ = std::make_shared<MemorySource>();
    Document document_;
};

} // namespace farsight::test
