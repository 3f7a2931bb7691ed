#include <cmath>

#include "stand_ins/models/shapes.h"

namespace farsight::shapes {
namespace {

using enum Paint;
using enum MeshBuilder::Edges;

void lean(MeshBuilder& m, float degrees) {
    const float angle = m.between(0, degrees);
    m.turn(angle, m.around(1, 1));
}

void fir(MeshBuilder& m, Paint main, std::optional<Paint> cover) {
    lean(m, 5);
    const float height = m.between(270, 360);
    const float width = m.between(86, 104);
    const float tone = m.between(-0.16f, 0.14f);
    const float warmth = m.between(-0.8f, 0.7f);
    m.limb(bark, {0, 0, -20}, {0, 0, 110}, 17, 10);
    constexpr int tiers = 5;
    for (int tier = 0; tier < tiers; ++tier) {
        const float up = static_cast<float>(tier) / (tiers - 1);
        const vec3 base = m.around(0, 5) + vec3(0, 0, height * (0.19f + 0.58f * up));
        m.shade(0.45f + 0.5f * up + tone, -0.4f + 1.1f * up * up + tone);
        m.warm(warmth + 0.4f * up);
        m.skirt(main, base, width * (1 - 0.66f * up), height * (0.34f - 0.1f * up), 7 - tier / 2, cover);
    }
}

// A trunk that forks into a dome of leafy clumps, lighter and yellower towards the top. `dome` holds its radii.
void crowned(MeshBuilder& m, Paint main, float fork, vec3 dome, vec3 clump, int clumps) {
    lean(m, 5);
    const float girth = 8 + fork * 0.06f;
    m.lathe(bark, {0, 0, -20}, {{girth * 1.9f, 0}, {girth * 1.1f, 45}, {girth * 0.7f, fork + 60}}, 5, smooth);
    const float start = m.between(0, 360);
    const float tone = m.between(-0.14f, 0.1f);
    const float warmth = m.between(-0.7f, 0.5f);
    for (int i = 0; i < clumps; ++i) {
        const float up = static_cast<float>(i) / (clumps - 1);
        const vec3 centre = polar(start + i * 137.5f, std::sqrt(1 - up * up), up) * dome * m.between(0.9f, 1.1f) +
                            vec3(0, 0, fork + clump.z * 0.8f);
        m.warm(0);
        m.shade(0.2f, 0.6f);
        if (i < 3) m.limb(bark, {0, 0, fork * 0.7f}, centre, girth * 0.6f, 0, 3);
        const float light = tone + 0.42f * up + m.between(-0.06f, 0.06f);
        m.warm(warmth + 0.6f * up + m.between(-0.2f, 0.2f));
        m.shade(light - 0.25f, light + 0.62f);
        m.blob(main, centre, clump * m.between(0.82f, 1.15f), 5, 0.14f, sharp);
    }
}

} // namespace

void conifer(MeshBuilder& m, Paint main) {
    fir(m, main, {});
}
void snowy_conifer(MeshBuilder& m, Paint main) {
    fir(m, main, snow);
}
void broadleaf(MeshBuilder& m, Paint main) {
    // Compilers evaluate arguments in different orders, so no call may draw two random numbers.
    const float crown_height = m.between(90, 125);
    crowned(m, main, m.between(80, 120), {62, 62, crown_height}, {54, 54, 48}, 11);
}
void canopy(MeshBuilder& m, Paint main) {
    crowned(m, main, m.between(260, 330), {135, 135, 110}, {78, 78, 52}, 16);
}
void acacia(MeshBuilder& m, Paint main) {
    crowned(m, main, m.between(140, 190), {70, 70, 55}, {56, 56, 24}, 8);
}

void palm(MeshBuilder& m, Paint main) {
    const vec3 bend = m.around(15, 45);
    const vec3 top = bend + vec3(0, 0, m.between(220, 290));
    const vec3 middle = bend * 0.25f + vec3(0, 0, top.z / 2);
    m.limb(wood, {0, 0, -20}, middle, 16, 11);
    m.limb(wood, middle - vec3(0, 0, 4), top, 11, 8);
    m.shade(0.1f, 0.9f);
    m.warm(m.between(-0.2f, 1));
    for (int i = 0; i < 10; ++i) {
        const float droop = m.between(-70, -35);
        m.blade(main, top, top + polar(i * 36.0f + m.between(-10, 10), 125, droop), 36, 48);
    }
    for (int i = 0; i < 6; ++i) m.blade(main, top, top + polar(i * 60.0f + 20, 95, m.between(10, 45)), 30, 36);
}

void dead_tree(MeshBuilder& m, Paint main) {
    lean(m, 6);
    const float height = m.between(240, 300);
    const vec3 knee = m.around(8, 18) + vec3(0, 0, height * 0.4f);
    m.limb(main, {0, 0, -20}, knee, 28, 15);
    m.limb(main, knee - vec3(0, 0, 6), {0, 0, height}, 16, 0);
    const float start = m.between(0, 360);
    for (int i = 0; i < 7; ++i) {
        const float angle = start + i * 137.5f;
        const vec3 root = glm::mix(knee, vec3(0, 0, height), i * 0.09f - 0.1f);
        const vec3 elbow = root + polar(angle, 62.0f - i * 5, 26);
        m.shade(0.3f, 0.65f);
        m.limb(main, root, elbow, 11 - i * 0.7f, 6, 3);
        m.shade(0.6f, 1);
        m.limb(main, elbow, elbow + polar(angle + 35, 26, 62), 6.5f, 0, 3);
        m.limb(main, elbow, elbow + polar(angle - 40, 42, 14), 5.5f, 0, 3);
    }
}

void toadstool(MeshBuilder& m, Paint main) {
    for (const float size : {1.0f, 0.5f}) {
        const MeshBuilder::Scope scope(m);
        if (size < 1) m.move(m.around(50, 60));
        lean(m, 10);
        m.scale(vec3(size * m.between(0.9f, 1.15f)));
        m.lathe(bone, {0, 0, -20}, {{30, 0}, {17, 70}, {20, 220}}, 6, smooth);
        m.shade(0.05f, m.between(0.55f, 0.85f));
        m.lathe(main, {0, 0, 175}, {{92, 0}, {84, 26}, {50, 56}, {0, 68}}, 9);
        m.shade(0.8f, 1);
        for (int i = 0; i < 5; ++i) m.ring(bone, polar(i * 137.5f, 16.0f + i * 7, 243 - i * 2.0f), 0, 9, 5);
    }
}

void stump(MeshBuilder& m, Paint main) {
    m.lathe(main, {0, 0, -8}, {{50, 0}, {35, 24}, {32, 62}}, 7);
    m.ring(pale_wood, {0, 0, 55}, 0, 26, 7);
    for (int i = 0; i < 4; ++i) m.limb(main, {0, 0, 22}, polar(i * 90.0f + 20, 72, -4), 20, 4, 4);
}

void log(MeshBuilder& m, Paint main) {
    m.limb(main, {0, -150, 24}, {0, 150, 22}, 36, 30, 7);
    m.limb(pale_wood, {0, -152, 24}, {0, 152, 22}, 28, 23, 7);
    m.limb(main, {0, 30, 30}, {35, 60, 90}, 12, 5);
}

void cactus(MeshBuilder& m, Paint main) {
    const float height = m.between(110, 160);
    m.lathe(main, {0, 0, -5}, {{14, 0}, {17, height - 16}, {11, height - 4}, {0, height}}, 6);
    for (const float side : {-1.0f, 1.0f}) {
        const vec3 elbow(0, side * 36, height * m.between(0.35f, 0.55f));
        m.limb(main, {0, 0, elbow.z - 8}, elbow, 9, 9);
        m.lathe(main, elbow, {{7, -8}, {11, 4}, {10, 38}, {0, 47}}, 6);
    }
}

} // namespace farsight::shapes
