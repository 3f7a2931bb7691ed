#include "edit/scatter.h"

#include "edit/dab.h"
#include "edit/objects.h"
#include "edit/symmetry.h"
#include "world/appearance.h"
#include "world/map_ground.h"
#include "world/object_index.h"
#include "world/water_level.h"

namespace farsight {
namespace {

constexpr float least_share_of_spacing = 0.4f;

std::vector<PlacementId> of_the_set_around(EditSession& session, const Scatter& scatter, vec2 centre, float radius) {
    std::vector<PlacementId> ids;
    session.index().collect(centre - radius, centre + radius, ids);
    std::erase_if(ids, [&](PlacementId id) {
        const Placement& object = *session.document().find(id);
        return object.kind != PlacementKind::doodad || glm::distance(vec2(object.position), centre) > radius ||
               std::ranges::find(scatter.types, object.type, &Scatter::Share::type) == scatter.types.end();
    });
    return ids;
}

FourCC drawn_type(const Scatter& scatter, Random& random) {
    float total = 0;
    for (const Scatter::Share& share : scatter.types) total += share.weight;
    float left = random.between(0, total);
    for (const Scatter::Share& share : scatter.types) {
        left -= share.weight;
        if (left < 0) return share.type;
    }
    return scatter.types.back().type;
}

// A type may be allowed on cliffs and in water, but nobody paints a forest there.
bool is_open_ground(const Document& map, const Placement& object) {
    const MapTerrain& terrain = map.map()->terrain;
    const ivec2 tile(glm::floor(grid_position(map.ground, object.position)));
    if (!terrain.all_tiles().contains(tile) || tile_kind(terrain, tile) != TileKind::ground) return false;
    return water_surface_at(map, object.position).has_value() == appearance_of(map, object, ArtMode::sd).floats;
}

// Its images will stand as near to others as it stands to theirs, so it needs room at each of them.
bool has_room(EditSession& session, PlacingRules& rules, const Scatter& scatter, const Mirror& mirror,
              const Placement& object) {
    const Document& map = session.document();
    const Rect own_cells = rules.fit_of(object).cells;
    for (std::size_t i = 0; i < mirror.turns().size(); ++i) {
        if (mirror.repeats_a_place(object.position, i)) continue;
        const std::optional<Placement> image = mirror.image(map, object, i);
        if (!image) continue;
        const Fit fit = rules.fit_of(*image);
        const float least = scatter.spacing * least_share_of_spacing;
        const bool meets_itself =
            i > 0 && (glm::distance(image->position, object.position) < least || !fit.cells.clipped(own_cells).empty());
        if (meets_itself || fit.obstacle || !is_open_ground(map, *image) ||
            !of_the_set_around(session, scatter, image->position, least).empty())
            return false;
    }
    return true;
}

} // namespace

void scatter_objects(EditSession& session, PlacingRules& rules, const Scatter& scatter, vec2 centre) {
    const Document& map = session.document();
    if (scatter.types.empty()) fail("there is no type to scatter");
    const float radius = scatter.radius * tile_size;
    if (scatter.erase) {
        std::vector<PlacementId> ids = of_the_set_around(session, scatter, centre, radius);
        std::sort(ids.begin(), ids.end());
        session.remove(ids);
        return rules.follow({.placements = std::move(ids)});
    }

    const auto spot_of = [&](vec2 at) {
        return ivec2(glm::floor(grid_position(map.ground, at) * tile_size / scatter.spacing));
    };
    const Rect on_map{{0, 0}, spot_of(map.ground.origin + map.ground.period()) + 1};
    const Mirror mirror(map, session.symmetry());
    for_each_in(Rect{spot_of(centre - radius) - 1, spot_of(centre + radius) + 1}.clipped(on_map), [&](ivec2 spot) {
        Random random(hash_at(spot, {.seed = scatter.seed}));
        // Rows are offset like bricks, which hides the grid.
        const vec2 middle =
            map.ground.origin + (vec2(spot) + vec2(spot.y % 2 == 0 ? 0.5f : 1.0f, 0.5f)) * scatter.spacing;
        if (!random.chance(scatter.density) || glm::distance(middle, centre) > radius) return;
        Placement object = new_placement(map, PlacementKind::doodad, drawn_type(scatter, random), middle);
        vary(object, map, random);
        // It strays only as far as its footprint leaves room, so that trees a footprint apart make a solid wood.
        const vec2 room = glm::clamp(scatter.spacing - vec2(rules.fit_of(object).cells.size()) * cell_size, 0.0f,
                                     0.6f * scatter.spacing);
        const float across = random.between(-0.5f, 0.5f);
        object.position += vec3(vec2(across, random.between(-0.5f, 0.5f)) * room, 0);
        object = rules.snapped(std::move(object));
        if (is_open_ground(map, object) && has_room(session, rules, scatter, mirror, object))
            rules.follow({.placements = {place(session, std::move(object))}});
    });
}

} // namespace farsight
