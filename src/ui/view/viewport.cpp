#include "ui/view/viewport.h"

#include <utility>

#include "core/error.h"
#include "render/gpu_scene.h"
#include "render/gpu_view.h"
#include "ui/shell/open_document.h"

namespace farsight::ui {

Viewport::Viewport(OpenDocument& open, Gpu& gpu)
    : open_(open),
      gpu_(gpu),
      scene_(std::make_unique<GpuScene>(gpu, open.scene())),
      main_(std::make_shared<GpuView>(gpu)) {
    subscription_ = open.subscribe([this, &open](const DocumentChange& change) {
        stale_ = true;
        if (scene_ && !change.new_scene) return scene_->apply(change.changes, change.instances);
        scene_.reset(); // first, so that the GPU need not hold both
        scene_ = std::make_unique<GpuScene>(gpu_, open.scene());
    });
}

Viewport::~Viewport() = default;

GpuScene& Viewport::gpu_scene() const {
    if (!scene_) fail("The map's art does not fit on this GPU. Choose less texture memory under File > Settings.");
    return *scene_;
}

Image Viewport::picture(const Camera& camera, const ViewOptions& options, ivec2 size, const Overlays* overlays) const {
    return GpuView(gpu_).picture(gpu_scene(), camera, options, size, overlays);
}

bool Viewport::draw(const ViewState& view, double now) {
    const bool was_other = on_show_ != main_;
    on_show_ = other_ ? std::exchange(other_, nullptr) : main_;
    if (on_show_ != main_) return !was_other; // whoever draws the other keeps the window awake

    const ivec2 size = view.projection.size;
    const bool same = !stale_ && size == drawn_.size && view.camera == drawn_.camera &&
                      view.options == drawn_.options && view.overlays == drawn_.overlays &&
                      view.previews == drawn_.previews;
    if (same) {
        if (!std::exchange(stats_final_, true)) stats_ = main_->finish();
        return was_other;
    }

    // Set first, so that a frame that fails is not tried again and again.
    drawn_ = {view.camera, view.options, view.overlays, view.previews, size};
    stale_ = false;
    GpuScene& scene = gpu_scene();
    open_.with_previews(
        view.previews, [&scene](const DocumentChange& change) { scene.apply(change.changes, change.instances); },
        [&] { main_->draw(scene, view.camera, view.options, size, &view.overlays); });
    const FrameStats& stats = main_->stats();
    if (now - stats_time_ > 0.3 || frames_drawn_ == 0) {
        stats_ = stats;
        stats_time_ = now;
    }
    ++frames_drawn_;
    stats_final_ = false;
    stale_ = stats.unfinished;
    return true;
}

void Viewport::present(const ViewState& view, GLuint target, int height) {
    const GLuint texture = on_show_ ? on_show_->texture() : 0;
    if (texture == 0) return;
    ivec2 from(0);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_WIDTH, &from.x);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_HEIGHT, &from.y);
    const ivec2 size = view.projection.size;
    const ivec2 corner(view.corner.x, height - static_cast<int>(view.corner.y) - size.y);
    glNamedFramebufferTexture(reader_.id(), GL_COLOR_ATTACHMENT0, texture, 0);
    glBlitNamedFramebuffer(reader_.id(), target, 0, 0, from.x, from.y, corner.x, corner.y, corner.x + size.x,
                           corner.y + size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    // An attachment would keep the texture alive after its view has dropped it.
    glNamedFramebufferTexture(reader_.id(), GL_COLOR_ATTACHMENT0, 0, 0);
}

} // namespace farsight::ui
