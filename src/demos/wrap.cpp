#include "demos/wrap.h"

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "core/progress.h"
#include "stand_ins/kit/model_parts.h"
#include "stand_ins/models/shapes.h"
#include "storage/assets.h"
#include "world/document.h"
#include "world/tiling_noise.h"

namespace farsight {
namespace {

constexpr int side = 1024;
constexpr float height_scale = 150;
constexpr float water_level = 14;
// The models are built at Warcraft's scale.
constexpr float metres_per_unit = 1 / 40.0f;

// The first view looks north over these.
constexpr vec2 village{-14, 6};
constexpr vec2 lake{45, 95};
constexpr vec2 summit{-60, 290};

float bump(vec2 position, vec2 centre, float radius) {
    vec2 apart = position - centre;
    apart -= glm::round(apart / float{side}) * float{side};
    return std::exp(-glm::dot(apart, apart) / (radius * radius));
}

// Crests where the noise crosses zero, with the finer octaves only on high ground (Musgrave's ridged multifractal).
float ridges(vec2 uv) {
    float sum = 0;
    float strength = 0.6f;
    for (int octave = 0; octave < 5; ++octave) {
        const float noise = tiling_noise(uv + 0.31f * static_cast<float>(octave), ivec2(6 << octave), 20 + octave);
        // Small crests are blunt: every crease costs triangles.
        const float bluntness = 0.003f * static_cast<float>(1 << octave);
        const float crest = std::max(1.05f - std::sqrt(noise * noise + bluntness), 0.0f);
        sum += strength * crest * crest;
        strength *= 0.2f + 0.28f * crest;
    }
    return sum;
}

// How far from the river, which winds from west to east through the lake and meets itself at the seam.
float from_river(vec2 position) {
    const float turn = (position.x - lake.x) / side * 2 * pi;
    const float apart = position.y - lake.y - 95 * std::sin(turn) + 45 * std::sin(2 * turn) - 14 * std::sin(7 * turn);
    return std::abs(std::remainder(apart, float{side}));
}

float height_at(vec2 position) {
    const vec2 plain = position / float{side};
    const vec2 uv = plain + vec2(tiling_fractal(plain, {6, 6}, 2, 11), tiling_fractal(plain, {6, 6}, 2, 12)) * 0.016f;
    const vec2 warped = uv * float{side};
    const float river = from_river(warped);
    const float home = bump(position, (village + lake) / 2.0f, 120);
    const float range = tiling_noise(uv, {3, 3}, 13) + 1.2f * bump(position, summit, 170) - 1.4f * home;
    const float mountains = glm::smoothstep(-0.45f, 1.25f, range) * glm::smoothstep(0.0f, 150.0f, river);

    float above_water = 4 + tiling_fractal(uv, {4, 4}, 4, 14, 0.45f) * 17 * (1 - 0.7f * home);
    if (mountains > 0) above_water += mountains * 106 * ridges(uv);
    above_water -= 16 * bump(warped, lake, 55);
    above_water = std::lerp(std::min(above_water, -3.0f), above_water, glm::smoothstep(3.0f, 36.0f, river));
    above_water = std::lerp(above_water, 4.0f, std::min(1.1f * bump(position, village, 42), 0.9f));
    // Steeper at the waterline, so that beaches stay narrow.
    above_water += 1.5f * std::tanh(above_water);
    return std::clamp(water_level + above_water, 0.0f, height_scale);
}

// Makes models as files of the scene, and sets them on its ground.
class Settler {
public:
    Settler(Document& scene, MemorySource& files) : scene_(scene), files_(files) {}

    std::string model(std::string_view name, shapes::Shape* shape, Paint paint) {
        MeshBuilder mesh(hash_text(name));
        shape(mesh, paint);
        const std::string file = fmt::format("{}.mdx", name);
        files_.add(file, mdx::write(palette_model(mesh, name)));
        return file;
    }

    // `lift` is above the ground or the water, whichever is higher.
    void place(const std::string& file, vec2 at, float size, float lift = 0, std::optional<float> facing = {}) {
        at -= glm::floor(at / float{side} + 0.5f) * float{side};
        Placement placement;
        placement.kind = PlacementKind::model;
        placement.model = file;
        placement.position = {at, std::max(ground_height(scene_.ground, at), water_level) + lift};
        placement.facing = facing.value_or(random.between(0, 2 * pi));
        placement.scale = vec3(size * metres_per_unit);
        placement.owner = random.below(2);
        scene_.add(std::move(placement));
    }

    vec2 anywhere() {
        const float x = random.unit();
        return (vec2(x, random.unit()) - 0.5f) * float{side};
    }
    vec2 near(vec2 centre, float least, float most) {
        const float angle = random.between(0, 360);
        return centre + vec2(polar(angle, random.between(least, most)));
    }
    float above_water(vec2 at) const { return ground_height(scene_.ground, at) - water_level; }
    bool is_land(vec2 at, float least_upright) const {
        return above_water(at) > 2 && ground_normal(scene_.ground, at).z > least_upright;
    }

