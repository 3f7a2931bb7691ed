#pragma once

#include <memory>
#include <span>

#include "core/bytes.h"

namespace farsight {

class Gpu;
class Scene;
struct Changes;
struct ScenePasses;

// A scene on the GPU: its art, instances and terrain, shared by every view that draws it. The scene must outlive it.
class GpuScene {
public:
    // Throws InputError if the art passes a limit of the GPU.
    GpuScene(Gpu& gpu, const Scene& scene);
    ~GpuScene();

    // After an edit: apply(changes, scene.apply(changes)).
    void apply(const Changes& changes, std::span<const u32> changed_instances);

    const Scene& scene() const { return *scene_; }
    // GPU memory held by model textures.
    std::size_t texture_bytes() const;

private:
    friend class GpuView;

    Gpu* gpu_;
    const Scene* scene_;
    std::shared_ptr<ScenePasses> passes_; // views watch it, to notice that the scene has been replaced
};

} // namespace farsight
