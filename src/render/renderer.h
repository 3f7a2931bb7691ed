#pragma once

#include <optional>

#include "render/gpu.h"
#include "render/gpu_scene.h"
#include "render/gpu_view.h"

namespace farsight {

// One Gpu with one scene and one view, which is all that a command or a test needs. The methods are theirs.
class Renderer {
public:
    explicit Renderer(const gl::Limits& limits = gl::driver_limits()) : gpu_(limits) {}

    Gpu& gpu() { return gpu_; }
    GpuScene& gpu_scene() { return scene_.value(); }
    GpuView& view() { return view_; }

    void warm_up() { gpu_.warm_up(); }
    // Uploads a scene, dropping the one before. It must live until the next call. After null, nothing may be drawn.
    void show(const Scene* scene) {
        scene_.reset();
        if (scene != nullptr) scene_.emplace(gpu_, *scene);
    }
    void apply(const Changes& changes, std::span<const u32> changed_instances) {
        gpu_scene().apply(changes, changed_instances);
    }

    const FrameStats& draw(const Camera& camera, const ViewOptions& options, ivec2 size,
                           const Overlays* overlays = nullptr) {
        return view_.draw(gpu_scene(), camera, options, size, overlays);
    }
    const FrameStats& finish() { return view_.finish(); }
    Image picture(const Camera& camera, const ViewOptions& options, ivec2 size, const Overlays* overlays = nullptr) {
        return view_.picture(gpu_scene(), camera, options, size, overlays);
    }

    GLuint texture() const { return view_.texture(); }
    const FrameStats& stats() const { return view_.stats(); }
    View view_of(const Camera& camera, const ViewOptions& options, ivec2 size) const {
        return farsight::view_of(scene_.value().scene(), camera, options, size);
    }
    std::size_t texture_bytes() const { return scene_ ? scene_->texture_bytes() : 0; }
    u64 bytes_uploaded() const { return gpu_.bytes_uploaded(); }

private:
    Gpu gpu_;
    std::optional<GpuScene> scene_;
    GpuView view_{gpu_};
};

} // namespace farsight
