#include <algorithm>

#include "formats/map_info.h"
#include "world/catalogue.h"
#include "world/document.h"

// How a placement stands in the world.
namespace farsight {
namespace {

bool is_finite(vec3 value) {
    return !glm::any(glm::isnan(value)) && !glm::any(glm::isinf(value));
}

// A positive limit follows the slope along `direction` up to that angle; a negative one gives the angle `fixed`.
float tilt(const Heightfield& ground, vec2 position, vec2 direction, float limit, float fixed) {
    constexpr float reach = 32;
    if (limit <= 0) return fixed;
    const float rise =
        ground_height(ground, position + direction * reach) - ground_height(ground, position - direction * reach);
    return std::clamp(std::atan2(rise, 2 * reach), -limit, limit);
}

} // namespace

Appearance appearance_of(const Document& document, const Placement& placement, ArtMode art) {
    if (placement.kind == PlacementKind::model) return {.name = placement.model, .models = {placement.model}};
    if (document.catalogue) {
        return document.catalogue->appearance(placement.kind, placement.type, placement.skin, placement.variation, art);
    }
    return Catalogue().appearance(placement.kind, placement.type, placement.skin, placement.variation, art);
}

mat4 transform_of(const Document& document, const Placement& placement, const Appearance& appearance) {
    if (!is_finite(placement.position) || !is_finite(placement.scale) ||
        !is_finite({placement.facing, placement.pitch, placement.roll})) {
        return {vec4(0), vec4(0), vec4(0), vec4(0, 0, 0, 1)};
    }
    vec3 position = placement.position;
    vec3 scale(appearance.scale);
    if (placement.kind == PlacementKind::unit) {
        // The game ignores a unit's stored height and scale.
        position.z = ground_height(document.ground, position) + appearance.fly_height;
    } else {
        scale *= placement.scale;
    }
    const vec2 ahead(std::cos(placement.facing), std::sin(placement.facing));
    // A fixed pitch lowers the front, and a fixed roll raises the left side.
    const float pitch =
        placement.pitch + tilt(document.ground, position, ahead, appearance.max_pitch, appearance.max_pitch);
    const float roll = placement.roll +
                       tilt(document.ground, position, {-ahead.y, ahead.x}, appearance.max_roll, -appearance.max_roll);
    const mat3 turn = glm::mat3_cast(glm::angleAxis(placement.facing, vec3(0, 0, 1)) *
                                     glm::angleAxis(-pitch, vec3(0, 1, 0)) * glm::angleAxis(roll, vec3(1, 0, 0)));
    return {vec4(turn[0] * scale.x, 0), vec4(turn[1] * scale.y, 0), vec4(turn[2] * scale.z, 0), vec4(position, 1)};
}

int team_of(const Document& document, const Placement& placement, const Appearance& appearance) {
    constexpr int first_editor_with_24_players = 6060;
    constexpr int last_team = 27;
    if (appearance.team >= 0) return std::min(appearance.team, last_team);
    const int team = placement.colour >= 0 ? placement.colour : placement.owner;
    const bool twelve_players = document.info() && document.info()->editor_version < first_editor_with_24_players;
    return std::clamp(twelve_players && team >= 12 && team < 16 ? team + 12 : team, 0, last_team);
}

} // namespace farsight
