#include "render/terrain_textures.h"

#include "world/document.h"

namespace farsight {
namespace {

constexpr GLuint terrain_block_binding = 2;
constexpr GLuint relief_unit = 11;
constexpr std::size_t most_ground_layers = 2048;
// Room for a few more ground types, so that painting one seldom uploads the rest again.
constexpr std::size_t spare_layers = 96;

// Mirrors shaders/terrain.glsl.
struct TerrainBlock {
    vec2 origin;
    vec2 cells;
    vec2 per_cells;
    vec2 per_corners;
    float per_cell;
    float baked_shadow = 0;
    float mottle = 0;
    float cell_level = 0;
    float relief_level = 0;
    vec3 padding{0};
};
static_assert(sizeof(TerrainBlock) == 64);

gl::Texture array_for(const ImageStack& stack, std::size_t layers, GLenum wrap) {
    const ivec2 size(std::max(stack.side, 1));
    return gl::make_texture({.size = size,
                             .layers = static_cast<int>(std::max<std::size_t>(layers, 1)),
                             .levels = gl::full_mip_count(size),
                             .wrap = wrap,
                             .anisotropy = 4});
}

void upload_levels(gl::Device& device, const gl::Texture& texture, int layer, const TextureData& data) {
    for (int level = 0; level < std::ssize(data.levels); ++level) {
        const Rect area{{0, 0}, {level_side(data.width, level), level_side(data.height, level)}};
        device.upload(texture, level, layer, area, GL_RGBA, GL_UNSIGNED_BYTE, data.levels[level].data());
    }
}

gl::Texture repeating(gl::Device& device, const Image& image) {
    const ivec2 size(image.width, image.height);
    gl::Texture texture =
        gl::make_texture({.size = size, .levels = gl::full_mip_count(size), .wrap = GL_REPEAT, .anisotropy = 4});
    upload_levels(device, texture, -1, with_mips(image, TextureFormat::rgba8));
    return texture;
}

template <class T>
void upload_part(gl::Device& device, const gl::Texture& texture, const Grid<T>& grid, Rect area, GLenum format,
                 GLenum type) {
    area = area.clipped({{0, 0}, grid.size});
    if (!area.empty()) device.upload(texture, 0, -1, area, format, type, &grid[area.min], grid.size.x);
}

} // namespace

gl::Texture repeating_array(gl::Device& device, const ImageStack& stack) {
    gl::Texture texture = array_for(stack, stack.layers.size(), GL_REPEAT);
    for (int layer = 0; layer < std::ssize(stack.layers); ++layer)
        upload_levels(device, texture, layer, stack.layers[layer]);
    return texture;
}

TerrainTextures::TerrainTextures(gl::Device& device, const Document& document, const Terrain& terrain)
    : device_(&device),
      document_(&document),
      terrain_(&terrain),
      grain_(repeating(device, terrain.grain())),
      ripples_(repeating(device, terrain.ripples())) {
    if (const MapParts* map = terrain.map()) {
        const ivec2 tiles = map->surface.kinds.size;
        tiles_ = gl::make_texture({.format = GL_RGBA16UI, .size = tiles, .smooth = false});
        wet_ = gl::make_texture({.format = GL_R8UI, .size = tiles, .smooth = false});
        shading_ = gl::make_texture({.size = tiles + 1});
        smooth_heights_ = gl::make_texture({.format = GL_R32F, .size = tiles + 1, .smooth = false});
        cliff_images_ = repeating_array(device, map->art.cliff_images());
        water_frames_ = repeating_array(device, map->art.water_frames());

        const ivec2 shadow = glm::max(map->baked_shadow.size, 1);
        baked_shadow_ =
            gl::make_texture({.format = GL_R8, .size = shadow, .levels = std::min(gl::full_mip_count(shadow), 4)});
        upload_part(device, baked_shadow_, map->baked_shadow, {{0, 0}, shadow}, GL_RED, GL_UNSIGNED_BYTE);
        glGenerateTextureMipmap(baked_shadow_.id());
    }
    update(document.ground.samples());
}

void TerrainTextures::update(Rect area) {
    if (!terrain_->map() || area.empty()) return;
    const MapSurface& surface = terrain_->map()->surface;
    const Rect corners{area.min, area.max + 1};
    upload_part(*device_, tiles_, surface.cells, area, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT);
    upload_part(*device_, wet_, surface.wet, area, GL_RED_INTEGER, GL_UNSIGNED_BYTE);
    upload_part(*device_, shading_, surface.shading, corners, GL_RGBA, GL_UNSIGNED_BYTE);
    upload_part(*device_, smooth_heights_, surface.smooth_heights, corners, GL_RED, GL_FLOAT);
    upload_new_cells();
}

void TerrainTextures::upload_new_cells() {
    const ImageStack& stack = terrain_->map()->art.ground_cells();
    const ImageStack& relief = terrain_->map()->art.ground_relief();
    if (stack.layers.size() > cell_capacity_) {
        cell_capacity_ = std::min(stack.layers.size() + spare_layers, most_ground_layers);
        cells_ = array_for(stack, cell_capacity_, GL_CLAMP_TO_EDGE);
        if (!relief.layers.empty()) relief_ = array_for(relief, cell_capacity_, GL_CLAMP_TO_EDGE);
        cells_uploaded_ = 0;
    }
    for (; cells_uploaded_ < stack.layers.size(); ++cells_uploaded_) {
        upload_levels(*device_, cells_, static_cast<int>(cells_uploaded_), stack.layers[cells_uploaded_]);
        if (relief_)
            upload_levels(*device_, relief_, static_cast<int>(cells_uploaded_), relief.layers[cells_uploaded_]);
    }
}

void TerrainTextures::bind(bool baked_shadow) const {
    const Heightfield& ground = document_->ground;
    const vec2 cells(ground.cells());
    TerrainBlock block{ground.origin, cells, 1.0f / cells, 1.0f / (cells + 1.0f), 1 / ground.spacing};
    if (const MapParts* map = terrain_->map()) {
        block.baked_shadow = baked_shadow && !map->baked_shadow.values.empty() ? 1 : 0;
        block.mottle = map->art.has_stand_ins() ? 1 : 0;
        block.cell_level = std::log2(static_cast<float>(map->art.ground_cells().side));
        block.relief_level = std::log2(static_cast<float>(map->art.ground_relief().side));
    }
    device_->stream(std::span<const TerrainBlock>(&block, 1)).bind(GL_UNIFORM_BUFFER, terrain_block_binding);
    const std::array units{grain_.id(),        ripples_.id(),        tiles_.id(),        wet_.id(),
                           shading_.id(),      smooth_heights_.id(), baked_shadow_.id(), cells_.id(),
                           cliff_images_.id(), water_frames_.id()};
    glBindTextures(0, units.size(), units.data());
    glBindTextureUnit(relief_unit, relief_.id());
}

} // namespace farsight
