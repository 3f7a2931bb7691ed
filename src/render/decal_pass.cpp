#include "render/decal_pass.h"

#include <algorithm>
#include <cmath>

#include "art/silhouette.h"
#include "render/overlays.h"
#include "scene/scene.h"
#include "terrain/terrain.h"
#include "world/document.h"

namespace farsight {
namespace {

// These mirror shaders/decal_block.glsl, and the shaders' bindings.
constexpr int silhouettes_per_row = 16;
enum TextureUnit : u8 {
    depth_unit,
    heights_unit,
    silhouettes_unit,
    pictures_unit,
    mask_unit,
    receivers_unit,
    cliffs_unit,
    baked_unit
};
// GPUs start each instance on a fresh group of threads, which a single quad would leave nearly idle.
constexpr u32 quads_per_instance = 64;
constexpr int receiver_group_side = 8;

struct DecalBlock {
    vec2 ground_origin;
    vec2 per_ground_size;
    vec2 squares_per_unit;
    vec2 sweep;
    float spread;
    float sharpest_level;
    float darkness;
    float baked_shadow;
    float slack;
    float slack_pixels;
    u32 wraps;
    i32 mask_step;
    u32 shadow_count;
    vec3 padding{0};
    std::array<vec4, 16> sample_places{};
};
static_assert(sizeof(DecalBlock) == 336);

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
constexpr gl::State over_ground{
    .blend = gl::Blend::dual_source, .cull = false, .depth_test = false, .depth_write = false};

GLuint receiver_program(gl::Device& device) {
    return device.compute_program("shadow_receivers.comp");
}
GLuint mask_program(gl::Device& device) {
    return device.program("shadow_mask.vert", "shadow_mask.frag");
}
GLuint shade_program(gl::Device& device) {
    return device.program("screen.vert", "shadow_apply.frag");
}
GLuint mark_program(gl::Device& device) {
    return device.program("decal.vert", "decal.frag");
}

// Shadows are soft, so their mask needs only about 640 by 360 texels.
int mask_step_for(const View& view) {
    const vec2 size(view.picture_size);
    return std::clamp(static_cast<int>(std::lround(std::sqrt(size.x * size.y / (640 * 360)))), 1, 4);
}

std::vector<u16> quad_indices() {
    std::vector<u16> indices;
    for (u32 quad = 0; quad < quads_per_instance; ++quad) {
        for (const u32 corner : {0, 1, 2, 2, 1, 3}) indices.push_back(static_cast<u16>(4 * quad + corner));
    }
    return indices;
}

// One for each view.
struct ShadowMask {
    void fit(ivec2 wanted) {
        if (wanted == size) return;
        size = wanted;
        receivers = gl::make_texture({.format = GL_RGBA32F, .size = size, .smooth = false});
        texture = gl::make_texture({.format = GL_RG8, .size = size});
        target = gl::make_framebuffer();
        glNamedFramebufferTexture(target.id(), GL_COLOR_ATTACHMENT0, texture.id(), 0);
    }

    void find_receivers(gl::Device& device) const {
        device.use(receiver_program(device), over_ground);
        glBindImageTexture(0, receivers.id(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32F);
        const glm::uvec2 groups((size + receiver_group_side - 1) / receiver_group_side);
        glDispatchCompute(groups.x, groups.y, 1);
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    }

    ivec2 size{0};
    gl::Texture receivers;
    gl::Texture texture;
    gl::Framebuffer target;
};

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
    receiver_program(device);
    mask_program(device);
    shade_program(device);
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

void DecalPass::bind(const Frame& frame, vec2 sweep, std::size_t shadow_count, GLuint baked_shadow) {
    const Heightfield& ground = frame.scene.document().ground;
    const ViewOptions& options = frame.options;
    const bool classic = options.shadows == ShadowMode::classic;
    DecalBlock block{.ground_origin = ground.origin,
                     .per_ground_size = 1.0f / ground.period(),
                     .squares_per_unit = heights().squares_per_unit(),
                     .sweep = sweep,
                     .spread = classic ? classic_spread : 1,
                     .sharpest_level = classic ? classic_blur_level : 0,
                     .darkness = frame.atmosphere.shadow_opacity * (classic ? 0.5f : 1.0f),
                     .baked_shadow = baked_shadow == 0 || !frame.atmosphere.baked_shadows ? 0.0f : 1.0f,
                     .slack = ground.spacing / 4,
                     .slack_pixels = 2 * std::max(options.terrain_error, static_cast<float>(frame.stats.ground_error)),
                     .wraps = ground.wrap ? 1U : 0U,
                     .mask_step = mask_step_for(frame.view),
                     .shadow_count = static_cast<u32>(shadow_count)};
    auto& mask = frame.memory.of<ShadowMask>();
    mask.fit((frame.view.size + block.mask_step - 1) / block.mask_step);
    for (int i = 0; i < std::min<int>(frame.samples, block.sample_places.size()); ++i)
        glGetMultisamplefv(GL_SAMPLE_POSITION, i, &block.sample_places[i].x);
    frame.device.stream(std::span<const DecalBlock>(&block, 1)).bind(GL_UNIFORM_BUFFER, 2);

    silhouettes_.add(frame.device, list_.art().shadow_cells_needed(), list_.art().take_shadow_cells());
    pictures_.add(frame.device, list_.art().picture_cells_needed(), list_.art().take_picture_cells());
    glBindTextureUnit(depth_unit, frame.depth);
    glBindTextureUnit(heights_unit, heights_.id());
    glBindTextureUnit(silhouettes_unit, silhouettes_.texture());
    glBindTextureUnit(pictures_unit, pictures_.texture());
    glBindTextureUnit(mask_unit, mask.texture.id());
    glBindTextureUnit(receivers_unit, mask.receivers.id());
    glBindTextureUnit(cliffs_unit, cliff_tiles_.id());
    glBindTextureUnit(baked_unit, baked_shadow);
    // The depth that the terrain wrote is read while it stays attached.
    glTextureBarrier();
    frame.device.use_indices(quad_indices_.id());
}

void DecalPass::draw_mask(const Frame& frame, std::span<const u32> shadows) {
    const auto& mask = frame.memory.of<ShadowMask>();
    constexpr std::array<float, 4> unshaded{};
    glClearNamedFramebufferfv(mask.target.id(), GL_COLOR, 0, unshaded.data());
    if (shadows.empty()) return;

    gl::Device& device = frame.device;
    mask.find_receivers(device);
    looks_.write(device, 0, std::as_bytes(list_.art().shadows()));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, decals_.id());
    device.local_copy(device.stream(shadows)).bind(GL_SHADER_STORAGE_BUFFER, 1);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, looks_.id());
    device.local_copy(device.stream(frame.repeats)).bind(GL_SHADER_STORAGE_BUFFER, 3);

