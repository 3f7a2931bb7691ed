#include "stand_ins/ground/canvas.h"

#include <algorithm>
#include <cmath>

namespace farsight::ground {
namespace {

// Towards the light, which painted relief takes from the top left.
constexpr vec2 light(-0.55f, -0.83f);

float saturate(float value) {
    return std::min(std::max(value, 0.0f), 1.0f);
}

// Calls visit(x, y, value) with a small wrapping grid stretched smoothly over `side` pixels.
template <class Value, class Visit>
void stretch(const std::vector<Value>& grid, int count, int side, Visit visit) {
    struct Span {
        int first, second;
        float weight;
    };
    std::vector<Span> spans;
    for (int i = 0; i < side; ++i) {
        const float place = (i + 0.5f) * count / side + count - 0.5f;
        const int cell = static_cast<int>(place);
        spans.push_back({cell % count, (cell + 1) % count, glm::smoothstep(0.0f, 1.0f, place - cell)});
    }
    std::vector<Value> row(count);
    for (int y = 0; y < side; ++y) {
        for (int i = 0; i < count; ++i)
            row[i] = glm::mix(grid[spans[y].first * count + i], grid[spans[y].second * count + i], spans[y].weight);
        for (int x = 0; x < side; ++x)
            visit(x, y, glm::mix(row[spans[x].first], row[spans[x].second], spans[x].weight));
    }
}

struct Paver {
    vec2 site;
    vec2 slope;
    vec3 colour;
    float height;
};

// Where a pixel lies on its stone: how far inside the nearest joint, and which way that joint is.
struct Spot {
    const Paver* paver;
    float inside;
    vec2 outward;
};

// The stones of a paving, with two wrapped rings around them.
class Pavers {
public:
    Pavers(const Paving& paving, int side, u64 seed, u64 variant)
        : paving_(paving), size_(vec2(static_cast<float>(side)) / vec2(paving.count)) {
        const ivec2 count = paving.count;
        for (int y = -rings; y < count.y + rings; ++y) {
            for (int x = -rings; x < count.x + rings; ++x) {
                const ivec2 cell = (ivec2(x, y) + count * rings) % count;
                const bool on_rim = cell.x == 0 || cell.y == 0 || cell.x == count.x - 1 || cell.y == count.y - 1;
                const bool shared = paving.jitter > 0 ? on_rim : cell.x == count.x - 1 && shift(y) > 0;
                Random random(hash_together(hash_together(seed, shared ? 0 : variant + 1), cell.y * count.x + cell.x));
                const vec2 offset{random.between(-0.5f, 0.5f), random.between(-0.5f, 0.5f)};
                const vec2 slope = heading(random.between(0, 2 * pi)) * paving.tilt / size_;
                const float warmth = random.between(-0.25f, 0.25f) * paving.variety;
                const vec3 colour = shade(paving.colour, random.between(-1, 1) * paving.variety);
                pavers_.push_back({(vec2(x + shift(y), y) + 0.5f + offset * paving.jitter) * size_, slope,
                                   colour * vec3(1 + warmth, 1, 1 - warmth), random.between(0.4f, 1)});
            }
        }
    }

    Spot find(vec2 point) const { return paving_.jitter > 0 ? find_cell(point) : find_rectangle(point); }

private:
    static constexpr int rings = 2;

    float shift(int row) const { return paving_.staggered && (row & 1) != 0 ? 0.5f : 0.0f; }
    const Paver& at(ivec2 cell) const {
        return pavers_[(cell.y + rings) * (paving_.count.x + 2 * rings) + cell.x + rings];
    }
    ivec2 cell_of(vec2 point) const {
        const int row = static_cast<int>(point.y / size_.y + 1) - 1;
        return {std::max(static_cast<int>(point.x / size_.x - shift(row) + 1) - 1, -1), row};
    }

    Spot find_rectangle(vec2 point) const {
        constexpr float corner = 3.5f;
        const Paver& paver = at(cell_of(point));
        const vec2 offset = point - paver.site;
        const vec2 past = glm::abs(offset) - size_ * 0.5f + corner;
        const vec2 side(offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1);
        if (past.x > 0 && past.y > 0) return {&paver, corner - glm::length(past), glm::normalize(past) * side};
        return {&paver, corner - std::max(past.x, past.y), past.x > past.y ? vec2(side.x, 0) : vec2(0, side.y)};
    }

