#include "stand_ins/models/shapes.h"

namespace farsight::shapes {

using enum Paint;

namespace {

// The solid tongue keeps a fire visible when particles are hidden.
void burn(MeshBuilder& m, Paint main, vec3 base, float size) {
    const MeshBuilder::Scope scope(m);
    m.shade(0, 1);
    m.lathe(main, base, {{size * 0.25f, 0}, {size * 0.42f, size * 0.4f}, {0, size * 1.5f}}, 5);
    m.emit(Emission::Kind::fire, main, base + vec3(0, 0, size * 0.5f), size);
    m.emit(Emission::Kind::halo, main, base + vec3(0, 0, size), size * 3.5f);
}

} // namespace

void torch(MeshBuilder& m, Paint main) {
    m.limb(wood, {0, 0, -5}, {0, 0, 100}, 5, 4);
    m.lathe(iron, {0, 0, 96}, {{4, 0}, {12, 14}}, 6);
    burn(m, main, {0, 0, 108}, 15);
}

void lantern(MeshBuilder& m, Paint main) {
    m.box(stone, {0, 0, -3}, {22, 22, 16}, 0.7f);
    m.limb(iron, {0, 0, 10}, {0, 0, 122}, 4.5f, 3.5f);
    m.box(main, {0, 0, 120}, {13, 13, 22}, 1.4f);
    m.box(iron, {0, 0, 142}, {26, 26, 14}, 0.1f);
    m.emit(Emission::Kind::halo, main, {0, 0, 130}, 52);
}

void brazier(MeshBuilder& m, Paint main) {
    m.lathe(iron, {}, {{20, 0}, {7, 14}, {7, 36}, {27, 52}, {27, 57}, {20, 53}}, 7);
    burn(m, main, {0, 0, 52}, 22);
}

void campfire(MeshBuilder& m, Paint main) {
    m.ring(charred, {0, 0, 3}, 0, 38, 7);
    for (int i = 0; i < 8; ++i) m.blob(rock, polar(i * 45.0f, 42, 4), {14, 14, 11}, 5, 0.2f, MeshBuilder::Edges::sharp);
    for (int i = 0; i < 4; ++i) m.limb(bark, polar(i * 90.0f + 20, 30, 4), {0, 0, 26}, 6, 4, 4);
    burn(m, main, {0, 0, 8}, 27);
}

void fire(MeshBuilder& m, Paint main) {
    burn(m, main, {}, 30);
}
void smoke(MeshBuilder& m, Paint main) {
    m.emit(Emission::Kind::smoke, main, {0, 0, 10}, 40);
}
void mist(MeshBuilder& m, Paint main) {
    m.emit(Emission::Kind::mist, main, {0, 0, 60}, 110);
}
void bubbles(MeshBuilder& m, Paint main) {
    m.emit(Emission::Kind::bubbles, main, {0, 0, 5}, 55);
}
void glow(MeshBuilder& m, Paint main) {
    m.emit(Emission::Kind::halo, main, {0, 0, 40}, 80);
}
void sparkles(MeshBuilder& m, Paint main) {
    m.emit(Emission::Kind::sparkles, main, {0, 0, 30}, 55);
}

void waterfall(MeshBuilder& m, Paint main) {
    for (const float y : {-45.0f, 45.0f}) m.emit(Emission::Kind::spray, main, {20, y, 10}, 70);
}

void runes(MeshBuilder& m, Paint main) {
    m.ring(main, {0, 0, 4}, 56, 61, 18);
    for (int i = 0; i < 6; ++i) m.blade(main, polar(i * 60.0f, 22, 4), polar(i * 60.0f, 50, 4), 9);
}

void start_location(MeshBuilder& m, Paint main) {
    // Separate stones, sunk deep, follow uneven ground where a plate would cut into it.
    constexpr int stones = 12;
    m.shade(-0.4f, 0.75f);
    for (int i = 0; i < stones; ++i) {
        if (i % 3 == 0) {
            m.box(stone, {104, 0, -40}, {38, 38, 72}, 0.68f);
            m.box(main, {104, 0, 32}, {22, 22, 16}, 0.1f);
            m.face(main, {{78, -13, 8}, {78, 13, 8}, {38, 0, 8}});
        } else {
            m.box(stone, {102, 0, -40}, {32, 54, 52}, 0.85f);
            m.box(main, {102, 0, 12}, {9, 38, 2});
        }
        m.turn(360.0f / stones, {0, 0, 1});
    }
}

} // namespace farsight::shapes
