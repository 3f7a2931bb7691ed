#include "demos/island_art.h"

#include <algorithm>

#include "core/parallel.h"
#include "demos/hd_art.h"
#include "formats/image.h"
#include "stand_ins/models/shapes.h"

namespace farsight {
namespace {

using namespace shapes;
using enum Paint;

template <Shape& shape>
void in_the_wind(MeshBuilder& m, Paint main) {
    m.animate({.motion = Joint::Motion::swing, .axis = {1, 1, 0}, .amount = 1.3f, .phase = m.between(0, 1)});
    shape(m, main);
}

template <Shape& shape>
void afloat(MeshBuilder& m, Paint main) {
    m.animate({.motion = Joint::Motion::swing, .axis = {1, 0.3f, 0}, .amount = 2.5f});
    shape(m, main);
}

void smoking_cottage(MeshBuilder& m, Paint main) {
    cottage(m, main);
    m.emit(Emission::Kind::smoke, white, {-21, 37, 168}, 18);
}

void castle(MeshBuilder& m, Paint main) {
    m.scale({1.1f, 1.1f, 1.2f});
    keep(m, main);
}

void circling_dragon(MeshBuilder& m, Paint main) {
    m.animate({.motion = Joint::Motion::spin});
    m.move({380, 0, 0}, 90);
    m.turn(-18, {1, 0, 0});
    m.scale(vec3(1.7f));
    dragon(m, main);
}

// Two lights circle the crystal, trailing ribbons.
void beacon(MeshBuilder& m, Paint main) {
    m.scale(vec3(0.72f));
    {
        const MeshBuilder::Scope scope(m);
        altar(m, main);
    }
    m.emit(Emission::Kind::sparkles, main, {0, 0, 110}, 90);
    for (const float side : {-1.0f, 1.0f}) {
        const MeshBuilder::Scope scope(m);
        m.animate({.motion = Joint::Motion::spin, .pivot = {0, 0, 190}, .axis = {0.45f * side, -0.3f, 1}, .cycles = 2});
        const Paint light = side < 0 ? main : arcane;
        const vec3 place(0, side * 160, 190);
        m.blob(light, place, vec3(11), 5);
        m.emit(Emission::Kind::halo, light, place, 60);
        m.emit(Emission::Kind::ribbon, light, place, 40);
    }
}

struct IslandType {
    FourCC id;
    FourCC base;
    std::string_view name;
    Shape* shape;
    Paint paint;
    u32 hd_version; // the SD model is always version 800
    int variations = 1;
    Foliage foliage = Foliage::plain;
};

constexpr FourCC mixed_type = "hBcn";
constexpr FourCC building_base = "hhou";

constexpr IslandType types[] = {
    {"hKep", building_base, "Keep", castle, slate, 1100},
    {"hTow", building_base, "Tower", tower, slate, 900},
    {"hCot", building_base, "Cottage", smoking_cottage, thatch, 1000},
    {"hHse", building_base, "House", cottage, tile, 1000},
    {"hInn", building_base, "Inn", town_house, tile, 900},
    {"hMil", building_base, "Windmill", windmill, tile, 1100},
    {"hStl", building_base, "Stall", stall, red, 1000},
    {"hMin", building_base, "Mine", gold_mine, rock, 1000},
    {"hTnt", building_base, "Tent", tent, canvas, 1000},
    {"hLod", building_base, "Lodge", lodge, thatch, 1000},
    {"hPst", building_base, "Lookout", watch_post, thatch, 900},
    {"hArc", "hfoo", "Archer", archer, skin, 1000},
    {"hSol", "hfoo", "Soldier", soldier, skin, 1100},
    {"hKni", "hfoo", "Knight", rider, white, 1000},
    {"hMag", "hfoo", "Mage", mage, white, 1100},
    {"hWrk", "hfoo", "Villager", worker, skin, 900},
    {"hOrc", "hfoo", "Raider", brute, green_skin, 1000},
    {"hShp", "hfoo", "Sheep", critter, white, 1000},
    {"Bfir", "LTlt", "Fir", in_the_wind<conifer>, pine, 1000, 4, Foliage::boughs},
    {"Boak", "LTlt", "Oak", in_the_wind<broadleaf>, leaf, 1100, 3, Foliage::sprays},
    {"Bmpl", "LTlt", "Maple", in_the_wind<broadleaf>, autumn, 1100, 2, Foliage::sprays},
    {"Bbir", "LTlt", "Birch", in_the_wind<broadleaf>, amber, 900, 2, Foliage::sprays},
    {"Bplm", "LTlt", "Palm", in_the_wind<palm>, jungle, 1000, 3},
    {mixed_type, building_base, "Beacon", beacon, magic, 1100},
    {"Dshp", "LRrk", "Ship", afloat<ship>, white, 1100},
    {"Dbot", "LRrk", "Boat", afloat<boat>, wood, 1000},
    {"Dpie", "LRrk", "Pier", pier, pale_wood, 1000},
    {"Drok", "LRrk", "Boulder", boulder, rock, 1000, 4},
    {"Dbsh", "LRrk", "Bush", bush, leaf, 1000, 2, Foliage::sprays},
    {"Dflw", "LRrk", "Flowers", flowers, pink, 1000, 2},
    {"Dbut", "LRrk", "Buttercups", flowers, yellow, 1000, 2},
    {"Dgrs", "LRrk", "Grass", grass, lime, 1000, 2},
    {"Dfrn", "LRrk", "Fern", fern, jungle, 1000},
    {"Dcrg", "LRrk", "Crag", rubble, rock, 1000, 2},
    {"Dbri", "LRrk", "Bridge", bridge, stone, 1000},
    {"Dfou", "LRrk", "Fountain", fountain, water, 1000},
    {"Dsta", "LRrk", "Statue", statue, marble, 1000},
    {"Dcol", "LRrk", "Column", column, marble, 1000},
    {"Dban", "LRrk", "Banner", banner, blue, 1000},
    {"Dlmp", "LRrk", "Lantern", lantern, lamp, 1000},
    {"Ddra", "LRrk", "Dragon", circling_dragon, red, 1100},
    {"Dred", "LRrk", "Reeds", reeds, lime, 1000, 2},
    {"Dwht", "LRrk", "Wheat", crop, straw, 1000, 2},
    {"Dfen", "LRrk", "Fence", fence, wood, 900},
    {"Dwel", "LRrk", "Well", well, tile, 1000},
    {"Dbar", "LRrk", "Barrel", barrel, wood, 1000},
    {"Dcrt", "LRrk", "Crates", crates, pale_wood, 1000},
    {"Dcar", "LRrk", "Cart", cart, thatch, 1000},
    {"Dhay", "LRrk", "Haystack", hay, thatch, 1000},
    {"Dbrz", "LRrk", "Brazier", brazier, flame, 1100},
    {"Dfir", "LRrk", "Campfire", campfire, flame, 1000},
    {"Dgul", "LRrk", "Gulls", birds, white, 1000},
};

struct ModelFiles {
    const IslandType* type;
    int variation;
    Bytes sd;
    Bytes hd;
};

std::string path_of(const IslandType& type, const std::string& variation = {}) {
    return fmt::format("Island\\{}{}.mdx", type.name, variation);
}

void build(ModelFiles& files) {
    const IslandType& type = *files.type;
    MeshBuilder mesh(hash_together(type.id.value, files.variation));
    type.shape(mesh, type.paint);
    files.sd = mdx::write(palette_model(mesh, type.name));
    mdx::Model hd = hd_model(mesh, type.name, type.foliage, type.id == mixed_type);
    hd.version = type.hd_version;
    files.hd = mdx::write(hd);
}

} // namespace

int island_variations(FourCC type) {
    const IslandType* found = std::ranges::find(types, type, &IslandType::id);
    return found == std::end(types) ? 1 : found->variations;
}

void add_island_art(DemoMap& map, MemorySource& files) {
    std::vector<ModelFiles> models;
    for (const IslandType& type : types) {
        ObjectDefinition& definition = map.define(type.id, type.base, type.name, path_of(type), type.variations);
        if (type.base == building_base) definition.changes.push_back({"ubdg", 1});
        for (int variation = 0; variation < type.variations; ++variation) models.push_back({&type, variation});
    }
    parallel_for(models.size(), [&](std::size_t i) { build(models[i]); });
    for (ModelFiles& model : models) {
        const std::string path =
            path_of(*model.type, model.type->variations > 1 ? std::to_string(model.variation) : "");
        files.add(path, std::move(model.sd));
        files.add("_hd.w3mod\\" + path, std::move(model.hd));
    }
    // Without it, opening the demo would report the game's own marker as missing.
    MeshBuilder marker(0);
    start_location(marker, team);
    files.add("Objects\\StartLocation\\StartLocation.mdx", mdx::write(palette_model(marker, "Start location")));
    for (const std::string_view path : kit_texture_paths()) files.add(path, write_tga(*kit_texture(path)));
    add_hd_textures(files);
}

} // namespace farsight
