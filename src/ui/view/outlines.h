#pragma once

#include <array>
#include <vector>

#include "render/overlays.h"
#include "scene/camera.h"

namespace farsight {
struct Document;
struct Heightfield;
struct MapCamera;
} // namespace farsight

// The lines of a map's regions, cameras and bounds.
namespace farsight::ui {

// Anticlockwise from `min`.
std::array<vec2, 4> corners_of(vec2 min, vec2 max);
// It follows the ground.
void add_outline(std::vector<Line>& lines, const Heightfield& ground, const std::array<vec2, 4>& corners, Rgba colour,
                 float width);

Camera camera_of(const Document& document, const MapCamera& stored);

} // namespace farsight::ui
