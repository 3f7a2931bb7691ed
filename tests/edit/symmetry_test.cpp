#include "edit/symmetry.h"

#include "edit/areas.h"
#include "edit/properties.h"
#include "edit/scatter.h"
#include "support/edit_steps.h"
#include "support/legal_terrain.h"
#include "world/owners.h"

namespace farsight::test {
namespace {

// A new map of 32 tiles has its playable area within 1280 of this.
constexpr vec2 playable_middle(0, -256);
constexpr std::array all_symmetries{Symmetry::mirror_x,     Symmetry::mirror_y,  Symmetry::diagonal,
                                    Symmetry::antidiagonal, Symmetry::half_turn, Symmetry::quarter_turns};

Document map_for(int players) {
    return open_files(new_map_files({.tiles = {32, 32}, .players = players}));
}

Document bare_map() {
    Document map = blank_map();
    map.placements.clear();
    return map;
}

// Written out, so that it shares nothing with Mirror.
vec2 reflected(vec2 point, Symmetry symmetry) {
    const vec2 p = point - playable_middle;
    const std::array<vec2, 7> images{{p, {-p.x, p.y}, {p.x, -p.y}, {p.y, p.x}, {-p.y, -p.x}, -p, {-p.y, p.x}}};
    return playable_middle + images[static_cast<std::size_t>(symmetry)];
}

// The first place in the playable area that differs from its image; empty if there is none.
std::string first_unlike_place(const Document& map, Symmetry symmetry) {
    const MapTerrain& terrain = map.map()->terrain;
    const auto corner_at = [&](vec2 point) {
        const ivec2 at(glm::floor((point - terrain.origin) / tile_size));
        return terrain.at(at.x, at.y);
    };
    std::string found;
    for_each_in({{-10, -10}, {11, 11}}, [&](ivec2 offset) {
        const vec2 point = playable_middle + vec2(offset) * tile_size;
        const Corner a = corner_at(point);
        const Corner b = corner_at(reflected(point, symmetry));
        const auto compare = [&](const char* what, int one, int other) {
            if (one != other && found.empty())
                found = fmt::format("{} at {}, {}: {} and {}", what, offset.x, offset.y, one, other);
        };
        compare("layer", a.layer, b.layer);
        compare("height", a.height, b.height);
        compare("ground", a.ground, b.ground);
        compare("ramp", a.ramp, b.ramp);
        compare("blight", a.blight, b.blight);
        compare("water", a.water ? a.water_level : 0, b.water ? b.water_level : 0);
        if (offset.x < 10 && offset.y < 10)
            compare("boundary", a.boundary, corner_at(reflected(point + tile_size / 2, symmetry)).boundary);
    });
    for (const Placement& object : map.placements) {
        const vec2 reach = glm::abs(vec2(object.position) - playable_middle);
        const auto is_twin = [&](const Placement& other) {
            return other.type == object.type &&
                   glm::distance(vec2(other.position), reflected(object.position, symmetry)) <= Mirror::tolerance;
        };
        if (found.empty() && std::max(reach.x, reach.y) <= 1280 && std::ranges::none_of(map.placements, is_twin))
            found = fmt::format("{} at {}, {}", object.type.text(), object.position.x, object.position.y);
    }
    return found;
}

vec2 any_playable_point(Random& random) {
    const float x = random.between(-1200, 1200);
    return playable_middle + vec2(x, random.between(-1200, 1200));
}

// As the window makes one: the session repeats each dab before the next.
void any_stroke(EditSession& session, Random& random) {
    using enum BrushKind;
    constexpr std::array kinds{raise, lower, smooth, flatten, noise, ground, blight, cliff,
                               cliff, cliff, ramp,   ramp,    ramp,  water,  water,  boundary};
    Brush brush{.kind = kinds[random.below(static_cast<int>(kinds.size()))]};
    brush.shape = random.chance(0.7f) ? BrushShape::square : BrushShape::circle;
    brush.radius = static_cast<float>(1 + random.below(4));
    brush.amount = random.between(10, 90);
    brush.layer_step = std::array{-2, -1, 1, 1, 1, 2}[random.below(6)];
    brush.ground = random.below(6);
    brush.erase = random.chance(0.15f);
    brush.seed = random.next();
    const vec2 from = any_playable_point(random);
    const vec2 to = glm::mix(from, any_playable_point(random), 0.4f);
    brush = anchored(brush, session.document(), from);
    const bool live = random.chance(0.5f);
    for (int i = 0; i < 4; ++i) {
        apply_brush(session, brush, glm::mix(from, to, static_cast<float>(i) / 3));
        if (live) session.take_changes();
    }
}

void any_object_edit(EditSession& session, Random& random) {
    const Document& map = session.document();
    std::vector<PlacementId> ids;
    for (const Placement& object : map.placements) {
        if (random.chance(0.15f)) ids.push_back(object.id);
    }
    // Often on an axis, or on the centre.
    const vec2 point = any_playable_point(random);
    const vec2 at =
        random.chance(0.3f) ? playable_middle + glm::round((point - playable_middle) / 1024.0f) * 1024.0f : point;
    switch (ids.empty() ? 0 : random.below(6)) {
        case 0: place(session, new_placement(map, PlacementKind::unit, "hfoo", at)); break;
        case 1: move_objects(session, std::span(ids).first(1), vec3(at - vec2(map.find(ids[0])->position), 0)); break;
        case 2: session.remove(ids); break;
        case 3: move_objects(session, ids, vec3((at - playable_middle) / 20.0f, 0)); break;
        case 4: place(session, new_placement(map, PlacementKind::doodad, "LTlt", at)); break;
        default:
            PlacingRules rules(map);
            scatter_objects(session, rules, {.types = {{"LTlt"}}, .radius = 2, .erase = random.chance(0.3f)}, at);
    }
}

void any_edit(EditSession& session, Random& random) {
    const int kind = random.below(10);
    if (kind < 6) return any_stroke(session, random);
    if (kind < 9) return any_object_edit(session, random);
    const vec2 corner = any_playable_point(random) * 0.6f;
    const CopiedArea area =
        copy_area(session.document(), corners_between(session.document(), corner, corner + vec2(640, 384)));
    const PlanTurn turn{random.chance(0.5f), random.below(4)};
    paste_area(session, area, any_playable_point(random) * 0.6f, turn);
}

void require_legal_terrain(const Document& map) {
    REQUIRE(too_high_steps(map.map()->terrain) == 0);
    REQUIRE(stray_ramp_flags(map.map()->terrain) == 0);
    REQUIRE(open_water_edges(map) == 0);
}

std::string owners_of_type(const Document& map, FourCC type) {
    std::vector<Placement> found;
    std::ranges::copy_if(map.placements, std::back_inserter(found),
                         [&](const Placement& object) { return object.type == type; });
    std::ranges::sort(found, {}, [](const Placement& object) {
        return std::pair(object.position.y < playable_middle.y, object.position.x);
    });
    std::string owners;
    for (const Placement& object : found) owners += std::to_string(object.owner);
    return owners;
}

TEST_CASE("symmetry: any edits leave a symmetric, legal map, and each undoes in one step") {
    const int seed = GENERATE(range(0, 12));
    const Symmetry symmetry = all_symmetries[seed % 6];
    Document map = bare_map();
    const Contents at_first = encoded(map);
    EditSession session(map);
    session.set_symmetry(symmetry);
    Random random(seed);
    constexpr int edits = 40;
    for (int i = 0; i < edits; ++i) {
        INFO("seed " << seed << ", edit " << i);
        session.run("Edit", [&] { any_edit(session, random); }, EditSession::IfEmpty::keep);
        REQUIRE_THAT(first_unlike_place(map, symmetry), Catch::Matchers::Equals(""));
        require_legal_terrain(map);
    }
    const Asymmetry left = asymmetry_of(map, symmetry);
    CHECK((left.corners.empty() && left.objects.empty()));
    CHECK(encoded(map) != at_first);
    for (int i = 0; i < edits; ++i) session.undo();
    CHECK(encoded(map) == at_first);
}

TEST_CASE("symmetry: copying one part across makes any map symmetric and legal") {
    const int seed = GENERATE(range(0, 12));
    const Symmetry symmetry = all_symmetries[seed % 6];
    INFO("seed " << seed);
    Document map = bare_map();
    EditSession session(map);
    Random random(100 + seed);
    for (int i = 0; i < 50; ++i) session.run("Edit", [&] { any_edit(session, random); });
    require_legal_terrain(map);
    REQUIRE_FALSE(first_unlike_place(map, symmetry).empty());
    REQUIRE_FALSE(asymmetry_of(map, symmetry).corners.empty());
    session.run("Copy",
                [&] { copy_across(session, symmetry, symmetry == Symmetry::mirror_y ? vec2(0, 1) : vec2(-1, 0)); });
    CHECK_THAT(first_unlike_place(map, symmetry), Catch::Matchers::Equals(""));
    require_legal_terrain(map);
}

TEST_CASE("symmetry: a unit's image faces the other way and belongs to the player who starts there") {
    Document map = map_for(4);
    EditSession session(map);
    REQUIRE(owners_of_type(map, "sloc") == "0132");
    run_steps(session, R"({"op": "symmetry", "mode": "mirror_y"},
        {"op": "place", "kind": "unit", "type": "hfoo", "at": [-500, 300], "facing": 60},
        {"op": "symmetry", "mode": "quarter_turns"},
        {"op": "place", "kind": "unit", "type": "hpea", "at": [-400, 400]},
        {"op": "place", "kind": "unit", "type": "nogr", "at": [0, -256]})");
    CHECK(owners_of_type(map, "hfoo") == "03");
    CHECK(owners_of_type(map, "hpea") == "0132");
    CHECK(owners_of_type(map, "nogr") == std::to_string(owner_of_team(map, hostile_team)));
    const Placement& image = *std::ranges::find(map.placements, vec3(-500, -812, 0), &Placement::position);
    CHECK(glm::degrees(image.facing) == Approx(300));
}

TEST_CASE("symmetry: painted pathing and an object's fields follow") {
    Document map = bare_map();
    EditSession session(map);
    run_steps(session, R"({"op": "symmetry", "mode": "half_turn"},
        {"op": "pathing", "at": [528, 16], "radius": 0.125},
        {"op": "place", "kind": "unit", "type": "nogr", "at": [-500, 300]},
        {"op": "set", "drops": [{"ratf": 100}]})");
    const ivec2 cell = cell_at(map.map()->terrain, {-528, -528});
    CHECK((map.map()->pathing->at(cell.x, cell.y) & PathingMap::no_walk) != 0);
    CHECK((map.map()->pathing->at(cell.x + 1, cell.y) & PathingMap::no_walk) == 0);
    REQUIRE(map.placements.size() == 2);
    CHECK(map.placements[1].item_sets == std::vector<ItemSet>{{{"ratf", 100}}});
}

TEST_CASE("symmetry: a twin keeps the fields that the edit did not change") {
    Document map = bare_map();
    EditSession session(map);
    run_steps(session, R"({"op": "symmetry", "mode": "half_turn"},
        {"op": "place", "kind": "unit", "type": "nogr", "at": [-500, 300]},
        {"op": "symmetry", "mode": "off"},
        {"op": "select", "box": [-600, 200, -400, 400]},
        {"op": "set", "drops": [{"ratf": 100}], "hit_points": 50},
        {"op": "symmetry", "mode": "half_turn"},
        {"op": "move", "by": [64, 0]},
        {"op": "set", "mana": 20})");
    REQUIRE(map.placements.size() == 2);
    const Placement& twin = map.placements[1];
    CHECK((twin.position.x == 436 && twin.unit.mana == 20));
    CHECK((twin.item_sets.empty() && twin.unit.hit_points == -1));
}

TEST_CASE("symmetry: copying across leaves each player one start") {
    const int players = GENERATE(2, 4);
    Document map = map_for(players);
    EditSession session(map);
    run_steps(session, R"({"op": "select", "type": "sloc", "owner": 0}, {"op": "move", "by": [128, -64]},
        {"op": "place", "kind": "unit", "type": "hfoo", "at": [-500, 300]},
        {"op": "copy_across", "mode": "mirror_y", "from": "north"})");
    CHECK(first_unlike_place(map, Symmetry::mirror_y).empty());
    CHECK(owners_of_type(map, "sloc") == (players == 2 ? "01" : "0132"));
    CHECK(owners_of_type(map, "hfoo") == (players == 2 ? "01" : "03"));
    CHECK(closest_symmetry(map) == Symmetry::mirror_y);
    CHECK(contains(refusal([&] { run_steps(session, R"({"op": "copy_across", "mode": "mirror_y", "from": "east"})"); }),
                   "axis"));
}

TEST_CASE("symmetry: removing a player or a strip of the map takes nothing from the other side") {
    Document map = map_for(2);
    EditSession session(map);
    run_steps(session, R"({"op": "symmetry", "mode": "half_turn"}, {"op": "place", "type": "LTlt", "at": [-1900, 0]})");
    session.run("Remove", [&] { remove_player(session, 1); });
    CHECK(owners_of_type(map, "sloc") == "0");
    run_steps(session, R"({"op": "resize", "west": -4, "east": 4})");
    CHECK(std::ranges::count(map.placements, FourCC("LTlt"), &Placement::type) == 1);
}

TEST_CASE("symmetry: Turtle Rock's ground can be copied across and stays as legal as it was", "[corpus]") {
    Document map = open_plain(corpus("maps/2.0.3_TurtleRock_w3e12.w3x"));
    const int strays = stray_ramp_flags(map.map()->terrain);
    EditSession session(map);
    REQUIRE_FALSE(asymmetry_of(map, Symmetry::half_turn).objects.empty());
    run_steps(session, R"({"op": "copy_across", "mode": "half_turn", "from": "west"})");
    const Asymmetry left = asymmetry_of(map, Symmetry::half_turn);
    CHECK((left.corners.empty() && left.objects.empty()));
    CHECK(start_locations(map).size() == 4);
    CHECK(too_high_steps(map.map()->terrain) == 0);
    CHECK(stray_ramp_flags(map.map()->terrain) <= 2 * strays);
}

} // namespace
} // namespace farsight::test
