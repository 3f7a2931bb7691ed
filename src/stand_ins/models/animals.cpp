#include "stand_ins/models/shapes.h"

namespace farsight::shapes {
namespace {

using enum Paint;
using enum MeshBuilder::Edges;
using enum Joint::Motion;
using Scope = MeshBuilder::Scope;

void four_legs(MeshBuilder& m, Paint paint, vec3 hip, float splay, float girth) {
    for (const float x : {-hip.x, hip.x}) {
        for (const float side : {-1.0f, 1.0f})
            m.limb(paint, {x, side * hip.y, hip.z}, {x + side * 3, side * (hip.y + splay), 0}, girth, girth * 0.55f);
    }
}

// Everything after this looks from side to side.
void head(MeshBuilder& m, Paint paint, vec3 neck, vec3 centre, float size) {
    m.animate({.motion = swing, .pivot = neck, .amount = 12, .phase = m.between(0, 1)});
    m.limb(paint, neck, centre, size * 1.1f, size * 0.75f);
    m.blob(paint, centre, vec3(size), 5);
    m.limb(paint, centre, centre + vec3(1.8f, 0, -0.5f) * size, size * 0.75f, size * 0.45f);
    for (const float side : {-1.0f, 1.0f}) {
        m.limb(paint, centre + vec3(0, side * 0.5f, 0.4f) * size, centre + vec3(-0.4f, side * 0.9f, 1.6f) * size,
               size * 0.35f, 0, 3);
        m.box(black, centre + vec3(0.6f, side * 0.55f, 0.25f) * size, vec3(size * 0.25f));
    }
}

void wings(MeshBuilder& m, Paint paint, vec3 root, float span, int beats) {
    for (const float side : {-1.0f, 1.0f}) {
        const Scope scope(m);
        m.animate({.motion = swing, .pivot = root, .axis = {side, 0, 0}, .amount = 22, .cycles = beats});
        const auto point = [&](float x, float y, float z) { return root + vec3(x, side * y, z) * span; };
        m.sheet(paint,
                {point(0.14f, 0, 0), point(0.28f, 0.5f, 0.2f), point(-0.25f, 0.48f, 0.16f), point(-0.26f, 0, 0)});
        m.sheet(paint, {point(0.28f, 0.5f, 0.2f), point(-0.18f, 1, 0.12f), point(-0.25f, 0.48f, 0.16f)});
    }
}

} // namespace

void beast(MeshBuilder& m, Paint main) {
    four_legs(m, main, {26, 12, 40}, 2, 10);
    m.blob(main, {-8, 0, 44}, {40, 19, 20});
    m.blob(main, {18, 0, 49}, {25, 23, 25});
    m.limb(main, {-42, 0, 50}, {-70, 0, 32}, 7, 2);
    m.limb(team, {31, 0, 52}, {38, 0, 54}, 20, 18, 6);
    head(m, main, {30, 0, 52}, {52, 0, 58}, 14);
}

void steed(MeshBuilder& m, Paint main) {
    four_legs(m, main, {28, 11, 52}, 1, 9);
    m.blob(main, {0, 0, 58}, {48, 20, 21}, 8);
    m.limb(bark, {-44, 0, 66}, {-60, 0, 28}, 7, 2);
    head(m, main, {30, 0, 62}, {54, 0, 94}, 11);
}

void critter(MeshBuilder& m, Paint main) {
    four_legs(m, main == white ? iron : main, {13, 8, 18}, 0, 4.5f);
    m.blob(main, {0, 0, 27}, {26, 18, 17}, 7, 0.07f);
    head(m, main == white ? iron : main, {16, 0, 29}, {27, 0, 34}, 8);
}

void lizard(MeshBuilder& m, Paint main) {
    four_legs(m, main, {24, 17, 28}, 12, 11);
    m.blob(main, {0, 0, 34}, {48, 27, 23}, 7);
    m.limb(main, {-36, 0, 34}, {-108, 12, 8}, 16, 0);
    for (int i = -2; i <= 2; ++i)
        m.limb(i == 0 ? team : bone, {i * 16, 0, 50 - i * i * 2}, {i * 16 - 7, 0, 72 - i * i * 3}, 8, 0, 3);
    head(m, main, {34, 0, 36}, {60, 0, 40}, 15);
}

void turtle(MeshBuilder& m, Paint main) {
    four_legs(m, green_skin, {24, 24, 18}, 20, 11);
    m.lathe(bone, {0, 0, 10}, {{40, 0}, {49, 9}}, 8);
    m.lathe(main, {0, 0, 19}, {{48, 0}, {38, 22}, {18, 35}, {0, 38}}, 8);
    for (int i = 0; i < 5; ++i) m.limb(bone, polar(i * 72.0f, 24, 44), polar(i * 72.0f, 35, 64), 7, 0, 3);
    m.limb(green_skin, {36, 0, 20}, {58, 0, 28}, 10, 8);
    m.blob(green_skin, {63, 0, 30}, {15, 11, 10});
}

void spider(MeshBuilder& m, Paint main) {
    m.blob(main, {-26, 0, 36}, {30, 24, 21}, 7);
    m.blob(team, {-26, 0, 53}, {13, 7, 5}, 4);
    m.blob(main, {14, 0, 28}, {19, 16, 13});
    for (const float side : {-1.0f, 1.0f}) {
        for (int i = 0; i < 4; ++i) {
            const float angle = side * (35.0f + i * 32);
            const vec3 knee = vec3(10, 0, 0) + polar(angle, 42, 52);
            m.limb(main, {10, 0, 26}, knee, 5, 4, 3);
            m.limb(main, knee, vec3(10, 0, 0) + polar(angle, 68), 4, 0, 3);
        }
        m.box(flame, {30, side * 5, 30}, vec3(4));
    }
}

void fowl(MeshBuilder& m, Paint main) {
    m.blob(main, {0, 0, 17}, {14, 10, 11});
    m.blob(main, {10, 0, 31}, vec3(6.5f), 5);
    m.limb(orange, {14, 0, 31}, {23, 0, 29}, 3, 0, 3);
    m.limb(main, {-8, 0, 19}, {-21, 0, 30}, 6, 1, 4);
    for (const float y : {-4.0f, 4.0f}) m.limb(orange, {0, y, 9}, {1, y, 0}, 1.5f, 2, 3);
}

void dragon(MeshBuilder& m, Paint main) {
    m.move({0, 0, 70});
    m.animate({.motion = slide, .amount = 6, .cycles = 4, .phase = 0.4f});
    m.blob(main, {}, {44, 19, 20}, 7);
    m.limb(main, {-32, 0, 0}, {-125, 0, -12}, 14, 0);
    m.blob(team, {4, 0, 16}, {18, 12, 8}, 5);
    for (const float y : {-13.0f, 13.0f}) m.limb(main, {-10, y, -8}, {-30, y, -38}, 9, 3);
    m.shade(0.6f, 1);
    wings(m, main, {8, 0, 10}, 125, 4);
    m.shade(0.25f, 0.85f);
    head(m, main, {32, 0, 4}, {72, 0, 26}, 12);
}

void serpent(MeshBuilder& m, Paint main) {
    m.limb(main, {-8, 0, 10}, {-48, 22, 8}, 17, 11);
    m.limb(main, {-46, 22, 8}, {-88, -8, 3}, 11, 0);
    m.blob(main, {-4, 0, 14}, {24, 21, 18});
    m.limb(main, {0, 0, 12}, {10, 0, 60}, 18, 14, 6);
    m.sheet(team, {{-6, 0, 36}, {4, 0, 92}, {-22, 0, 84}, {-26, 0, 52}});
    head(m, main, {10, 0, 56}, {16, 0, 88}, 13);
}

void birds(MeshBuilder& m, Paint main) {
    m.animate({.motion = spin});
    for (int i = 0; i < 3; ++i) {
        const Scope scope(m);
        const float angle = i * 55 + m.between(0, 20);
        m.move(polar(angle, 110.0f + i * 22, m.between(230, 290)), angle + 90);
        m.blob(main, {}, {13, 4, 4}, 4);
        wings(m, main, {}, 26, 9 + i);
    }
}

void fish(MeshBuilder& m, Paint main) {
    m.animate({.motion = spin});
    for (int i = 0; i < 3; ++i) {
        const Scope scope(m);
        const float angle = i * 75 + m.between(0, 40);
        m.move(polar(angle, 34.0f + i * 14, 14), angle + 90);
        m.blob(main, {}, {14, 4.5f, 5}, 4);
        m.sheet(main, {{-11, 0, 0}, {-22, 5, 3}, {-22, -5, -3}});
    }
}

} // namespace farsight::shapes
