#include "world/placing.h"

#include <algorithm>

#include "formats/map_info.h"
#include "world/catalogue.h"
#include "world/document.h"
#include "world/water_level.h"

// How a placement stands in the world.
namespace farsight {
namespace {

constexpr float deepest_wading = 52;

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

vec3 position_of(const Document& document, const Placement& placement, const Appearance& appearance) {
    const vec2 place(placement.position);
    if (placement.kind != PlacementKind::unit) {
        // The beta's editor stored -1000000 for "on the ground".
        const float stored =
            placement.position.z < -900000 ? ground_height(document.ground, place) : placement.position.z;
        const bool afloat = appearance.floats && (placement.flags & Placement::fixed_z_flag) == 0;
        return {place, afloat ? water_surface_at(document, place).value_or(stored) : stored};
    }
    // The game ignores a unit's stored height.
    float z = ground_height(document.ground, place);
    if (appearance.movement == Movement::boat || appearance.movement == Movement::amphibious)
        z = std::max(z, water_surface_at(document, place).value_or(z));
    return {place, z + appearance.fly_height};
}

vec3 scale_of(const Placement& placement, const Appearance& appearance) {
    if (placement.kind == PlacementKind::unit) return vec3(appearance.scale);
    const bool limited = placement.kind == PlacementKind::doodad && appearance.category == Category::doodad &&
                         appearance.scale_limits_known;
    return (limited ? glm::clamp(placement.scale, appearance.min_scale, appearance.max_scale) : placement.scale) *
           appearance.scale;
}

} // namespace

Stance stance_of(const Document& document, const Placement& placement, const Appearance& appearance) {
    if (appearance.category == Category::destructible && placement.life == 0) return Stance::dead;
    if (appearance.movement != Movement::amphibious) return Stance::standing;
    const std::optional<float> water = water_surface_at(document, placement.position);
    const bool deep = water && *water - ground_height(document.ground, placement.position) > deepest_wading;
    return deep ? Stance::swimming : Stance::standing;
}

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
    const vec3 position = position_of(document, placement, appearance);
    const vec3 scale = scale_of(placement, appearance);
    const bool turns = appearance.category != Category::destructible || appearance.fixed_facing < 0;
    const float facing = turns ? placement.facing : appearance.fixed_facing;
    const vec2 ahead(std::cos(facing), std::sin(facing));
    // A fixed pitch lowers the front, and a fixed roll raises the left side.
    const float pitch =
        placement.pitch + tilt(document.ground, position, ahead, appearance.max_pitch, appearance.max_pitch);
    const float roll = placement.roll +
                       tilt(document.ground, position, {-ahead.y, ahead.x}, appearance.max_roll, -appearance.max_roll);
    const mat3 turn = glm::mat3_cast(glm::angleAxis(facing, vec3(0, 0, 1)) * glm::angleAxis(-pitch, vec3(0, 1, 0)) *
                                     glm::angleAxis(roll, vec3(1, 0, 0)));
    return {vec4(turn[0] * scale.x, 0), vec4(turn[1] * scale.y, 0), vec4(turn[2] * scale.z, 0), vec4(position, 1)};
}

int team_of(const Document& document, const Placement& placement, const Appearance& appearance) {
    constexpr int first_editor_with_24_players = 6060;
    constexpr int last_team = 27;
    if (appearance.team >= 0) return std::min(appearance.team, last_team);
    const int team = placement.colour >= 0 && appearance.custom_team_colour ? placement.colour : placement.owner;
    const bool twelve_players = document.info() && document.info()->editor_version < first_editor_with_24_players;
    return std::clamp(twelve_players && team >= 12 && team < 16 ? team + 12 : team, 0, last_team);
}

} // namespace farsight