    glBindFramebuffer(GL_FRAMEBUFFER, mask.target.id());
    glViewport(0, 0, mask.size.x, mask.size.y);
    gl::State merging = over_ground;
    merging.blend = gl::Blend::add;
    device.use(mask_program(device), merging);
    glBlendEquation(GL_MAX);
    const auto instances = static_cast<u32>((shadows.size() + quads_per_instance - 1) / quads_per_instance);
    device.draw_elements(GL_UNSIGNED_SHORT, {.index_count = 6 * quads_per_instance, .instance_count = instances});
    glBlendEquation(GL_FUNC_ADD);
    glBindFramebuffer(GL_FRAMEBUFFER, frame.framebuffer);
    glViewport(0, 0, frame.view.size.x, frame.view.size.y);
}

void DecalPass::draw_marks(const Frame& frame, std::span<const Decal> marks) {
    if (marks.empty()) return;
    std::vector<Mark> packed;
    for (const Decal& decal : marks) {
        packed.push_back({decal.centre, decal.half_size, decal.angle, decal.colour, decal.line_pixels,
                          decal.picture << 16 | static_cast<u32>(decal.blend) << 8 | static_cast<u32>(decal.shape)});
    }
    frame.device.stream(packed).bind(GL_SHADER_STORAGE_BUFFER, 0);
    frame.device.use(mark_program(frame.device), over_ground);
    frame.device.draw_arrays(GL_TRIANGLE_STRIP, 0, 4, static_cast<u32>(packed.size()));
}

void DecalPass::draw(const Frame& frame, const ShadowFit* shadow_map, GLuint baked_shadow) {
    const ViewOptions& options = frame.options;
    if (frame.scene.document().ground.empty() || options.hide.terrain) return;
    const Frustum& frustum = frame.view.frustum;
    const bool objects_mark = !options.hide.decals && !options.hide.models;

    const vec2 sweep =
        options.shadows == ShadowMode::enhanced ? shadow_sweep(frame.atmosphere.sun.direction()) : vec2(0);
    std::span<const u32> shadows;
    if (objects_mark && options.shadows != ShadowMode::off) {
        shadows = list_.cull(frustum, frame.repeats, sweep, shadow_map);
        if (list_.bake_visible(frame.complete)) frame.stats.unfinished = true;
    }
    std::vector<Decal> marks;
    if (objects_mark) {
        for (const auto& [index, splat] : list_.splats()) list_.add_if_seen(splat, frustum, frame.repeats, marks);
    }
    for (const Decal& decal : frame.overlays.decals) list_.add_if_seen(decal, frustum, frame.repeats, marks);
    frame.stats.decals_drawn = shadows.size() + marks.size();

    if (frame.stats.decals_drawn == 0) return;
    bind(frame, sweep, shadows.size(), baked_shadow);
    frame.stats.silhouette_bytes = silhouettes_.bytes();
    draw_mask(frame, shadows);
    if (!shadows.empty()) {
        // A second source would double the cost of this blend over the whole picture.
        gl::State darkening = over_ground;
        darkening.blend = gl::Blend::premultiplied;
        frame.device.use(shade_program(frame.device), darkening);
        frame.device.draw_arrays(GL_TRIANGLES, 0, 3);
    }
    draw_marks(frame, marks);
}

} // namespace farsight
