#include "stand_ins/ground_art.h"

#include "support/test.h"

using namespace farsight;

namespace {

constexpr int side = stand_in_cell_side;
// One of each kind of ground.
constexpr FourCC grounds[]{"Ldrt", "Ldro", "Ofst", "Ldrg", "Lgrs", "Lgrd", "Yhdg", "Avin", "Alvd",
                           "Vcrp", "Lrok", "Bdrr", "Zsan", "Wsnw", "Wsng", "Nsnr", "Nice", "Ybtl",
                           "Vcbp", "Vstp", "Ysqd", "Ywmb", "Dlav", "Dlvc", "Cpos", "Oaby"};

vec4 texel(const Image& atlas, int cell, int x, int y) {
    return atlas.at((cell / 16 * 4 + cell % 4) * side + x, cell % 16 / 4 * side + y);
}

// The mean difference between a cell's last column and another's first, or likewise for rows.
vec4 step_between(const Image& atlas, int first, int second, bool eastwards, int from = side - 1) {
    vec4 sum(0);
    const int to = (from + 1) % side;
    for (int i = 0; i < side; ++i) {
        sum += glm::abs(eastwards ? texel(atlas, first, from, i) - texel(atlas, second, to, i)
                                  : texel(atlas, first, i, from) - texel(atlas, second, i, to));
    }
    return sum / float{side};
}

} // namespace

TEST_CASE("ground art: full tiles are opaque, of the stated colour, and join up") {
    for (const FourCC id : grounds) {
        INFO(id.text());
        const Image atlas = stand_in_ground(id);
        REQUIRE(atlas.width == 8 * side);
        REQUIRE(atlas.height == 4 * side);
        for (const int cell : {0, 15, 16, 17, 20, 24, 28, 31}) {
            vec4 sum(0);
            for (int i = 0; i < side * side; ++i) sum += texel(atlas, cell, i % side, i / side);
            CHECK(sum.a == 255 * side * side);
            CHECK(glm::distance(sum / float{side * side}, vec4(ground_colour(id))) < 10);
            for (const bool eastwards : {true, false})
                CHECK(step_between(atlas, 16, cell, eastwards).g < step_between(atlas, 16, 16, eastwards).g + 5);
        }
    }
}

TEST_CASE("ground art: a corner piece covers its corners and meets its neighbours") {
    constexpr std::array<ivec2, 4> corners{{{side - 1, side - 1}, {0, side - 1}, {side - 1, 0}, {0, 0}}};
    for (const Image& atlas : {stand_in_ground("Lgrs"), stand_in_ground("Vcbp"), stand_in_blight('N')}) {
        for (int mask = 1; mask < 15; ++mask) {
            INFO(mask);
            for (int bit = 0; bit < 4; ++bit)
                CHECK(texel(atlas, mask, corners[bit].x, corners[bit].y).a == (mask >> bit & 1) * 255);
            const int east = (mask & 5) << 1 | 1;
            const int south = (mask & 3) << 2 | 1;
            // No worse than where the piece's own painting wraps, which for paving may be along a joint.
            CHECK(step_between(atlas, mask, east, true).a < 24);
            CHECK(step_between(atlas, mask, south, false).a < 24);
        }
    }
}

TEST_CASE("ground art: a ground's full tiles all differ") {
    const Image atlas = stand_in_ground("Lgrs");
    for (int cell = 17; cell < 32; ++cell) {
        for (int other = 16; other < cell; ++other) {
            int differing = 0;
            for (int i = 0; i < side * side; ++i)
                differing += texel(atlas, cell, i % side, i / side) != texel(atlas, other, i % side, i / side) ? 1 : 0;
            CHECK(differing > 100);
        }
    }
}

TEST_CASE("ground art: ids decide the look, and unknown ones get a fitting one") {
    CHECK(stand_in_ground("Lgrs") == stand_in_ground("Lgrs"));
    CHECK(ground_colour("Lgrs") != ground_colour("Fgrs"));
    const Rgba unknown_grass = ground_colour("Rgrx");
    CHECK(unknown_grass.g > unknown_grass.r + 20);
    CHECK(ground_colour("Ldxa") != ground_colour("Ldxb"));
    CHECK(ground_colour("cLc1") == ground_colour("Lgrs"));
    CHECK(stand_in_ground(FourCC()).at(0, 0).a == 255);

    CHECK(ground_of_cliff("CLgr") == FourCC("Lgrs"));
    CHECK(ground_of_cliff("CNsn") == FourCC("Nsnw"));
    CHECK(ground_of_cliff("CYsq") == FourCC("Ysqd"));
    CHECK(stand_in_cliff("CYsq") != stand_in_cliff("CYdi"));
    CHECK(stand_in_cliff(FourCC()).width == 2 * side);
}
