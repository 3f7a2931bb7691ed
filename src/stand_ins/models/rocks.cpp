#include "stand_ins/models/shapes.h"

namespace farsight::shapes {

using enum Paint;
using enum MeshBuilder::Edges;

void boulder(MeshBuilder& m, Paint main) {
    m.warm(m.between(-0.2f, 0.3f));
    m.shade(-0.25f, 0.9f);
    m.crag(main, {}, {m.between(96, 124), m.between(80, 104), m.between(50, 86)}, 7);
    m.shade(-0.2f, 0.75f);
    m.crag(main, m.around(40, 50), {60, 54, 38}, 5);
    m.crag(main, m.around(58, 68), {32, 28, 18}, 4);
}

void rubble(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 7; ++i) {
        const float size = 84.0f - i * 8;
        m.shade(-0.2f, m.between(0.65f, 0.95f));
        m.crag(main, polar(i * 137.5f + m.between(-20, 20), 12.0f + i * 9), vec3(size, size * 0.85f, size * 0.8f), 5);
    }
}

void spire(MeshBuilder& m, Paint main) {
    for (const float size : {1.0f, 0.6f, 0.36f}) {
        const MeshBuilder::Scope scope(m);
        if (size < 1) m.move(m.around(75, 100));
        m.scale(vec3(size, size, size * m.between(0.85f, 1.2f)));
        const int strata = size < 0.5f ? 1 : 3;
        for (int i = 0; i < strata; ++i) {
            const float width = 205.0f - i * 56;
            m.warm(m.between(-0.3f, 0.3f));
            m.shade(-0.3f + i * 0.1f, 0.65f + i * 0.15f);
            m.crag(main, m.around(0, 10) + vec3(0, 0, i * 105), {width, width * 0.9f, 165}, 6);
        }
    }
}

void crystals(MeshBuilder& m, Paint main) {
    m.shade(0.1f, 1);
    for (int i = 0; i < 6; ++i) {
        const MeshBuilder::Scope scope(m);
        m.move({}, i * 137.5f + m.between(-20, 20));
        m.move({i * 7, 0, -10});
        m.turn(4.0f + i * 8, {0, 1, 0});
        m.scale(vec3(1 - i * 0.11f));
        m.lathe(main, {}, {{18, 0}, {26, 125}, {0, 170}}, 5);
    }
}

void floe(MeshBuilder& m, Paint main) {
    m.shade(0.2f, 1);
    m.blob(main, {}, {95, 75, 20}, 7, 0.2f, sharp);
    m.blob(main, m.around(105, 115), {34, 28, 12}, 5, 0.2f, sharp);
}

void crater(MeshBuilder& m, Paint main) {
    m.lathe(main, {0, 0, -10}, {{125, 0}, {82, 52}, {66, 52}, {48, 24}}, 9);
    m.ring(main == dark_rock ? flame : black, {0, 0, 18}, 0, 54, 9);
}

void cracks(MeshBuilder& m, Paint main) {
    m.shade(0.4f, 1);
    for (int i = 0; i < 5; ++i) {
        const float angle = i * 72 + m.between(-25, 25);
        const vec3 kink = polar(angle, m.between(35, 60), 3);
        m.blade(main, {0, 0, 3}, kink * vec3(1.2f, 1.2f, 1), 9);
        m.blade(main, kink, kink + polar(angle + m.between(-50, 50), 55), 6);
    }
}

void pebbles(MeshBuilder& m, Paint main) {
    m.shade(0.3f, 1);
    for (int i = 0; i < 4; ++i) {
        const vec3 place = m.around(5, 45);
        m.blob(i == 0 ? bone : main, place + vec3(0, 0, 2), vec3(13, 10, 7) * m.between(0.6f, 1.2f), 5, 0.15f);
    }
}

} // namespace farsight::shapes