    Spot find_cell(vec2 point) const {
        const ivec2 home = cell_of(point);
        const vec2 per_size = 1.0f / size_;
        std::array<const Paver*, 2> nearest{&at(home), &at(home)};
        std::array<float, 3> distances{1e9f, 1e9f, 1e9f};
        for (int y = -1; y <= 1; ++y) {
            for (int x = -1; x <= 1; ++x) {
                const Paver& paver = at(home + ivec2(x, y));
                const vec2 offset = (point - paver.site) * per_size;
                const float distance = glm::dot(offset, offset);
                if (distance < distances[0]) {
                    distances = {distance, distances[0], distances[1]};
                    nearest = {&paver, nearest[0]};
                } else if (distance < distances[1]) {
                    distances = {distances[0], distance, distances[1]};
                    nearest[1] = &paver;
                } else {
                    distances[2] = std::min(distances[2], distance);
                }
            }
        }
        const vec2 gradient = (nearest[1]->site - nearest[0]->site) * per_size * per_size;
        const float per_length = 1.0f / std::max(glm::length(gradient), 1e-6f);
        // Stones wear away where three meet.
        const float worn = saturate(1 - (distances[2] - distances[0]) * 4);
        return {nearest[0], (distances[1] - distances[0]) * 0.5f * per_length - worn * worn * paving_.gap * 1.6f,
                gradient * per_length};
    }

    const Paving& paving_;
    vec2 size_;
    std::vector<Paver> pavers_;
};

} // namespace

std::vector<float> tiling_noise(int side, int waves, int octaves, u64 seed) {
    std::vector<float> noise(static_cast<std::size_t>(side) * side);
    Random random(seed);
    float strength = 0.8f;
    for (int octave = 0; octave < octaves; ++octave, waves = waves * 2 + 1, strength *= 0.55f) {
        std::vector<float> grid(static_cast<std::size_t>(waves) * waves);
        for (float& value : grid) value = random.between(-strength, strength);
        stretch(grid, waves, side, [&](int x, int y, float value) { noise[y * side + x] += value; });
    }
    return noise;
}

Canvas::Canvas(int side, u64 seed, int variant)
    : side_(side), seed_(seed), variant_(variant), pixels_(static_cast<std::size_t>(side) * side) {}

void Canvas::scatter(int count, float reach, const Mark& mark) {
    seed_ = scramble(seed_ + 1);
    const auto side = static_cast<float>(side_);
    for (int i = 0; i < count; ++i) {
        for (const bool shared : {true, false}) {
            Random random(hash_together(hash_together(seed_, shared ? 0 : variant_ + 1), i));
            const vec2 place{random.between(0, side), random.between(0, side)};
            if (is_shared(place, reach) == shared) mark(place, random);
        }
    }
}

bool Canvas::is_shared(vec2 place, float reach) const {
    const vec2 to_edge = glm::min(place, static_cast<float>(side_) - place);
    return std::min(to_edge.x, to_edge.y) < reach;
}

void Canvas::fill(vec3 colour, float height) {
    std::ranges::fill(pixels_, vec4(colour, height));
}

void Canvas::dab(const Dab& dab) {
    const vec2 axis = heading(dab.angle);
    const vec2 along = axis / dab.radii.x;
    const vec2 across = vec2(-axis.y, axis.x) / dab.radii.y;
    const vec4 middle = (dab.paint + dab.tip_paint) * 0.5f;
    const vec4 change = dab.tip_paint - middle;
    // Each row's span solves a x^2 + 2 b x + c = 1.
    const float a = along.x * along.x + across.x * across.x;
    const float half_height = glm::length(vec2(axis.y, axis.x) * dab.radii);
    const vec2 centre = dab.centre + static_cast<float>(side_); // positive, so that casts round down
    for (int y = static_cast<int>(centre.y - half_height) + 1; y <= static_cast<int>(centre.y + half_height); ++y) {
        const vec2 start = vec2(along.y, across.y) * (y - centre.y);
        const float b = start.x * along.x + start.y * across.x;
        const float root = std::sqrt(std::max(b * b - a * (glm::dot(start, start) - 1), 0.0f));
        const int last = static_cast<int>(centre.x + (root - b) / a);
        for (int x = static_cast<int>(centre.x - (root + b) / a) + 1; x <= last; ++x) {
            const vec2 local = start + vec2(along.x, across.x) * (x - centre.x);
            const float cover = std::min((1 - glm::dot(local, local)) * dab.hardness, 1.0f);
            blend(x, y, middle + change * local.x, cover * cover * dab.opacity);
        }
    }
}

void Canvas::stone(vec2 centre, float radius, vec3 colour, float relief, Random& random) {
    dab({.centre = centre + vec2(0.12f, 0.2f) * radius,
         .radii = vec2(1.25f, 1.1f) * radius,
         .paint = {colour * vec3(0.34f, 0.35f, 0.4f), 0.2f},
         .opacity = std::min(relief * 1.8f, 0.8f),
         .hardness = 1.8f});

    constexpr int sides = 6;
    std::array<vec2, sides> normals{};
    std::array<float, sides> distances{};
    const float turn = random.between(0, 2 * pi);
    for (int i = 0; i < sides; ++i) {
        normals[i] = heading(turn + (i + random.between(-0.3f, 0.3f)) * 2 * pi / sides);
        distances[i] = radius * random.between(0.6f, 0.95f) * (1 - 0.2f * std::abs(normals[i].y));
    }
    const float rim = radius * random.between(0.22f, 0.4f);
    const float height = random.between(0.7f, 1);
    const int reach = static_cast<int>(radius * 1.2f) + 1;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const vec2 offset(x, y);
            float inside = reach - glm::length(offset);
            vec2 outward(0);
            for (int i = 0; i < sides && inside > -0.5f; ++i) {
                const float distance = distances[i] - glm::dot(offset, normals[i]);
                if (distance < inside) outward = normals[i];
                inside = std::min(inside, distance);
            }
            if (inside <= -0.5f) continue;
            const float facet = saturate((rim - inside) * 0.6f + 0.5f) * (glm::dot(outward, light) * 0.8f - 0.3f);
            const float tone = (facet + glm::dot(offset, light) * 0.3f / radius) * relief;
            blend(static_cast<int>(centre.x + side_) + x, static_cast<int>(centre.y + side_) + y,
                  {shade(colour, tone), height}, saturate(inside + 0.5f));
        }
    }
}

