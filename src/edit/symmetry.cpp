#include "edit/symmetry.h"

#include <set>

#include "edit/seams.h"
#include "edit/symmetry_keeper.h"
#include "world/minimap.h"
#include "world/object_index.h"
#include "world/owners.h"
#include "world/pathing/cells.h"
#include "world/script_link.h"
#include "world/water_level.h"

namespace farsight {
namespace {

std::vector<PlanTurn> turns_of(Symmetry symmetry) {
    switch (symmetry) {
        case Symmetry::mirror_x: return {{}, {true, 0}};
        case Symmetry::mirror_y: return {{}, {true, 2}};
        case Symmetry::diagonal: return {{}, {true, 3}};
        case Symmetry::antidiagonal: return {{}, {true, 1}};
        case Symmetry::half_turn: return {{}, {false, 2}};
        case Symmetry::quarter_turns: return {{}, {false, 1}, {false, 2}, {false, 3}};
        default: return {{}};
    }
}

bool swaps_axes(Symmetry symmetry) {
    return turns_of(symmetry).back().quarter_turns % 2 != 0;
}

bool looks_alike(const Corner& a, const Corner& b) {
    const auto essence = [](const Corner& of) {
        return std::tuple(of.height, of.layer, of.ground, of.ramp, of.blight, of.water, of.water ? of.water_level : 0);
    };
    return essence(a) == essence(b);
}

// Of a point and its images, the one that lies most towards `direction`, and of equals the one most to its left.
std::size_t source_among(const Mirror& mirror, vec2 position, vec2 direction,
                         const std::function<bool(PlanTurn)>& exists) {
    const auto rank = [&](PlanTurn turn) {
        const vec2 offset = turn(position - mirror.centre());
        return std::tuple(exists(turn), glm::dot(offset, direction), glm::dot(offset, vec2(-direction.y, direction.x)));
    };
    return std::ranges::max_element(mirror.turns(), {}, rank) - mirror.turns().begin();
}

void copy_terrain_across(EditSession& session, const Mirror& mirror, vec2 direction) {
    const Document& map = session.document();
    const MapTerrain before = map.map()->terrain;
    std::vector<ivec2> all;
    for_each_in(before.all_corners(), [&](ivec2 at) { all.push_back(at); });
    const auto copy_corner = [&](MapTerrain& terrain, ivec2 at) {
        const auto corner_exists = [&](PlanTurn turn) {
            return before.all_corners().contains(mirror.corner_image(at, turn));
        };
        const ivec2 from = mirror.corner_image(
            at, mirror.turns()[source_among(mirror, map.ground.position_of(at), direction, corner_exists)]);
        Corner corner = before.at(from.x, from.y);
        corner.map_edge = before.at(at.x, at.y).map_edge;
        corner.boundary = before.at(at.x, at.y).boundary;
        // These two belong to the tile.
        if (before.all_tiles().contains(at)) {
            const auto tile_exists = [&](PlanTurn turn) {
                return before.all_tiles().contains(mirror.square_image(at, 1, turn));
            };
            const PlanTurn turn =
                mirror
                    .turns()[source_among(mirror, map.ground.position_of(at) + tile_size / 2, direction, tile_exists)];
            const ivec2 tile = mirror.square_image(at, 1, turn);
            corner.boundary = before.at(tile.x, tile.y).boundary;
            corner.cliff = before.at(tile.x, tile.y).cliff;
        }
        terrain.at(at.x, at.y) = corner;
    };
    mend_mirrored(session, mirror, all, [&] {
        session.change_corners(before.all_corners(), [&](MapTerrain& terrain) {
            for (const ivec2 at : all) copy_corner(terrain, at);
        });
    });
}

// Objects that lie outside the source, and the images of those inside it.
struct ObjectsAcross {
    std::set<PlacementId> leaving;
    std::vector<Placement> images;
};

ObjectsAcross objects_across(const Document& map, const Mirror& mirror, vec2 direction, bool starts) {
    const Box bounds = map.ground.bounds();
    ObjectsAcross across;
    for (const Placement& object : map.placements) {
        if (is_start_location(object) != starts) continue;
        const auto exists = [&](PlanTurn turn) {
            const vec2 at = mirror.image(object.position, turn);
            return at == glm::clamp(at, vec2(bounds.min), vec2(bounds.max));
        };
        const PlanTurn source = mirror.turns()[source_among(mirror, object.position, direction, exists)];
        if (glm::distance(mirror.image(object.position, source), vec2(object.position)) > Mirror::tolerance) {
            across.leaving.insert(object.id);
            continue;
        }
        for (std::size_t i = 1; i < mirror.turns().size(); ++i) {
            if (mirror.repeats_a_place(object.position, i)) continue;
            if (std::optional<Placement> image = mirror.image(map, object, i))
                across.images.push_back(std::move(*image));
        }
    }
    return across;
}

// Each image takes over the nearest start that would leave, so that every player keeps one.
void copy_starts_across(EditSession& session, const Mirror& mirror, vec2 direction) {
    const Document& map = session.document();
    ObjectsAcross across = objects_across(map, mirror, direction, true);
    if (!across.leaving.empty() &&
        std::cmp_equal(across.leaving.size(), std::ranges::count_if(map.placements, is_start_location)))
        return session.notice_once(
            "The part that was copied has no start location, so the others stay where they are.");
    for (Placement& image : across.images) {
        const auto distance = [&](PlacementId id) { return glm::distance(map.find(id)->position, image.position); };
        if (const auto nearest = std::ranges::min_element(across.leaving, {}, distance);
            nearest != across.leaving.end()) {
            Placement start = *map.find(*nearest);
            start.position = image.position;
            across.leaving.erase(nearest);
            session.replace(std::move(start));
            continue;
        }
        const auto has_owner = [&](const Placement& other) {
            return is_start_location(other) && other.owner == image.owner;
        };
        image.owner = 0;
        while (std::ranges::any_of(map.placements, has_owner)) ++image.owner;
        if (image.owner < player_slots(map)) session.add(std::move(image));
    }
    session.remove(std::vector(across.leaving.begin(), across.leaving.end()));
}

void copy_objects_across(EditSession& session, const Mirror& mirror, vec2 direction) {
    const Document& map = session.document();
    ObjectsAcross across = objects_across(map, mirror, direction, false);
    // One that is there already stays the same object, since a trigger may name it.
    for (Placement& image : across.images) {
        std::vector<PlacementId> around;
        session.index().collect(vec2(image.position) - Mirror::tolerance, vec2(image.position) + Mirror::tolerance,
                                around);
        std::sort(around.begin(), around.end());
        const auto twin = std::ranges::find_if(
            around, [&](PlacementId id) { return across.leaving.contains(id) && map.find(id)->type == image.type; });
        if (twin == around.end()) {
            session.add(std::move(image));
            continue;
        }
        across.leaving.erase(*twin);
        image.id = *twin;
        image.creation_number = map.find(*twin)->creation_number;
        session.replace(std::move(image));
    }
    session.remove(std::vector(across.leaving.begin(), across.leaving.end()));
}

} // namespace

bool symmetry_fits(const Document& map, Symmetry symmetry) {
    const ivec2 sides = playable_tiles_of(map).size();
    return !swaps_axes(symmetry) || (sides.x + sides.y) % 2 == 0;
}

Mirror::Mirror(const Document& map, Symmetry symmetry) : turns_(turns_of(symmetry)) {
    if (!map.map()) fail("only a map has a symmetry");
    const Rect playable = playable_tiles_of(map);
    twice_centre_ = playable.min + playable.max;
    centre_ = map.ground.origin + vec2(twice_centre_) * tile_size / 2.0f;
    if (!symmetry_fits(map, symmetry)) {
        fail("this symmetry needs the playable area's sides to be both even or both odd, but it is {} by {} tiles",
             playable.size().x, playable.size().y);
    }
}

ivec2 Mirror::square_image(ivec2 square, int squares_per_tile, PlanTurn turn) const {
    const ivec2 twice = twice_centre_ * squares_per_tile;
    return (twice + turn(square * 2 + 1 - twice) - 1) / 2;
}

bool Mirror::repeats_a_place(vec2 position, std::size_t index) const {
    const vec2 place = image(position, turns_[index]);
    return std::ranges::any_of(std::span(turns_).first(index),
                               [&](PlanTurn turn) { return glm::distance(image(position, turn), place) <= tolerance; });
}

i32 Mirror::owner_image(const Document& map, const Placement& object, std::size_t index) const {
    if (object.kind != PlacementKind::unit || object.owner < 0 || object.owner >= player_slots(map))
        return object.owner;
    if (!starts_) starts_ = start_locations(map);
    if (const auto start = starts_->find(object.owner); start != starts_->end() && !is_start_location(object)) {
        constexpr float near_enough = 4 * tile_size;
        for (const auto& [player, place] : *starts_) {
            if (player != object.owner && glm::distance(place, image(start->second, turns_[index])) < near_enough)
                return player;
        }
    }
    // Else players go in twos, or in fours.
    const auto count = static_cast<i32>(turns_.size());
    return object.owner / count * count + (object.owner + static_cast<i32>(index)) % count;
}

std::optional<Placement> Mirror::image(const Document& map, const Placement& object, std::size_t index) const {
    Placement copy = object;
    const vec2 at = image(object.position, turns_[index]);
    if (at != glm::clamp(at, map.ground.origin, map.ground.origin + map.ground.period())) return {};
    copy.position = {at, object.position.z};
    if (!has_fixed_height(copy)) copy.position.z = resting_height(map, copy);
    if (copy.kind == PlacementKind::terrain_doodad)
        copy.tile += ivec2(glm::round((at - vec2(object.position)) / tile_size));
    copy.owner = owner_image(map, object, index);
    turn_facing(copy, map, turns_[index]);
    return copy;
}

Asymmetry asymmetry_of(const Document& map, Symmetry symmetry) {
    const Mirror mirror(map, symmetry);
    const MapTerrain& terrain = map.map()->terrain;
    const Rect tiles = playable_tiles_of(map);
    const Rect corners{tiles.min, tiles.max + 1};
    Asymmetry found;
    for_each_in(corners, [&](ivec2 at) {
        const auto differs = [&](PlanTurn turn) {
            const ivec2 other = mirror.corner_image(at, turn);
            const ivec2 tile = mirror.square_image(at, 1, turn);
            return (corners.contains(other) && !looks_alike(terrain.at(at.x, at.y), terrain.at(other.x, other.y))) ||
                   (tiles.contains(at) && tiles.contains(tile) &&
                    terrain.at(at.x, at.y).boundary != terrain.at(tile.x, tile.y).boundary);
        };
        if (std::ranges::any_of(mirror.turns(), differs)) found.corners.push_back(at);
    });

    const ObjectIndex index(map);
    const auto is_playable = [&](vec2 at) {
        return at == glm::clamp(at, map.ground.position_of(tiles.min), map.ground.position_of(tiles.max));
    };
    for (const Placement& object : map.placements) {
        const auto lacks_image = [&](PlanTurn turn) {
            const vec2 at = mirror.image(object.position, turn);
            std::vector<PlacementId> around;
            index.collect(at - Mirror::tolerance, at + Mirror::tolerance, around);
            return is_playable(at) &&
                   std::ranges::none_of(around, [&](PlacementId id) { return map.find(id)->type == object.type; });
        };
        if (is_playable(object.position) && std::ranges::any_of(mirror.turns(), lacks_image))
            found.objects.push_back(object.id);
    }
    return found;
}

Symmetry closest_symmetry(const Document& map) {
    Symmetry closest = Symmetry::half_turn;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    const ivec2 sides = playable_tiles_of(map).size();
    for (const Symmetry symmetry :
         {Symmetry::half_turn, Symmetry::mirror_x, Symmetry::mirror_y, Symmetry::diagonal, Symmetry::antidiagonal}) {
        if (swaps_axes(symmetry) && sides.x != sides.y) continue;
        const Asymmetry found = asymmetry_of(map, symmetry);
        if (found.corners.size() + found.objects.size() >= fewest) continue;
        fewest = found.corners.size() + found.objects.size();
        closest = symmetry;
    }
    return closest;
}

bool names_a_part(Symmetry symmetry, vec2 direction) {
    const PlanTurn turn = turns_of(symmetry).back();
    return symmetry != Symmetry::off && (!turn.flipped || glm::dot(turn(direction), direction) <= 0);
}

void copy_across(EditSession& session, Symmetry symmetry, vec2 direction) {
    if (symmetry == Symmetry::off) fail("choose a symmetry first");
    const SymmetryPause pause(session);
    const Mirror mirror(session.document(), symmetry);
    if (!names_a_part(symmetry, direction)) fail("that direction does not point across the axis at one half");
    copy_terrain_across(session, mirror, direction);
    copy_starts_across(session, mirror, direction);
    // A new mirror, since owners follow the starts.
    copy_objects_across(session, Mirror(session.document(), symmetry), direction);
}

SymmetryPause::SymmetryPause(EditSession& session) : session_(session) {
    session.symmetry_->repeat(session);
    ++session.symmetry_->pauses;
}

SymmetryPause::~SymmetryPause() {
    --session_.symmetry_->pauses;
}

} // namespace farsight
