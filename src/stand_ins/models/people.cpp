#include "stand_ins/models/shapes.h"

// Heads, hands and shoulders are oversized, as they must be to read from the game's camera.
namespace farsight::shapes {
namespace {

using enum Paint;
using enum MeshBuilder::Edges;
using Scope = MeshBuilder::Scope;

constexpr vec3 right_hand(17, -22, 47);
constexpr vec3 left_hand(17, 22, 47);

void legs(MeshBuilder& m, Paint paint) {
    for (const float side : {-1.0f, 1.0f}) {
        m.limb(paint, {0, side * 7, 42}, {side * 3, side * 10, 4}, 7.5f, 5.5f);
        m.box(leather, {3 + side * 3, side * 10, 0}, {18, 11, 8}, 0.8f);
    }
}

// Everything after this sways with the breath.
void torso(MeshBuilder& m, Paint clothes, Paint arms, Paint head) {
    m.animate({.motion = Joint::Motion::swing,
               .pivot = {0, 0, 40},
               .axis = {0, 1, 1},
               .amount = 4,
               .cycles = 2,
               .phase = m.between(0, 1)});
    m.lathe(clothes, {0, 0, 32}, {{16, 0}, {12, 13}, {18, 34}, {7, 43}}, 6, smooth);
    m.lathe(leather, {0, 0, 42}, {{14, 0}, {13.5f, 5}}, 6, smooth);
    m.blob(head, {2, 0, 83}, {11, 10.5f, 11.5f});
    for (const float y : {-5.5f, 2.5f}) m.face(black, {{13, y, 80}, {13, y + 3, 80}, {13, y + 3, 84}, {13, y, 84}});
    for (const vec3 hand : {right_hand, left_hand}) {
        m.limb(arms, {0, hand.y * 0.8f, 68}, hand, 6.5f, 5);
        m.blob(head, hand, vec3(6), 4);
    }
}

void pauldrons(MeshBuilder& m, Paint paint) {
    for (const float y : {-20.0f, 20.0f}) m.blob(paint, {0, y, 70}, {12, 11, 8}, 5);
}

void cape(MeshBuilder& m) {
    m.sheet(team, {{-12, -14, 73}, {-12, 14, 73}, {-27, 20, 20}, {-27, -20, 20}});
}

void club(MeshBuilder& m) {
    m.limb(wood, right_hand - vec3(5, 0, 7), right_hand + vec3(30, -4, 36), 3, 9);
}

} // namespace

void soldier(MeshBuilder& m, Paint main) {
    legs(m, steel);
    torso(m, team, steel, main);
    pauldrons(m, steel);
    m.lathe(steel, {0.5f, 0, 83}, {{13, 0}, {10.5f, 9}, {0, 15}}, 6, smooth);
    m.blob(team, {-4, 0, 99}, {12, 3.5f, 7}, 5);
    m.limb(steel, left_hand + vec3(3, 2, 0), left_hand + vec3(6, 4, 0.5f), 20, 20, 8);
    m.limb(team, left_hand + vec3(6, 4, 0.5f), left_hand + vec3(10, 6.7f, 1.2f), 16, 0, 8);
    m.animate({.motion = Joint::Motion::swing, .pivot = right_hand, .axis = {0, 1, 0}, .amount = 9, .cycles = 2});
    m.limb(steel, right_hand, right_hand + vec3(30, -4, 50), 5, 1.5f, 4);
    m.limb(gold, right_hand + vec3(4, -10, 6), right_hand + vec3(4, 9, 7), 2.5f, 2.5f, 3);
}

void worker(MeshBuilder& m, Paint main) {
    legs(m, leather);
    torso(m, team, canvas, main);
    m.lathe(straw, {1, 0, 88}, {{17, 0}, {9, 4}, {0, 11}}, 7, smooth);
    m.limb(wood, right_hand - vec3(4, 0, 14), right_hand + vec3(10, 0, 34), 2.5f, 2.5f, 4);
    m.limb(steel, right_hand + vec3(0, 0, 34), right_hand + vec3(28, 0, 26), 5, 1, 4);
}

void archer(MeshBuilder& m, Paint main) {
    legs(m, leather);
    torso(m, leather, main, main);
    cape(m);
    m.blob(team, {-2, 0, 86}, {12, 12, 13});
    const auto bow = [](float along) { return left_hand + vec3(4 - 16 * along * along, 0, 8 + 38 * along); };
    for (const float from : {-1.0f, -0.5f, 0.0f, 0.5f}) m.limb(pale_wood, bow(from), bow(from + 0.5f), 2.6f, 2.6f, 3);
    m.limb(white, bow(-1), bow(1), 0.8f, 0.8f, 3);
}

void mage(MeshBuilder& m, Paint main) {
    m.lathe(main, {}, {{23, 0}, {14, 42}}, 7, smooth);
    torso(m, main, main, skin);
    cape(m);
    pauldrons(m, gold);
    m.lathe(team, {1, 0, 88}, {{19, 0}, {9, 5}, {0, 30}}, 7, smooth);
    m.limb(white, {10, 0, 80}, {16, 0, 60}, 7, 0, 4);
    m.limb(wood, {17, -22, 0}, {19, -24, 106}, 2.5f, 3, 4);
    m.blob(magic, {19, -24, 111}, vec3(7), 5);
}

void brute(MeshBuilder& m, Paint main) {
    m.scale({1.45f, 1.4f, 1.1f});
    legs(m, main);
    m.lathe(leather, {0, 0, 22}, {{19, 0}, {15, 20}}, 6);
    torso(m, main, main, main);
    m.blob(main, {6, 0, 53}, {14, 15, 15});
    m.blob(team, {0, 20, 72}, {13, 12, 9}, 5);
    m.limb(bone, {0, 22, 76}, {0, 30, 96}, 4, 0, 3);
    for (const float y : {-5.0f, 5.0f}) m.limb(bone, {10, y, 78}, {16, y * 1.4f, 88}, 2.2f, 0, 3);
    club(m);
}

void raider(MeshBuilder& m, Paint main) {
    legs(m, main);
    m.lathe(team, {0, 0, 24}, {{18, 0}, {14, 18}}, 6);
    torso(m, main, main, main);
    pauldrons(m, leather);
    m.blob(main == bone ? iron : red, {-2, 0, 94}, {12, 4, 9}, 5);
    for (const float side : {-1.0f, 1.0f}) m.limb(main, {0, side * 8, 84}, {-6, side * 22, 92}, 4, 0, 3);
    const vec3 head = right_hand + vec3(14, 0, 52);
    m.limb(wood, right_hand - vec3(11, 0, 41), head, 2.4f, 2.4f, 4);
    m.limb(steel, head, head + vec3(6, 0, 22), 5.5f, 0, 4);
}

void golem(MeshBuilder& m, Paint main) {
    for (const float y : {-22.0f, 22.0f}) m.blob(main, {0, y, 24}, {20, 18, 34}, 5, 0.12f, sharp);
    m.animate({.motion = Joint::Motion::swing, .pivot = {0, 0, 50}, .amount = 5});
    m.blob(main, {0, 0, 90}, {34, 42, 46}, 7, 0.1f, sharp);
    m.blob(main, {22, 0, 130}, vec3(17), 5, 0.1f, sharp);
    for (const float side : {-1.0f, 1.0f}) {
        m.blob(main, {0, side * 48, 112}, vec3(24), 5, 0.15f, sharp);
        m.blob(main, {14, side * 60, 62}, {20, 18, 40}, 5, 0.15f, sharp);
        m.box(main == dark_rock ? fel : lamp, {36, side * 6, 130}, vec3(5));
    }
    m.box(team, {0, 0, 46}, {46, 60, 12});
}

void treant(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 5; ++i) m.limb(bark, {0, 0, 70}, polar(i * 72.0f + 36, 100, -10), 34, 10);
    m.lathe(bark, {0, 0, 20}, {{58, 0}, {42, 70}, {52, 170}}, 7);
    m.lathe(team, {0, 0, 82}, {{47, 0}, {47, 18}}, 7);
    for (const float side : {-1.0f, 1.0f}) {
        m.limb(bark, {0, side * 40, 160}, {22, side * 104, 128}, 19, 13);
        m.limb(bark, {22, side * 102, 132}, {62, side * 112, 70}, 14, 4);
        m.box(lamp, {44, side * 14, 138}, {9, 11, 8});
    }
    m.shade(-0.1f, 0.8f);
    for (int i = 0; i < 3; ++i) m.blob(main, polar(60.0f + i * 120, 66, 214), {66, 66, 48}, 6, 0.13f, sharp);
    m.shade(0.2f, 1);
    m.blob(main, {-6, 0, 256}, {72, 72, 54}, 7, 0.13f, sharp);
}

