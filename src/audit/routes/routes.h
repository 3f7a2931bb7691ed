#pragma once

#include <array>

#include "audit/routes/clearance.h"
#include "world/pathing/footprint.h"

// Where units can go on a map, and how far it is.
namespace farsight {

enum class Travel { foot, fly, boat, amphibious };
inline constexpr std::array<std::string_view, 4> travel_names{"foot", "fly", "float", "amphibious"};

struct Traveller {
    Travel travel = Travel::foot;
    float collision = 31; // a footman's

    // The side of the free square that it needs, in cells.
    int side() const;
    bool operator==(const Traveller&) const = default;
};

struct Route {
    enum class Outcome { reached, blocked_start, blocked_end, cut_off };

    Outcome outcome = Outcome::cut_off;
    std::vector<vec2> points;
    float length = 0;

    bool reachable() const { return outcome == Outcome::reached; }
};

// A sentence on how it went.
std::string describe(const Route& route);

// Answers for the map as it was when this was made.
class RouteFinder {
public:
    // `pathing` is the map's GamePathing.
    RouteFinder(const Document& map, const PathingMap& pathing, Traveller traveller);

    // An end on a building stands for the ground beside it.
    Route route(vec2 from, vec2 to) const;
    // The connected area that a unit at the point is in. Empty if none fits there.
    std::optional<int> area_at(vec2 point) const;
    const Clearance& clearance() const { return clearance_; }

private:
    std::optional<ivec2> place_for(vec2 point, vec2 other_end, std::optional<int> area) const;
    vec2 position_of(ivec2 place) const;

    MapTerrain frame_; // without corners
    Clearance clearance_;
    std::vector<Rect> buildings_;
};

} // namespace farsight
