#include "stand_ins/models/shapes.h"

namespace farsight::shapes {
namespace {

using enum Paint;
using enum MeshBuilder::Edges;
using Scope = MeshBuilder::Scope;

// An opening with a pointed head on a wall that faces +X.
void opening(MeshBuilder& m, Paint paint, vec3 sill, float width, float height) {
    const float half = width / 2;
    m.face(paint, {sill + vec3(0, -half, 0), sill + vec3(0, half, 0), sill + vec3(0, half, height * 0.75f),
                   sill + vec3(0, 0, height), sill + vec3(0, -half, height * 0.75f)});
}

void pennant(MeshBuilder& m, vec3 base) {
    const Scope scope(m);
    m.move(base, 110);
    m.limb(iron, {0, 0, -8}, {0, 0, 56}, 2.5f, 2, 3);
    m.animate({.motion = Joint::Motion::swing, .amount = 14, .cycles = 3, .phase = m.between(0, 1)});
    m.sheet(team, {{0, 0, 56}, {0, 0, 28}, {28, 0, 32}, {28, 0, 52}});
    m.animate({.motion = Joint::Motion::swing, .pivot = {28, 0, 0}, .amount = 30, .cycles = 5});
    m.sheet(team, {{28, 0, 52}, {28, 0, 32}, {62, 0, 41}});
}

// One half-timbered storey, with a window in each bay.
void storey(MeshBuilder& m, float floor, vec3 size) {
    const Scope scope(m);
    m.shade(0.45f, 0.9f);
    m.box(plaster, {0, 0, floor}, size);
    m.shade(0.2f, 0.45f);
    m.box(wood, {0, 0, floor}, {size.x + 5, size.y + 5, 7});
    for (int side = 0; side < 4; ++side) {
        const float out = size[side % 2] / 2 + 1;
        const float width = size[1 - side % 2];
        const int bays = static_cast<int>(width / 48);
        for (int i = 0; i <= bays; ++i) {
            const float y = (width - 7) * (static_cast<float>(i) / bays - 0.5f);
            m.face(
                wood,
                {{out, y - 4, floor}, {out, y + 4, floor}, {out, y + 4, floor + size.z}, {out, y - 4, floor + size.z}});
            if (i < bays)
                opening(m, (i + side) % 2 == 0 ? lamp : iron, {out, y + (width - 7) / bays / 2, floor + size.z * 0.3f},
                        16, 26);
        }
        m.turn(90, {0, 0, 1});
    }
}

void gabled_roof(MeshBuilder& m, Paint main, float eaves, vec3 size) {
    const Scope scope(m);
    const float weathering = m.between(-0.2f, 0.05f);
    m.shade(0.35f + weathering, 0.85f + weathering);
    m.roof(main, wood, {0, 0, eaves}, size + vec3(30, 18, 0));
    m.limb(wood, {0, -size.y / 2 - 14, eaves + size.z}, {0, size.y / 2 + 14, eaves + size.z}, 6, 6, 4);
    m.box(stone, {-size.x * 0.2f, size.y * 0.25f, eaves}, {24, 24, size.z + 20}, 0.85f);
    m.box(black, {-size.x * 0.2f, size.y * 0.25f, eaves + size.z + 20}, {13, 13, 1});
}

// A door under a canopy in the owner's colour.
void porch(MeshBuilder& m, float x, Paint canopy) {
    m.box(wood, {x, 0, 0}, {10, 32, 58});
    m.box(stone, {x + 12, 0, -12}, {26, 44, 20});
    m.sheet(canopy, {{x, 27, 74}, {x, -27, 74}, {x + 32, -27, 58}, {x + 32, 27, 58}});
}

void turret(MeshBuilder& m, Paint main, vec3 base, float radius, float height) {
    const Scope scope(m);
    m.move(base);
    m.lathe(stone, {},
            {{radius * 1.2f, -20},
             {radius, 40},
             {radius * 0.92f, height - 44},
             {radius * 1.16f, height - 28},
             {radius * 1.16f, height}},
            8);
    m.lathe(main, {0, 0, height}, {{radius * 1.42f, -4}, {radius * 0.7f, radius * 0.8f}, {0, radius * 2.2f}}, 8);
    pennant(m, {0, 0, height + radius * 2.2f});
    for (int side = 0; side < 4; ++side) {
        opening(m, black, {radius * 0.9f + 1, 0, height * 0.52f}, 11, 32);
        opening(m, lamp, {radius * 1.08f + 0.5f, 0, height - 24}, 10, 16);
        m.turn(90, {0, 0, 1});
    }
}

void tusks(MeshBuilder& m, int count, float radius, float height) {
    for (int i = 0; i < count; ++i) {
        const float angle = (i + 0.5f) * 360 / count;
        const vec3 knee = polar(angle, radius * 1.22f, height + radius * 0.15f);
        m.limb(bone, polar(angle, radius * 0.9f, height - 10), knee, radius * 0.1f, radius * 0.07f, 4);
        m.limb(bone, knee, polar(angle, radius * 1.28f, height + radius * 0.55f), radius * 0.07f, 0, 4);
    }
}

} // namespace

void cottage(MeshBuilder& m, Paint main) {
    m.box(stone, {0, 0, -25}, {112, 156, 43});
    storey(m, 18, {104, 148, 62});
    gabled_roof(m, main, 78, {104, 148, 66});
    porch(m, 54, team);
}

void town_house(MeshBuilder& m, Paint main) {
    m.box(stone, {0, 0, -30}, {150, 196, 100});
    storey(m, 70, {166, 210, 72});
    gabled_roof(m, main, 140, {166, 210, m.between(85, 110)});
    porch(m, 76, main);
    for (const float y : {-60.0f, 60.0f}) opening(m, lamp, {76, y, 24}, 20, 30);
}

void hall(MeshBuilder& m, Paint main) {
    m.box(stone, {-20, 0, -30}, {170, 280, 88});
    {
        const Scope scope(m);
        m.move({-20, 0, 0});
        storey(m, 58, {176, 286, 62});
        gabled_roof(m, main, 118, {176, 286, 92});
        pennant(m, {0, -120, 212});
    }
    m.box(stone, {88, 0, -30}, {80, 100, 138});
    opening(m, wood, {129, 0, 0}, 50, 80);
    for (const float y : {-38.0f, 38.0f})
        m.face(team, {{129, y + 9, 100}, {129, y - 9, 100}, {129, y - 9, 48}, {129, y, 36}, {129, y + 9, 48}});
    m.move({60, 0, 0}, 90);
    m.roof(main, plaster, {0, 0, 108}, {122, 150, 62});
}

void tower(MeshBuilder& m, Paint main) {
    turret(m, main, {}, 46, 200);
    opening(m, wood, {52, 0, 0}, 26, 46);
    m.lathe(team, {0, 0, 142}, {{44.5f, 0}, {44.5f, 13}}, 8);
}

void keep(MeshBuilder& m, Paint main) {
    m.box(stone, {0, 0, -30}, {310, 310, 145}, 0.95f);
    for (int side = 0; side < 4; ++side) {
        for (int i = -2; i <= 2; ++i) m.box(stone, {140, i * 42, 115}, {18, 26, 20});
        turret(m, main, {145, 145, 0}, 40, 175);
        for (const float y : {-72.0f, 72.0f})
            m.face(team, {{151, y + 15, 108}, {151, y - 15, 108}, {154, y - 15, 48}, {155, y, 32}, {154, y + 15, 48}});
        m.turn(90, {0, 0, 1});
    }
    m.box(stone, {156, 0, -30}, {44, 100, 152});
    for (const float y : {-38.0f, 0.0f, 38.0f}) m.box(stone, {170, y, 122}, {16, 24, 18});
    opening(m, iron, {178.6f, 0, 0}, 72, 104);
    opening(m, wood, {179.4f, 0, 0}, 56, 92);
    m.move({-14, 0, 0});
    m.box(stone, {0, 0, 110}, {150, 184, 62});
    storey(m, 172, {160, 196, 62});
    gabled_roof(m, main, 232, {160, 196, 88});
    turret(m, main, {-52, -58, 110}, 36, 240);
}

void windmill(MeshBuilder& m, Paint main) {
    m.lathe(stone, {0, 0, -20}, {{84, 0}, {76, 74}}, 8);
    m.lathe(plaster, {0, 0, 54}, {{72, 0}, {52, 150}}, 8);
    m.lathe(main, {0, 0, 200}, {{68, 0}, {44, 44}, {0, 76}}, 8);
    opening(m, wood, {77, 0, 0}, 32, 54);
    opening(m, lamp, {61, 0, 110}, 16, 26);
    m.move({88, 0, 205});
    m.limb(wood, {-40, 0, 0}, {10, 0, 0}, 10, 9);
    m.animate({.motion = Joint::Motion::spin, .axis = {1, 0, 0}, .phase = 0.1f});
    m.shade(0.85f, 1);
    for (int i = 0; i < 4; ++i) {
        m.limb(wood, {}, {0, 0, 165}, 5, 3.5f, 4);
        m.sheet(white, {{1, 3, 36}, {-8, 38, 40}, {-8, 46, 160}, {1, 3, 160}});
        m.turn(90, {1, 0, 0});
    }
}

void tent(MeshBuilder& m, Paint main) {
    m.lathe(main, {0, 0, -8}, {{82, 0}, {68, 56}, {28, 96}, {0, 138}}, 8);
    m.lathe(red, {0, 0, 42}, {{73, 0}, {70, 9}}, 8);
    m.face(black, {{75.5f, -19, 0}, {75.5f, 19, 0}, {68, 0, 46}});
    m.limb(wood, {0, 0, 110}, {0, 0, 156}, 4, 3, 4);
}

void hut(MeshBuilder& m, Paint main) {
    m.lathe(wood, {0, 0, -15}, {{64, 0}, {60, 78}}, 8);
    opening(m, black, {59.5f, 0, 0}, 30, 48);
    m.shade(0.55f, 0.05f);
    m.lathe(main, {0, 0, 54}, {{88, 0}, {86, 8}, {44, 50}}, 10);
    m.shade(0.8f, 0.5f);
    m.lathe(main, {0, 0, 92}, {{60, 0}, {57, 7}, {0, 58}}, 9);
    for (int i = 0; i < 3; ++i) m.limb(bark, polar(i * 120.0f, 8, 125), polar(i * 120.0f + 180, 16, 178), 4, 2, 3);
}

void lodge(MeshBuilder& m, Paint main) {
    m.lathe(dark_rock, {0, 0, -25}, {{150, 0}, {138, 50}}, 8);
    m.lathe(wood, {0, 0, 25}, {{126, 0}, {120, 70}}, 8);
    m.lathe(main, {0, 0, 88}, {{152, 0}, {98, 52}, {54, 76}}, 8);
    m.lathe(wood, {0, 0, 160}, {{52, 0}, {50, 32}}, 8);
    m.lathe(team, {0, 0, 190}, {{76, 0}, {0, 56}}, 8);
    tusks(m, 8, 130, 92);
    m.box(wood, {124, 0, -10}, {50, 72, 92});
    opening(m, black, {150, 0, 0}, 46, 68);
}

void watch_post(MeshBuilder& m, Paint main) {
    for (int i = 0; i < 4; ++i) {
        const float angle = 45.0f + i * 90;
        m.limb(wood, polar(angle, 66, -15), polar(angle, 42, 222), 9, 6);
        m.limb(bark, polar(angle, 62, 20), polar(angle + 90, 50, 140), 4, 4, 3);
    }
    m.box(pale_wood, {0, 0, 145}, {86, 86, 32}, 1.12f);
    m.box(main, {0, 0, 216}, {112, 112, 48}, 0.05f);
    pennant(m, {0, 0, 262});
}

void stall(MeshBuilder& m, Paint main) {
    m.box(wood, {-30, 0, -15}, {100, 170, 112});
    m.roof(thatch, wood, {-30, 0, 96}, {128, 192, 56});
    m.box(pale_wood, {62, 0, -5}, {34, 150, 40});
    m.shade(0.6f, 0.95f);
    for (int i = 0; i < 7; ++i) {
        const float y = i * 24.0f - 84;
        const Paint stripe = i % 2 == 0 ? main : white;
        m.sheet(stripe, {{22, y + 24, 102}, {22, y, 102}, {84, y, 82}, {84, y + 24, 82}});
        m.sheet(stripe, {{84, y + 24, 82}, {84, y, 82}, {86, y + 12, 68}});
    }
    for (const float y : {-80.0f, 80.0f}) m.limb(wood, {81, y, -5}, {81, y, 82}, 4, 4, 4);
    for (const auto& [paint, y] : {std::pair{red, -46}, {lime, 0}, {gold, 46}})
        m.blob(paint, {66, y, 37}, {13, 19, 9}, 5, 0.1f);
}

void ziggurat(MeshBuilder& m, Paint main) {
    for (int step = 0; step < 3; ++step) {
        const float side = 250.0f - step * 68;
        m.shade(0.3f, 1);
        m.box(dark_rock, {0, 0, step * 56 - 20}, {side, side, 56}, 0.88f);
        m.box(team, {0, 0, step * 56 + 22}, {side * 0.93f, side * 0.93f, 8});
    }
    tusks(m, 4, 130, 40);
    opening(m, main, {125, 0, 0}, 34, 34);
    m.shade(0, 1);
    m.lathe(main, {0, 0, 158}, {{0, 0}, {28, 40}, {0, 100}}, 4);
    m.emit(Emission::Kind::halo, main, {0, 0, 200}, 100);
}

void gold_mine(MeshBuilder& m, Paint main) {
    m.shade(-0.4f, 0.7f);
    m.crag(main, {-10, 0, 0}, {290, 300, 140}, 8);
    m.shade(0, 0.9f);
    m.crag(main, {-40, 10, 110}, {170, 180, 120}, 6);
    for (int i = 0; i < 6; ++i) {
        const float angle = 48.0f + i * 53;
        m.shade(-0.3f, m.between(0.55f, 0.85f));
        m.crag(main, polar(angle, 132), vec3(1, 1, 0.8f) * m.between(90, 130), 5);
        m.shade(0.1f, 1);
        m.crag(gold, polar(i * 60.0f + 25, 82, 112) - vec3(18, 0, 0), vec3(m.between(40, 54)), 5);
        m.crag(gold, polar(angle + 24, 168), vec3(m.between(26, 40)), 4);
    }
    m.shade(0.3f, 0.9f);
    m.limb(iron, {162, 52, 92}, {176, 52, 92}, 2, 2, 3);
    m.box(lamp, {176, 52, 72}, {11, 11, 18});
    m.box(black, {116, 0, -10}, {70, 84, 104});
    for (const float side : {-1.0f, 1.0f}) {
        m.limb(wood, {152, side * 50, -10}, {150, side * 44, 100}, 13, 12, 4);
        m.box(iron, {190, side * 17, -2}, {90, 5, 9});
    }
    for (const float x : {104.0f, 128.0f, 152.0f}) m.box(pale_wood, {x, 0, 94}, {22, 126, 17});
    m.box(wood, {200, 0, 8}, {42, 34, 26}, 1.2f);
    m.blob(gold, {200, 0, 36}, {22, 18, 13}, 5, 0.15f, sharp);
}

} // namespace farsight::shapes
