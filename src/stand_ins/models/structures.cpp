#include "stand_ins/models/shapes.h"

namespace farsight::shapes {

using enum Paint;
using enum MeshBuilder::Edges;
using Scope = MeshBuilder::Scope;

void fence(MeshBuilder& m, Paint main) {
    for (const float y : {-104.0f, -35.0f, 35.0f, 104.0f})
        m.limb(main, {0, y, -12}, {m.between(-3, 3), y, m.between(56, 64)}, 7, 6, 4);
    m.shade(0.6f, 0.9f);
    for (const float z : {20.0f, 44.0f})
        m.limb(main, {5, -110, z + m.between(-3, 3)}, {5, 110, z + m.between(-3, 3)}, 5, 5, 4);
}

void barricade(MeshBuilder& m, Paint main) {
    m.limb(main, {0, -60, 32}, {0, 60, 32}, 9, 9);
    for (int i = 0; i < 6; ++i) {
        const float side = i % 2 == 0 ? 1.0f : -1.0f;
        const float y = i * 19.0f - 48;
        m.limb(pale_wood, {side * -32, y, -4}, {side * 44, y, 84}, 8, 1.5f, 4);
    }
}

void wall(MeshBuilder& m, Paint main) {
    m.box(main, {0, 0, -30}, {46, 320, 130});
    for (int row = 0; row < 3; ++row) {
        for (int i = 0; i < 4; ++i) {
            m.shade(0.3f + row * 0.1f, m.between(0.5f, 0.9f));
            m.box(main, {0, i * 78 - 126 + row % 2 * 18, row * 32}, {m.between(50, 56), 66, 28});
        }
    }
    m.shade(0.5f, 0.9f);
    m.box(main, {0, 0, 100}, {60, 320, 12});
    for (int i = 0; i < 4; ++i) m.box(main, {0, i * 80 - 120, 112}, {54, 44, 24});
}

void post(MeshBuilder& m, Paint main) {
    m.box(main, {0, 0, -10}, {42, 42, 90}, 0.9f);
    m.box(main, {0, 0, 80}, {50, 50, 10});
    m.box(main, {0, 0, 90}, {38, 38, 16}, 0.2f);
}

void column(MeshBuilder& m, Paint main) {
    m.box(main, {0, 0, -10}, {72, 72, 28});
    m.lathe(main, {0, 0, 18}, {{32, 0}, {25, 14}, {21, 180}, {31, 196}}, 8);
    m.box(main, {0, 0, 214}, {64, 64, 14});
}

void obelisk(MeshBuilder& m, Paint main) {
    m.box(main, {0, 0, -10}, {84, 84, 32}, 0.85f);
    m.lathe(main, {0, 0, 22}, {{38, 0}, {25, 170}, {0, 205}}, 4);
    for (const float z : {70.0f, 110.0f, 150.0f})
        m.face(magic, {{30 - z * 0.05f, 0, z - 13},
                       {29.5f - z * 0.05f, 7, z},
                       {29 - z * 0.05f, 0, z + 13},
                       {29.5f - z * 0.05f, -7, z}});
}

void statue(MeshBuilder& m, Paint main) {
    m.box(main, {0, 0, -10}, {112, 112, 26});
    m.box(main, {0, 0, 16}, {84, 84, 44}, 0.92f);
    m.lathe(main, {0, 0, 60}, {{32, 0}, {19, 70}, {30, 112}, {9, 126}}, 7);
    m.blob(main, {2, 0, 198}, vec3(16));
    for (const float side : {-1.0f, 1.0f}) m.limb(main, {0, side * 30, 170}, {36, side * 3, 138}, 10, 7);
    m.limb(main, {37, 0, 152}, {37, 0, 60}, 7, 3, 4);
    m.box(main, {37, 0, 126}, {7, 36, 6});
}

void arch(MeshBuilder& m, Paint main) {
    for (const float y : {-170.0f, 170.0f}) {
        m.box(main, {0, y, -20}, {92, 92, 50}, 0.9f);
        m.box(main, {0, y, 30}, {68, 68, 150});
    }
    for (int i = 0; i < 7; ++i) {
        const auto along = [](float step) {
            return vec3(0, 170 * std::cos(step * pi / 7), 170 + 140 * std::sin(step * pi / 7));
        };
        const float girth = i == 3 ? 54 : m.between(42, 47);
        m.shade(0.5f, m.between(0.65f, 0.95f));
        m.limb(main, along(i - 0.1f), along(i + 1.1f), girth, girth, 4);
    }
}

void gate(MeshBuilder& m, Paint main) {
    for (const float side : {-1.0f, 1.0f}) {
        m.box(stone, {0, side * 250, -20}, {100, 110, 270}, 0.88f);
        m.box(stone, {0, side * 250, 250}, {108, 116, 22});
        m.box(stone, {0, side * 250, 272}, {84, 90, 44}, 0.1f);
        for (int i = 0; i < 4; ++i) {
            m.shade(0.2f, m.between(0.6f, 0.95f));
            m.box(main, {0, side * (26 + i * 50), -10}, {22, 47, 250 - i * i * 5});
        }
        for (const float z : {45.0f, 150.0f}) m.box(iron, {0, side * 102, z}, {28, 196, 16});
        m.shade(0.25f, 0.85f);
    }
}

void bridge(MeshBuilder& m, Paint main) {
    constexpr int spans = 8;
    const auto deck = [](float x, int step) {
        const float along = 2.0f * step / spans - 1;
        return vec3(x, along * 448, 128 + 46 * (1 - along * along));
    };
    for (int i = 0; i < spans; ++i) {
        m.shade(0.55f, m.between(0.55f, 0.8f));
        m.face(main, {deck(-140, i), deck(140, i), deck(140, i + 1), deck(-140, i + 1)});
        m.shade(0.2f, 0.9f);
        for (const float x : {-140.0f, 140.0f}) m.limb(main, deck(x, i), deck(x, i + 1), 26, 26, 4);
    }
    for (const int step : {0, 2, 6, spans}) {
        for (const float x : {-140.0f, 140.0f})
            m.box(main, {x, deck(x, step).y, -60}, {56, 56, deck(x, step).z + 108}, 0.85f);
    }
}

// One cliff layer high, rising along X, as wide as a ramp with its two sides.
void stairs(MeshBuilder& m, Paint main) {
    constexpr int steps = 8;
    for (int i = 0; i < steps; ++i) {
        const float x = static_cast<float>(i) * 40 - 140;
        const float top = static_cast<float>(i + 1) * 15;
        m.shade(0.3f, m.between(0.7f, 0.9f));
        m.box(main, {x, 0, top - 50}, {40, 520, 50});
        m.shade(0.2f, 0.55f);
        for (const float y : {-283.0f, 283.0f}) m.box(main, {x, y, top - 50}, {40, 46, 74});
    }
}

void pier(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 8; ++i) {
        m.shade(0.4f, m.between(0.55f, 1));
        m.box(main, {i * 26 - 91, m.between(-3, 3), 38}, {24, 84, 6});
    }
    for (const float x : {-88.0f, 0.0f, 88.0f}) {
        for (const float y : {-42.0f, 42.0f}) m.limb(bark, {x, y, -90}, {x, y, 60}, 7, 6);
    }
}

