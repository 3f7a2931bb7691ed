#include "demos/island_land.h"

#include <algorithm>

#include "stand_ins/kit/pattern.h"
#include "world/water_level.h"

namespace farsight::island {
namespace {

constexpr int tiles = 64;
constexpr float mountain_height = 1150;

enum Ground : u8 { sand, dirt, field, worn_grass, cobbles, grass, dark_grass, rock, snow };
constexpr std::array<FourCC, 9> ground_ids{"Zsan", "Ldrt", "Vcrp", "Ldrg", "Vcbp", "Lgrs", "Lgrd", "Lrok", "Wsnw"};

int layer_at(vec2 place) {
    const float wobble = 2 * noise(place, 12, 2);
    if (inside_oval(place, {-5, 10.5f}, {4.6f, 2.8f}) > 0) return 4;
    const bool courtyard = inside_box(place, {-3, -2}, {3, 5}) >= 0 || inside_box(place, {-4, 0}, {4, 5}) >= 0;
    const bool upland = inside_oval(place, {-4, 9.5f}, {9, 6}) + wobble > 0;
    return courtyard || upland || inside_oval(place, {9.3f, 5.8f}, {2.4f, 2.1f}) > 0 ? 3 : 2;
}

Ground ground_at(vec2 place) {
    if (inland(place) < 1.3f + 2 * noise(place, 12, 3)) return sand;
    if (const float up = up_the_mountain(place) + 0.3f * noise(place, 16, 9); up > 0.36f)
        return up > 0.62f ? snow : rock;
    if (inside_box(place, field_low, field_high) >= 0) return field;
    if (inside_box(place, {-2, -4}, {2, 2}) >= 0 && (place.y > -2 || std::abs(place.x) < 2)) return cobbles;
    if (inside_oval(place, {-6.5f, -2.5f}, {1.8f, 1.8f}) > 0 || inside_oval(place, {-28, 0}, {2.3f, 2.3f}) > 0)
        return cobbles;
    if (from_road(place) < 0.75f) return dirt;
    if (from_road(place) < 1.1f && noise(place, 20, 4) > 0.05f) return worn_grass;
    return noise(place, 9, 5) > 0.07f ? dark_grass : grass;
}

float island_height(vec2 place) {
    const float shore = inland(place);
    const float wild = glm::smoothstep(1.0f, 5.0f, shore) * glm::smoothstep(8.0f, 14.0f, glm::length(place));
    return std::clamp(sea_z + shore * 30, -300.0f, 0.0f) + 150 * noise(place, 8, 6) * wild +
           mountain_height * up_the_mountain(place);
}

// A ramp three corners wide, rising northwards to `top`.
void cut_ramp(MapTerrain& terrain, ivec2 top) {
    const ivec2 centre = keep_corner + top;
    const u8 high = terrain.at(centre.x, centre.y).layer;
    for (int x = -2; x <= 2; ++x) {
        for (int y = -2; y <= 0; ++y) {
            Corner& corner = terrain.at(centre.x + x, centre.y + y);
            corner.layer = y == 0 ? high : high - 1;
            corner.ramp = std::abs(x) < 2;
        }
    }
}

} // namespace

float noise(vec2 place, int cells, u64 seed) {
    return tiling_clouds(place / static_cast<float>(tiles) + 1.0f, ivec2(cells), seed) - 0.5f;
}

float inside_oval(vec2 place, vec2 centre, vec2 radii) {
    return (1 - glm::length((place - centre) / radii)) * std::min(radii.x, radii.y);
}

float inside_box(vec2 place, vec2 low, vec2 high) {
    const vec2 margin = glm::min(place - low, high - place);
    return std::min(margin.x, margin.y);
}

float inland(vec2 place) {
    const float ragged = 6 * noise(place, 7, 1) * glm::smoothstep(7.0f, 14.0f, glm::length(place));
    const float main = std::max({inside_oval(place, {-4, 5}, {17, 15}), inside_oval(place, {-3, 22}, {19, 11}),
                                 inside_oval(place, {14, 15}, {9, 7})});
    const float islets =
        std::max({inside_oval(place, {17, -13}, {7, 5}), inside_oval(place, {-17, -16}, {7.5f, 3.4f}),
                  inside_oval(place, {0, -19}, {3, 2.4f}), inside_oval(place, {22, 29}, {2.6f, 2.4f})});
    const float land = std::max({main + ragged, islets + ragged * 0.6f, inside_oval(place, {9.5f, 6}, {4.5f, 4}),
                                 inside_oval(place, {-14, 0}, {7, 6}), inside_oval(place, {-26.5f, 1}, {6, 7})});
    const float bays = std::max({inside_oval(place, {10.4f, -1.8f}, {5.6f, 4.6f}),
                                 inside_oval(place, {-22, 13}, {6, 4}), inside_oval(place, {-20, 2}, {2, 14})});
    return std::min(land, -bays);
}

float from_road(vec2 place) {
    constexpr std::array<std::array<vec2, 2>, 7> roads{{{{{0, -2}, {0, -5}}},
                                                        {{{-6, -5}, {4, -5}}},
                                                        {{{-6, -5}, {-7, -1}}},
                                                        {{{-7, -1}, {-15, 0}}},
                                                        {{{-15, 0}, {-26, 0}}},
                                                        {{{-2, 3}, {-5, 6}}},
                                                        {{{-5, 6}, {-5, 9}}}}};
    float nearest = tiles;
    for (const auto& [from, to] : roads) {
        const float along = std::clamp(glm::dot(place - from, to - from) / glm::dot(to - from, to - from), 0.0f, 1.0f);
        nearest = std::min(nearest, glm::distance(place, glm::mix(from, to, along)));
    }
    return nearest;
}

float up_the_mountain(vec2 place) {
    const float peaks =
        std::max(inside_oval(place, {-6, 23.5f}, {12, 8}) / 8, inside_oval(place, {5, 22}, {10, 7}) / 9.5f);
    const float ridges = 1.15f - 1.6f * std::abs(noise(place, 13, 10));
    return std::max(peaks, 0.0f) * ridges * glm::smoothstep(0.5f, 5.0f, inland(place));
}

DemoMap bare_map() {
    DemoMap map(tiles, {ground_ids.begin(), ground_ids.end()}, {"CLgr"});
    for (int y = 0; y < map.terrain.height; ++y) {
        for (int x = 0; x < map.terrain.width; ++x) {
            const vec2 place = ivec2(x, y) - keep_corner;
            Corner& corner = map.terrain.at(x, y);
            corner.height = terrain_level(island_height(place));
            corner.layer = layer_at(place);
            corner.ground = ground_at(place);
            corner.water = inland(place) < 0.8f;
            corner.water_level = terrain_level(sea_z - usual_water_offset(map.terrain.tileset));
        }
    }
    cut_ramp(map.terrain, {0, -2});
    cut_ramp(map.terrain, {-5, 8});
    return map;
}

} // namespace farsight::island
