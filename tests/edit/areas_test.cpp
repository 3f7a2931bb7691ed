#include "edit/areas.h"

#include <set>

#include "edit/brush_preview.h"
#include "edit/dab.h"
#include "support/edit_steps.h"
#include "support/legal_terrain.h"
#include "world/appearance.h"
#include "world/pathing/pathing.h"

namespace farsight::test {
namespace {

// In the box from (-1280, -1280) to (0, -256): a plateau with a ramp on its east, a pond, and a footman.
constexpr std::string_view plateau_and_pond = R"(
    {"op": "cliff", "at": [-896, -896], "radius": 1, "shape": "square"},
    {"op": "ramp", "at": [-640, -896], "radius": 1.5},
    {"op": "ground", "at": [-896, -896], "radius": 1, "ground": "Lgrs"},
    {"op": "water", "at": [-256, -512], "radius": 0.5, "depth": "deep"},
    {"op": "place", "kind": "unit", "type": "hfoo", "at": [-900, -850], "facing": 0})";

const Corner& corner_nearest(const Document& map, vec2 point) {
    const ivec2 at = nearest_corner(map, point);
    return map.map()->terrain.at(at.x, at.y);
}

bool stops_walkers(const PathingMap& grid, const Document& map, vec2 point) {
    const ivec2 cell = cell_at(map.map()->terrain, point);
    return (grid.at(cell.x, cell.y) & PathingMap::no_walk) != 0;
}

std::ptrdiff_t count_of_type(const Document& map, FourCC type) {
    return std::ranges::count(map.placements, type, &Placement::type);
}

TEST_CASE("areas: a paste brings ground, cliffs, ramps, water and objects, turned or flipped") {
    const bool flip = GENERATE(false, true);
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, plateau_and_pond);
    run_steps(session, fmt::format(R"({{"op": "copy_area", "box": [-1280, -1280, 0, -256]}},
        {{"op": "paste_area", "at": [640, 640], "turn": 90, "flip": {}}})",
                                   flip));
    const auto pasted = [&](vec2 point) {
        const vec2 offset = point - vec2(-640, -768);
        return vec2(640, 640) + vec2(-offset.y, flip ? -offset.x : offset.x);
    };
    for_each_in({{-10, -10}, {1, -1}}, [&](ivec2 at) {
        const Corner& from = corner_nearest(map, vec2(at) * tile_size);
        const Corner& to = corner_nearest(map, pasted(vec2(at) * tile_size));
        CHECK(std::tie(from.height, from.layer, from.ground, from.ramp, from.water) ==
              std::tie(to.height, to.layer, to.ground, to.ramp, to.water));
    });
    CHECK(corner_nearest(map, pasted({-640, -896})).ramp);
    CHECK(water_surface_at(map, pasted({-256, -512})));
    const Placement& footman = map.placements.back();
    CHECK(footman.position == vec3(pasted({-900, -850}), 128));
    CHECK(glm::degrees(footman.facing) == Approx(flip ? 270 : 90));
}

TEST_CASE("areas: a paste from another tileset's map brings its ground types along") {
    const TempFolder folder;
    Document source = blank_map();
    {
        EditSession session(source);
        run_steps(session, plateau_and_pond);
    }
    save_to(source, folder / "source.w3x");
    Document map = open_files(new_map_files({.tiles = {32, 32}, .tileset = 'B'}));
    const Contents before = encoded(map);
    EditSession session(map);
    run_steps(session, R"({"op": "copy_area", "map": "source.w3x", "box": [-1280, -1280, 0, -256]},
        {"op": "paste_area", "at": [-640, -768]})",
              folder.path());
    CHECK(map.map()->terrain.ground_ids.at(corner_nearest(map, {-896, -896}).ground) == FourCC("Lgrs"));
    CHECK(count_of_type(map, "hfoo") == 1);
    session.undo();
    CHECK(encoded(map) == before);
}

TEST_CASE("areas: a fill takes a box, or what joins a point on its level") {
    Document map = blank_map();
    EditSession session(map);
    const auto corners_of_ground = [&](int ground) {
        return std::ranges::count(map.map()->terrain.corners, ground, &Corner::ground);
    };
    run_steps(session, R"({"op": "cliff", "at": [0, 0], "radius": 2, "shape": "square"},
        {"op": "fill", "at": [0, 0], "ground": "Lgrs"}, {"op": "fill", "box": [512, 512, 896, 640], "ground": "Lrok"})");
    CHECK(corners_of_ground(4) == 25);
    CHECK(corners_of_ground(3) == 8);
}

TEST_CASE("units wade through the shallow preset, and not through the deep one") {
    Document map = blank_map();
    EditSession session(map);
    run_steps(
        session,
        R"({"op": "water", "at": [-640, 0], "depth": "shallow"}, {"op": "water", "at": [640, 0], "depth": "deep"})");
    CHECK(water_surface_at(map, {-640, 0}));
    CHECK_FALSE(stops_walkers(*map.map()->pathing, map, {-640, 0}));
    CHECK(stops_walkers(*map.map()->pathing, map, {640, 0}));
}

