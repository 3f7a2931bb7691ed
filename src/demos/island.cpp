#include <algorithm>

#include "core/random.h"
#include "demos/island_art.h"
#include "demos/island_land.h"
#include "world/map_ground.h"

namespace farsight {
namespace {

using namespace island;

constexpr int islanders = 1;
constexpr int raiders = 0;

struct Fixture {
    FourCC type;
    vec2 place;
    float facing = 270; // degrees
    float room = 0.4f;  // tiles kept clear of trees and plants
    float scale = 1;
    int owner = islanders;
    std::optional<float> z; // unset: on the ground
};

constexpr Fixture fixtures[] = {
    // The keep and its guard
    {"sloc", {0, 0}},
    {"hKep", {0, 0.2f}, 270, 2.4f},
    {"Dbrz", {-1.05f, -1.95f}, 270, 1, 1.15f},
    {"Dbrz", {1.05f, -1.95f}, 270, 1, 1.15f},
    {"Dban", {-1.3f, -4.3f}},
    {"Dban", {1.3f, -4.3f}},
    {"hBcn", {3.05f, 2.3f}, 270, 1.6f},
    {"hMag", {2.9f, 0.7f}, 290},
    {"Dfir", {-3, 1.5f}, 0, 1.2f, 1.1f},
    {"hArc", {-3.5f, 2.2f}, 310},
    {"hSol", {-2.5f, 2.3f}, 240},
    {"hKni", {0, -4.2f}, 290},
    {"hSol", {-0.5f, -3.2f}},
    {"hSol", {0.5f, -3.2f}},
    {"hSol", {-0.5f, -2.4f}},
    {"hSol", {0.5f, -2.4f}},
    {"hSol", {-2.6f, -1.2f}, 230},
    {"hSol", {2.6f, -1.2f}, 320},
    {"Dcrt", {-2.5f, 0}},
    {"hTow", {9, 5.2f}, 250, 2.4f, 1.2f},
    {"hArc", {8.1f, 5.4f}, 280},
    {"hMin", {-5, 11}, 280, 2.2f},
    {"hWrk", {-4.4f, 8.9f}, 100},
    // The village
    {"Dwel", {-6.4f, -2.5f}, 300, 1.5f},
    {"hInn", {-5.9f, 0.6f}, 285, 1.6f},
    {"hCot", {-8.6f, -2.4f}, 345, 1.2f},
    {"hHse", {-3.4f, -4}, 270, 1.2f},
    {"hCot", {3.1f, -4.05f}, 275, 1.2f},
    {"hStl", {-8, -4.8f}, 20, 1.2f},
    {"hHse", {-11, -1.9f}, 290, 1.2f},
    {"hCot", {-5, -6.7f}, 250, 1.2f},
    {"hHse", {-1.4f, -6.6f}, 280, 1.2f},
    {"hMil", {-7.7f, 3}, 292, 1.6f, 1.25f},
    {"Dlmp", {-4.9f, -1.9f}},
    {"Dlmp", {4.6f, -3.9f}},
    {"Dlmp", {-15.8f, -1}},
    {"hCot", {-14.6f, 1.7f}, 275, 1.3f},
    {"hInn", {-9, -7}, 300, 1.6f},
    {"Dcar", {-5.1f, -4.4f}, 200},
    {"Dhay", {-11.8f, 1.4f}},
    {"Dhay", {-12.3f, 2.4f}},
    {"hWrk", {-5.6f, -2.9f}, 170},
    {"hWrk", {-6.9f, -1.2f}, 300},
    {"hWrk", {1.9f, -5.1f}, 0},
    {"Dbar", {-4.9f, -0.4f}},
    {"Dbar", {-5.1f, -0.75f}},
    {"Dfen", {-10.4f, 0.4f}},
    {"Dfen", {-8.7f, 0.4f}},
    {"hShp", {-13, -3.4f}, 200},
    {"hShp", {-12.1f, -4.2f}, 320},
    {"hShp", {-13.6f, -4.6f}, 20},
    {"hShp", {-11, -3.9f}, 250},
    // The harbour
    {"Dpie", {5.6f, -3.4f}, 0, 1, 1, islanders, sea_z},
    {"Dpie", {7.25f, -3.4f}, 0, 1, 1, islanders, sea_z},
    {"Dcrt", {4.5f, -4.6f}},
    {"Dbar", {4.4f, -2.9f}},
    {"Dshp", {7, -0.3f}, 296, 2, 1.1f, islanders, sea_z},
    {"Dbot", {6.6f, -4.25f}, 350, 2.6f, 0.8f, islanders, sea_z},
    {"Dgul", {7.5f, 0}, 0, 0, 1, islanders, sea_z + 90},
    {"Drok", {7.2f, 2.9f}, 40, 1, 1.3f},
    {"Drok", {11.8f, 2.6f}, 100, 1, 1.6f},
    // The shrine across the strait
    {"Dbri", {-20, 0}, 270, 1, 0.8f, islanders, -95},
    {"Dfou", {-28, 0}, 0, 2.8f},
    {"Dsta", {-28, 3}, 270, 1.8f, 1.4f},
    {"Dcol", {-30, 1.4f}},
    {"Dcol", {-26, 1.4f}},
    {"Dcol", {-30, -1.4f}},
    {"Dcol", {-26, -1.4f}},
    // The mountain
    {"Ddra", {-1, 16}, 0, 0, 1, raiders, 1050},
    // The raiders' camp
    {"Dfir", {16.2f, -13.8f}, 0, 3, 1.4f},
    {"hLod", {17.5f, -11.4f}, 250, 2.2f, 1, raiders},
    {"hPst", {13.6f, -12}, 250, 1.2f, 1, raiders},
    {"hTnt", {19.2f, -13.4f}, 200, 1.3f, 1, raiders},
    {"hTnt", {18.4f, -15}, 160, 1.3f, 1, raiders},
    {"hOrc", {15.2f, -13.3f}, 330, 1, 1, raiders},
    {"hOrc", {17.2f, -13.4f}, 210, 1, 1, raiders},
    {"hOrc", {15.6f, -14.8f}, 60, 1, 1, raiders},
    {"Dshp", {7.5f, -13.5f}, 215, 2, 1.1f, raiders, sea_z},
    {"Dgul", {-3, -16}, 0, 0, 1, islanders, sea_z},
};

class IslandSettler {
public:
    explicit IslandSettler(DemoMap& map) : map_(map), ground_(ground_of(map.terrain)) {}

