#include "audit/routes/routes.h"

#include <algorithm>

#include "audit/routes/shortest_path.h"
#include "world/document.h"

namespace farsight {
namespace {

u8 flag_against(Travel travel) {
    constexpr std::array flags{PathingMap::no_walk, PathingMap::no_fly, PathingMap::no_water, no_amphibian};
    return flags[static_cast<std::size_t>(travel)];
}

} // namespace

int Traveller::side() const {
    constexpr float radius_per_cell = 16;
    return static_cast<int>(std::clamp(collision / radius_per_cell, 0.0f, 3.0f)) + 1;
}

std::string describe(const Route& route) {
    switch (route.outcome) {
        case Route::Outcome::reached: return fmt::format("The route is {:.0f} long.", route.length);
        case Route::Outcome::blocked_start: return "No route: such a unit cannot stand at the start.";
        case Route::Outcome::blocked_end: return "No route: such a unit cannot stand at the end.";
        default: return "No route: nothing connects the two points.";
    }
}

RouteFinder::RouteFinder(const Document& map, const PathingMap& pathing, Traveller traveller)
    : frame_{.origin = map.map()->terrain.origin},
      clearance_(pathing, flag_against(traveller.travel), traveller.side()) {
    Footprints footprints;
    for (const Placement& placement : map.placements) {
        if (placement.kind != PlacementKind::unit) continue;
        if (const Rect cells = footprints.stamp_of(map, placement).cells; !cells.empty()) buildings_.push_back(cells);
    }
}

vec2 RouteFinder::position_of(ivec2 place) const {
    return frame_.origin + (vec2(place) + clearance_.side() / 2.0f) * cell_size;
}

// The nearest place that fits; beside a building, on the side towards the other end.
std::optional<ivec2> RouteFinder::place_for(vec2 point, vec2 other_end, std::optional<int> area) const {
    const ivec2 cell = cell_at(frame_, point);
    const int side = clearance_.side();
    Rect around{cell - side + 1, cell + 1};
    float pull = 1e-3f;
    const auto building = std::ranges::find_if(buildings_, [&](const Rect& cells) { return cells.contains(cell); });
    if (building != buildings_.end() && !clearance_.fits(cell - side / 2)) {
        around = {building->min - side, building->max + 1};
        pull = 0.5f;
    }
    std::optional<ivec2> best;
    float least = std::numeric_limits<float>::infinity();
    for_each_in(around, [&](ivec2 place) {
        const vec2 position = position_of(place);
        const float cost = glm::distance(position, point) + pull * glm::distance(position, other_end);
        if (!(cost < least) || !clearance_.fits(place) || (area && clearance_.area_at(place) != area)) return;
        least = cost;
        best = place;
    });
    return best;
}

std::optional<int> RouteFinder::area_at(vec2 point) const {
    const std::optional<ivec2> place = place_for(point, point, std::nullopt);
    return place ? clearance_.area_at(*place) : std::nullopt;
}

Route RouteFinder::route(vec2 from, vec2 to) const {
    std::optional<ivec2> start = place_for(from, to, std::nullopt);
    std::optional<ivec2> end = place_for(to, from, std::nullopt);
    if (!start || !end) return {start ? Route::Outcome::blocked_end : Route::Outcome::blocked_start};
    // A building may stand between two areas.
    if (const auto joined = place_for(to, from, clearance_.area_at(*start))) {
        end = joined;
    } else {
        start = place_for(from, to, clearance_.area_at(*end));
        if (!start) return {Route::Outcome::cut_off};
    }

    Route route{Route::Outcome::reached};
    for (const ivec2 place : straightened(clearance_, shortest_path(clearance_, *start, *end))) {
        const vec2 point = position_of(place);
        if (!route.points.empty()) route.length += glm::distance(route.points.back(), point);
        route.points.push_back(point);
    }
    return route;
}

} // namespace farsight
