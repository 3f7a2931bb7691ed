#include "render/gpu.h"

#include "render/scene_passes.h"

namespace farsight {

void Gpu::warm_up() {
    ScenePasses::warm_up(device_);
}

} // namespace farsight
