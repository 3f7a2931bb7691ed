#pragma once

#include "formats/mdx.h"
#include "formats/object_data.h"
#include "scene/scene.h"
#include "storage/assets.h"
#include "world/catalogue.h"
#include "world/document.h"
#include "world/map_ground.h"

// Small maps and models whose shadows are easy to predict.
namespace farsight::test {

// A level rectangle. It faces down, so that from above only its shadow shows.
inline void add_plate(mdx::Model& model, vec2 min, vec2 max, float height,
                      mdx::FilterMode filter = mdx::FilterMode::opaque, u32 flags = 0) {
    if (model.textures.empty()) model.textures.push_back({"plate.tga"});
    mdx::Layer layer{.filter = filter, .flags = flags};
    layer.textures[mdx::slot::diffuse].value = 0;
    model.geosets.push_back(
        {.positions = {{min, height}, {max.x, min.y, height}, {max, height}, {min.x, max.y, height}},
         .uv_sets = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
         .indices = {0, 2, 1, 0, 3, 2},
         .material = static_cast<int>(model.materials.size())});
    model.materials.push_back({.layers = {layer}});
}

inline mdx::Model plate(vec2 half, float height, mdx::FilterMode filter = mdx::FilterMode::opaque, u32 flags = 0) {
    mdx::Model model;
    add_plate(model, -half, half, height, filter, flags);
    return model;
}

// A flat, sandy map around the origin. Fill it, then call open().
struct ShadowWorld {
    std::shared_ptr<MemorySource> files = std::make_shared<MemorySource>();
    Document document;
    std::unique_ptr<Scene> scene;

    explicit ShadowWorld(int tiles = 16) {
        document.body.emplace<Map>().terrain = MapTerrain{.ground_ids = {"Zsan"},
                                                          .cliff_ids = {"CLdi"},
                                                          .width = tiles + 1,
                                                          .height = tiles + 1,
                                                          .origin = vec2(-tiles * tile_size / 2)};
        document.map()->terrain.corners.resize(static_cast<std::size_t>(tiles + 1) * (tiles + 1));
        add_image("plate.tga", Image::filled(4, 4, Rgba(255)));
    }

    void add_image(std::string_view name, const Image& image) const { files->add(name, write_tga(image)); }
    void add_model(std::string_view name, mdx::Model model) const {
        mdx::mend(model);
        files->add(name, mdx::write(model));
    }
    // Defines the unit type h000.
    void add_unit_type(std::vector<ObjectChange> changes) const {
        files->add("war3map.w3u",
                   write_object_data({.custom = {{"hfoo", "h000", std::move(changes)}}}, ObjectFile::units));
    }
    PlacementId place(std::string model, vec2 position, float facing = 0) {
        return document.add(
            {.kind = PlacementKind::model, .position = {position, 0}, .facing = facing, .model = std::move(model)});
    }
    PlacementId place_unit(vec2 position, float facing = 1.5f * pi) {
        return document.add({.kind = PlacementKind::unit, .type = "h000", .position = {position, 0}, .facing = facing});
    }

    const Scene& open(ArtMode art = ArtMode::sd) {
        if (document.map()) document.ground = ground_of(document.map()->terrain);
        Warnings warnings;
        document.files = files;
        document.assets = std::make_shared<Assets>(std::shared_ptr<const Source>(files), nullptr, 'L');
        const MapContent content(*files, document.map() ? document.map()->terrain : MapTerrain(), warnings);
        if (document.map()) document.map()->content = content;
        document.catalogue = std::make_shared<Catalogue>(*document.assets, content, warnings);
        Progress progress;
        scene = std::make_unique<Scene>(document, art, progress);
        return *scene;
    }
};

} // namespace farsight::test
