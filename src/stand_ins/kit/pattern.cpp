#include "stand_ins/kit/pattern.h"

#include <cmath>

#include "core/random.h"

namespace farsight {
namespace {

inline float chance_at(ivec2 cell, ivec2 cells, u64 seed) {
    // Nearly all are inside, and a division costs more than the hash.
    const auto wrapped = [](int at, int count) { return at >= 0 && at < count ? at : (at % count + count) % count; };
    return unit_float(hash_together(seed, wrapped(cell.y, cells.y) * cells.x + wrapped(cell.x, cells.x)));
}

// Staggered rows, as of bricks or shingles.
struct Course {
    vec2 inside;
    float chance;
    // The distance to the nearest joint, in texture widths.
    float joint;
};

Course course_at(vec2 uv, ivec2 cells) {
    vec2 place = uv * vec2(cells);
    place.x += std::floor(place.y) * 0.5f + 0.3f * chance_at({0, std::floor(place.y)}, cells, 1);
    const vec2 inside = glm::fract(place);
    const vec2 edge = glm::min(inside, 1.0f - inside) / vec2(cells);
    return {inside, chance_at(glm::floor(place), cells, 2), std::min(edge.x, edge.y)};
}

// Scattered points (Worley, 1996): the distance to the nearest, the gap to the second, and the nearest's own chance.
vec3 scatter_at(vec2 uv, int count) {
    const vec2 place = uv * static_cast<float>(count);
    float nearest = 9;
    float second = 9;
    float chance = 0;
    for (int i = 0; i < 9; ++i) {
        const ivec2 cell = ivec2(glm::floor(place)) + ivec2(i % 3 - 1, i / 3 - 1);
        const float own = chance_at(cell, ivec2(count), 3);
        const float distance = glm::distance(place, vec2(cell) + glm::fract(vec2(17, 131) * own));
        second = std::min(second, std::max(nearest, distance));
        if (distance < nearest) {
            nearest = distance;
            chance = own;
        }
    }
    return {nearest, second - nearest, chance};
}

} // namespace

Image painted(int side, const std::function<vec4(vec2)>& colour_at) {
    Image image = Image::filled(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            image.at(x, y) = to_pixel(colour_at((vec2(x, y) + 0.5f) / static_cast<float>(side)));
    }
    return image;
}

float value_noise(vec2 uv, ivec2 cells, u64 seed) {
    const vec2 place = uv * vec2(cells);
    const ivec2 cell = glm::floor(place);
    const vec2 blend = glm::smoothstep(0.0f, 1.0f, place - vec2(cell));
    const auto row = [&](int y) {
        return glm::mix(chance_at(cell + ivec2(0, y), cells, seed), chance_at(cell + ivec2(1, y), cells, seed),
                        blend.x);
    };
    return glm::mix(row(0), row(1), blend.y);
}

float tiling_clouds(vec2 uv, ivec2 cells, u64 seed) {
    return 0.5f * value_noise(uv, cells, seed) + 0.3f * value_noise(uv, cells * 2, seed + 1) +
           0.2f * value_noise(uv, cells * 5, seed + 2);
}

float soft_disc(vec2 uv) {
    return 1 - glm::smoothstep(0.0f, 0.48f, glm::length(uv - 0.5f));
}

Relief relief_of(Substance substance, vec2 uv) {
    switch (substance) {
        case Substance::masonry: {
            const Course course = course_at(uv, {4, 8});
            const float face = glm::smoothstep(0.002f, 0.016f, course.joint);
            const float grain = tiling_clouds(uv, {10, 10}, 4);
            return {face * (0.6f + 0.4f * grain),
                    (0.55f + 0.45f * face) * (0.68f + 0.2f * course.chance + 0.2f * grain)};
        }
        case Substance::rubble: {
            const vec3 stone = scatter_at(uv, 8);
            const float face = glm::smoothstep(0.0f, 0.14f, stone.y);
            return {face, (0.76f + 0.24f * face) * (0.74f + 0.16f * stone.z + 0.14f * value_noise(uv, {32, 32}, 14))};
        }
        case Substance::rock: {
            const float grain = tiling_clouds(uv, {6, 9}, 5);
            const vec3 slab = scatter_at(uv + 0.08f * grain, 4);
            const float face = glm::smoothstep(0.0f, 0.1f, slab.y);
            return {0.25f * face + 0.75f * grain, (0.85f + 0.15f * face) * (0.66f + 0.1f * slab.z + 0.3f * grain)};
        }
        case Substance::planks: {
            const Course course = course_at({uv.y, uv.x}, {1, 8});
            const float face = glm::smoothstep(0.0f, 0.01f, course.joint);
            const float grain = tiling_clouds(uv + vec2(0, course.chance), {24, 2}, 6);
            return {face * (0.7f + 0.3f * grain),
                    (0.55f + 0.45f * face) * (0.62f + 0.2f * course.chance + 0.3f * grain)};
        }
        case Substance::bark: {
            const float ridge = tiling_clouds(uv, {18, 3}, 7);
            return {ridge, 0.55f + 0.55f * ridge};
        }
        case Substance::shingles: {
            const Course course = course_at(uv, {8, 8});
            const float side = std::abs(course.inside.x - 0.5f) * 2;
            const float lip = glm::smoothstep(1.0f, 0.88f, course.inside.y + 0.25f * side * side) *
                              glm::smoothstep(1.0f, 0.85f, side);
            return {lip * (0.3f + 0.7f * course.inside.y),
                    (0.55f + 0.45f * lip) * (0.7f + 0.18f * course.inside.y + 0.2f * course.chance)};
        }
        case Substance::thatch: {
            const float stalk = value_noise(uv, {64, 4}, 8);
            const float layer = glm::fract(uv.y * 4 + 0.25f * stalk);
            return {0.5f * stalk + 0.5f * layer, 0.58f + 0.28f * stalk + 0.22f * layer};
        }
        case Substance::leaves: {
            const vec3 leaf = scatter_at(uv, 12);
            return {1 - leaf.x, (1.05f - 0.6f * leaf.x) * (0.85f + 0.3f * leaf.z)};
        }
        case Substance::metal: {
            const float dent = tiling_clouds(uv, {8, 8}, 9);
            return {0.2f * dent, 0.85f + 0.15f * dent};
        }
        case Substance::cloth: {
            const float fold = tiling_clouds(uv, {10, 2}, 10);
            return {0.6f * fold, 0.78f + 0.22f * fold};
        }
        case Substance::water: {
            const float wave = tiling_clouds(uv, {6, 4}, 11);
            return {0.5f * wave, 0.7f + 0.35f * wave};
        }
        case Substance::plaster:
        case Substance::plain: break;
    }
    const float stain = tiling_clouds(uv, {5, 5}, 12);
    const float depth = substance == Substance::plaster ? 0.3f : 0.14f;
    return {depth * stain, 0.88f + depth * (stain - 0.5f)};
}

ReliefMap::ReliefMap(Substance substance, int side) : side_(side) {
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            samples_.push_back(relief_of(substance, (vec2(x, y) + 0.5f) / static_cast<float>(side)));
    }
}

