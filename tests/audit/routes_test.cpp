#include "audit/routes/routes.h"

#include <queue>

#include "audit/routes/fairness.h"
#include "audit/routes/reach.h"
#include "audit/routes/shortest_path.h"
#include "support/edit_fixtures.h"
#include "world/owners.h"
#include "world/pathing/pathing.h"

namespace farsight::test {
namespace {

bool square_is_free(const PathingMap& grid, ivec2 place, int side) {
    bool is_free = true;
    for_each_in({place, place + side}, [&](ivec2 cell) {
        is_free = is_free && Rect{{0, 0}, {grid.width, grid.height}}.contains(cell) &&
                  (grid.at(cell.x, cell.y) & PathingMap::no_walk) == 0;
    });
    return is_free;
}

// A plain flood, cell by cell, nearest first. Negative where it does not come.
std::vector<double> flooded_distances(const PathingMap& grid, ivec2 start, int side) {
    std::vector<double> distances(grid.cells.size(), -1);
    std::priority_queue<std::tuple<double, int, int>> waiting;
    if (square_is_free(grid, start, side)) waiting.emplace(0, start.x, start.y);
    for (; !waiting.empty();) {
        const double distance = -std::get<0>(waiting.top());
        const ivec2 at(std::get<1>(waiting.top()), std::get<2>(waiting.top()));
        waiting.pop();
        if (distances[at.y * grid.width + at.x] >= 0) continue;
        distances[at.y * grid.width + at.x] = distance;
        for_each_in({at - 1, at + 2}, [&](ivec2 to) {
            if (square_is_free(grid, to, side) && distances[to.y * grid.width + to.x] < 0 &&
                square_is_free(grid, {to.x, at.y}, side) && square_is_free(grid, {at.x, to.y}, side))
                waiting.emplace(-distance - glm::length(vec2(to - at)), to.x, to.y);
        });
    }
    return distances;
}

double length_of_path(const std::vector<ivec2>& path) {
    double length = 0;
    for (std::size_t i = 1; i < path.size(); ++i) length += glm::length(vec2(path[i] - path[i - 1]));
    return length;
}

Route route_on(const Document& map, vec2 from, vec2 to, Traveller traveller = {}) {
    return RouteFinder(map, GamePathing(map).grid(), traveller).route(from, to);
}

const FairnessRow& row_named(const Fairness& fairness, std::string_view key) {
    const auto row = std::ranges::find(fairness.rows, key, &FairnessRow::key);
    REQUIRE(row != fairness.rows.end());
    return *row;
}

TEST_CASE("routes agree with a plain flood fill, in what they reach and in their length") {
    Random random(4);
    std::array<int, 2> outcomes{};
    for (int round = 0; round < 24; ++round) {
        // Wider or higher than a word of 64 cells, and no multiple of one.
        const ivec2 size = round % 2 == 0 ? ivec2(70 + random.below(90), 30) : ivec2(30, 70 + random.below(90));
        const auto somewhere = [&] { return ivec2(random.below(size.x), random.below(size.y)); };
        const int side = 1 + round / 2 % 4;
        PathingMap grid = blank_pathing(size);
        for (int blocks = random.below(size.x * size.y / (8 * side * side)); blocks > 0; --blocks) {
            const ivec2 corner = somewhere();
            for_each_in(Rect{corner, corner + 1 + ivec2(random.below(4), random.below(4))}.clipped({{0, 0}, size}),
                        [&](ivec2 cell) { grid.at(cell.x, cell.y) = solid_cell; });
        }
        const Clearance clearance(grid, PathingMap::no_walk, side);
        const ivec2 from = somewhere();
        const std::vector<double> distances = flooded_distances(grid, from, side);
        for (int i = 0; i < 40; ++i) {
            const ivec2 to = somewhere();
            const double distance = distances[to.y * size.x + to.x];
            const std::vector<ivec2> path = shortest_path(clearance, from, to);
            REQUIRE(path.empty() == (distance < 0));
            ++outcomes[path.empty() ? 0 : 1];
            if (path.empty()) continue;
            REQUIRE(length_of_path(path) == Approx(distance).epsilon(0.001));
            const std::vector<ivec2> walked = straightened(clearance, path);
            REQUIRE((walked.front() == from && walked.back() == to));
            bool clear = true;
            for (std::size_t leg = 1; leg < walked.size(); ++leg) {
                for (int step = 0; step <= 100; ++step) {
                    const vec2 at = glm::mix(vec2(walked[leg - 1]), vec2(walked[leg]), step / 100.0f);
                    clear = clear && square_is_free(grid, glm::round(at), side);
                }
            }
            REQUIRE(clear);
        }
    }
    CHECK(std::ranges::min(outcomes) > 150);
}

TEST_CASE("routes: a gap in a line of trees passes small units only, and is found") {
    Document map = blank_map();
    EditSession session(map);
    for (int y = 96; y < 2048; y += 128) {
        for (const int side : {-1, 1}) put(session, PlacementKind::doodad, "LTlt", {0, side * y});
    }
    const vec2 west(-512, 512);
    const vec2 east(512, 512);
    CHECK(route_on(map, west, east).length == Approx(1500).margin(80));
    CHECK(route_on(map, west, east, {.collision = 32}).outcome == Route::Outcome::cut_off);
    CHECK(route_on(map, west, east, {Travel::fly, 48}).length == Approx(1024).margin(32));
    CHECK(route_on(map, west, east, {Travel::boat}).outcome == Route::Outcome::blocked_start);
    CHECK(route_on(map, west, {0, 608}).outcome == Route::Outcome::blocked_end);

    const GamePathing pathing(map);
    const std::vector<Rect> gaps = narrow_gaps(pathing.grid());
    REQUIRE(gaps.size() == 1);
    CHECK(gaps[0].contains(cell_at(map.map()->terrain, {0, 0})));

    const RouteFinder knight(map, pathing.grid(), {.collision = 32});
    const std::vector<Reach> reach = reach_from(knight.clearance(), std::array{knight.area_at(west).value()});
    const auto reach_at = [&](vec2 point) {
        const ivec2 cell = cell_at(map.map()->terrain, point);
        return reach[cell.y * pathing.grid().width + cell.x];
    };
    CHECK((reach_at(west) == Reach::reached && reach_at(east) == Reach::sealed && reach_at({0, 0}) == Reach::none));
}

TEST_CASE("routes: on Turtle Rock every start reaches every other, until trees close its ramp", "[corpus]") {
    Document map = open_plain(corpus("maps/2.0.3_TurtleRock_w3e12.w3x"));
    const std::map<int, vec2> starts = start_locations(map);
    REQUIRE(starts.size() == 4);
    const RouteFinder finder(map, GamePathing(map).grid(), {.collision = 48});
    for (const auto& from : starts) {
        for (const auto& to : starts) CHECK(finder.route(from.second, to.second).reachable());
    }

    // Its ramps are slopes between woods. This line goes across the one below the first start.
    EditSession session(map);
    const vec2 home = starts.at(0);
    const auto plant = [&](int step) { put(session, PlacementKind::doodad, "LTlt", vec2(4096, -2304) + 64.0f * step); };
    for (int step = 0; step < 26; ++step) {
        if (step < 11 || step > 13) plant(step);
    }
    CHECK(route_on(map, home, starts.at(1)).reachable());
    // The islets have gaps between their trees, but nobody gets there.
    const GamePathing pathing(map);
    CHECK(narrow_gaps(pathing.grid(), std::array{cell_at(map.map()->terrain, home)}).size() <
          narrow_gaps(pathing.grid()).size() / 4);
    for (const int step : {11, 12, 13}) plant(step);
    for (const int other : {1, 2, 3}) CHECK(route_on(map, home, starts.at(other)).outcome == Route::Outcome::cut_off);
    CHECK(route_on(map, starts.at(1), starts.at(2)).reachable());
}

TEST_CASE("fairness: the start with the far mine and the weak camp is marked") {
    Document map = open_files(new_map_files({.tiles = {96, 96}}));
    map.placements.clear();
    const std::array<vec2, 4> corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    for (int player = 0; player < 4; ++player) {
        const auto add = [&](FourCC type, vec2 position, int owner) {
            Placement unit{.kind = PlacementKind::unit, .type = type, .position = vec3(position * corners[player], 0)};
            unit.owner = owner;
            if (type == FourCC("nogr")) unit.item_sets = {{{"YiI2", 100}}};
            map.add(unit);
        };
        add("sloc", {3072, 3072}, player);
        add("ngol", {player == 2 ? 4352 : 3840, 3072}, passive_team);
        add("nogr", {3072, 3300}, hostile_team); // which the game removes
        add("nogr", {1400, 3072}, hostile_team);
        if (player != 1) add("nogr", {1300, 3072}, hostile_team);
    }
    const Fairness fairness = measure_fairness(map);
    const auto outliers = [&](std::string_view key) {
        std::string marks;
        for (const FairnessValue& value : row_named(fairness, key).values) marks += value.outlier ? 'x' : '.';
        return marks;
    };
    CHECK(outliers("mine") == "..x.");
    CHECK(outliers("camp_1_level") == ".x..");
    CHECK(outliers("opponent_1") == "....");
    CHECK(outliers("shop_1") == "....");
    CHECK(row_named(fairness, "opponent_1").values[0].value.value() == Approx(6144).margin(48));
    CHECK(row_named(fairness, "camp_1_level").values[0].value == 6); // two ogre warriors
    CHECK(row_named(fairness, "camp_1_drops").values[0].value == 4);
    CHECK(fairness_json(fairness)["measures"].at(0)["outliers"] == Json::array({2}));
}

TEST_CASE("fairness: Turtle Rock's four starts have their mines and camps alike", "[corpus]") {
    const Fairness fairness = measure_fairness(open_plain(corpus("maps/2.0.3_TurtleRock_w3e12.w3x")));
    INFO(fairness_json(fairness).dump());
    for (const char* key : {"mine", "expansion_1", "camp_1_level", "camp_1_drops"}) {
        INFO(key);
        for (const FairnessValue& value : row_named(fairness, key).values) CHECK((value.value > 0 && !value.outlier));
    }
}

} // namespace
} // namespace farsight::test
