#include "world/ground_looks.h"

#include <algorithm>

#include "core/random.h"

namespace farsight::ground {
namespace {

constexpr vec3 rgb(u32 hex) {
    return {hex >> 16, hex >> 8 & 255, hex & 255};
}

enum Material { soil, turf, stone, paving, dune, frost, glacier };

struct Palette {
    char tileset;
    std::array<u32, 7> colours; // by Material
};

// The first also serves unknown tilesets.
constexpr Palette palettes[]{
    {'L', {0x8F7654, 0x587C3A, 0x868277, 0x979184, 0xCDB683, 0xCCD5E0, 0x98B8C8}},
    {'F', {0x8E6C48, 0x8C823A, 0x877D6E, 0x978D7C, 0xCDB07C, 0xCCD5E0, 0x98B8C8}},
    {'W', {0x7A6A58, 0x5A7358, 0x7D8288, 0x8E9296, 0xBDB295, 0xC9D3DF, 0x98B8C8}},
    {'B', {0xAE8150, 0x8E8A42, 0x9C7758, 0xA68E6E, 0xCFA868, 0xCCD5E0, 0x98B8C8}},
    {'A', {0x70603F, 0x426A44, 0x69736C, 0x7C877E, 0xB5A87C, 0xCCD5E0, 0x98B8C8}},
    {'C', {0x5F5343, 0x4F6B3C, 0x5E6360, 0x72786E, 0xA09A74, 0xCCD5E0, 0x98B8C8}},
    {'N', {0x706A60, 0x52705F, 0x707984, 0x868E96, 0xB0AA96, 0xC6D2E0, 0x88B4CC}},
    {'Y', {0x907859, 0x5A7C42, 0x8B8880, 0xA69F90, 0xCDB683, 0xCCD5E0, 0x98B8C8}},
    {'X', {0x8C775C, 0x547B48, 0x898890, 0xA39FA2, 0xCDB683, 0xCCD5E0, 0x98B8C8}},
    {'J', {0x7D6D59, 0x5C7444, 0x7C7A7A, 0x8D8884, 0xBDAC84, 0xCCD5E0, 0x98B8C8}},
    {'V', {0x8D704B, 0x60803E, 0x858074, 0x958D7D, 0xCDB683, 0xCCD5E0, 0x98B8C8}},
    {'Q', {0x8B6A46, 0x8A7F3C, 0x857B6C, 0x958976, 0xCDB07C, 0xCCD5E0, 0x98B8C8}},
    {'D', {0x6E5040, 0x5A6538, 0x6C625E, 0x7C6A5E, 0xA88A64, 0xCCD5E0, 0x98B8C8}},
    {'G', {0x565A60, 0x436458, 0x606974, 0x6C7682, 0x949488, 0xCBD9E6, 0x79A8C4}},
    {'Z', {0x8F7C55, 0x527C42, 0x7C8372, 0x92977F, 0xC6B487, 0xCCD5E0, 0x98B8C8}},
    {'I', {0x5E6874, 0x4C6C66, 0x5F6E80, 0x687C90, 0xA0A8A8, 0xC2D2E2, 0x7BB0D0}},
    {'O', {0x9A5A3C, 0x77743C, 0x835242, 0x8E6450, 0xBF8858, 0xCCD5E0, 0x98B8C8}},
    {'K', {0x764838, 0x666238, 0x624540, 0x6E524C, 0xA87650, 0xCCD5E0, 0x98B8C8}},
};

struct Recipe {
    std::string_view names; // suffixes, or whole ids
    Kind kind;
    Material material;
    Material accent;
    vec3 tint{1};
};

constexpr vec3 dark(0.62f, 0.63f, 0.67f);
constexpr vec3 darkest(0.40f, 0.41f, 0.45f);

// Whole ids come first, since they are exceptions to their suffix.
constexpr Recipe recipes[]{
    {"Dgrs Ggrs", Kind::cobbles, stone, soil},
    {"Glav", Kind::ice, glacier, frost},
    {"Glvc", Kind::flagstones, glacier, stone, vec3(0.85f)},
    {"Bdrr", Kind::pebbles, soil, stone, vec3(0.9f)},
    {"Zvin", Kind::thick_grass, turf, soil, {0.70f, 0.78f, 0.82f}},
    {"Odtr Kfsl", Kind::dirt, soil, stone, {1.14f, 1.2f, 1.2f}},
    {"Osmb", Kind::rough_dirt, soil, stone, vec3(0.86f)},
    {"Ofst", Kind::cracked_dirt, soil, stone, vec3(1.04f)},
    {"drt", Kind::dirt, soil, stone},
    {"dro drh dtr drr", Kind::rough_dirt, soil, stone, {0.87f, 0.86f, 0.86f}},
    {"drd", Kind::rough_dirt, soil, stone, {0.76f, 0.75f, 0.77f}},
    {"drg", Kind::grassy_dirt, soil, turf, {0.84f, 1.02f, 0.86f}},
    {"grs grr gsb", Kind::grass, turf, soil},
    {"grd grt", Kind::thick_grass, turf, soil, {0.72f, 0.80f, 0.84f}},
    {"hdg", Kind::hedge, turf, soil, {0.78f, 0.88f, 0.82f}},
    {"vin", Kind::vines, turf, soil, {0.80f, 0.76f, 0.76f}},
    {"lvd lvg", Kind::leaves, turf, soil, {1.05f, 0.90f, 0.78f}},
    {"crp", Kind::crops, soil, turf, {0.88f, 0.98f, 0.78f}},
    {"rok rck", Kind::rock, stone, soil},
    {"dkr", Kind::rock, stone, soil, dark},
    {"rds", Kind::rock, stone, soil, {1.1f, 0.8f, 0.7f}},
    {"flr fsl Olgb", Kind::flagstones, stone, soil},
    {"dsr san", Kind::sand, dune, stone},
    {"dsd", Kind::sand, dune, stone, {0.86f, 0.82f, 0.80f}},
    {"snw", Kind::snow, frost, stone},
    {"sng", Kind::grassy_snow, frost, turf, {0.88f, 0.90f, 0.89f}},
    {"snr", Kind::rocky_snow, frost, stone, vec3(0.92f)},
    {"ice", Kind::ice, glacier, frost},
    {"dki", Kind::ice, glacier, frost, {0.58f, 0.66f, 0.74f}},
    {"brk btl", Kind::bricks, paving, soil, {1.0f, 0.88f, 0.80f}},
    {"bks smb", Kind::bricks, paving, soil, vec3(0.94f)},
    {"bkb", Kind::bricks, paving, soil, dark},
    {"rbk", Kind::bricks, paving, glacier, {0.75f, 0.88f, 1.0f}},
    {"cbp rtl", Kind::cobbles, paving, soil, vec3(0.94f)},
    {"stp fst", Kind::flagstones, paving, soil},
    {"sqd sqt til tbk bkl lgb", Kind::slabs, paving, soil},
    {"bsq dkt", Kind::slabs, paving, soil, dark},
    {"blm", Kind::marble, paving, stone, darkest},
    {"wmb", Kind::marble, paving, stone, {1.2f, 1.23f, 1.28f}},
    {"lav", Kind::lava, stone, stone},
    {"lvc", Kind::lava_crust, stone, stone},
    {"pos", Kind::poison, turf, soil},
    {"aby", Kind::abyss, stone, stone},
};

vec3 colour_of(char tileset, Material material) {
    const auto* found = std::ranges::find(palettes, tileset, &Palette::tileset);
    return rgb((found == std::end(palettes) ? palettes[0] : *found).colours[material]);
}

const Recipe* find_recipe(std::string_view name) {
    for (const Recipe& recipe : recipes) {
        for (std::string_view rest = recipe.names; !rest.empty();) {
            const std::size_t end = std::min(rest.find(' '), rest.size());
            if (rest.substr(0, end) == name) return &recipe;
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
    }
    return nullptr;
}

// Ids are abbreviations, so the first letters of an unknown suffix hint at what it is.
Recipe guess_recipe(FourCC id) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 13> hints{{{"gr", "grs"},
                                                                                   {"sn", "snw"},
                                                                                   {"sa", "san"},
                                                                                   {"ds", "dsr"},
                                                                                   {"st", "stp"},
                                                                                   {"sq", "sqd"},
                                                                                   {"g", "grd"},
                                                                                   {"r", "rok"},
                                                                                   {"b", "bks"},
                                                                                   {"c", "cbp"},
                                                                                   {"t", "til"},
                                                                                   {"i", "ice"},
                                                                                   {"l", "lvd"}}};
    const std::string suffix{id[1], id[2]};
    const auto* hint = std::ranges::find_if(hints, [&](const auto& entry) { return suffix.starts_with(entry.first); });
    Recipe recipe = *find_recipe(hint == hints.end() ? "drt" : hint->second);
    // Two unknown grounds should not look the same.
    recipe.tint *= Random(id.value).between(0.82f, 1.08f);
    return recipe;
}

std::string_view suffix_around_cliff(FourCC cliff_id) {
    const char tileset = cliff_id[1];
    const std::string kind{cliff_id[2], cliff_id[3]};
    if (kind == "gr") return tileset == 'B' ? "grr" : tileset == 'V' || tileset == 'Q' ? "grt" : "grs";
    if (kind == "sn") return "snw";
    if (kind == "de") return "dsr";
    if (kind == "rd") return "smb";
    if (kind == "sq") return "sqd";
    if (kind == "lb") return "bkl";
    if (kind == "rb") return "rbk";
    if (kind == "dt") return "dkt";
    return cliff_id == FourCC("COdi") ? "aby" : "drt";
}

} // namespace

Look look_of_ground(FourCC ground_id) {
    // cLc1 and cLc2 are the grounds of a tileset's second and first cliff.
    if (ground_id[0] == 'c' && ground_id[2] == 'c')
        return look_of_ground(FourCC(ground_id[1] + std::string(ground_id[3] == '1' ? "grs" : "drt")));

    const std::string id{ground_id[0], ground_id[1], ground_id[2], ground_id[3]};
    const Recipe* known = find_recipe(id);
    if (known == nullptr) known = find_recipe(std::string_view(id).substr(1));
    const Recipe recipe = known != nullptr ? *known : guess_recipe(ground_id);
    switch (recipe.kind) {
        case Kind::lava: return {recipe.kind, rgb(0xC4501C), rgb(0xFFC048)};
        case Kind::lava_crust: return {recipe.kind, rgb(0x523229), rgb(0xFF7420)};
        case Kind::poison: return {recipe.kind, rgb(0x5E8C30), rgb(0xA8D84C)};
        case Kind::abyss: return {recipe.kind, rgb(0x0E0B14), rgb(0x241A34)};
        default: return {recipe.kind, colour_of(id[0], recipe.material) * recipe.tint, colour_of(id[0], recipe.accent)};
    }
}

Look look_of_blight(char tileset) {
    return {Kind::blight, glm::mix(colour_of(tileset, soil) * 0.6f, rgb(0x48424E), 0.65f), rgb(0x77806A)};
}

Look look_of_cliff(FourCC cliff_id) {
    const char tileset = cliff_id[1];
    const Kind around = look_of_ground(ground_of_cliff(cliff_id)).kind;
    if (around == Kind::slabs || around == Kind::bricks)
        return {Kind::masonry_face, colour_of(tileset, paving) * 0.88f, colour_of(tileset, soil)};
    const float earthiness = around == Kind::snow ? 0.0f : around == Kind::grass ? 0.4f : 0.7f;
    return {Kind::rock_face, glm::mix(colour_of(tileset, stone), colour_of(tileset, soil), earthiness) * 0.95f,
            look_of_ground(ground_of_cliff(cliff_id)).colour};
}

} // namespace farsight::ground

namespace farsight {

FourCC ground_of_cliff(FourCC cliff_id) {
    return FourCC(cliff_id[1] + std::string(ground::suffix_around_cliff(cliff_id)));
}

Rgba ground_colour(FourCC ground_id) {
    return {glm::min(ground::look_of_ground(ground_id).colour, 255.0f), 255};
}

} // namespace farsight
