#include "edit/arrange.h"

#include "edit/placing_rules.h"
#include "edit/script.h"
#include "support/edit_fixtures.h"

namespace farsight::test {
namespace {

std::vector<vec2> rock_positions(const Document& map) {
    std::vector<vec2> positions;
    for (const Placement& placement : map.placements) {
        if (placement.kind == PlacementKind::doodad) positions.emplace_back(placement.position);
    }
    return positions;
}

void run_on_three_rocks(Document& map, const std::string& steps) {
    EditSession session(map);
    for (const vec2 at : {vec2(0, 300), vec2(400, -100), vec2(100, 0)}) put(session, PlacementKind::doodad, "LTrc", at);
    const std::string script = R"({"version": 1, "edits": [{"op": "select", "type": "LTrc"}, )" + steps + "]}";
    run_script(session, as_bytes(script), {});
}

} // namespace

TEST_CASE("objects line up on each side, and spread at equal steps") {
    const auto after = [](const std::string& step) {
        Document map = blank_map();
        run_on_three_rocks(map, step);
        return rock_positions(map);
    };
    using Places = std::vector<vec2>;
    CHECK(after(R"({"op": "align", "to": "west"})") == Places{{0, 300}, {0, -100}, {0, 0}});
    CHECK(after(R"({"op": "align", "to": "east"})") == Places{{400, 300}, {400, -100}, {400, 0}});
    CHECK(after(R"({"op": "align", "to": "south"})") == Places{{0, -100}, {400, -100}, {100, -100}});
    CHECK(after(R"({"op": "align", "to": "north"})") == Places{{0, 300}, {400, 300}, {100, 300}});
    CHECK(after(R"({"op": "align", "to": "row"})") == Places{{0, 100}, {400, 100}, {100, 100}});
    CHECK(after(R"({"op": "align", "to": "column"})") == Places{{200, 300}, {200, -100}, {200, 0}});
    CHECK(after(R"({"op": "distribute", "along": "x"})") == Places{{0, 300}, {400, -100}, {200, 0}});
    CHECK(after(R"({"op": "distribute", "along": "y"})") == Places{{0, 300}, {400, -100}, {100, 100}});
    CHECK_THROWS_AS(after(R"({"op": "align", "to": "up"})"), InputError);
}

TEST_CASE("replaced objects keep their place and take a variation that exists") {
    Document map = blank_map();
    run_on_three_rocks(map, R"({"op": "set", "variation": 23}, {"op": "replace", "type": "LTlt"})");
    CHECK(rock_positions(map) == std::vector<vec2>{{0, 300}, {400, -100}, {100, 0}});
    CHECK(map.placements.back().type == FourCC("LTlt"));
    CHECK(map.placements.back().variation == 3); // of ten

    Document mixed = blank_map();
    CHECK_THROWS_AS(run_on_three_rocks(mixed, R"({"op": "select"}, {"op": "replace", "type": "LTlt"})"), InputError);
}

TEST_CASE("new objects snap by their footprint, and are blocked by cliffs and each other") {
    Document map = blank_map();
    EditSession session(map);
    dab(session, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = 2}, {512, -512});
    PlacingRules rules(map);
    const auto at = [&](PlacementKind kind, FourCC type, vec2 place) {
        return rules.snapped(new_placement(map, kind, type, place));
    };
    const auto obstacle = [&](PlacementKind kind, FourCC type, vec2 place) {
        const char* words = rules.fit_of(at(kind, type, place)).obstacle;
        return std::string(words ? words : "");
    };
    using enum PlacementKind;
    CHECK(vec2(at(doodad, "LTlt", {70, -20}).position) == vec2(64, 0));
    CHECK(vec2(at(unit, "hfoo", {70, -20}).position) == vec2(70, -20));

    const vec2 on_cliff(512 - 320, -512);
    CHECK(obstacle(unit, "ngol", {-768, 512}).empty());
    CHECK(obstacle(unit, "ngol", on_cliff) == "Nothing can be built here");
    CHECK(obstacle(unit, "hfoo", on_cliff) == "It cannot stand here");
    CHECK(obstacle(unit, "hgry", on_cliff).empty());
    CHECK(obstacle(doodad, "LTlt", {0, 1536}) == "Outside the playable area");

    session.take_changes();
    put(session, doodad, "LTlt", {-768, 512});
    rules.follow(session.take_changes());
    CHECK(obstacle(doodad, "LTlt", {-768 + 64, 512}) == "Something is in the way");
    CHECK(obstacle(doodad, "LTlt", {-768 + 128, 512}).empty());
    CHECK(rules.fit_of(at(unit, "ngol", {-768, 512})).blocked.size() == 16);

    put(session, unit, "nogr", {-1024, -1024});
    put(session, unit, "hgry", {-768, -1024});
    rules.follow(session.take_changes());
    CHECK(obstacle(doodad, "LTlt", {-1024, -1024}) == "A unit or a start location is in the way");
    CHECK(obstacle(doodad, "LTlt", {-768, -1024}).empty());
    const vec2 start = std::ranges::find(map.placements, FourCC("sloc"), &Placement::type)->position;
    CHECK(obstacle(doodad, "LTlt", start + vec2(192, 0)) == "A unit or a start location is in the way");
    CHECK(obstacle(doodad, "LTlt", start + vec2(-256, 0)).empty());
}

} // namespace farsight::test
