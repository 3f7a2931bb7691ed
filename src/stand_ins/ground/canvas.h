#pragma once

#include <functional>
#include <vector>

#include "core/geometry.h"
#include "core/random.h"

namespace farsight::ground {

inline vec2 heading(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

// Lighter (amount > 0) is also warmer, and darker cooler, as a painter would mix them.
inline vec3 shade(vec3 colour, float amount) {
    return colour * (1.0f + amount * vec3(1.12f, 1.0f, 0.8f));
}

// Smooth noise in about -1..1 that repeats every `side` pixels, with `waves` bumps across its first octave.
std::vector<float> tiling_noise(int side, int waves, int octaves, u64 seed);

// An elliptical brush mark. Paint is a colour and, in w, a height from 0 to 1.
struct Dab {
    vec2 centre{0};
    float angle = 0;
    vec2 radii{1}; // along and across
    vec4 paint{0};
    vec4 tip_paint = paint;
    float opacity = 1;
    float hardness = 1; // 1 fades from the centre; more gives a crisp edge
};

// Ground divided into stones that fit together.
struct Paving {
    ivec2 count{4};
    float jitter = 0; // 0 lays rectangles in rows; up to 1 gives Voronoi cells
    bool staggered = false;
    float gap = 1.5f;
    float bevel = 3;
    float relief = 0.3f;  // strength of the bevel's light and shade
    float variety = 0.1f; // of tone between stones
    float tilt = 0.1f;    // of tone across each stone
    float wobble = 1.5f;  // of the joints, in pixels
    float opacity = 1;
    vec3 colour{0};
    vec3 joint_colour{0};
};

// A square painting that wraps at its edges; y runs down. Canvases with one seed and different variants agree along
// their edges, so any of them can lie beside any other: what touches an edge is drawn from the shared seed.
class Canvas {
public:
    // `side` is a power of two.
    Canvas(int side, u64 seed, int variant);

    int side() const { return side_; }
    vec4& at(int x, int y) { return pixels_[(y & (side_ - 1)) * side_ + (x & (side_ - 1))]; }
    const vec4& at(int x, int y) const { return pixels_[(y & (side_ - 1)) * side_ + (x & (side_ - 1))]; }

    // Calls `mark` at about `count` random places. It must paint within `reach` of the place.
    using Mark = std::function<void(vec2 place, Random& random)>;
    void scatter(int count, float reach, const Mark& mark);
    // Whether a mark here is one of those that every variant shares.
    bool is_shared(vec2 place, float reach) const;

    void fill(vec3 colour, float height = 0.3f);
    void dab(const Dab& dab);
    // A faceted stone with its shadow, which reaches 1.5 radii.
    void stone(vec2 centre, float radius, vec3 colour, float relief, Random& random);
    void pave(const Paving& paving);
    // Pulls each region's mean towards `colour`. Broad blotches would show as a grid once the tile repeats.
    void even_out(vec3 colour, float strength);

private:
    void blend(int x, int y, vec4 paint, float amount) {
        vec4& pixel = at(x, y);
        pixel += (paint - pixel) * amount;
    }

    int side_;
    u64 seed_;
    u64 variant_;
    std::vector<vec4> pixels_;
};

} // namespace farsight::ground
