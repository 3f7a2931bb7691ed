#include "edit/objects.h"

#include "world/appearance.h"
#include "world/object_traits.h"
#include "world/owners.h"
#include "world/placement_layouts.h"
#include "world/script_link.h"
#include "world/water_level.h"

namespace farsight {
namespace {

constexpr float farthest = 1e7f;
constexpr float smallest_scale = 1e-6f; // in scenes; a map may mirror a doodad
constexpr float largest_scale = 1e4f;

const Placement& existing(const Document& document, PlacementId id) {
    const Placement* placement = document.find(id);
    if (!placement) fail("there is no object {}", id);
    return *placement;
}

bool within(vec3 value, float limit) {
    return glm::all(glm::lessThanEqual(glm::abs(value), vec3(limit)));
}

Box plan_of(const Document& document, Ids ids) {
    Box box;
    for (const PlacementId id : ids) box.add(existing(document, id).position);
    return box;
}

bool is_on_map(const Document& document, vec2 position) {
    const vec2 at = position - document.ground.origin;
    const vec2 size = document.ground.period();
    return !document.map() || (at.x >= 0 && at.y >= 0 && at.x <= size.x && at.y <= size.y);
}

// A terrain doodad's record holds only a tile, so it goes by whole tiles.
void carry_to(Placement& placement, const Document& document, vec2 position) {
    const vec2 from = placement.position;
    if (placement.kind == PlacementKind::terrain_doodad) {
        const vec2 tiles = glm::round((position - from) / tile_size);
        placement.tile += ivec2(tiles);
        position = from + tiles * tile_size;
    }
    const float rest_before = resting_height(document, placement);
    placement.position = {position, placement.position.z};
    if (!has_fixed_height(placement)) placement.position.z += resting_height(document, placement) - rest_before;
}

// The game lays a doodad on the ground unless its height is marked as fixed.
void fix_height_if_raised(Placement& placement, const Document& document) {
    constexpr float unnoticed = 0.01f;
    if (placement.kind == PlacementKind::doodad &&
        std::abs(placement.position.z - resting_height(document, placement)) > unnoticed) {
        set_fixed_height(placement, true);
    }
}

void check_owner(const Placement& placement, const Document& document) {
    const int players = player_slots(document);
    if (placement.kind != PlacementKind::unit || (placement.owner >= 0 && placement.owner < players + neutral_owners))
        return;
    fail("this map has no owner {}: its players are 0 to {}, neutral hostile is {} and neutral passive {}",
         placement.owner, players - 1, owner_of_team(document, hostile_team), owner_of_team(document, passive_team));
}

// Neutrals are numbered after the players.
void convert_owner(Placement& placement, int players_before, const Document& document) {
    const int players = player_slots(document);
    if (placement.kind != PlacementKind::unit || players == players_before) return;
    if (placement.owner >= players_before) {
        placement.owner += players - players_before;
    } else if (placement.owner >= players) {
        fail("player {} owns a copied unit, but this map has only {} players", placement.owner + 1, players);
    }
    if (placement.colour >= players_before)
        placement.colour += players - players_before;
    else if (placement.colour >= players)
        placement.colour = -1;
}

// Drops what the document's files have no room for, so that what is shown is what is saved. Returns what that was.
std::vector<const char*> fit_to_files(Placement& placement, const Document& document) {
    if (!document.map() || placement.kind == PlacementKind::terrain_doodad) return {};
    const bool is_unit = placement.kind == PlacementKind::unit;
    const PlacementLayout layout = roomiest_layout(document, placement.kind);
    std::vector<const char*> lost;
    const auto drop = [&](const char* what, auto&& fields, const auto& plain) {
        if (fields != plain) lost.push_back(what);
        fields = plain;
    };
    if (!layout.has_skins && placement.skin == placement.type) placement.skin = {};
    if (!layout.has_skins) drop("a skin", placement.skin, FourCC());
    if (layout.has_skins && !placement.skin) placement.skin = placement.type;
    if (layout.version < 12) {
        drop("roll and pitch", std::tie(placement.roll, placement.pitch), std::tuple(0.0f, 0.0f));
        drop("an object's group", placement.group, -1);
        drop("an object's own lights", placement.lights, std::vector<LightOverride>());
    }
    if (!is_unit && layout.version < 13) drop("a doodad's team colour", placement.colour, -1);
    if (!is_unit && layout.version < 8) drop("a destructible's drops", placement.item_sets, std::vector<ItemSet>());
    if (is_unit && units_come_from_script(document)) return lost; // and the script can hold the rest
    if (is_unit ? layout.subversion < 11 : layout.version < 8)
        drop("drops from an item table", placement.item_table, -1);
    if (UnitFields& unit = placement.unit; is_unit && layout.subversion < 10) {
        drop("a hero's strength, agility and intelligence", std::tie(unit.strength, unit.agility, unit.intelligence),
             std::tuple(0, 0, 0));
    }
    return lost;
}

void tell_of_losses(EditSession& session, const std::vector<const char*>& lost) {
    for (const char* what : lost)
        session.notice_once(fmt::format("Left out {}: this map is for a game that is too old for that.", what));
}

// The record of a start location or an item may hold anything in the fields of a unit: zeros, as a rule, which would
// make one with no life or gold. Those that this edit sets are kept.
void give_unit_defaults(Placement& changed, const Placement& before, const Document& document) {
    if (changed.kind != PlacementKind::unit || changed.type == before.type || is_start_location(changed)) return;
    const bool was_start = is_start_location(before);
    if (!was_start && (traits_of(document, before).is_unit() || !traits_of(document, changed).is_unit())) return;
    const auto reset = [](auto& now, const auto& then, auto... fields) {
        const std::remove_reference_t<decltype(now)> plain;
        ((now.*fields = now.*fields == then.*fields ? plain.*fields : now.*fields), ...);
    };
    reset(changed, before, &Placement::scale, &Placement::colour, &Placement::item_table);
    reset(changed.unit, before.unit, &UnitFields::hit_points, &UnitFields::mana, &UnitFields::gold,
          &UnitFields::acquire_range, &UnitFields::level, &UnitFields::waygate);
    if (was_start) reset(changed.unit, before.unit, &UnitFields::random_mode, &UnitFields::random_level_and_class);
}

void check_values(const Placement& placement) {
    if (!within(placement.position, farthest) ||
        !within({placement.facing, placement.roll, placement.pitch}, farthest)) {
        fail("the position or angle is out of range");
    }
    if (!within(placement.scale, largest_scale)) fail("a scale cannot be over {}", largest_scale);
    if (placement.kind != PlacementKind::model) return;
    if (placement.model.empty()) fail("a model needs a file name");
    if (glm::any(glm::lessThan(placement.scale, vec3(smallest_scale))))
        fail("a scale cannot be under {}", smallest_scale);
}

PlacementId add_as_it_is(EditSession& session, Placement placement) {
    const Document& document = session.document();
    check_values(placement);
    if (!is_on_map(document, placement.position)) {
        fail("({}, {}) is outside the map", placement.position.x, placement.position.y);
    }
    tell_of_losses(session, fit_to_files(placement, document));
    return session.add(std::move(placement));
}

float wrapped_angle(float radians) {
    return radians - std::floor(radians / (2 * pi)) * 2 * pi;
}

} // namespace

Placement new_placement(const Document& document, PlacementKind kind, FourCC type, vec2 position) {
    Placement placement{.kind = kind, .type = type, .facing = kind == PlacementKind::model ? 0 : 1.5f * pi};
    placement.position = {position, 0};
    placement.position.z = resting_height(document, placement);
    fit_to_files(placement, document);
    return placement;
}

void vary(Placement& placement, const Document& document, Random& random) {
    if (placement.kind == PlacementKind::unit) return;
    const Appearance type = appearance_of(document, placement, ArtMode::sd);
    placement.variation = random.below(std::max(type.variations, 1));
    placement.facing = type.fixed_facing >= 0 ? type.fixed_facing : random.between(0, 2 * pi);
    placement.scale *= random.between(type.min_scale, type.max_scale);
}

PlacementId place(EditSession& session, Placement placement) {
    check_owner(placement, session.document());
    fix_height_if_raised(placement, session.document());
    return add_as_it_is(session, std::move(placement));
}

void set_fields(EditSession& session, Placement changed) {
    const Document& document = session.document();
    const Placement& before = existing(document, changed.id);
    check_values(changed);
    if (is_on_map(document, before.position) && !is_on_map(document, changed.position)) {
        fail("({}, {}) is outside the map", changed.position.x, changed.position.y);
    }
    if (changed.owner != before.owner) check_owner(changed, document);
    if (changed.position.z != before.position.z) {
        if (has_fixed_height(changed) == has_fixed_height(before)) fix_height_if_raised(changed, document);
    } else if (changed.kind == PlacementKind::doodad && !has_fixed_height(changed)) {
        const float was_resting_at = has_fixed_height(before) ? before.position.z : resting_height(document, before);
        changed.position.z += resting_height(document, changed) - was_resting_at;
    }
    if (changed.type != before.type && changed.skin == before.skin && before.skin) changed.skin = changed.type;
    if (before.kind == PlacementKind::terrain_doodad) {
        Placement moved = before;
        carry_to(moved, document, changed.position);
        moved.type = changed.type;
        moved.variation = changed.variation;
        changed = moved;
    }
    give_unit_defaults(changed, before, document);
    const Placement asked = changed;
    const std::vector<const char*> lost = fit_to_files(changed, document);
    if (changed.roll != asked.roll || changed.pitch != asked.pitch) fail("roll and pitch need a map from patch 3.0");
    changed.skin = asked.skin == before.skin ? before.skin : changed.skin;
    tell_of_losses(session, lost);
    session.replace(std::move(changed));
}

void move_objects(EditSession& session, Ids ids, vec3 by) {
    const Document& document = session.document();
    if (ids.empty()) return;
    if (document.map()) {
        // Objects that are already outside may come in, but go no further out.
        const Box plan = plan_of(document, ids);
        const vec2 least = glm::min(document.ground.origin - vec2(plan.min), 0.0f);
        const vec2 most = glm::max(document.ground.origin + document.ground.period() - vec2(plan.max), 0.0f);
        by = {glm::clamp(vec2(by), least, most), by.z};
    }
    for (const PlacementId id : ids) {
        Placement placement = existing(document, id);
        carry_to(placement, document, vec2(placement.position) + vec2(by));
        if (placement.kind != PlacementKind::terrain_doodad) placement.position.z += by.z;
        if (by.z != 0) fix_height_if_raised(placement, document);
        check_values(placement);
        session.replace(std::move(placement));
    }
}

void rotate_objects(EditSession& session, Ids ids, float radians) {
    const Document& document = session.document();
    const vec2 centre = centre_of(document, ids);
    const glm::mat2 turn(std::cos(radians), std::sin(radians), -std::sin(radians), std::cos(radians));
    for (const PlacementId id : ids) {
        Placement placement = existing(document, id);
        const vec2 to = centre + turn * (vec2(placement.position) - centre);
        if (is_on_map(document, placement.position) && !is_on_map(document, to)) {
            fail("the turn would take an object off the map");
        }
        if (ids.size() > 1) carry_to(placement, document, to);
        if (placement.kind != PlacementKind::terrain_doodad)
            placement.facing = wrapped_angle(placement.facing + radians);
        check_values(placement);
        session.replace(std::move(placement));
    }
}

void scale_objects(EditSession& session, Ids ids, vec3 factor) {
    for (const PlacementId id : ids) {
        Placement placement = existing(session.document(), id);
        if (placement.kind == PlacementKind::unit || placement.kind == PlacementKind::terrain_doodad) {
            session.notice_once("Units and terrain doodads take their size from their type, so they were not scaled.");
            continue;
        }
        placement.scale *= factor;
        check_values(placement);
        session.replace(std::move(placement));
    }
}

CopiedObjects copy_objects(const Document& document, Ids ids) {
    const vec2 centre = centre_of(document, ids);
    CopiedObjects clipboard{.player_slots = player_slots(document)};
    for (const PlacementId id : ids) {
        Placement& copy = clipboard.placements.emplace_back(existing(document, id));
        if (copy.kind == PlacementKind::terrain_doodad) {
            // From here on, the footprint's size in tiles.
            copy.tile =
                glm::round(2.0f * ((vec2(copy.position) - document.ground.origin) / tile_size - vec2(copy.tile)));
        }
        copy.position -= vec3(centre, resting_height(document, copy));
    }
    return clipboard;
}

bool is_type_of(const Document& map, PlacementKind kind, FourCC type) {
    return appearance_of(map, {.kind = kind, .type = type}, ArtMode::sd).defined;
}

void warn_if_unknown(EditSession& session, const Placement& object) {
    if (!session.document().map() || object.kind == PlacementKind::model ||
        object.kind == PlacementKind::terrain_doodad || object.type == FourCC("sloc") ||
        appearance_of(session.document(), object, ArtMode::sd).defined)
        return;
    const bool unit = object.kind == PlacementKind::unit;
    if (is_type_of(session.document(), unit ? PlacementKind::doodad : PlacementKind::unit, object.type)) {
        return session.notice_once(fmt::format("{} is no {}, so the game will not show it as one", object.type.text(),
                                               unit ? "unit or item" : "doodad or destructible"));
    }
    session.notice_once(fmt::format("no table defines the type {}; capitals count in an id", object.type.text()));
}

std::vector<PlacementId> paste_objects(EditSession& session, const CopiedObjects& clipboard, vec2 centre) {
    const Heightfield& ground = session.document().ground;
    std::vector<PlacementId> ids;
    for (Placement placement : clipboard.placements) {
        vec2 position = centre + vec2(placement.position);
        if (placement.kind == PlacementKind::terrain_doodad) {
            const vec2 half = vec2(placement.tile) / 2.0f;
            placement.tile = glm::round((position - ground.origin) / tile_size - half);
            position = ground.origin + (vec2(placement.tile) + half) * tile_size;
        }
        placement.position = {position, placement.position.z};
        placement.position.z += resting_height(session.document(), placement);
        convert_owner(placement, clipboard.player_slots, session.document());
        warn_if_unknown(session, placement);
        ids.push_back(add_as_it_is(session, std::move(placement)));
    }
    return ids;
}

std::vector<PlacementId> duplicate_objects(EditSession& session, Ids ids, vec2 offset) {
    const Document& document = session.document();
    return paste_objects(session, copy_objects(document, ids), centre_of(document, ids) + offset);
}

// The mean, unlike the middle of their bounds, stays put while they turn.
vec2 centre_of(const Document& document, Ids ids) {
    glm::dvec2 sum(0);
    for (const PlacementId id : ids) sum += vec2(existing(document, id).position);
    return ids.empty() ? vec2(0) : vec2(sum / static_cast<double>(ids.size()));
}

} // namespace farsight
