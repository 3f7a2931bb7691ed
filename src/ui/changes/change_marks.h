#pragma once

#include <span>

#include "compare/diff.h"
#include "render/overlays.h"

namespace farsight {
class Scene;
}

// How differences and conflicts are shown in the view.
namespace farsight::ui {

// A pixel for each corner of a map.
class CornerTint {
public:
    explicit CornerTint(const Document& map);

    void add(std::span<const ivec2> corners, Rgba colour);
    void add(vec2 place, Rgba colour);
    // For the ground and the minimap.
    GroundOverlay overlay() const;

private:
    Rect frame_;
    vec2 origin_;
    std::shared_ptr<Image> image_;
};

// Adds rings around the changed objects nearest to `focus`, and lines from where they were.
void add_rings(Overlays& overlays, const Document& map, std::span<const Difference> differences, vec2 focus);
// Adds the removed objects nearest to `focus`, as `old_scene` has them, in outline.
void add_ghosts(Overlays& overlays, const Scene& old_scene, std::span<const Difference> differences, vec2 focus);

} // namespace farsight::ui
