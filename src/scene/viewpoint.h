#pragma once

#include <vector>

#include "scene/atmosphere.h"

namespace farsight {

class Scene;
struct Document;
struct Heightfield;

inline constexpr float most_periods_in_view = 12;
// The game's cameras store a field of view that is this many times the vertical one.
inline constexpr float stored_fov_ratio = 2.04f;
inline constexpr float game_fov = 70 / stored_fov_ratio;

// `game` looks at the first start location, else the middle; a model on its own is framed.
Camera preset_camera(const Scene& scene, ViewPreset preset, ivec2 picture_size);

// What the window shows first: the game's view, of a livelier place if nothing stands near the start location.
Camera opening_camera(const Scene& scene, ivec2 picture_size);

// On wrapping ground, the same view from within the first period, where floats are precise.
Camera within_period(const Heightfield& ground, Camera camera);

// The offsets of the copies of the ground, and of everything on it, that the frustum may see. Just (0, 0) if the
// ground does not wrap.
std::vector<vec2> visible_repeats(const Heightfield& ground, const View& view);

} // namespace farsight
