#include "render/decal_pass.h"

#include <algorithm>

#include "art/silhouette.h"
#include "render/overlays.h"
#include "render/shadow_mask.h"
#include "scene/scene.h"
#include "terrain/terrain.h"
#include "world/document.h"

namespace farsight {
namespace {

// These mirror shaders/silhouette.glsl, and the shaders' bindings.
constexpr int silhouettes_per_row = 16;
enum TextureUnit : u8 { depth_unit, heights_unit, silhouettes_unit, pictures_unit, cliffs_unit };
// GPUs start each instance on a fresh group of threads, which a single quad would leave nearly idle.
constexpr u32 quads_per_instance = 64;

// Mirrors shaders/decal_block.glsl.
struct DecalBlock {
    vec2 ground_origin;
    vec2 per_ground_size;
    vec2 squares_per_unit;
    float slack;
    float slack_pixels;
    u32 wraps;
    vec3 padding{0};
    std::array<vec4, 16> sample_places{};
};
static_assert(sizeof(DecalBlock) == 304);

// Mirrors shaders/decal.vert.
struct Mark {
    vec2 centre;
    vec2 half_size;
    float angle;
    Rgba colour;
    float line_pixels;
    u32 picture_blend_shape;
};
static_assert(sizeof(Mark) == 32);

constexpr float classic_blur_level = 1.8f;

gl::State blended_over(gl::Blend blend) {
    return {.blend = blend, .cull = false, .depth_test = false, .depth_write = false};
}

GLuint mask_program(gl::Device& device) {
    return device.program("shadow_mask.vert", "shadow_mask.frag");
}

bool has_ground(const Frame& frame) {
    return !frame.scene.document().ground.empty() && !frame.options.hide.terrain;
}

bool objects_mark_ground(const Frame& frame) {
    return has_ground(frame) && !frame.options.hide.decals && !frame.options.hide.models;
}

std::vector<u16> quad_indices() {
    std::vector<u16> indices;
    for (u32 quad = 0; quad < quads_per_instance; ++quad) {
        for (const u32 corner : {0, 1, 2, 2, 1, 3}) indices.push_back(static_cast<u16>(4 * quad + corner));
    }
    return indices;
}

} // namespace

DecalPass::DecalPass(gl::Device& device, const Scene& scene)
    : scene_(&scene),
      list_(scene),
      heights_(
          gl::make_texture({.format = GL_RG32F, .size = ivec2(heights().side()), .levels = heights().level_count()})),
      silhouettes_(silhouette_side, silhouettes_per_row, silhouette_levels),
      pictures_(DecalArt::picture_side, 1, level_count(DecalArt::picture_side, DecalArt::picture_side)) {
    decals_.write(device, 0, std::as_bytes(list_.decals()));
    upload_heights(device, {ivec2(0), ivec2(heights().side())});
    quad_indices_.append(device, quad_indices());

    const MapParts* map = scene.terrain().map();
    const ivec2 tiles = map != nullptr ? map->surface.holes.size : ivec2(1);
    cliff_tiles_ = gl::make_texture({.format = GL_R8, .size = tiles, .smooth = false});
    glClearTexImage(cliff_tiles_.id(), 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    upload_cliff_tiles(device, {ivec2(0), tiles});
}

void DecalPass::upload_cliff_tiles(gl::Device& device, Rect tiles) {
    const MapParts* map = scene_->terrain().map();
    if (map == nullptr) return;
    const Grid<u8>& holes = map->surface.holes;
    tiles = tiles.clipped({ivec2(0), holes.size});
    if (!tiles.empty())
        device.upload(cliff_tiles_, 0, -1, tiles, GL_RED, GL_UNSIGNED_BYTE, &holes[tiles.min], holes.size.x);
}

void DecalPass::warm_up(gl::Device& device) {
    mask_program(device);
}

void DecalPass::upload_heights(gl::Device& device, Rect squares) {
    for (int level = 0; !squares.empty() && level < heights().level_count(); ++level) {
        const Rect area = HeightPyramid::on_level(squares, level);
        const int side = heights().side() >> level;
        device.upload(heights_, level, -1, area, GL_RG, GL_FLOAT,
                      &heights().level(level)[area.min.y * side + area.min.x], side);
    }
}

void DecalPass::apply(gl::Device& device, const Changes& changes, std::span<const u32> changed_instances) {
    const ShadowList::Updated updated = list_.apply(changes.ground, changed_instances);
    upload_heights(device, updated.height_squares);
    const Terrain::Redone& redone = scene_->terrain().redone();
    upload_cliff_tiles(device, redone.everything ? scene_->document().ground.samples() : redone.area);
    if (updated.decals.size() > list_.decals().size() / 16) {
        decals_.write(device, 0, std::as_bytes(list_.decals()));
        return;
    }
    for (const u32 index : updated.decals)
        decals_.write(device, index * sizeof(ShadowDecal), std::as_bytes(list_.decals().subspan(index, 1)));
}

void DecalPass::fill_mask(const Frame& frame, std::span<const u32> shadows, vec2 sweep) {
    gl::Device& device = frame.device;
    silhouettes_.add(device, list_.art().shadow_cells_needed(), list_.art().take_shadow_cells());
    frame.stats.silhouette_bytes = silhouettes_.bytes();
    glBindTextureUnit(silhouettes_unit, silhouettes_.texture());
    looks_.write(device, 0, std::as_bytes(list_.art().shadows()));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, decals_.id());
    device.local_copy(device.stream(shadows)).bind(GL_SHADER_STORAGE_BUFFER, 1);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, looks_.id());
    device.local_copy(device.stream(frame.repeats)).bind(GL_SHADER_STORAGE_BUFFER, 3);
    device.use_indices(quad_indices_.id());

