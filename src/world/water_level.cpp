#include "world/water_level.h"

#include "world/catalogue.h"
#include "world/document.h"

namespace farsight {

float water_offset_of(const Document& map) {
    return map.catalogue ? map.catalogue->water_offset(map.tileset()) : usual_water_offset(map.tileset());
}

bool water_is_impassable(const Document& map) {
    const std::optional<WaterArt> water = map.catalogue ? map.catalogue->water(map.tileset()) : std::nullopt;
    return water ? water->impassable : map.tileset() == 'O';
}

std::optional<float> water_surface_at(const Document& document, vec2 position) {
    if (!document.map() || glm::any(glm::isnan(position))) return std::nullopt;
    const MapTerrain& terrain = document.map()->terrain;
    const ivec2 at =
        glm::clamp(glm::round((position - terrain.origin) / tile_size), vec2(0), vec2(terrain.all_tiles().max));
    const Corner& corner = terrain.at(at.x, at.y);
    if (!corner.water) return std::nullopt;
    const float surface = corner.water_z(water_offset_of(document));
    return surface > ground_height(document.ground, position) ? std::optional(surface) : std::nullopt;
}

float resting_height(const Document& document, const Placement& placement) {
    if (placement.kind == PlacementKind::doodad && document.catalogue) {
        const std::optional<float> surface = water_surface_at(document, placement.position);
        if (surface && document.catalogue->appearance(placement.kind, placement.type, {}, 0, ArtMode::sd).floats)
            return *surface;
    }
    return ground_height(document.ground, placement.position);
}

} // namespace farsight
