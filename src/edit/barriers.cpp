#include "edit/barriers.h"

#include "edit/session.h"
#include "world/pathing/cells.h"

namespace farsight {

void paint_boundary(EditSession& session, const Brush& brush, const Dab& dab) {
    session.change_corners(dab.area, [&](MapTerrain& terrain) {
        dab.for_each([&](ivec2 at, float) { terrain.at(at.x, at.y).boundary = !brush.erase; });
    });
}

void paint_pathing_cells(EditSession& session, const Brush& brush, vec2 centre) {
    const ivec2 cells = all_cells(session.document().map()->terrain).size();
    const Dab dab(brush, glm::floor(centre * float{cells_per_tile}), cells, false, vec2(cells_per_tile));
    // What stops walkers stops swimmers too. Opening a cell must not let ships onto land.
    const u8 walk = brush.erase ? PathingMap::no_walk | no_amphibian : no_ground_movement;
    const u8 flags = (brush.no_walk ? walk : 0) | (brush.no_fly ? PathingMap::no_fly : 0) |
                     (brush.no_build ? PathingMap::no_build : 0);
    session.paint_pathing(dab.area, [&](PathingMap& pathing) {
        dab.for_each([&](ivec2 at, float) {
            u8& cell = pathing.at(at.x, at.y);
            cell = brush.erase ? cell & ~flags : cell | flags;
        });
    });
}

} // namespace farsight
