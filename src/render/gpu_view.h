#pragma once

#include <memory>

#include "formats/image.h"
#include "render/pass_timer.h"
#include "render/target.h"
#include "render/view_memory.h"
#include "scene/camera.h"
#include "scene/view_options.h"

namespace farsight {

class Gpu;
class GpuScene;
class Scene;
struct Overlays;
struct ScenePasses;

// One place where pictures appear: the main view, the minimap, a poster. It owns its target, its figures and what
// passes remember between frames, so drawing one view never disturbs another. It may draw any scene of its Gpu.
class GpuView {
public:
    explicit GpuView(Gpu& gpu) : gpu_(&gpu) {}

    // Draws into texture(). The GPU times in the result are those of a frame shortly before. Throws InputError if
    // the GPU cannot make a target of this size.
    const FrameStats& draw(GpuScene& scene, const Camera& camera, const ViewOptions& options, ivec2 size,
                           const Overlays* overlays = nullptr);
    // Waits for the last frame, and gives it its own GPU times.
    const FrameStats& finish();
    // A complete picture of any size up to limits::picture_side, drawn in tiles if need be. Throws as draw() does.
    Image picture(GpuScene& scene, const Camera& camera, const ViewOptions& options, ivec2 size,
                  const Overlays* overlays = nullptr);

    // RGBA8 and opaque, bottom row first; 0 before the first frame.
    GLuint texture() const { return target_.picture(); }
    const FrameStats& stats() const { return stats_; }

private:
    struct Shot {
        const Camera& camera;
        const ViewOptions& options;
        ivec2 size;
        const Overlays* overlays = nullptr;
        Tile tile;
        bool complete = false;
    };
    void draw(GpuScene& scene, const Shot& shot);

    Gpu* gpu_;
    Target target_;
    PassTimer timer_;
    FrameStats stats_;
    ViewMemory memory_;
    std::weak_ptr<ScenePasses> remembered_;
};

// The view that GpuView::draw() uses, for picking and for placing labels.
View view_of(const Scene& scene, const Camera& camera, const ViewOptions& options, ivec2 size);

} // namespace farsight
