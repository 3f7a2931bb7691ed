#include "world/stock_grounds.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "formats/map_terrain.h"

namespace farsight {
namespace {

// Each ground is the last three letters of its id, then the end of its file's name.
struct GroundSet {
    char tileset;
    std::string_view path;
    std::string_view grounds;
};

constexpr std::string_view lordaeron_grounds = "drtDirt droDirtRough drgDirtGrass rokRock grsGrass grdGrassDark";
constexpr std::string_view city_grounds =
    "drtDirt dtrDirtRough blmBlackMarble btlBrickTiles sqdSquareTiles "
    "rtlRoundTiles gsbGrass hdgGrassTrim wmbWhiteMarble";
constexpr std::string_view village_grounds =
    "drtDirt drrDirtRough crpCrops cbpCobblePath stpStonePath grsGrassShort rckRocks grtGrassThick";
constexpr std::string_view cave_grounds =
    "drtDirt brkBrick rdsRedStones lvcLavaCracks lavLava dkrDarkRocks grsGreyStones sqdSquareTiles";

constexpr std::array<GroundSet, 18> ground_sets{{
    {'L', R"(LordaeronSummer\Lords_)", lordaeron_grounds},
    {'F', R"(LordaeronFall\Lordf_)", lordaeron_grounds},
    {'W', R"(LordaeronWinter\Lordw_)", "drtDirt droDirtRough sngSnowGrass rokRock grsGrass snwSnow"},
    {'B', R"(Barrens\Barrens_)",
     "drtDirt drhDirtRough drrPebbles drgDirtGrass dsrDesert dsdDesertDark flrRock grrGrass"},
    {'A', R"(Ashenvale\Ashen_)", "drtDirt drdDirtRough grsGrass rckRock grdGrassLumpy vinVines drgDirtGrass lvdLeaves"},
    {'C', R"(Felwood\Felwood_)", "drtDirt drdDirtRough posPoison rckRock vinVines grsGrass lvgLeaves"},
    {'N', R"(Northrend\North_)", "drtDirt drdDirtDark rckRock grsGrass iceIce snwSnow snrSnowRock"},
    {'Y', R"(Cityscape\City_)", city_grounds},
    {'X', R"(Dalaran\Dalaran_)", city_grounds},
    {'J', R"(DalaranRuins\DRuins_)", city_grounds},
    {'V', R"(Village\Village_)", village_grounds},
    {'Q', R"(VillageFall\VillageFall_)", village_grounds},
    {'D', R"(Dungeon\Cave_)", cave_grounds},
    {'G', R"(Dungeon2\G)", cave_grounds},
    {'Z', R"(Ruins\Ruins_)",
     "drtDirt dtrDirtRough drgDirtGrass bksSmallBricks sanSand bklLargeBricks tilRoundTiles grsGrass vinGrassDark"},
    {'I', R"(Icecrown\Ice_)",
     "drtDirt dtrDirtRough dkiDarkIce bkbBlackBricks rbkRuneBricks tbkTiledBricks iceIce bsqBlackSquares snwSnow"},
    {'O', R"(Outland\Outland_)",
     "drtDirt dtrDirtLight smbRoughDirt fstDirtCracks lgbFlatStones rokRock fslFlatStonesLight abyAbyss"},
    {'K', R"(BlackCitadel\Citadel_)",
     "drtDirt fslDirtLight dtrRoughDirt fstFlatStones smbSmallBricks lgbLargeBricks sqtSquareTiles dktDarkTiles"},
}};

constexpr std::size_t id_letters = 3;

const GroundSet* ground_set(char tileset) {
    const auto found = std::ranges::find(ground_sets, tileset, &GroundSet::tileset);
    return found == ground_sets.end() ? nullptr : &*found;
}

FourCC id_in(const GroundSet& set, std::string_view entry) {
    return FourCC(fmt::format("{}{}", set.tileset, entry.substr(0, id_letters)));
}

} // namespace

std::vector<FourCC> stock_grounds(char tileset) {
    std::vector<FourCC> ids;
    if (const GroundSet* set = ground_set(tileset)) {
        for (const std::string_view entry : split(set->grounds, ' ')) ids.push_back(id_in(*set, entry));
    }
    return ids;
}

std::string stock_ground_texture(FourCC id) {
    if (const GroundSet* set = ground_set(id[0])) {
        for (const std::string_view entry : split(set->grounds, ' ')) {
            if (id_in(*set, entry) == id) return fmt::format(R"(TerrainArt\{}{})", set->path, entry.substr(id_letters));
        }
    }
    return {};
}

std::vector<FourCC> grounds_in_use(const MapTerrain& terrain) {
    std::vector<FourCC> own = stock_grounds(terrain.tileset);
    return terrain.custom_tileset == 0 && own.size() == terrain.ground_ids.size() ? own : terrain.ground_ids;
}

} // namespace farsight
