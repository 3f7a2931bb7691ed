#include "app/arguments.h"
#include "app/open.h"
#include "audit/routes/routes.h"
#include "core/json.h"
#include "world/pathing/pathing.h"

namespace farsight {
namespace {

struct RouteOptions {
    std::string path;
    vec2 from{0};
    vec2 to{0};
    Traveller traveller;
    bool json = false;
};

Json route_json(const Route& route) {
    Json points = Json::array();
    for (const vec2 point : route.points)
        points.push_back(Json::array({Json::shortest(point.x), Json::shortest(point.y)}));
    return {{"reachable", route.reachable()},
            {"length", route.reachable() ? Json(std::round(route.length)) : Json()},
            {"points", points},
            {"message", describe(route)}};
}

int run_route(const RouteOptions& options, const CommonOptions& common) {
    const Document map = open_for_command(options.path, common);
    if (!map.map()) fail("{}: only a map has routes", options.path);
    for (const vec2 point : {options.from, options.to}) {
        const vec2 low = map.ground.origin;
        const vec2 high = low + map.ground.period();
        if (point != glm::clamp(point, low, high)) {
            fail("({}, {}) is off the map, which runs from ({}, {}) to ({}, {})", point.x, point.y, low.x, low.y,
                 high.x, high.y);
        }
    }
    const GamePathing pathing(map);
    const Route route = RouteFinder(map, pathing.grid(), options.traveller).route(options.from, options.to);
    if (options.json) {
        fmt::print("{}\n", route_json(route).dump(2));
        return 0;
    }
    fmt::print("{}\n", describe(route));
    for (const vec2 point : route.points) fmt::print("  {}, {}\n", point.x, point.y);
    return 0;
}

} // namespace

CommandBody route_command(Arguments& arguments) {
    const auto options = std::make_shared<RouteOptions>();
    arguments.text("path", "PATH", "A map", options->path).required();
    arguments
        .value("--from", "X,Y", "Where the unit starts",
               [options](const std::string& text) { options->from = plan_point_from(text); })
        .required();
    arguments
        .value("--to", "X,Y", "Where it goes",
               [options](const std::string& text) { options->to = plan_point_from(text); })
        .required();
    arguments.number("--collision", "R", "Its collision size; by default a footman's 31", options->traveller.collision,
                     0.0f, 1024.0f);
    arguments.choice<Travel>("--move", "How it moves; by default on foot", options->traveller.travel, travel_names);
    arguments.flag("--json", "Print JSON", options->json);
    return [options](const CommonOptions& common) { return run_route(*options, common); };
}

} // namespace farsight