    const bool classic = frame.options.shadows == ShadowMode::classic;
    device.use(mask_program(device), blended_over(gl::Blend::add));
    glUniform1ui(0, static_cast<u32>(shadows.size()));
    glUniform2f(1, sweep.x, sweep.y);
    glUniform1f(2, classic ? classic_spread : 1);
    glUniform1f(3, classic ? classic_blur_level : 0);
    glBlendEquation(GL_MAX);
    const auto instances = static_cast<u32>((shadows.size() + quads_per_instance - 1) / quads_per_instance);
    device.draw_elements(GL_UNSIGNED_SHORT, {.index_count = 6 * quads_per_instance, .instance_count = instances});
    glBlendEquation(GL_FUNC_ADD);
}

void DecalPass::draw_shadows(const Frame& frame, const ShadowFit* shadow_map) {
    const ShadowMode mode = frame.options.shadows;
    const vec2 sweep = mode == ShadowMode::enhanced ? shadow_sweep(frame.atmosphere.sun.direction()) : vec2(0);
    std::span<const u32> shadows;
    if (objects_mark_ground(frame) && mode != ShadowMode::off) {
        shadows = list_.cull(frame.view.frustum, frame.repeats, sweep, shadow_map);
        if (list_.bake_visible(frame.complete)) frame.stats.unfinished = true;
    }
    frame.stats.decals_drawn += shadows.size();
    const Heightfield& ground = frame.scene.document().ground;
    const auto fit = shadows.empty() ? std::nullopt : fit_shadow_mask(ground, heights(), frame.view);
    frame.memory.of<ShadowMask>().draw(frame, fit, [&] { fill_mask(frame, shadows, sweep); });
}

void DecalPass::bind_for_marks(const Frame& frame) {
    const Heightfield& ground = frame.scene.document().ground;
    const float ground_error = std::max(frame.options.terrain_error, static_cast<float>(frame.stats.ground_error));
    DecalBlock block{.ground_origin = ground.origin,
                     .per_ground_size = 1.0f / ground.period(),
                     .squares_per_unit = heights().squares_per_unit(),
                     .slack = ground.spacing / 4,
                     .slack_pixels = 2 * ground_error,
                     .wraps = ground.wrap ? 1U : 0U};
    for (int i = 0; i < std::min<int>(frame.samples, block.sample_places.size()); ++i)
        glGetMultisamplefv(GL_SAMPLE_POSITION, i, &block.sample_places[i].x);
    frame.device.stream(std::span<const DecalBlock>(&block, 1)).bind(GL_UNIFORM_BUFFER, 2);

    pictures_.add(frame.device, list_.art().picture_cells_needed(), list_.art().take_picture_cells());
    glBindTextureUnit(depth_unit, frame.depth);
    glBindTextureUnit(heights_unit, heights_.id());
    glBindTextureUnit(pictures_unit, pictures_.texture());
    glBindTextureUnit(cliffs_unit, cliff_tiles_.id());
    // The depth that the terrain wrote is read while it stays attached.
    glTextureBarrier();
}

void DecalPass::draw_marks(const Frame& frame) {
    if (!has_ground(frame)) return;
    const Frustum& frustum = frame.view.frustum;
    std::vector<Decal> seen;
    if (objects_mark_ground(frame)) {
        for (const auto& [index, splat] : list_.splats()) list_.add_if_seen(splat, frustum, frame.repeats, seen);
    }
    for (const Decal& decal : frame.overlays.decals) list_.add_if_seen(decal, frustum, frame.repeats, seen);
    frame.stats.decals_drawn += seen.size();
    if (seen.empty()) return;

    std::vector<Mark> marks;
    marks.reserve(seen.size());
    for (const Decal& decal : seen) {
        marks.push_back({decal.centre, decal.half_size, decal.angle, decal.colour, decal.line_pixels,
                         decal.picture << 16 | static_cast<u32>(decal.blend) << 8 | static_cast<u32>(decal.shape)});
    }
    bind_for_marks(frame);
    frame.device.stream(marks).bind(GL_SHADER_STORAGE_BUFFER, 0);
    frame.device.use(frame.device.program("decal.vert", "decal.frag"), blended_over(gl::Blend::dual_source));
    frame.device.draw_arrays(GL_TRIANGLE_STRIP, 0, 4, static_cast<u32>(marks.size()));
}

} // namespace farsight
