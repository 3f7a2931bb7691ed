#include "render/gpu_view.h"

#include "core/error.h"
#include "core/limits.h"
#include "gl/context.h"
#include "render/gpu.h"
#include "render/gpu_scene.h"
#include "render/overlays.h"
#include "render/scene_passes.h"
#include "scene/scene.h"
#include "world/document.h"

namespace farsight {
namespace {

constexpr int largest_tile = 4096;

} // namespace

void GpuView::draw(GpuScene& scene, const Shot& shot) {
    if (remembered_.lock() != scene.passes_) {
        remembered_ = scene.passes_;
        memory_ = {};
    }
    const Stopwatch watch;
    ScenePasses& passes = *scene.passes_;
    gl::Device& device = gpu_->device();
    const Heightfield& ground = scene.scene().document().ground;
    const Atmosphere air = atmosphere_of(scene.scene(), shot.options, shot.camera);
    const View view(within_period(ground, shot.camera), shot.size, air.view_distance, shot.tile);
    const std::vector<vec2> repeats = visible_repeats(ground, view);
    target_.fit(device.limits(), view.size, shot.options.samples);

    device.begin_frame();
    stats_ = {};
    timer_.begin_frame(stats_);
    timer_.time(Pass::other, device, stats_, [&] { target_.begin(); });
    const Overlays none;
    const Frame frame{.device = device,
                      .scene = scene.scene(),
                      .options = shot.options,
                      .overlays = shot.overlays != nullptr ? *shot.overlays : none,
                      .view = view,
                      .atmosphere = air,
                      .repeats = repeats,
                      .framebuffer = target_.framebuffer(),
                      .depth = target_.depth(),
                      .samples = target_.samples(),
                      .complete = shot.complete,
                      .stats = stats_,
                      .memory = memory_};
    bind_frame_block(frame, view);
    passes.draw_frame(frame, timer_, target_);
    device.end_frame();
    stats_.cpu_ms = watch.ms();
}

const FrameStats& GpuView::draw(GpuScene& scene, const Camera& camera, const ViewOptions& options, ivec2 size,
                                const Overlays* overlays) {
    draw(scene, {camera, options, glm::max(size, 1), overlays});
    return stats_;
}

const FrameStats& GpuView::finish() {
    glFinish();
    timer_.finish(stats_);
    return stats_;
}

Image GpuView::picture(GpuScene& scene, const Camera& camera, const ViewOptions& options, ivec2 size,
                       const Overlays* overlays) {
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limits::picture_side) {
        fail("a picture's sides must be from 1 to {} pixels, not {}x{}", limits::picture_side, size.x, size.y);
    }
    const int side = std::min(largest_tile, gpu_->device().limits().target_side);
    Image image = Image::filled(size.x, size.y);
    for (int top = 0; top < size.y; top += side) {
        for (int left = 0; left < size.x; left += side) {
            const ivec2 end = glm::min(ivec2(left, top) + side, size);
            const Tile tile{vec2(left, size.y - end.y) / vec2(size), vec2(end.x, size.y - top) / vec2(size)};
            draw(scene, {camera, options, size, overlays, tile, true});
            target_.read_into(image, {left, top});
        }
    }
    finish();
    gl::check_errors();
    return image;
}

View view_of(const Scene& scene, const Camera& camera, const ViewOptions& options, ivec2 size) {
    return {camera, glm::max(size, 1), atmosphere_of(scene, options, camera).view_distance};
}

} // namespace farsight
