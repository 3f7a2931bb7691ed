// The CPU time of a route on the largest map, from nothing: bench_route [MAP]
// Without a map it makes three of 480 x 480 tiles: open land, scattered trees, and a maze of tree walls.
#include <algorithm>
#include <ctime>

#include "audit/routes/routes.h"
#include "core/progress.h"
#include "core/random.h"
#include "edit/new_map.h"
#include "world/open.h"
#include "world/pathing/pathing.h"

using namespace farsight;

namespace {

constexpr int routes = 40;

double ms_since(std::clock_t start) {
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void measure(std::string_view name, const Document& map) {
    const std::clock_t stamping = std::clock();
    const GamePathing pathing(map);
    const double stamping_ms = ms_since(stamping);
    Random random(1);
    std::vector<double> times;
    int reached = 0;
    for (int i = 0; i < 100 * routes && std::ssize(times) < routes; ++i) {
        // From the south-west to the north-east, so that each crosses the whole map.
        const auto point = [&](float least) {
            return map.ground.origin +
                   map.ground.period() * (vec2(random.between(0, 0.15f), random.between(0, 0.15f)) + least);
        };
        const vec2 from = point(0.03f), to = point(0.82f);
        // The least of three, since other machines on the same host slow some down.
        Route route;
        std::array<double, 3> tries{};
        for (double& ms : tries) {
            const std::clock_t start = std::clock();
            route = RouteFinder(map, pathing.grid(), {}).route(from, to);
            ms = ms_since(start);
        }
        if (!route.reachable() && route.outcome != Route::Outcome::cut_off) continue;
        times.push_back(std::ranges::min(tries));
        reached += route.reachable() ? 1 : 0;
    }
    if (times.empty()) fail("no unit can stand in the corners of {}", name);
    std::ranges::sort(times);
    fmt::print(
        "{:<12} {:6} objects, stamped once in {:.0f} ms; {} of {} routes arrive; median {:.1f} ms, slowest {:.1f} ms\n",
        name, map.placements.size(), stamping_ms, reached, times.size(), times[times.size() / 2], times.back());
}

template <class HasTree>
Document largest_map(HasTree has_tree) {
    Warnings warnings;
    Progress progress;
    Document map = open_map(new_map_files({.tiles = {480, 480}}), "bench", nullptr, warnings, progress);
    for_each_in(map.map()->terrain.all_tiles(), [&](ivec2 tile) {
        if (has_tree(tile))
            map.add({.type = "LTlt", .position = vec3(map.ground.position_of(tile) + tile_size / 2, 0)});
    });
    return map;
}

} // namespace

int main(int count, char** arguments) {
    if (count > 1) {
        Warnings warnings;
        Progress progress;
        measure(arguments[1], open_document(arguments[1], nullptr, warnings, progress));
        return 0;
    }
    Random random(2);
    measure("open", largest_map([](ivec2) { return false; }));
    measure("scattered", largest_map([&](ivec2) { return random.chance(0.2f); }));
    // Each wall leaves a gap at the other end, so that the way winds over the whole map, through more trees.
    measure("maze", largest_map([&](ivec2 tile) {
                if (tile.y % 24 != 23) return random.chance(0.08f);
                return tile.y / 24 % 2 == 0 ? tile.x < 464 : tile.x > 16;
            }));
}