Image ReliefMap::normal_map() const {
    constexpr float depth = 0.022f; // of the full height, in texture widths
    const float step = 1.0f / side_;
    return painted(side_, [&](vec2 uv) {
        const auto fall = [&](vec2 offset) { return at(uv + 1.0f - offset).height - at(uv + offset).height; };
        const vec2 slope = vec2(fall({step, 0}), fall({0, step})) * depth / (2 * step);
        return vec4(glm::normalize(vec3(slope, 1)) * 0.5f + 0.5f, 1);
    });
}

vec2 leaf_spray(vec2 uv) {
    constexpr int leaves = 46;
    constexpr float golden_angle = 2.39996f;
    static const auto directions = [] {
        std::array<vec2, leaves> all{};
        for (int i = 0; i < leaves; ++i) all[i] = {std::cos(i * golden_angle), std::sin(i * golden_angle)};
        return all;
    }();
    for (int i = 0; i < leaves; ++i) {
        const vec2 out = directions[i];
        const vec2 offset = uv - 0.5f - out * (0.04f + 0.37f * std::sqrt(static_cast<float>(i) / leaves));
        const float along = glm::dot(offset, out) / 0.085f;
        const float across = (offset.x * out.y - offset.y * out.x) / 0.05f;
        if (std::abs(across) < 1 - along * along) {
            return {0.62f + 0.26f * unit_float(scramble(i + 1)) + 0.1f * along + (across > 0 ? 0.07f : 0.0f), 1};
        }
    }
    return {0.7f, 0};
}

vec2 fir_bough(vec2 uv) {
    const float along = 1 - uv.y;
    const float across = std::abs(uv.x - 0.5f) * 2;
    const float twig = glm::fract((along - 0.42f * across) * 8);
    const float needles = value_noise(uv, {40, 40}, 13);
    const float reach = std::min(0.35f + 1.8f * along, 1.65f * (1 - along)) * (0.6f + 0.3f * twig + 0.14f * needles);
    return {0.4f + 0.3f * along + 0.22f * twig + 0.2f * needles, across < reach ? 1 : 0};
}

} // namespace farsight