    Placement& add(FourCC type, vec2 place, float facing, float scale) {
        const vec2 position = map_.terrain.origin + (vec2(keep_corner) + place) * tile_size;
        Placement& placement = map_.place(type, {position, ground_height(ground_, position)}, glm::radians(facing));
        placement.variation = random_.below(island_variations(type));
        placement.scale = vec3(scale);
        return placement;
    }

    void plant(FourCC type, vec2 place, float least, float most) {
        const float facing = random_.between(0, 360);
        add(type, place, facing, random_.between(least, most));
    }

    // Whatever grows wild on one tile.
    void grow(ivec2 tile) {
        const vec2 place =
            vec2(tile - keep_corner) + vec2{random_.between(0.15f, 0.85f), random_.between(0.15f, 0.85f)};
        const auto crowds = [&](const Fixture& fixture) { return glm::distance(fixture.place, place) < fixture.room; };
        if (tile_kind(map_.terrain, tile) != TileKind::ground || from_road(place) < 0.9f ||
            inside_box(place, field_low, field_high) > -0.8f || std::ranges::any_of(fixtures, crowds))
            return;
        const float luck = random_.unit();
        if (inland(place) < 1.5f || place.y < -7.5f) {
            grow_by_the_sea(place, luck);
        } else if (up_the_mountain(place) > 0.3f + 0.2f * luck) {
            if (luck < 0.16f && up_the_mountain(place) < 0.6f) plant("Dcrg", place, 1, 2.4f);
        } else {
            grow_inland(place, luck);
        }
    }

private:
    void grow_by_the_sea(vec2 place, float luck) {
        const float shore = inland(place);
        if (shore > -1.2f && shore < 1 && luck < 0.07f) {
            plant("Drok", place, 0.5f, 1.5f);
        } else if (shore > 0.6f && place.y < -7.5f && luck > 0.5f) {
            const bool on_an_islet = place.y < -11 || place.x > 9;
            plant(on_an_islet && luck > 0.68f ? "Bplm" : "Dfrn", place, 0.7f, 1.1f);
        } else if (std::abs(shore) < 0.5f && luck > 0.8f) {
            plant("Dred", place, 0.7f, 1);
        }
    }

    void grow_inland(vec2 place, float luck) {
        const float settled =
            std::max(inside_oval(place, {-3, -2}, {12, 6.2f}), inside_oval(place, {-10, 0}, {7, 5.5f}));
        const float wooded = std::min(-settled, 1.1f + 9 * noise(place, 9, 7));
        if (wooded > 0.8f) {
            const bool firs = up_the_mountain(place) > 0 || (noise(place, 6, 8) < 0.08f && luck > 0.06f);
            if (random_.chance(0.8f)) plant(firs ? "Bfir" : "Boak", place, 0.8f, 1.25f);
        } else if (wooded > 0 && luck < 0.55f) {
            plant(luck < 0.16f ? "Bmpl" : luck < 0.3f ? "Bbir" : "Boak", place, 0.75f, 1.05f);
        } else if (luck > 0.3f) {
            constexpr std::array<FourCC, 10> meadow{"Dflw", "Dflw", "Dbut", "Dbut", "Dgrs",
                                                    "Dgrs", "Dgrs", "Dbsh", "Dbsh", "Dfrn"};
            plant(luck > 0.97f ? FourCC("Drok") : meadow[random_.below(meadow.size())], place, 0.55f, 0.9f);
        }
    }

    DemoMap& map_;
    Heightfield ground_;
    Random random_{7};
};

void settle(DemoMap& map) {
    IslandSettler settler(map);
    for (const Fixture& fixture : fixtures) {
        Placement& placement = settler.add(fixture.type, fixture.place, fixture.facing, fixture.scale);
        if (placement.kind == PlacementKind::unit) placement.owner = fixture.owner;
        if (fixture.z) {
            placement.position.z = *fixture.z;
            placement.flags |= Placement::fixed_z_flag;
        }
    }
    constexpr float row = 0.62f;
    const ivec2 rows = (field_high - field_low) / row;
    for (int y = 0; y <= rows.y; ++y) {
        for (int x = 0; x < rows.x; ++x) settler.plant("Dwht", field_low + vec2(x, y) * row, 0.8f, 0.95f);
    }
    for (int y = 0; y < map.terrain.height - 1; ++y) {
        for (int x = 0; x < map.terrain.width - 1; ++x) settler.grow({x, y});
    }
}

} // namespace

std::shared_ptr<MemorySource> island_files() {
    auto files = std::make_shared<MemorySource>("demo:island");
    DemoMap map = bare_map();
    add_island_art(map, *files);
    settle(map);
    map.write("Farsight Island", *files);
    add_summer_sky(*files);
    return files;
}

} // namespace farsight
