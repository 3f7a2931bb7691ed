#include "render/gpu_scene.h"

#include "render/gpu.h"
#include "render/scene_passes.h"
#include "world/changes.h"

namespace farsight {

GpuScene::GpuScene(Gpu& gpu, const Scene& scene)
    : gpu_(&gpu), scene_(&scene), passes_(std::make_shared<ScenePasses>(gpu.device(), scene)) {}

GpuScene::~GpuScene() = default;

void GpuScene::apply(const Changes& changes, std::span<const u32> changed_instances) {
    if (!changes.empty()) passes_->apply(gpu_->device(), changes, changed_instances);
}

std::size_t GpuScene::texture_bytes() const {
    return passes_->models.textures().bytes();
}

} // namespace farsight