void Canvas::pave(const Paving& paving) {
    seed_ = scramble(seed_ + 1);
    const Pavers pavers(paving, side_, seed_, variant_);
    const std::vector<float> wobble = tiling_noise(side_, side_ / 16, 2, seed_);
    for (int y = 0; y < side_; ++y) {
        for (int x = 0; x < side_; ++x) {
            const vec2 push(wobble[y * side_ + x], wobble[x * side_ + y]);
            const vec2 point = vec2(x, y) + 0.5f + push * paving.wobble;
            const Spot spot = pavers.find(point);
            const float inside = spot.inside - paving.gap * (0.5f + 0.3f * push.x);
            const float edge = saturate(1 - inside / paving.bevel);
            const float tone = edge * paving.relief * (glm::dot(spot.outward, light) * 0.8f - 0.3f) +
                               glm::dot(point - spot.paver->site, spot.paver->slope);
            const vec4 face(shade(spot.paver->colour, tone), spot.paver->height);
            blend(x, y, glm::mix(vec4(paving.joint_colour, 0), face, saturate(inside * 0.7f + 0.5f)), paving.opacity);
        }
    }
}

void Canvas::even_out(vec3 colour, float strength) {
    constexpr int regions = 4;
    const int region_side = side_ / regions;
    std::vector<vec3> gains(std::size_t{regions} * regions, vec3(0));
    for (int y = 0; y < side_; ++y) {
        for (int x = 0; x < side_; ++x) gains[y / region_side * regions + x / region_side] += vec3(at(x, y));
    }
    vec3 mean(0);
    for (vec3& sum : gains) {
        sum /= static_cast<float>(region_side * region_side);
        mean += sum / static_cast<float>(gains.size());
    }
    for (vec3& gain : gains) gain = colour / glm::mix(mean, gain, strength);
    stretch(gains, regions, side_, [this](int x, int y, vec3 gain) { at(x, y) *= vec4(gain, 1); });
}

} // namespace farsight::ground
