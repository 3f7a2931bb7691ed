#pragma once

#include <memory>

#include "gl/objects.h"
#include "render/stats.h"
#include "ui/kit/signal.h"
#include "ui/view/view_state.h"

namespace farsight {
class Gpu;
class GpuScene;
class GpuView;
} // namespace farsight

namespace farsight::ui {

class OpenDocument;

// The open document on the GPU, and the main view of it, which is drawn only when its picture would change.
class Viewport {
public:
    Viewport(OpenDocument& open, Gpu& gpu);
    ~Viewport();

    // For further views of the same scene.
    Gpu& gpu() const { return gpu_; }
    GpuScene& gpu_scene() const;
    // Drawn in a view of its own.
    Image picture(const Camera& camera, const ViewOptions& options, ivec2 size,
                  const Overlays* overlays = nullptr) const;
    // For this frame, that view's picture takes the main view's place.
    void show_instead(std::shared_ptr<const GpuView> other) { other_ = std::move(other); }

    // Returns true if there is a new picture.
    bool draw(const ViewState& view, double now);
    // Copies the picture to its place in `target`, which is `height` pixels high.
    void present(const ViewState& view, GLuint target, int height);

    // Lags the latest a little, so that the numbers can be read.
    const FrameStats& stats() const { return stats_; }
    u64 frames_drawn() const { return frames_drawn_; }

private:
    struct Drawn {
        Camera camera;
        ViewOptions options;
        Overlays overlays;
        std::vector<Placement> previews;
        ivec2 size{0};
    };

    OpenDocument& open_;
    Gpu& gpu_;
    std::unique_ptr<GpuScene> scene_; // null if the GPU refused it
    std::shared_ptr<GpuView> main_;
    std::shared_ptr<const GpuView> other_;
    std::shared_ptr<const GpuView> on_show_;
    Subscription subscription_;

    Drawn drawn_;
    bool stale_ = true;
    u64 frames_drawn_ = 0;
    FrameStats stats_;
    double stats_time_ = 0;
    bool stats_final_ = true;
    gl::Framebuffer reader_ = gl::make_framebuffer();
};

} // namespace farsight::ui
