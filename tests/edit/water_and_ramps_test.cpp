#include "support/edit_fixtures.h"
#include "support/legal_terrain.h"
#include "world/map_ground.h"
#include "world/pathing/terrain_rules.h"

namespace farsight::test {
namespace {

void drag(EditSession& session, const Brush& brush, vec2 from, vec2 to) {
    const Brush stroke = anchored(brush, session.document(), from);
    session.run("Drag", [&] {
        for (int i = 0; i <= 12; ++i) apply_brush(session, stroke, glm::mix(from, to, i / 12.0f));
    });
}

Brush random_cliff_or_ramp(Random& random) {
    return {.kind = random.chance(0.45f) ? BrushKind::cliff : BrushKind::ramp,
            .shape = random.chance(0.8f) ? BrushShape::square : BrushShape::circle,
            .radius = static_cast<float>(1 + random.below(3)),
            .level = 2 + random.below(2),
            .erase = random.chance(0.2f)};
}

TEST_CASE("water ends at a bank or joins other water, whatever is painted, erased or dug") {
    Document map = blank_map();
    EditSession session(map);
    Random random(GENERATE(1, 2, 3));
    const auto somewhere = [&] { return vec2(random.between(-1800, 1800), random.between(-1800, 1800)); };
    for (int i = 0; i < 6; ++i) dab(session, {.radius = 9, .falloff = 1, .amount = 250}, somewhere());
    int most_wet = 0;
    for (int i = 0; i < 40; ++i) {
        constexpr std::array kinds{BrushKind::water, BrushKind::water, BrushKind::water, BrushKind::lower,
                                   BrushKind::cliff};
        Brush brush{.kind = kinds[random.below(5)], .radius = random.between(1, 4), .amount = 30.0f * random.below(3)};
        brush.layer_step = random.chance(0.5f) ? 1 : -1;
        brush.erase = random.chance(0.15f);
        if (brush.kind == BrushKind::water && random.chance(0.2f)) brush.level = random.between(-50, 200);
        const vec2 from = somewhere();
        drag(session, brush, from, glm::mix(from, somewhere(), 0.4f));
        INFO("stroke " << i << ", " << brush_names[static_cast<int>(brush.kind)]);
        REQUIRE(open_water_edges(map) == 0);
        most_wet = std::max<int>(most_wet, std::ranges::count(map.map()->terrain.corners, true, &Corner::water));
    }
    CHECK(most_wet > 150);
}

TEST_CASE("a channel that is dug to lower water joins it") {
    Document map = blank_map();
    EditSession session(map);
    dab(session, {.kind = BrushKind::water, .falloff = 0, .amount = 60, .level = -50}, {1024, 0});
    drag(session, {.kind = BrushKind::water, .radius = 1, .falloff = 0, .amount = 40}, {-1024, 0}, {1024, 0});
    for (int x = -1024; x <= 1024; x += 128)
        CHECK(water_surface_at(map, {x, 0}).value_or(0) == Approx(-50).margin(0.25));
}

TEST_CASE("water that is dragged down to Turtle Rock's sea leaves no slab", "[corpus]") {
    Document map = open_plain(corpus("maps/2.0.3_TurtleRock_w3e12.w3x"));
    const int before = open_water_edges(map);
    const std::vector<Corner> corners = map.map()->terrain.corners;
    EditSession session(map);
    drag(session, {.kind = BrushKind::water, .amount = GENERATE(0.0f, 64.0f)}, map.ground.position_of({72, 46}),
         map.ground.position_of({76, 43}));
    CHECK((map.map()->terrain.corners != corners) == true);
    CHECK(open_water_edges(map) <= before);
}

TEST_CASE("a ramp goes round a cliff's outer corner") {
    Document map = blank_map();
    EditSession session(map);
    dab(session, {.kind = BrushKind::cliff, .shape = BrushShape::square, .radius = 4});
    dab(session, {.kind = BrushKind::ramp, .radius = 3}, {512, 512});
    CHECK(map.map()->terrain.at(21, 21).ramp);
    for_each_in(cells_of_tiles({{19, 19}, {22, 22}}),
                [&](ivec2 cell) { CHECK((map.map()->pathing->at(cell.x, cell.y) & PathingMap::no_walk) == 0); });
    dab(session, {.kind = BrushKind::ramp, .radius = 3, .erase = true}, {512, 512});
    CHECK(std::ranges::count(map.map()->terrain.corners, true, &Corner::ramp) == 0);
}

TEST_CASE("no cliff or ramp edit leaves a ramp flag without a ramp") {
    Document map = blank_map();
    EditSession session(map);
    Random random(8);
    std::ptrdiff_t flags_seen = 0;
    for (int i = 0; i < 500; ++i) {
        dab(session, random_cliff_or_ramp(random), {random.between(-1100, 1100), random.between(-1100, 1100)});
        REQUIRE(stray_ramp_flags(map.map()->terrain) == 0);
        flags_seen += std::ranges::count(map.map()->terrain.corners, true, &Corner::ramp);
    }
    CHECK(flags_seen > 2000);
}

TEST_CASE("no edit of the World Editor's ramps leaves a flag without a ramp", "[corpus]") {
    Document map = open_plain(corpus("maps/1.32_Ponds_v1.4.w3x"));
    const MapTerrain& terrain = map.map()->terrain;
    std::vector<ivec2> ramps;
    for_each_in(terrain.all_corners(), [&](ivec2 at) {
        if (terrain.at(at.x, at.y).ramp) ramps.push_back(at);
    });
    REQUIRE_FALSE(ramps.empty());
    const int before = stray_ramp_flags(terrain);
    EditSession session(map);
    Random random(9);
    for (int script = 0; script < 80; ++script) {
        const vec2 ramp = map.ground.position_of(ramps[random.below(static_cast<int>(ramps.size()))]);
        for (int i = 0; i < 4; ++i)
            dab(session, random_cliff_or_ramp(random),
                ramp + vec2(random.between(-500, 500), random.between(-500, 500)));
        REQUIRE(stray_ramp_flags(terrain) <= before);
        while (session.undo()) {
        }
    }
}

} // namespace
} // namespace farsight::test
