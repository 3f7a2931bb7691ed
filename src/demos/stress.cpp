#include "core/parallel.h"
#include "core/random.h"
#include "demos/demo_map.h"
#include "demos/stress_art.h"
#include "stand_ins/kit/pattern.h"
#include "world/map_ground.h"

namespace farsight {
namespace {

constexpr int stress_tiles = 480;
constexpr int instance_count = 50'000;
constexpr int crowd_count = 2'000;
// The crowd fills this box over the map's centre, where the game's camera looks.
constexpr Box crowd{{-820, -470, 40}, {820, 470, 240}};
constexpr float clearing = 1100;

void shape_terrain(MapTerrain& terrain) {
    parallel_for(terrain.height, [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < terrain.width; ++x) {
            const vec2 uv = vec2(x, y) / static_cast<float>(stress_tiles);
            const float wild = glm::smoothstep(0.03f, 0.1f, glm::length(uv - 0.5f));
            const float z = wild * 1500 * (tiling_clouds(uv, {10, 10}, 1) - 0.5f);
            Corner& corner = terrain.at(x, y);
            corner.height = terrain_level(z);
            corner.water = z < -280;
            corner.water_level = terrain_level(-230);
            corner.ground = z < -270 ? 0 : z > 330 ? 1 : tiling_clouds(uv, {30, 30}, 2) > 0.55f ? 3 : 2;
        }
    });
}

// Towers are units, so that they have an owner.
FourCC type_of(int model) {
    return FourCC(fmt::format("{}{:03X}", model % stress_orb_stride == stress_orb_stride - 1 ? 'h' : 'D', model));
}

void scatter(DemoMap& map, Random& random) {
    const Heightfield ground = ground_of(map.terrain);
    const float reach = -map.terrain.origin.x - tile_size;
    for (int i = 0; i < instance_count - crowd_count; ++i) {
        vec2 place(0);
        while (glm::length(place) < clearing || ground_height(ground, place) < -300) {
            place = {random.between(-reach, reach), random.between(-reach, reach)};
        }
        const int model = i % stress_model_count;
        const bool orb = model % stress_orb_stride == 0;
        Placement& placement = map.place(type_of(model), {place, ground_height(ground, place) + (orb ? 110 : 0)},
                                         random.between(0, 2 * pi));
        if (placement.kind == PlacementKind::unit) {
            placement.owner = random.below(24);
        } else {
            placement.scale = vec3(random.between(0.8f, 1.3f) * (orb ? 2 : 1));
        }
        if (orb) placement.flags |= Placement::fixed_z_flag;
    }
}

void gather_crowd(DemoMap& map, Random& random) {
    for (int i = 0; i < crowd_count; ++i) {
        const vec3 share{random.unit(), random.unit(), random.unit()};
        const FourCC type = type_of(i * stress_orb_stride % stress_model_count);
        map.place(type, crowd.min + share * crowd.size(), random.between(0, 2 * pi)).flags |= Placement::fixed_z_flag;
    }
}

} // namespace

std::shared_ptr<MemorySource> stress_files() {
    auto files = std::make_shared<MemorySource>("demo:stress");
    add_stress_art(*files);
    DemoMap map(stress_tiles, {"Ldrt", "Lrok", "Lgrs", "Lgrd"}, {"CLgr"});
    for (int model = 0; model < stress_model_count; ++model) {
        const FourCC type = type_of(model);
        map.define(type, type[0] == 'h' ? FourCC("hfoo") : FourCC("LRrk"), fmt::format("Model {}", model),
                   stress_model_path(model));
    }
    shape_terrain(map.terrain);
    Random random(6);
    scatter(map, random);
    gather_crowd(map, random);
    map.write("Farsight Stress Test", *files);
    return files;
}

} // namespace farsight
