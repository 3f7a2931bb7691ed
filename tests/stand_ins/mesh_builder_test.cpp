#include "formats/image.h"
#include "stand_ins/kit/model_parts.h"
#include "support/test.h"
#include "world/team_colours.h"

namespace farsight {
namespace {

// Positive only if the surface is closed and its triangles face outwards.
float volume_of(const MeshBuilder& mesh) {
    float volume = 0;
    for (std::size_t i = 0; i < mesh.indices().size(); i += 3) {
        const auto corner = [&](int n) { return mesh.vertices()[mesh.indices()[i + n]].position; };
        volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
    }
    return volume;
}

TEST_CASE("solids are closed and face outwards, wherever they are put") {
    Random random(1);
    for (int round = 0; round < 20; ++round) {
        const auto placed = [&] {
            MeshBuilder mesh(round);
            mesh.move({random.between(-50, 50), random.between(-50, 50), 200}, random.between(0, 360));
            mesh.turn(random.between(0, 360), {1, 1, 0});
            return mesh;
        };
        MeshBuilder box = placed();
        box.box(Paint::wood, {}, {10, 20, 30});
        CHECK(volume_of(box) == Approx(6000).epsilon(0.01));

        MeshBuilder cone = placed();
        cone.limb(Paint::wood, {}, {0, 36, 48}, 20, 0, 48);
        CHECK(volume_of(cone) == Approx(pi * 400 * 60 / 3).epsilon(0.02));

        MeshBuilder ball = placed();
        ball.blob(Paint::wood, {}, vec3(30), 32, 0,
                  round % 2 == 0 ? MeshBuilder::Edges::smooth : MeshBuilder::Edges::sharp);
        CHECK(volume_of(ball) == Approx(pi * 27000 * 4 / 3).epsilon(0.03));

        MeshBuilder crag = placed();
        crag.crag(Paint::rock, {}, vec3(100));
        CHECK(volume_of(crag) == Approx(550'000).epsilon(0.35));
    }
}

TEST_CASE("a scope restores the frame and the joint") {
    MeshBuilder mesh(1);
    {
        const MeshBuilder::Scope scope(mesh);
        mesh.move({500, 0, 0}, 90);
        mesh.animate({.motion = Joint::Motion::spin, .pivot = {10, 0, 0}});
    }
    mesh.emit(Emission::Kind::fire, Paint::flame, {1, 2, 3}, 4);
    CHECK(glm::distance(mesh.joints().at(1).pivot, vec3(500, 10, 0)) < 0.01f);
    CHECK(mesh.emissions().at(0).position == vec3(1, 2, 3));
    CHECK(mesh.emissions().at(0).joint == 0);
}

TEST_CASE("the palette holds each paint where its UV points") {
    const Image palette = palette_image();
    for (int index = 0; index <= static_cast<int>(Paint::team); ++index) {
        for (const vec2 tone : {vec2(0, -1), vec2(0.4f, 0), vec2(1, 0.5f), vec2(0.8f, 1)}) {
            const auto paint = static_cast<Paint>(index);
            const ivec2 texel = palette_uv(paint, tone.x, tone.y) * static_cast<float>(palette.width);
            CHECK(glm::distance(vec3(palette.at(texel.x, texel.y)) / 255.0f, colour_of(paint, tone.x, tone.y)) < 0.01f);
        }
    }
}

TEST_CASE("HD tangents follow U, and their handedness follows V") {
    MeshBuilder mesh(1);
    mesh.face(Paint::stone, {{0, 0, 1}, {1, 0, 1}, {0, 1, 1}});
    for (const float v : {1.0f, -1.0f}) {
        mdx::Geoset geoset = geoset_of(mesh, [](Paint) { return true; });
        geoset.uv_sets[0] = {{0, 0}, {1, 0}, {0, v}};
        make_hd(geoset);
        CHECK(geoset.tangents.at(0) == vec4(1, 0, 0, v));
        CHECK(geoset.skin.size() == 3);
    }
}

TEST_CASE("team colours are the game's, and neutral past the players") {
    CHECK(glm::ivec3(team_colour(1) * 255.0f + 0.5f) == glm::ivec3(0x00, 0x42, 0xFF));
    CHECK(team_colour(23) != team_colour(24));
    CHECK(team_colour(-1) == team_colour(27));
    CHECK(team_colour(1000) == team_colour(27));
}

} // namespace
} // namespace farsight
