#include "stand_ins/models/shapes.h"

namespace farsight::shapes {
namespace {

using enum Paint;
using enum MeshBuilder::Edges;
using Scope = MeshBuilder::Scope;

void crate(MeshBuilder& m, Paint main, vec3 base, float side) {
    const Scope scope(m);
    m.move(base, m.between(-20, 20));
    m.box(main, {}, vec3(side));
    for (const float z : {0.0f, side - 7}) m.box(wood, {0, 0, z}, {side + 3, side + 3, 6});
    m.limb(wood, vec3(-0.45f, -0.45f, 1) * side, vec3(0.45f, 0.45f, 1) * side, 3, 3, 4);
}

void legs(MeshBuilder& m, Paint paint, vec3 reach, float width) {
    for (const float x : {-reach.x, reach.x}) {
        for (const float y : {-reach.y, reach.y}) m.box(paint, {x, y, 0}, {width, width, reach.z});
    }
}

// Pointed at +X, with a sunken deck.
void hull(MeshBuilder& m, Paint main, vec3 size) {
    const Scope scope(m);
    m.scale(size);
    constexpr std::array<vec3, 6> rail{{{-1, 0.62f, 1.15f},
                                        {-0.55f, 0.94f, 1},
                                        {0, 1, 0.95f},
                                        {0.5f, 0.84f, 1.02f},
                                        {0.82f, 0.46f, 1.15f},
                                        {1.05f, 0, 1.35f}}};
    const auto inner = [](vec3 point) { return point * vec3(0.94f, 0.82f, 1); };
    const auto deck = [&](vec3 point) { return vec3(vec2(inner(point)), 0.65f); };
    const auto bilge = [](vec3 point) { return vec3(point.x * 0.85f, point.y * 0.6f, -0.4f); };
    const auto mirrored = [](vec3 point) { return point * vec3(1, -1, 1); };
    const auto both_sides = [&](Paint paint, vec3 a, vec3 b, vec3 c, vec3 d) {
        m.face(paint, {a, b, c, d});
        m.face(paint, {mirrored(d), mirrored(c), mirrored(b), mirrored(a)});
    };
    for (std::size_t i = 1; i < rail.size(); ++i) {
        const vec3 aft = rail[i - 1];
        const vec3 fore = rail[i];
        both_sides(main, bilge(fore), bilge(aft), aft, fore);
        both_sides(bark, fore, aft, inner(aft), inner(fore));
        both_sides(main, inner(fore), inner(aft), deck(aft), deck(fore));
        m.face(pale_wood, {deck(fore), deck(aft), mirrored(deck(aft)), mirrored(deck(fore))});
    }
    m.sheet(main, {bilge(rail[0]), mirrored(bilge(rail[0])), mirrored(rail[0]), rail[0]});
}

// A square sail that bellies towards +X below its yard, with a stripe in the owner's colour.
void sail(MeshBuilder& m, Paint main, vec3 yard, float width, float drop) {
    const Scope scope(m);
    m.limb(bark, yard - vec3(0, width * 0.54f, 0), yard + vec3(0, width * 0.54f, 0), 3, 3, 4);
    const auto at = [&](int column, int row) {
        constexpr std::array belly{0.02f, 0.26f, 0.34f, 0.24f};
        const float across = column / 5.0f - 0.5f;
        return yard + vec3(belly[row] * drop * (1.2f - 1.6f * across * across), across * width * (1 + row * 0.05f),
                           -drop * row / 3);
    };
    m.shade(0.85f, 1);
    for (int i = 0; i < 15; ++i) {
        const ivec2 cell(i % 5, i / 5);
        m.sheet(cell.x == 2 ? team : main,
                {at(cell.x + 1, cell.y), at(cell.x, cell.y), at(cell.x, cell.y + 1), at(cell.x + 1, cell.y + 1)});
    }
}

void skull(MeshBuilder& m, vec3 centre) {
    m.blob(bone, centre, {11, 9, 10}, 5);
    for (const float y : {-4.0f, 4.0f}) m.box(black, centre + vec3(8, y, 0), {3, 4, 4});
}

} // namespace

void barrel(MeshBuilder& m, Paint main) {
    m.lathe(main, {}, {{16, 0}, {21, 16}, {21, 32}, {17, 48}}, 8);
    for (const float z : {9.0f, 35.0f}) m.lathe(iron, {0, 0, z}, {{21, 0}, {21, 4}}, 8, smooth);
    m.ring(pale_wood, {0, 0, 48.6f}, 0, 14, 8);
}

void crates(MeshBuilder& m, Paint main) {
    crate(m, main, {-8, -24, 0}, 46);
    crate(m, main, {10, 28, 0}, 40);
    if (m.between(0, 1) < 0.6f) crate(m, main, {-4, -12, 46}, 32);
}

void cage(MeshBuilder& m, Paint main) {
    for (const float z : {0.0f, 92.0f}) m.box(wood, {0, 0, z}, {88, 88, 9});
    for (int i = 0; i < 16; ++i) {
        const vec2 place = glm::clamp(vec2(polar(i * 22.5f, 60)), -38.0f, 38.0f);
        m.limb(main, {place, 8}, {place, 93}, 3, 3, 3);
    }
}

void hay(MeshBuilder& m, Paint main) {
    m.shade(0.1f, 0.7f);
    m.lathe(main, {0, 0, -3}, {{44, 0}, {46, 22}, {38, 42}}, 8);
    m.shade(0.55f, 1);
    m.lathe(main, {0, 0, 36}, {{44, 0}, {26, 24}, {0, 38}}, 8);
    m.limb(wood, {0, 0, 60}, {3, 0, 96}, 3.5f, 2.5f, 3);
}

void cart(MeshBuilder& m, Paint main) {
    m.box(wood, {0, 0, 24}, {82, 48, 28}, 1.15f);
    m.blob(main, {0, 0, 52}, {42, 24, 18}, 6, 0.15f, sharp);
    for (const float side : {-1.0f, 1.0f}) {
        m.limb(bark, {-8, side * 29, 24}, {-8, side * 35, 24}, 24, 24, 8);
        m.limb(pale_wood, {30, side * 20, 32}, {92, side * 18, 8}, 3.5f, 3, 4);
    }
}

void boat(MeshBuilder& m, Paint main) {
    hull(m, main, {90, 36, 30});
    for (const float x : {-28.0f, 24.0f}) m.box(main, {x, 0, 22}, {14, 56, 5});
}

void ship(MeshBuilder& m, Paint main) {
    hull(m, wood, {175, 62, 58});
    m.box(wood, {-132, 0, 36}, {84, 80, 50}, 1.1f);
    m.box(pale_wood, {-132, 0, 86}, {100, 96, 5});
    m.box(lamp, {-182, 0, 92}, {10, 10, 16}, 1.3f);
    m.limb(bark, {150, 0, 62}, {245, 0, 100}, 5, 2);
    for (const vec2 mast : {vec2(-50, 290), vec2(70, 220)}) {
        const vec3 top(mast.x, 0, mast.y);
        m.limb(bark, {mast.x, 0, 36}, top + vec3(0, 0, 22), 6, 3);
        sail(m, main, top + vec3(6, 0, -18), mast.y * 0.56f, mast.y - 110);
        m.sheet(team, {top + vec3(0, 0, 22), top, top + vec3(30, 44, 10)});
    }
}

void planks(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 5; ++i) {
        const Scope scope(m);
        const vec3 place = m.around(0, 30);
        m.move(place + vec3(0, 0, i * 2.5f), m.between(0, 180));
        m.turn(m.between(-12, 12), {0, 1, 0});
        m.box(i % 3 == 2 ? dead_wood : main, {}, {m.between(45, 85), 13, 5});
    }
}

