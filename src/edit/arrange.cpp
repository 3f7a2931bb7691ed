#include "edit/arrange.h"

#include <algorithm>

#include "core/error.h"
#include "world/appearance.h"
#include "world/document.h"
#include "world/owners.h"

namespace farsight {
namespace {

struct Coordinate {
    float value = 0;
    PlacementId id = 0;
};

// In rising order.
std::vector<Coordinate> coordinates_of(const Document& document, Ids ids, int axis) {
    std::vector<Coordinate> coordinates;
    for (const PlacementId id : ids) {
        const Placement* placement = document.find(id);
        if (!placement) fail("there is no object {}", id);
        if (std::isfinite(placement->position[axis])) coordinates.push_back({placement->position[axis], id});
    }
    std::ranges::stable_sort(coordinates, {}, &Coordinate::value);
    return coordinates;
}

void move_to_coordinate(EditSession& session, Coordinate from, int axis, float to) {
    vec3 by(0);
    by[axis] = to - from.value;
    if (by[axis] != 0) move_objects(session, std::array{from.id}, by);
}

} // namespace

void align_objects(EditSession& session, Ids ids, Alignment to) {
    const int axis = to == Alignment::west || to == Alignment::east || to == Alignment::column ? 0 : 1;
    const std::vector<Coordinate> coordinates = coordinates_of(session.document(), ids, axis);
    if (coordinates.empty()) return;
    float line = (coordinates.front().value + coordinates.back().value) / 2;
    if (to == Alignment::west || to == Alignment::south) line = coordinates.front().value;
    if (to == Alignment::east || to == Alignment::north) line = coordinates.back().value;
    for (const Coordinate coordinate : coordinates) move_to_coordinate(session, coordinate, axis, line);
}

void distribute_objects(EditSession& session, Ids ids, int axis) {
    const std::vector<Coordinate> coordinates = coordinates_of(session.document(), ids, axis);
    for (std::size_t i = 1; i + 1 < coordinates.size(); ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(coordinates.size() - 1);
        move_to_coordinate(session, coordinates[i], axis,
                           glm::mix(coordinates.front().value, coordinates.back().value, share));
    }
}

std::size_t replace_objects(EditSession& session, Ids ids, const Placement& like) {
    const Document& document = session.document();
    const Appearance type = appearance_of(document, like, ArtMode::sd);
    std::size_t count = 0;
    for (const PlacementId id : ids) {
        if (!document.find(id)) fail("there is no object {}", id);
        Placement placement = *document.find(id);
        if (placement.kind != like.kind) continue;
        placement.type = like.type;
        placement.model = like.model;
        placement.variation %= std::max(type.variations, 1);
        if (type.fixed_facing >= 0) placement.facing = type.fixed_facing;
        if (type.category == Category::item) placement.owner = owner_of_team(document, passive_team);
        set_fields(session, std::move(placement));
        ++count;
    }
    return count;
}

} // namespace farsight