void well(MeshBuilder& m, Paint main) {
    m.lathe(stone, {0, 0, -5}, {{44, 0}, {42, 40}, {31, 40}, {31, 22}}, 8);
    m.ring(water, {0, 0, 24}, 0, 31, 8);
    for (const float y : {-37.0f, 37.0f}) m.box(wood, {0, y, 30}, {8, 8, 66});
    m.roof(main, wood, {0, 0, 92}, {64, 98, 28});
}

void fountain(MeshBuilder& m, Paint main) {
    m.shade(0.1f, 0.75f);
    m.lathe(stone, {0, 0, -10}, {{118, 0}, {112, 42}, {96, 42}, {94, 20}}, 10);
    for (int i = 0; i < 5; ++i) m.lathe(stone, polar(i * 72.0f + 18, 106, -10), {{19, 0}, {16, 56}, {0, 70}}, 4);
    m.lathe(marble, {0, 0, 15}, {{28, 0}, {14, 22}, {14, 58}, {44, 78}, {44, 84}, {36, 80}}, 8);
    for (const vec3 ripple : {vec3(0, 46, 0.85f), vec3(46, 70, 0.5f), vec3(70, 96, 0.25f)}) {
        m.shade(ripple.z, ripple.z);
        m.ring(main, {0, 0, 22}, ripple.x, ripple.y, 10);
    }
    m.shade(0.6f, 0.6f);
    m.ring(main, {0, 0, 97}, 0, 37, 8);
    m.emit(Emission::Kind::spray, white, {0, 0, 100}, 42);
    m.emit(Emission::Kind::bubbles, white, {0, 0, 22}, 60);
}

void altar(MeshBuilder& m, Paint main) {
    m.lathe(stone, {0, 0, -15}, {{150, 0}, {146, 32}, {116, 32}, {112, 50}}, 8);
    m.ring(team, {0, 0, 36}, 62, 80, 16);
    for (int i = 0; i < 4; ++i) {
        m.lathe(stone, polar(45.0f + i * 90, 122, 10), {{24, 0}, {17, 110}, {24, 118}, {0, 150}}, 4);
    }
    m.lathe(stone, {0, 0, 35}, {{38, 0}, {24, 20}, {32, 42}}, 6);
    m.emit(Emission::Kind::halo, main, {0, 0, 130}, 90);
    m.animate({.motion = Joint::Motion::spin});
    m.shade(0, 1);
    m.lathe(main, {0, 0, 90}, {{0, 0}, {24, 36}, {0, 90}}, 5);
}

void ruin(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 5; ++i) {
        m.shade(-0.2f, m.between(0.55f, 0.85f));
        m.box(main, {-75, i * 38 - 76, -20}, {30, 38, m.between(120, 200) - i * 16});
        if (i > 0) m.box(main, {i * 38 - 79, -78, -20}, {38, 30, m.between(120, 170) - i * 20});
        const vec3 place = m.around(20, 100);
        m.crag(main, place + vec3(10, 10, 0), vec3(1, 1, 0.6f) * m.between(30, 58), 4);
    }
    m.limb(charred, {-66, 10, 84}, {56, 40, -4}, 8, 8, 4);
    m.limb(charred, {0, -70, 62}, {-10, 66, -4}, 7, 7, 4);
}

} // namespace farsight::shapes
