#include "stand_ins/models/shapes.h"

namespace farsight::shapes {

using enum Paint;
using enum MeshBuilder::Edges;

void bush(MeshBuilder& m, Paint main) {
    const float start = m.between(0, 360);
    m.warm(m.between(-0.4f, 0.8f));
    m.shade(-0.1f, 0.75f);
    for (int i = 0; i < 3; ++i)
        m.blob(main, polar(start + i * 120, 26, 16), vec3(29, 29, 24) * m.between(0.8f, 1.1f), 5, 0.12f, sharp);
    m.shade(0.1f, 0.9f);
    m.blob(main, {0, 0, 33}, {32, 32, 28}, 6, 0.14f, sharp);
}

void fern(MeshBuilder& m, Paint main) {
    const float reach = m.between(55, 75);
    m.warm(m.between(-0.4f, 1));
    m.shade(0.05f, 0.95f);
    for (int i = 0; i < 13; ++i) {
        const float up = i / 12.0f;
        m.blade(main, {}, polar(i * 137.5f + m.between(-15, 15), reach * (1 - 0.55f * up), 14 + 52 * up), 27 - 8 * up,
                22);
    }
}

void grass(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 11; ++i) {
        const vec3 root = m.around(2, 22);
        m.blade(main, root - vec3(0, 0, 3), root * 2.1f + vec3(0, 0, m.between(35, 65)), 9, 9);
    }
}

void reeds(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 12; ++i) {
        const vec3 root = m.around(4, 32);
        const vec3 tip = root * 1.7f + vec3(0, 0, m.between(70, 120));
        m.blade(main, root - vec3(0, 0, 5), tip, 9, 12);
        if (i % 4 == 0)
            m.limb(leather, tip - vec3(root.x * 0.15f, root.y * 0.15f, 16), tip + vec3(0, 0, 5), 4, 3.5f, 3);
    }
}

void crop(MeshBuilder& m, Paint main) {
    m.shade(0.2f, 1);
    for (int i = 0; i < 25; ++i) {
        const ivec2 cell(i % 5 - 2, i / 5 - 2);
        const vec3 root = vec3(cell * 17, -3) + m.around(0, 7);
        const vec3 lean = m.around(8, 18);
        m.blade(main, root, root + lean + vec3(0, 0, m.between(55, 78)), 13, 14);
    }
}

void flowers(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 8; ++i) {
        const vec3 root = polar(i * 137.5f + m.between(-20, 20), 8.0f + i * 4.5f);
        const vec3 head = root + vec3(0, 0, m.between(18, 34));
        m.shade(0.2f, 0.8f);
        m.blade(leaf, root, head + vec3(1, 0, 0), 5);
        m.blade(leaf, root, root + m.around(20, 24) + vec3(0, 0, 10), 12, 8);
        m.shade(0.5f, 1);
        m.lathe(i % 4 == 3 ? white : main, head, {{8.5f, 3}, {0, 0}}, 5, smooth);
        m.ring(yellow, head + vec3(0, 0, 3), 0, 3.2f, 3);
    }
}

void mushrooms(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 4; ++i) {
        const MeshBuilder::Scope scope(m);
        m.move(polar(i * 137.5f + m.between(-30, 30), 6.0f + i * 9));
        m.scale(vec3(1.1f - i * 0.2f));
        m.limb(bone, {0, 0, -3}, {0, 0, 28}, 6, 4, 4);
        m.lathe(main, {0, 0, 24}, {{18, 0}, {12, 10}, {0, 14}}, 6, smooth);
    }
}

void lily_pads(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 4; ++i) {
        const vec3 centre = polar(i * 137.5f + m.between(-20, 20), 8.0f + i * 17, 3 + i * 0.4f);
        m.shade(0.3f, m.between(0.5f, 1));
        m.ring(main, centre, 0, m.between(13, 22), 7);
        if (i != 1) continue;
        for (int petal = 0; petal < 5; ++petal) m.blade(pink, centre, centre + polar(petal * 72.0f, 11, 9), 8);
    }
}

void thorns(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 6; ++i) {
        const float angle = i * 60 + m.between(-20, 20);
        const vec3 knee = polar(angle, 32, m.between(35, 80));
        m.limb(main, polar(angle, 8, -4), knee, 8, 5, 3);
        m.limb(main, knee, knee + polar(angle + 30, 42, -14), 5, 0, 3);
        m.limb(main, knee, knee + polar(angle - 70, 12, 28), 4, 0, 3);
    }
}

void coral(MeshBuilder& m, Paint main) {
    m.blob(rock, {}, {62, 54, 26}, 6, 0.2f, sharp);
    m.shade(0.2f, 1);
    for (int i = 0; i < 6; ++i) {
        const vec3 root = m.around(8, 42);
        const vec3 fork = root * 1.2f + vec3(0, 0, m.between(40, 75));
        m.limb(main, root, fork, 11, 8, 4);
        for (int twig = 0; twig < 2; ++twig) m.limb(main, fork, fork + m.around(14, 24) + vec3(0, 0, 34), 7, 3, 3);
    }
}

} // namespace farsight::shapes