void spirit(MeshBuilder& m, Paint main) {
    m.ring(team, {0, 0, 5}, 16, 23, 10);
    m.animate({.motion = Joint::Motion::slide, .amount = 5, .cycles = 2});
    m.shade(0.1f, 1);
    m.lathe(main, {0, 0, 8}, {{0, 0}, {12, 26}, {26, 66}, {9, 82}}, 7, smooth);
    m.blob(main, {5, 0, 98}, vec3(14));
    for (const float side : {-1.0f, 1.0f}) {
        m.limb(main, {0, side * 22, 76}, {28, side * 36, 50}, 10, 4);
        m.box(lamp, {17, side * 5, 98}, vec3(4));
    }
}

void centaur(MeshBuilder& m, Paint main) {
    for (const float x : {-48.0f, 0.0f}) {
        for (const float y : {-11.0f, 11.0f}) m.limb(main, {x, y, 46}, {x, y, 0}, 9, 5);
    }
    m.blob(main, {-24, 0, 50}, {42, 19, 19}, 7);
    m.limb(bark, {-62, 0, 58}, {-78, 0, 24}, 7, 2);
    m.move({4, 0, 22});
    torso(m, skin, skin, skin);
    pauldrons(m, team);
    m.blob(bark, {-3, 0, 87}, {11, 11, 11}, 5);
    club(m);
}

void rider(MeshBuilder& m, Paint main) {
    {
        const Scope scope(m);
        steed(m, main);
    }
    m.box(team, {-2, 0, 40}, {42, 44, 36}, 0.8f);
    m.move({-2, 0, 44});
    for (const float side : {-1.0f, 1.0f}) m.limb(steel, {0, side * 10, 38}, {10, side * 24, 4}, 8, 5);
    torso(m, steel, steel, steel);
    pauldrons(m, gold);
    cape(m);
    m.blob(team, {-4, 0, 97}, {12, 3.5f, 8}, 5);
    m.limb(pale_wood, right_hand - vec3(12, 0, 14), right_hand + vec3(62, 0, 72), 4, 1, 4);
}

} // namespace farsight::shapes
