#include <fmt/core.h>

#include "core/random.h"
#include "demos/army_art.h"
#include "demos/demo_map.h"
#include "stand_ins/kit/pattern.h"
#include "world/map_ground.h"

namespace farsight {
namespace {

constexpr int army_map_tiles = 96;
// Companies stand on a grid, and a grove takes the place of some.
constexpr int plots_a_side = 12;
constexpr float plot_width = 850;
constexpr ivec2 company_size(5, 8);
constexpr float rank_spacing = 88;
constexpr int trees_in_a_grove = 12;

FourCC soldier_type(int kind) {
    return FourCC(fmt::format("h00{}", kind));
}

FourCC army_tree_type(int kind) {
    return FourCC(fmt::format("D00{}", kind));
}

void shape_battlefield(MapTerrain& terrain) {
    for (int y = 0; y < terrain.height; ++y) {
        for (int x = 0; x < terrain.width; ++x) {
            const vec2 uv = vec2(x, y) / float{army_map_tiles};
            const float wear = tiling_clouds(uv, {14, 14}, 2);
            terrain.at(x, y).height = terrain_level(260 * (tiling_clouds(uv, {5, 5}, 1) - 0.5f));
            terrain.at(x, y).ground = wear > 0.64f ? 0 : wear > 0.42f ? 1 : 2;
        }
    }
}

void fill_plots(DemoMap& map) {
    const Heightfield ground = ground_of(map.terrain);
    Random random(16);
    const auto place = [&](FourCC type, vec2 at, float spread, float facing) -> Placement& {
        at += vec2{random.between(-spread, spread), random.between(-spread, spread)};
        return map.place(type, {at, ground_height(ground, at)}, facing);
    };
    for (int plot = 0; plot < plots_a_side * plots_a_side; ++plot) {
        const ivec2 cell(plot % plots_a_side, plot / plots_a_side);
        const vec2 middle = (vec2(cell) - (plots_a_side - 1) / 2.0f) * plot_width;
        if ((cell.x + 3 * cell.y) % 7 == 0) {
            for (int tree = 0; tree < trees_in_a_grove; ++tree) {
                const float facing = random.between(0, 2 * pi), scale = random.between(0.8f, 1.15f);
                place(army_tree_type(tree % army_tree_kinds), middle, 0.38f * plot_width, facing).scale = vec3(scale);
            }
            continue;
        }
        // The two halves of the field face each other.
        const bool western = middle.x < 0;
        const int kind = random.below(army_soldier_kinds), owner = 2 * random.below(4) + (western ? 0 : 1);
        for (int soldier = 0; soldier < company_size.x * company_size.y; ++soldier) {
            const vec2 rank =
                vec2(ivec2(soldier % company_size.x, soldier / company_size.x)) - vec2(company_size - 1) / 2.0f;
            const float facing = (western ? 0 : pi) + random.between(-0.3f, 0.3f);
            place(soldier_type(kind), middle + rank * rank_spacing, 12, facing).owner = owner;
        }
    }
}

} // namespace

std::shared_ptr<MemorySource> army_files() {
    auto files = std::make_shared<MemorySource>("demo:army");
    add_army_art(*files);
    DemoMap map(army_map_tiles, {"Ldrt", "Lgrs", "Lgrd"}, {"CLgr"});
    constexpr std::array<std::string_view, army_soldier_kinds> soldiers{"Spearman", "Swordsman", "Guard", "Champion"};
    for (int kind = 0; kind < army_soldier_kinds; ++kind)
        map.define(soldier_type(kind), "hfoo", soldiers[kind], army_soldier_path(kind));
    for (int kind = 0; kind < army_tree_kinds; ++kind)
        map.define(army_tree_type(kind), "LRrk", kind == 0 ? "Oak" : "Elm", army_tree_path(kind));
    shape_battlefield(map.terrain);
    fill_plots(map);
    map.write("Farsight Army", *files);
    add_summer_sky(*files);
    return files;
}

} // namespace farsight
