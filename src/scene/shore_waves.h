#pragma once

#include "scene/blended.h"

namespace farsight {

class Scene;

// The game's wave models on the shores near the camera, if they were found and the map's flags ask for them.
void add_shore_waves(const Scene& scene, const View& view, const Atmosphere& air, double time_ms,
                     std::vector<BlendedVertex>& triangles);

} // namespace farsight
