#include "edit/brushes.h"

#include "core/random.h"
#include "edit/barriers.h"
#include "edit/cliffs.h"
#include "edit/dab.h"
#include "edit/session.h"
#include "edit/water.h"

namespace farsight {
namespace {

// The new heights for the samples that the dab covers, in the order of Dab::for_each. All are computed before any
// is written, or smoothing would drift with the scan.
template <class HeightAt>
std::vector<float> sculpted(const Brush& brush, const Dab& dab, const Heightfield& grid, HeightAt height_at) {
    std::vector<float> heights;
    dab.for_each([&](ivec2 at, float weight) {
        const float height = height_at(grid.stored(at));
        float change = 0;
        if (brush.kind == BrushKind::raise) change = brush.amount;
        if (brush.kind == BrushKind::lower) change = -brush.amount;
        if (brush.kind == BrushKind::flatten) change = (*brush.level - height) * brush.strength;
        if (brush.kind == BrushKind::noise)
            change = brush.amount * (2 * unit_float(hash_at(grid.stored(at), brush)) - 1);
        if (brush.kind == BrushKind::smooth) {
            float sum = 0;
            for (int i = 0; i < 9; ++i) sum += height_at(grid.stored(at + ivec2(i % 3 - 1, i / 3 - 1)));
            change = (sum / 9 - height) * brush.strength;
        }
        heights.push_back(height + change * weight);
    });
    return heights;
}

void sculpt_map(EditSession& session, const Brush& brush, const Dab& dab) {
    const auto sculpt = [&](MapTerrain& terrain) {
        const auto height_at = [&](ivec2 at) { return terrain.at(at.x, at.y).smooth_z(); };
        const std::vector<float> heights = sculpted(brush, dab, session.document().ground, height_at);
        auto height = heights.begin();
        dab.for_each([&](ivec2 at, float) {
            Corner& corner = terrain.at(at.x, at.y);
            corner.height = stored_level(*height++, corner.height);
        });
    };
    reshape_near_water(session, dab.area, [&] { session.change_corners(dab.area, sculpt); });
}

void sculpt_scene(EditSession& session, const Brush& brush, const Dab& dab) {
    const float highest = session.document().landscape()->height_scale;
    session.change_heights(dab.area, [&](Heightfield& ground) {
        const std::vector<float> heights =
            sculpted(brush, dab, ground, [&](ivec2 at) { return ground.at(at.x, at.y); });
        auto height = heights.begin();
        dab.for_each([&](ivec2 anywhere, float) {
            const ivec2 at = ground.stored(anywhere);
            ground.at(at.x, at.y) = std::clamp(*height++, 0.0f, highest);
        });
    });
}

void paint_colour(EditSession& session, const Brush& brush, vec2 centre) {
    const Heightfield& ground = session.document().ground;
    const ivec2 size = session.colour_size();
    const vec2 pixels_per_sample = vec2(size) / vec2(ground.cells());
    const vec2 pixel = grid_position(ground, centre) * pixels_per_sample;
    const Dab dab(brush, vec2(pixel.x, size.y - pixel.y) - 0.5f, size, ground.wrap, pixels_per_sample);
    session.change_colour(dab.area, [&](Image& image) {
        dab.for_each([&](ivec2 anywhere, float weight) {
            const ivec2 at = (anywhere % size + size) % size;
            Rgba& colour = image.at(at.x, at.y);
            const vec3 mixed = glm::mix(vec3(colour), brush.colour * 255.0f, weight * brush.strength);
            colour = Rgba(glm::round(mixed), colour.a);
        });
    });
}

void paint_ground(EditSession& session, const Brush& brush, const Dab& dab) {
    if (brush.ground < 0 || std::cmp_greater_equal(brush.ground, usable_grounds(session.document().map()->terrain)))
        fail("the map has no ground {}", brush.ground);
    session.change_corners(dab.area, [&](MapTerrain& terrain) {
        dab.for_each([&](ivec2 at, float) { lay_ground(terrain.at(at.x, at.y), brush.ground, hash_at(at, brush)); });
    });
}

void paint_blight(EditSession& session, const Brush& brush, const Dab& dab) {
    session.change_corners(dab.area, [&](MapTerrain& terrain) {
        dab.for_each([&](ivec2 at, float) { terrain.at(at.x, at.y).blight = !brush.erase; });
    });
}

} // namespace

float Brush::weight(vec2 offset) const {
    const vec2 reach = glm::abs(offset) / radius;
    const float distance = shape == BrushShape::circle ? glm::length(reach) : std::max(reach.x, reach.y);
    if (distance > 1) return 0;
    if (distance <= 1 - falloff) return 1;
    // Never quite 0 on the rim, which brushes without falloff still cover.
    return std::max(1 - glm::smoothstep(1 - falloff, 1.0f, distance), 1e-6f);
}

bool brush_suits(BrushKind kind, const Document& document) {
    if (kind == BrushKind::colour) return document.landscape() != nullptr;
    return document.map() || (document.landscape() && !brush_snaps(kind));
}

bool brush_snaps(BrushKind kind) {
    return kind >= BrushKind::ground && kind != BrushKind::colour;
}

std::size_t usable_grounds(const MapTerrain& terrain) {
    return std::min<std::size_t>(terrain.ground_ids.size(), terrain.version == 11 ? 16 : 64);
}

Brush anchored(Brush brush, const Document& document, vec2 start) {
    if (brush.level) return brush;
    if (!document.map()) {
        brush.level = ground_height(document.ground, start);
        return brush;
    }
    const ivec2 at = nearest_corner(document, start);
    const Corner& corner = document.map()->terrain.at(at.x, at.y);
    if (brush.kind == BrushKind::water) {
        brush.level = natural_water_level(document, brush, start);
        brush.level_follows_land = true;
    } else if (brush.kind == BrushKind::cliff) {
        brush.level = std::clamp(corner.layer + brush.layer_step, 0, highest_cliff_layer);
    } else {
        brush.level = corner.smooth_z();
    }
    return brush;
}

void apply_brush(EditSession& session, const Brush& unanchored, vec2 centre) {
    const Document& document = session.document();
    if (!brush_suits(unanchored.kind, document)) {
        fail("the {} brush is for {}", brush_names[static_cast<int>(unanchored.kind)],
             unanchored.kind == BrushKind::colour ? "scenes" : "maps");
    }
    const Brush brush = anchored(unanchored, document, centre);
    const Heightfield& ground = document.ground;
    const vec2 exact = grid_position(ground, centre);
    const Dab dab(brush, brush_snaps(brush.kind) ? glm::round(exact) : exact, {ground.width, ground.height},
                  ground.wrap);
    switch (brush.kind) {
        case BrushKind::ground: return paint_ground(session, brush, dab);
        case BrushKind::blight: return paint_blight(session, brush, dab);
        case BrushKind::cliff: return paint_cliff(session, brush, dab);
        case BrushKind::ramp: return paint_ramp(session, brush, dab);
        case BrushKind::water: return paint_water(session, brush, dab);
        case BrushKind::boundary: return paint_boundary(session, brush, dab);
        case BrushKind::pathing: return paint_pathing_cells(session, brush, exact);
        case BrushKind::colour: return paint_colour(session, brush, centre);
        default: return document.map() ? sculpt_map(session, brush, dab) : sculpt_scene(session, brush, dab);
    }
}

} // namespace farsight