TEST_CASE("a brush's preview names the corners that a dab changes, or says why there are none") {
    Document map = open_files(new_map_files({.tiles = {64, 64}}));
    EditSession session(map);
    Random random(5);
    std::array<int, 2> outcomes{};
    for (int i = 0; i < 150; ++i) {
        Brush brush{.kind = static_cast<BrushKind>(random.below(static_cast<int>(BrushKind::colour)))};
        if (brush.kind == BrushKind::noise) continue; // which corners it leaves alone is a matter of chance
        brush.radius = random.between(1, 4);
        brush.ground = random.below(2);
        brush.erase = random.chance(0.3f);
        const float x = random.between(-1500, 1500);
        const vec2 at(x, random.between(-1500, 1500));
        const MapTerrain before = map.map()->terrain;
        const BrushPreview preview = preview_brush(map, brush, at);
        dab(session, brush, at);
        std::vector<ivec2> changed;
        const auto look = [](const Corner& of) {
            return std::tuple(of.height, of.layer, of.ground, of.ramp, of.blight, of.water,
                              of.water ? of.water_level : 0);
        };
        for_each_in(before.all_corners(), [&](ivec2 corner) {
            if (look(before.at(corner.x, corner.y)) != look(map.map()->terrain.at(corner.x, corner.y)))
                changed.push_back(corner);
        });
        INFO("dab " << i);
        REQUIRE((preview.corners == changed) == true);
        REQUIRE(preview.why_not.empty() != changed.empty());
        ++outcomes[changed.empty() ? 0 : 1];
    }
    CHECK(std::ranges::min(outcomes) > 15);
}

TEST_CASE("scatter: a full wood is solid, keeps off cliffs and water, and is erased again") {
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, plateau_and_pond);
    run_steps(session, R"({"op": "select", "type": "sloc"}, {"op": "move", "by": [0, -1024]})");
    const std::string wood = R"({"op": "scatter", "types": ["LTlt"], "at": [0, 0], "radius": 9})";
    run_steps(session, wood);
    const std::ptrdiff_t trees = count_of_type(map, "LTlt");
    const GamePathing pathing(map);
    for_each_in({{4, 4}, {16, 16}},
                [&](ivec2 cell) { CHECK(stops_walkers(pathing.grid(), map, vec2(cell) * cell_size)); });
    for (const Placement& tree : map.placements) {
        if (tree.type != FourCC("LTlt")) continue;
        CHECK_FALSE(water_surface_at(map, tree.position));
        CHECK_FALSE(stops_walkers(*map.map()->pathing, map, tree.position));
    }
    run_steps(session, wood);
    CHECK(count_of_type(map, "LTlt") == trees);
    run_steps(session, R"({"op": "scatter", "types": ["LTlt"], "at": [0, 0], "radius": 10, "erase": true})");
    CHECK(count_of_type(map, "LTlt") == 0);
    CHECK(count_of_type(map, "hfoo") == 1);
}

TEST_CASE("scatter: footprints never overlap, however close the spacing") {
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, R"({"op": "symmetry", "mode": "mirror_x"},
        {"op": "scatter", "types": ["LTlt"], "at": [[-100, 0], [0, 200]], "spacing": 40})");
    REQUIRE(count_of_type(map, "LTlt") > 15);
    float least_gap = tile_size;
    for (const Placement& a : map.placements) {
        for (const Placement& b : map.placements) {
            const vec2 apart = glm::abs(a.position - b.position);
            if (a.id < b.id && a.type == b.type) least_gap = std::min(least_gap, std::max(apart.x, apart.y));
        }
    }
    CHECK(least_gap == tile_size);
}

TEST_CASE("scatter: density and weights set the numbers, and looks vary within the type's limits") {
    Document map = open_files(new_map_files({.tiles = {64, 64}}));
    EditSession session(map);
    run_steps(session,
              R"({"op": "scatter", "types": {"LTlt": 3, "ATtr": 1}, "at": [0, 0], "radius": 20, "density": 0.5})");
    const double spots = pi * 20 * 20;
    CHECK(count_of_type(map, "LTlt") / spots == Approx(0.375).margin(0.04));
    CHECK(count_of_type(map, "ATtr") / spots == Approx(0.125).margin(0.03));
    std::set<i32> variations;
    for (const Placement& tree : map.placements) {
        if (tree.type != FourCC("LTlt")) continue;
        const Appearance type = appearance_of(map, tree, ArtMode::sd);
        REQUIRE((tree.scale.x >= type.min_scale && tree.scale.x <= type.max_scale && tree.variation < type.variations));
        variations.insert(tree.variation);
    }
    CHECK(variations.size() > 1);
}

TEST_CASE("the steps for areas, symmetry and scatter name what is wrong with them") {
    Document map = blank_map();
    EditSession session(map);
    const auto why = [&](std::string_view step) { return refusal([&] { run_steps(session, step); }); };
    CHECK(contains(why(R"({"op": "paste_area", "at": [0, 0]})"), "no area has been copied"));
    CHECK(contains(why(R"({"op": "copy_area", "box": [0, 0, 10, 500]})"), "at least one tile"));
    CHECK(
        contains(why(R"({"op": "copy_area", "box": [0, 0, 500, 500]}, {"op": "paste_area", "at": [0, 0], "turn": 45})"),
                 "multiple of 90"));
    CHECK(contains(why(R"({"op": "fill", "ground": "Lgrs"})"), "either"));
    CHECK(contains(why(R"({"op": "fill", "ground": "Lgrs", "at": [90000, 0]})"), "outside the map"));
    CHECK(contains(why(R"({"op": "scatter", "types": [], "at": [0, 0]})"), "\"types\""));
    CHECK(contains(why(R"({"op": "scatter", "types": ["LTlt"], "at": [90000, 0]})"), "off the ground"));
    CHECK(contains(why(R"({"op": "copy_across", "from": "west"})"), "choose a symmetry"));
    CHECK_FALSE(session.unsaved());
    run_steps(session, R"({"op": "scatter", "types": ["Zzzz"], "at": [0, 0]})");
    CHECK(contains(notices_of(session), "no table defines the type Zzzz"));
}

} // namespace
} // namespace farsight::test
