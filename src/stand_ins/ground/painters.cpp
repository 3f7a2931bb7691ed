#include "stand_ins/ground/painters.h"

#include <cmath>

namespace farsight::ground {
namespace {

constexpr float up = -pi / 2;

// A tone of `colour`, with its hue a little off as well.
vec3 varied(vec3 colour, float amount, Random& random) {
    const float warmth = random.between(-0.3f, 0.3f) * amount;
    return shade(colour, random.between(-amount, amount)) * vec3(1 + warmth, 1, 1 - warmth);
}

// Marks on a tile's edge come back in every tile, so large ones must be faint there.
float boldness(const Canvas& canvas, vec2 place, float reach) {
    return reach > 7 && canvas.is_shared(place, reach) ? 0.5f : 1.0f;
}

struct Strokes {
    int count = 100;
    vec2 radii{8, 4};
    float variety = 0.1f;
    float opacity = 0.6f;
    float hardness = 1.5f;
    float angle = -0.2f;
    float spread = 0.5f;
};

void brush(Canvas& canvas, vec3 colour, const Strokes& strokes) {
    canvas.scatter(strokes.count, strokes.radii.x, [&](vec2 place, Random& random) {
        canvas.dab({.centre = place,
                    .angle = strokes.angle + random.between(-strokes.spread, strokes.spread),
                    .radii = strokes.radii * random.between(0.55f, 1),
                    .paint = {varied(colour, strokes.variety, random), random.unit()},
                    .opacity = strokes.opacity * boldness(canvas, place, strokes.radii.x),
                    .hardness = strokes.hardness});
    });
}

// Lit above and shaded below: clods, dunes, drifts.
void bumps(Canvas& canvas, vec3 colour, int count, vec2 radii, float full_relief) {
    canvas.scatter(count, radii.x, [&](vec2 place, Random& random) {
        const float relief = full_relief * boldness(canvas, place, radii.x);
        const vec2 size = radii * random.between(0.45f, 1);
        const float angle = random.between(-0.45f, 0.1f);
        const vec2 drop(0.2f * size.y, 0.45f * size.y);
        canvas.dab({place + drop, angle, size, {shade(colour, -relief), 0.1f}, {shade(colour, -relief), 0.1f}, 0.75f});
        const vec4 lit(shade(colour, relief * random.between(0.3f, 0.8f)), 0.9f);
        canvas.dab({place - drop * 0.6f, angle, size * 0.9f, lit, lit, 0.8f, 1.6f});
    });
}

void stones(Canvas& canvas, vec3 colour, int count, float radius, float relief) {
    canvas.scatter(count, radius * 1.3f, [&](vec2 place, Random& random) {
        const float size = radius * random.between(0.5f, 1);
        canvas.stone(place, size, varied(colour, 0.1f, random), relief, random);
    });
}

void tuft(Canvas& canvas, vec2 place, vec3 colour, float length, Random& random) {
    const vec2 root = place + vec2(0, length * 0.4f);
    canvas.dab({.centre = root - vec2(0, length * 0.1f),
                .radii = vec2(0.55f, 0.5f) * length,
                .paint = {shade(colour, -0.36f), 0.2f},
                .opacity = 0.5f});
    const float lean = up + random.between(-0.7f, 0.9f);
    for (int blade = -2; blade <= 2; ++blade) {
        const float angle = lean + blade * 0.36f + random.between(-0.2f, 0.2f);
        const float half = length * random.between(0.32f, 0.6f);
        const vec3 tip = shade(colour, random.between(0.12f, 0.4f)) * vec3(1.06f, 1, 1);
        canvas.dab({.centre = root + vec2(blade * length * 0.09f, 0) + heading(angle) * half * 0.85f,
                    .angle = angle,
                    .radii = {half, 1.0f + length * 0.035f},
                    .paint = {shade(colour, -0.18f), 0.5f},
                    .tip_paint = {tip, 1},
                    .opacity = 0.9f,
                    .hardness = 2});
    }
}

void tufts(Canvas& canvas, vec3 colour, int count, float length) {
    canvas.scatter(count, length * 0.8f, [&](vec2 place, Random& random) {
        const vec3 own = varied(colour, 0.1f, random);
        tuft(canvas, place, own, length * random.between(0.65f, 1), random);
    });
}

void leaf(Canvas& canvas, vec2 place, vec3 colour, float radius, Random& random) {
    const float angle = random.between(0, 2 * pi);
    const vec2 radii = vec2(1, 0.58f) * radius * random.between(0.7f, 1);
    const vec4 shadow(shade(colour, -0.55f), 0.3f);
    canvas.dab({place + vec2(0.8f, 1.4f), angle, radii * 1.2f, shadow, shadow, 0.55f});
    canvas.dab({place, angle, radii, {shade(colour, -0.1f), 0.7f}, {shade(colour, 0.25f), 1}, 1, 2.8f});
}

void leaves(Canvas& canvas, vec3 colour, vec3 other_colour, int count, float radius) {
    canvas.scatter(count, radius, [&](vec2 place, Random& random) {
        const vec3 mixed = glm::mix(colour, other_colour, random.unit() * 0.6f);
        leaf(canvas, place, varied(mixed, 0.16f, random), radius, random);
    });
}

struct Threads {
    int count = 10;
    float length = 30;
    float width = 1.2f;
    float opacity = 0.6f;
    float curl = 0.6f;
    float height = 0;
};

// Wandering lines that thin towards both ends: cracks, veins, stems.
void threads(Canvas& canvas, vec3 colour, const Threads& threads) {
    constexpr int pieces = 7;
    canvas.scatter(threads.count, threads.length * 0.55f, [&](vec2 place, Random& random) {
        const float step = threads.length / pieces;
        float angle = random.between(0, 2 * pi);
        for (const float direction : {step, -step}) {
            vec2 point = place;
            for (int piece = 0; piece <= pieces / 2; ++piece) {
                const vec2 next = point + heading(angle) * direction;
                const vec4 paint(colour, threads.height);
                canvas.dab({(point + next) * 0.5f,
                            angle,
                            {step * 0.8f, threads.width},
                            paint,
                            paint,
                            threads.opacity * boldness(canvas, place, threads.length * 0.55f) * (1 - 0.2f * piece),
                            1.5f});
                point = next;
                angle += random.between(-threads.curl, threads.curl);
            }
        }
    });
}

void earth(Canvas& canvas, vec3 colour, float roughness) {
    canvas.fill(colour, 0.5f);
    brush(canvas, colour, {.count = 110, .radii = {15, 9}, .variety = 0.13f, .hardness = 2.2f, .spread = 0.9f});
    bumps(canvas, colour, 36, {12, 6.5f}, 0.1f + 0.08f * roughness);
    brush(canvas, colour, {.count = 200, .radii = {6, 2.8f}, .variety = 0.17f, .hardness = 2.5f, .spread = 0.9f});
    threads(canvas, shade(colour, -0.3f), {.count = 8, .length = 20, .width = 1.1f, .opacity = 0.35f});
    bumps(canvas, colour, static_cast<int>(30 + 70 * roughness), {5 + 3 * roughness, 3 + 2 * roughness},
          0.16f + 0.12f * roughness);
    brush(canvas, colour, {.count = 240, .radii = {1.9f, 1.4f}, .variety = 0.3f, .hardness = 2});
}

void meadow(Canvas& canvas, vec3 colour, int count, float length) {
    canvas.fill(shade(colour, -0.06f));
    brush(canvas, colour, {.count = 100, .radii = {14, 10}, .variety = 0.2f, .spread = pi});
    brush(canvas, colour * vec3(1.2f, 1.02f, 0.95f), {.count = 22, .radii = {11, 8}, .opacity = 0.45f, .spread = pi});
    brush(canvas, colour,
          {.count = 620, .radii = {5, 1.4f}, .variety = 0.24f, .hardness = 2, .angle = up, .spread = 0.8f});
    tufts(canvas, colour, count, length);
}

void drifts(Canvas& canvas, vec3 colour) {
    canvas.fill(colour, 0.5f);
    brush(canvas, colour, {.count = 90, .radii = {16, 9}, .variety = 0.04f});
    bumps(canvas, colour, 46, {17, 8}, 0.075f);
    bumps(canvas, colour, 40, {8, 3.5f}, 0.06f);
    brush(canvas, colour, {.count = 300, .radii = {1.8f, 1.4f}, .variety = 0.08f});
}

// Stains and pits over laid stone.
void weather(Canvas& canvas, vec3 colour) {
    const int tiles = canvas.side() * canvas.side() / (128 * 128);
    brush(canvas, colour, {.count = 110 * tiles, .radii = {9, 5}, .variety = 0.3f, .opacity = 0.14f, .spread = pi});
    brush(canvas, colour, {.count = 220 * tiles, .radii = {2.4f, 1.5f}, .variety = 0.3f, .opacity = 0.3f});
    threads(canvas, shade(colour, -0.4f), {.count = 5 * tiles, .length = 18, .width = 1, .opacity = 0.45f});
}

void lay(Canvas& canvas, const Look& look, Paving paving) {
    paving.colour = look.colour;
    paving.joint_colour = glm::mix(look.colour, look.accent, 0.4f) * 0.58f;
    canvas.pave(paving);
    weather(canvas, look.colour);
}

void crops(Canvas& canvas, const Look& look) {
    constexpr float row_spacing = 32;
    earth(canvas, look.colour * vec3(0.95f, 0.83f, 0.95f), 0.6f);
    canvas.scatter(150, 12, [&](vec2 place, Random& random) {
        place.y = (std::floor(place.y / row_spacing) + 0.5f) * row_spacing + random.between(-3, 3);
        tuft(canvas, place, varied(shade(look.accent, 0.16f), 0.12f, random), 13, random);
    });
}

void rock_face(Canvas& canvas, const Look& look) {
    const vec3 colour = look.colour;
    const vec3 crevice = shade(colour, -0.52f);
    canvas.pave({.count = {5, 4},
                 .jitter = 0.95f,
                 .gap = 1.6f,
                 .bevel = 13,
                 .relief = 0.42f,
                 .variety = 0.12f,
                 .tilt = 0.3f,
                 .wobble = 4,
                 .colour = colour,
                 .joint_colour = crevice});
    canvas.pave({.count = {9, 14},
                 .jitter = 1,
                 .gap = 0.3f,
                 .bevel = 4,
                 .relief = 0.4f,
                 .variety = 0.2f,
                 .tilt = 0.3f,
                 .wobble = 2.5f,
                 .opacity = 0.3f,
                 .colour = colour,
                 .joint_colour = shade(colour, -0.3f)});
    brush(canvas, colour,
          {.count = 120, .radii = {26, 2.4f}, .variety = 0.35f, .opacity = 0.2f, .angle = 0, .spread = 0.1f});
    brush(canvas, look.accent * 0.85f, {.count = 70, .radii = {11, 5}, .opacity = 0.22f, .angle = 0});
    weather(canvas, colour);
}

// Marks that lie in groups, clear of the canvas's edges.
struct Clumps {
    float count = 1;  // on average
    int members = 3;  // likewise
    float radius = 8; // of a group
    float reach = 8;  // of one mark
};

void clumps(Canvas& canvas, const Clumps& clumps, Random& random, const std::function<void(vec2)>& mark) {
    const auto side = static_cast<float>(canvas.side());
    for (int left = static_cast<int>(clumps.count + random.unit()); left > 0; --left) {
        const vec2 middle{random.between(0, side), random.between(0, side)};
        const int size = 1 + random.below(2 * clumps.members - 1);
        for (int i = 0; i < size; ++i) {
            // From top to bottom, so that each overlaps the one behind.
            const float down = (i + random.unit()) / static_cast<float>(size) * 2 - 1;
            const vec2 place = middle + vec2(random.between(-1, 1), down * 0.8f) * clumps.radius;
            if (!canvas.is_shared(place, clumps.reach)) mark(place);
        }
    }
}

void gravel(Canvas& canvas, vec3 colour, float count, float radius, Random& random) {
    clumps(canvas, {count, 3, 2 * radius + 2, radius * 1.3f}, random, [&](vec2 place) {
        const float size = radius * random.between(0.35f, 1);
        canvas.stone(place, size, varied(colour, 0.12f, random), 0.28f, random);
    });
}

void tussocks(Canvas& canvas, vec3 colour, float count, float length, Random& random) {
    clumps(canvas, {count, 4, 11, length * 0.7f}, random, [&](vec2 place) {
        const vec3 own = varied(colour, 0.12f, random);
        canvas.dab({.centre = place, .radii = vec2(length * 0.7f), .paint = {own, 0.7f}, .opacity = 0.5f});
        tuft(canvas, place, own, length * random.between(0.65f, 1), random);
    });
}

void flowers(Canvas& canvas, vec3 grass, float count, Random& random) {
    constexpr std::array petals{vec3(228, 224, 200), vec3(222, 196, 92), vec3(168, 160, 208)};
    const vec4 petal(glm::mix(petals[random.below(petals.size())], grass, 0.3f), 1);
    clumps(canvas, {count, 4, 18, 12}, random, [&](vec2 place) {
        tuft(canvas, place + vec2(0, 3), shade(grass, -0.1f), 10, random);
        canvas.dab({.centre = place, .radii = {2.6f, 2.3f}, .paint = petal, .hardness = 2.2f});
    });
}

// Soft patches of another colour: damp, moss, bare earth.
void stains(Canvas& canvas, vec3 colour, float count, float opacity, Random& random) {
    clumps(canvas, {count, 6, 17, 11}, random, [&](vec2 place) {
        const float angle = random.between(0, pi);
        const vec2 radii = vec2(14, 9) * random.between(0.5f, 1);
        canvas.dab({.centre = place,
                    .angle = angle,
                    .radii = radii,
                    .paint = {colour, 0.4f},
                    .opacity = opacity,
                    .hardness = 1.4f});
    });
}

} // namespace

void paint(Canvas& canvas, const Look& look) {
    const vec3 colour = look.colour;
    const vec3 accent = look.accent;
    const vec3 pebble = glm::mix(colour, accent, 0.35f) * 1.06f;
    switch (look.kind) {
        case Kind::dirt:
            earth(canvas, colour, 0);
            stones(canvas, pebble, 12, 2.4f, 0.18f);
            break;
        case Kind::rough_dirt:
            earth(canvas, colour, 1);
            stones(canvas, pebble, 30, 3.2f, 0.22f);
            break;
        case Kind::cracked_dirt:
            earth(canvas, colour, 0);
            canvas.pave({.count = {6, 6},
                         .jitter = 0.9f,
                         .gap = 0.8f,
                         .wobble = 2.5f,
                         .opacity = 0.6f,
                         .colour = colour,
                         .joint_colour = shade(colour, -0.5f)});
            break;
        case Kind::grassy_dirt:
            earth(canvas, colour * vec3(1.14f, 0.98f, 1.12f), 0.2f);
            brush(canvas, accent, {.count = 60, .radii = {11, 8}, .opacity = 0.35f, .hardness = 1});
            tufts(canvas, glm::mix(accent, colour, 0.45f), 70, 9);
            break;
        case Kind::grass: meadow(canvas, colour, 85, 14); break;
        case Kind::thick_grass: meadow(canvas, colour, 130, 18); break;
        case Kind::hedge:
            canvas.fill(shade(colour, -0.2f));
            leaves(canvas, colour, colour, 640, 5);
            break;
        case Kind::vines:
            earth(canvas, glm::mix(colour, accent, 0.3f) * 0.8f, 0);
            threads(canvas, shade(colour, 0.15f), {.count = 60, .width = 2, .opacity = 1, .height = 0.9f});
            leaves(canvas, shade(colour, 0.12f), colour * vec3(1.3f, 1.15f, 0.9f), 170, 7);
            break;
        case Kind::leaves:
            canvas.fill(shade(colour, -0.2f));
            leaves(canvas, colour, accent * vec3(1.25f, 1.1f, 0.9f), 380, 8);
            break;
        case Kind::crops: crops(canvas, look); break;
        case Kind::rock:
            earth(canvas, glm::mix(colour, accent, 0.4f) * 0.85f, 0);
            canvas.pave({.count = {5, 6},
                         .jitter = 1,
                         .gap = 1.2f,
                         .bevel = 6,
                         .relief = 0.3f,
                         .variety = 0.08f,
                         .tilt = 0.2f,
                         .wobble = 4,
                         .opacity = 0.75f,
                         .colour = colour,
                         .joint_colour = glm::mix(colour, accent, 0.5f) * 0.66f});
            stones(canvas, colour, 30, 4.5f, 0.2f);
            weather(canvas, colour);
            break;
        case Kind::pebbles:
            earth(canvas, colour, 0.3f);
            stones(canvas, pebble, 110, 4.5f, 0.22f);
            break;
        case Kind::sand:
            drifts(canvas, colour);
            bumps(canvas, colour, 90, {15, 3}, 0.11f);
            brush(canvas, colour, {.count = 400, .radii = {1.5f, 1.3f}, .variety = 0.13f});
            break;
        case Kind::snow: drifts(canvas, colour); break;
        case Kind::grassy_snow:
            drifts(canvas, colour * 1.14f);
            tufts(canvas, glm::mix(accent, colour, 0.62f), 50, 8);
            bumps(canvas, colour * 1.14f, 30, {9, 5}, 0.06f);
            break;
        case Kind::rocky_snow:
            drifts(canvas, colour * 1.12f);
            stones(canvas, glm::mix(accent, colour, 0.7f), 36, 4.5f, 0.16f);
            bumps(canvas, colour * 1.12f, 50, {10, 5}, 0.06f);
            break;
        case Kind::ice:
            canvas.fill(colour, 0.5f);
            brush(canvas, colour, {.count = 130, .radii = {16, 7}, .variety = 0.08f, .hardness = 3, .angle = -0.7f});
            threads(canvas, shade(colour, -0.16f), {.count = 12, .length = 32, .width = 2.2f, .opacity = 0.4f});
            threads(canvas, accent, {.count = 18, .length = 32, .width = 1, .opacity = 0.35f});
            break;
        case Kind::bricks:
            lay(canvas, look, {.count = {4, 8}, .staggered = true, .bevel = 2.5f, .wobble = 0.9f});
            break;
        case Kind::cobbles:
            lay(canvas, look, {.count = {7, 8}, .jitter = 0.55f, .staggered = true, .bevel = 5, .wobble = 1});
            break;
        case Kind::flagstones:
            lay(canvas, look, {.count = {5, 5}, .jitter = 0.85f, .gap = 1.8f, .relief = 0.24f, .variety = 0.07f});
            break;
        case Kind::slabs:
            lay(canvas, look, {.count = {2, 2}, .gap = 2, .bevel = 4, .variety = 0.05f, .wobble = 0.8f});
            break;
        case Kind::marble:
            lay(canvas, look,
                {.count = {2, 2}, .gap = 0.6f, .bevel = 2, .relief = 0.15f, .variety = 0.04f, .wobble = 0});
            threads(canvas, accent, {.count = 16, .length = 36, .opacity = 0.25f, .height = 0.7f});
            break;
        case Kind::lava:
        case Kind::poison:
            canvas.fill(colour);
            brush(canvas, colour, {.count = 130, .radii = {13, 7}, .variety = 0.25f, .spread = pi});
            threads(canvas, accent, {.count = 36, .length = 28, .width = 3, .opacity = 0.4f, .curl = 0.9f});
            bumps(canvas, shade(colour, -0.25f), 36, {6, 4}, 0.25f);
            break;
        case Kind::lava_crust:
            canvas.pave({.count = {5, 5},
                         .jitter = 0.9f,
                         .gap = 1.2f,
                         .bevel = 5,
                         .relief = 0.4f,
                         .wobble = 2.5f,
                         .colour = colour * vec3(0.75f, 0.9f, 1),
                         .joint_colour = accent});
            brush(canvas, colour * 0.75f, {.count = 60, .radii = {11, 8}, .variety = 0.2f, .spread = pi});
            break;
        case Kind::abyss:
            canvas.fill(colour, 0.5f);
            brush(canvas, accent, {.count = 60, .radii = {14, 8}, .opacity = 0.12f, .hardness = 1, .spread = pi});
            break;
        case Kind::blight:
            earth(canvas, colour, 0.7f);
            brush(canvas, accent, {.count = 44, .radii = {12, 8}, .opacity = 0.3f, .hardness = 1, .spread = pi});
            threads(canvas, shade(colour, -0.5f),
                    {.count = 26, .length = 24, .width = 1.5f, .opacity = 0.45f, .curl = 0.8f, .height = 1});
            break;
        case Kind::rock_face: rock_face(canvas, look); break;
        case Kind::masonry_face:
            lay(canvas, look, {.count = {4, 8}, .staggered = true, .gap = 2.2f, .bevel = 5, .relief = 0.36f});
            break;
    }
}

void paint_details(Canvas& canvas, const Look& look, Random& random) {
    const vec3 colour = look.colour;
    const vec3 accent = look.accent;
    const vec3 pebble = glm::mix(colour, vec3(glm::dot(colour, vec3(0.37f))), 0.4f);
    switch (look.kind) {
        case Kind::grass:
        case Kind::thick_grass:
            stains(canvas, glm::mix(colour, accent, 0.5f), 0.3f, 0.22f, random);
            tussocks(canvas, colour * vec3(0.8f, 0.88f, 0.9f), 0.9f, 16, random);
            tussocks(canvas, colour * vec3(1.18f, 1.08f, 1), 0.7f, 14, random);
            flowers(canvas, colour, 0.17f, random);
            break;
        case Kind::grassy_dirt: tussocks(canvas, glm::mix(accent, colour, 0.25f), 4.5f, 12, random); break;
        case Kind::grassy_snow: tussocks(canvas, glm::mix(accent, colour, 0.35f), 3, 12, random); break;
        case Kind::dirt:
        case Kind::cracked_dirt:
            stains(canvas, shade(colour, -0.14f), 0.6f, 0.2f, random);
            gravel(canvas, pebble, 0.7f, 4.2f, random);
            break;
        case Kind::rough_dirt: gravel(canvas, pebble, 2.5f, 6, random); break;
        case Kind::pebbles: gravel(canvas, pebble, 7, 7, random); break;
        case Kind::sand: gravel(canvas, pebble * 0.9f, 0.2f, 3.5f, random); break;
        case Kind::rock:
            stains(canvas, accent * 0.9f, 0.9f, 0.3f, random);
            gravel(canvas, colour, 2.5f, 13, random);
            break;
        case Kind::rocky_snow: gravel(canvas, glm::mix(accent, colour, 0.3f), 3, 10, random); break;
        case Kind::blight:
            stains(canvas, accent, 0.8f, 0.16f, random);
            tussocks(canvas, glm::mix(colour, accent, 0.35f), 0.6f, 12, random);
            gravel(canvas, pebble * 1.15f, 0.7f, 5, random);
            break;
        case Kind::lava:
        case Kind::poison: stains(canvas, shade(colour, -0.5f), 1.2f, 0.4f, random); break;
        case Kind::bricks:
        case Kind::cobbles:
        case Kind::flagstones:
        case Kind::slabs: stains(canvas, glm::mix(colour, accent, 0.6f) * 0.8f, 0.6f, 0.2f, random); break;
        default: break;
    }
}

Edge edge_of(Kind kind) {
    switch (kind) {
        case Kind::rock:
        case Kind::hedge:
        case Kind::vines:
        case Kind::leaves:
        case Kind::bricks:
        case Kind::cobbles:
        case Kind::flagstones:
        case Kind::slabs:
        case Kind::marble:
        case Kind::lava_crust: return {.sharpness = 16, .shadow = 0.3f};
        case Kind::grass:
        case Kind::thick_grass: return {.sharpness = 6, .shadow = 0.2f};
        default: return {};
    }
}

} // namespace farsight::ground