    Random random{7};

private:
    Document& scene_;
    MemorySource& files_;
};

void settle_village(Settler& settler, vec2 centre, std::span<const std::string> houses, const std::string& windmill,
                    const std::string& campfire) {
    settler.place(campfire, centre, 1.5f);
    for (int i = 0; i < 7; ++i) {
        const float angle = static_cast<float>(i) * 46 + settler.random.between(-50, -38);
        const vec2 at = centre + vec2(polar(angle, settler.random.between(13, 21)));
        if (settler.is_land(at, 0.97f))
            settler.place(houses[i % houses.size()], at, 1.5f, 0, glm::radians(angle + 180));
    }
    if (const vec2 at = centre + vec2(-24, 22); settler.is_land(at, 0.93f))
        settler.place(windmill, at, 2.3f, 0, glm::radians(-65.0f));
}

std::vector<vec2> settle_villages(Settler& settler) {
    const std::array houses{settler.model("Cottage", shapes::cottage, Paint::thatch),
                            settler.model("TownHouse", shapes::town_house, Paint::tile),
                            settler.model("Farm", shapes::cottage, Paint::tile)};
    const std::string windmill = settler.model("Windmill", shapes::windmill, Paint::tile);
    const std::string campfire = settler.model("Campfire", shapes::campfire, Paint::flame);
    const std::string sheep = settler.model("Sheep", shapes::critter, Paint::white);
    const std::string soldier = settler.model("Footman", shapes::soldier, Paint::steel);

    std::vector<vec2> centres{village};
    for (int tries = 0; tries < 400 && centres.size() < 6; ++tries) {
        const vec2 at = settler.anywhere();
        const auto crowded = [&](vec2 other) { return bump(at, other, 190) > 0.37f; };
        if (settler.is_land(at, 0.992f) && settler.above_water(at) < 14 && std::ranges::none_of(centres, crowded))
            centres.push_back(at);
    }
    for (const vec2 centre : centres) {
        settle_village(settler, centre, houses, windmill, campfire);
        for (int i = 0; i < 4; ++i) settler.place(soldier, settler.near(centre, 3, 8), 0.9f);
        for (int i = 0; i < 12; ++i) {
            if (const vec2 at = settler.near(centre + vec2(16, -24), 0, 12); settler.is_land(at, 0.95f))
                settler.place(sheep, at, 1.1f);
        }
    }
    return centres;
}

void plant_woods(Settler& settler, std::span<const vec2> villages) {
    const std::array pines{settler.model("PineTree", shapes::conifer, Paint::pine),
                           settler.model("FirTree", shapes::conifer, Paint::teal_leaf)};
    const std::array leafy{settler.model("OakTree", shapes::broadleaf, Paint::leaf),
                           settler.model("BeechTree", shapes::broadleaf, Paint::lime),
                           settler.model("FallTree", shapes::broadleaf, Paint::autumn)};
    const std::string bush = settler.model("Bush", shapes::bush, Paint::leaf);
    const std::string rock = settler.model("Rock", shapes::boulder, Paint::rock);

    Random& random = settler.random;
    for (int tries = 0; tries < 30000; ++tries) {
        const vec2 at = settler.anywhere();
        const float altitude = settler.above_water(at);
        const auto in_village = [&](vec2 centre) { return bump(at, centre, 40) > 0.37f; };
        if (!settler.is_land(at, 0.84f) || altitude > 62 || std::ranges::any_of(villages, in_village)) continue;
        const float wood = tiling_fractal(at / float{side}, {9, 9}, 2, 31);
        const float size = random.between(0.75f, 1.3f);
        if (random.chance(glm::smoothstep(0.1f, 0.45f, wood) * 0.8f + 0.008f)) {
            const bool high = altitude + random.between(-8, 8) > 14;
            settler.place(high ? pines[random.below(2)] : leafy[random.chance(0.1f) ? 2 : random.below(2)], at, size,
                          -0.3f);
        } else if (random.chance(0.06f)) {
            settler.place(altitude > 18 || random.chance(0.3f) ? rock : bush, at, size, -0.2f);
        }
    }
}

void fill_water_and_air(Settler& settler) {
    const std::string ship = settler.model("Ship", shapes::ship, Paint::canvas);
    const std::string birds = settler.model("Birds", shapes::birds, Paint::white);
    const std::string dragon = settler.model("Dragon", shapes::dragon, Paint::red);
    settler.place(ship, lake, 1.6f, 0, glm::radians(200.0f));
    settler.place(birds, lake + vec2(-25, -30), 3, 4);
    settler.place(dragon, village + vec2(45, 25), 2.4f, 22, glm::radians(205.0f));
    for (int i = 0; i < 160; ++i) {
        const vec2 at = settler.anywhere();
        if (settler.above_water(at) < -3.5f) settler.place(ship, at, 1.4f);
        if (i % 6 == 0) settler.place(birds, at, 3, 14);
        if (i % 3 == 1 && settler.above_water(at) > 70) settler.place(dragon, at, 2.4f, 18);
    }
}

} // namespace

Heightfield wrap_demo_ground() {
    Heightfield ground{side, side, 1, vec2(-0.5f * side), true, CellSplit::alternating, {}};
    ground.heights.resize(std::size_t{side} * side);
    parallel_for(side, [&](std::size_t row) {
        const int y = static_cast<int>(row);
        for (int x = 0; x < side; ++x) ground.at(x, y) = height_at(ground.position_of({x, y}));
    });
    return ground;
}

Document open_wrap_demo(Progress& progress) {
    progress.begin("Making the demo", 2);
    Document scene;
    scene.name = "demo:wrap";
    scene.ground = wrap_demo_ground();
    scene.body = Landscape{.height_scale = height_scale,
                           .water_level = water_level,
                           .view_distance = 500,
                           .sun_bearing = 115,
                           .sun_elevation = 34};
    progress.step();

    const auto files = std::make_shared<MemorySource>(scene.name);
    Settler settler(scene, *files);
    plant_woods(settler, settle_villages(settler));
    fill_water_and_air(settler);
    for (const std::string_view path : kit_texture_paths()) files->add(path, write_tga(*kit_texture(path)));
    scene.files = files;
    scene.assets = std::make_shared<Assets>(files, nullptr, 'L');
    return scene;
}

} // namespace farsight