void bones(MeshBuilder& m, Paint main) {
    skull(m, {30, 6, 8});
    m.limb(main, {20, 0, 3}, {-40, -4, 3}, 3.5f, 2.5f, 3);
    for (int i = 0; i < 8; ++i) {
        const vec3 root(8 - (i & 6) * 5.5f, 0, 3);
        const float side = i % 2 == 0 ? 1.0f : -1.0f;
        m.limb(main, root, root + vec3(0, side * 18, 10), 2.5f, 2.5f, 3);
        m.limb(main, root + vec3(0, side * 18, 10), root + vec3(0, side * 10, 30), 2.5f, 0, 3);
    }
}

void stake(MeshBuilder& m, Paint main) {
    m.limb(main, {0, 0, -5}, {4, 0, 135}, 6, 1.5f, 4);
    m.limb(main, {3, -22, 78}, {3, 22, 84}, 3, 3, 4);
    skull(m, {4, 0, 106});
    m.sheet(red, {{6, -16, 79}, {6, -10, 44}, {6, 12, 52}, {6, 16, 82}});
}

void grave(MeshBuilder& m, Paint main) {
    m.blob(earth, {16, 0, 0}, {38, 21, 11}, 6, 0.1f);
    m.turn(m.between(-8, 8), {1, 1, 0});
    m.box(main, {-24, 0, -4}, {10, 36, 46});
    m.limb(main, {-28.6f, 0, 42}, {-19.4f, 0, 42}, 18, 18, 8);
}

