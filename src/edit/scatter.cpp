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

} // namespace

void scatter_objects(EditSession& session, PlacingRules& rules, const Scatter& scatter, vec2 centre) {
    const Document& map = session.document();
    if (scatter.types.empty()) fail("there is no type to scatter");
    const float radius = scatter.radius * tile_size;
    if (scatter.erase) return session.remove(of_the_set_around(session, scatter, centre, radius));

    const auto spot_of = [&](vec2 at) {
        return ivec2(glm::floor(grid_position(map.ground, at) * tile_size / scatter.spacing));
    };
    const Rect on_map{{0, 0}, spot_of(map.ground.origin + map.ground.period()) + 1};
    const Mirror mirror(map, session.symmetry());
    for_each_in(Rect{spot_of(centre - radius), spot_of(centre + radius) + 1}.clipped(on_map), [&](ivec2 spot) {
        Random random(hash_at(spot, {.seed = scatter.seed}));
        if (!random.chance(scatter.density)) return;
        const float across = random.between(0.2f, 0.8f);
        const vec2 at = map.ground.origin + (vec2(spot) + vec2(across, random.between(0.2f, 0.8f))) * scatter.spacing;
        if (glm::distance(at, centre) > radius) return;
        Placement object = new_placement(map, PlacementKind::doodad, drawn_type(scatter, random), at);
        vary(object, map, random);
        object = rules.snapped(std::move(object));
        object.position.z = resting_height(map, object);
        if (!is_open_ground(map, object) || rules.fit_of(object).obstacle) return;
        // Its images will stand as near to others as it stands to theirs.
        const auto is_crowded = [&](PlanTurn turn) {
            const vec2 image = mirror.image(object.position, turn);
            const float to_itself = glm::distance(image, vec2(object.position));
            return (to_itself > Mirror::tolerance && to_itself < scatter.spacing) ||
                   !of_the_set_around(session, scatter, image, scatter.spacing * 0.7f).empty();
        };
        if (std::ranges::none_of(mirror.turns(), is_crowded)) place(session, std::move(object));
    });
}

} // namespace farsight