void sign(MeshBuilder& m, Paint main) {
    m.box(wood, {0, 0, -4}, {8, 8, 108});
    m.box(main, {5, 10, 78}, {4, 58, 17});
    m.box(main, {5, -8, 56}, {4, 50, 15});
}

void banner(MeshBuilder& m, Paint main) {
    m.limb(wood, {0, 0, -4}, {0, 0, 195}, 5, 3.5f);
    m.limb(gold, {0, 0, 193}, {0, 0, 216}, 6, 0, 4);
    m.limb(wood, {4, -32, 180}, {4, 32, 180}, 3, 3, 4);
    m.animate({.motion = Joint::Motion::swing, .pivot = {6, 0, 180}, .axis = {0, 1, 0}, .amount = 5, .cycles = 2});
    m.sheet(main, {{8, 27, 180}, {8, -27, 180}, {18, -27, 96}, {21, 0, 72}, {18, 27, 96}});
    m.face(gold, {{12.5f, 0, 156}, {15, -13, 135}, {17.5f, 0, 114}, {15, 13, 135}});
}

void bench(MeshBuilder& m, Paint main) {
    m.box(main, {0, 0, 22}, {28, 90, 7});
    for (const float y : {-34.0f, 34.0f}) m.box(main, {0, y, 0}, {22, 9, 22});
}

void table(MeshBuilder& m, Paint main) {
    m.box(main, {0, 0, 38}, {62, 96, 7});
    legs(m, wood, {23, 39, 38}, 7);
}

void shelf(MeshBuilder& m, Paint main) {
    m.box(main, {}, {26, 96, 128});
    constexpr std::array covers{red, blue, leather, pine, canvas};
    for (int i = 0; i < 12; ++i) {
        const ivec2 place(i % 4, i / 4);
        m.box(covers[i * 3 % 5], {11, place.x * 21 - 31, 12 + place.y * 38}, {8, 19, m.between(22, 31)});
    }
}

void throne(MeshBuilder& m, Paint main) {
    m.box(main, {}, {62, 66, 30});
    m.box(red, {4, 0, 30}, {48, 44, 5});
    m.box(main, {-25, 0, 30}, {12, 62, 84}, 0.8f);
    for (const float y : {-28.0f, 28.0f}) m.box(main, {0, y, 30}, {58, 10, 20});
}

void treasure(MeshBuilder& m, Paint main) {
    m.shade(0.3f, 1);
    for (const float size : {44.0f, 26.0f, 20.0f})
        m.blob(main, m.around(44 - size, 70 - size), {size, size, size * 0.6f}, 6, 0.12f, sharp);
}

void item(MeshBuilder& m, Paint main) {
    m.box(main, {}, {32, 48, 22});
    m.limb(main, {0, -23.6f, 21}, {0, 23.6f, 21}, 16, 16, 8);
    for (const float y : {-17.0f, 17.0f}) {
        m.box(gold, {0, y, 0}, {34, 6, 22});
        m.limb(gold, {0, y - 2.8f, 21}, {0, y + 2.8f, 21}, 17.5f, 17.5f, 8);
    }
    m.box(gold, {16, 0, 15}, {4, 9, 11});
}

void marker(MeshBuilder& m, Paint main) {
    m.box(main, {}, {56, 56, 14}, 0.85f);
    m.lathe(main, {0, 0, 14}, {{0, 0}, {16, 20}, {0, 40}}, 4);
}

} // namespace farsight::shapes
