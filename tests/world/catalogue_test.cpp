#include "world/catalogue.h"

#include <set>

#include "formats/object_data.h"
#include "storage/assets.h"
#include "support/installs.h"
#include "support/test.h"
#include "world/document.h"
#include "world/object_table.h"
#include "world/open.h"

namespace farsight {
namespace {

using test::slk_bytes;
using test::text_bytes;
using Names = std::vector<std::string>;
constexpr PlacementKind unit = PlacementKind::unit;
constexpr PlacementKind doodad = PlacementKind::doodad;

std::shared_ptr<const GameData> game_of(const test::InstallFiles& files) {
    return std::make_shared<GameData>(GameData{.sources = {test::in_memory(files)}});
}

std::shared_ptr<const GameData> made_up_game() {
    return game_of({
        {"Units/UnitData.slk", slk_bytes({"unitID|moveHeight", "hfoo|0", "hgry|240", "htow|-"})},
        {"Units/UnitBalance.slk", slk_bytes({"unitBalanceID|isbldg", "hfoo|0", "hgry|0", "htow|1"})},
        {"Units/unitUI.slk", slk_bytes({"unitUIID|name|file|fileVerFlags|modelScale|scale|red|maxPitch|unitShadow|"
                                        "shadowW|shadowH|shadowX|shadowY|buildingShadow|uberSplat|teamColor",
                                        "hfoo|footman|Units\\Foot|0|1.5|9|51|10|Shadow|120|130|40|45|_|_|-1",
                                        "hgry|gryphon|Units\\Gry|2|1|9|255|0|_|0|0|0|0|_|_|3",
                                        "htow|hall|Units\\Hall|0|1|9|255|0|_|0|0|0|0|ShadowHall|HTOW|-1"})},
        {"Units/HumanUnitFunc.txt", text_bytes("[htow]\nAnimProps=Upgrade, First")},
        {"_locales/enus.w3mod/Units/HumanUnitStrings.txt", text_bytes("[hfoo]\nName=Footman")},
        {"Units/UnitSkin.txt", text_bytes("[hfoo]\nmodelScale:hd=2\nfile:de=Units\\FootDE\n[hgry]\nblue:sd=0")},
        {"Units/ItemData.slk", slk_bytes({"itemID|file|scale|colorG", "ckng|Objects\\Chest.mdl|0.5|0"})},
        {"Doodads/Doodads.slk", slk_bytes({"doodID|Name|file|numVar|defScale|vertR01|vertR02|maxRoll",
                                           "LRrk|WESTRING_ROCK|Doodads\\Rock|3|2|255|0|-0.5"})},
        {"Splats/UberSplatData.slk", slk_bytes({"Name|Dir|file|Scale", "HTOW|Splats|Hall|230"})},
        {"UI/MiscData.txt",
         text_bytes("[Misc]\nItemShadowFile=Shadow\nItemShadowSize=100,110\nItemShadowOffset=30,35")},
        {"UI/WorldEditStrings.txt", text_bytes("[WorldEditStrings]\nWESTRING_ROCK=\"Rocks\"\nWESTRING_U=Unterstadt")},
        {"UI/WorldEditData.txt", text_bytes("[TileSets]\nu=WESTRING_U,TerrainArt\\Blight\\Under")},
    });
}

std::shared_ptr<const GameData> corpus_game() {
    test::InstallFiles files;
    for (const std::string name :
         {"Doodads/Doodads.slk", "Doodads/DoodadSkins.txt", "Units/DestructableData.slk", "Units/DestructableSkin.txt",
          "TerrainArt/Terrain.slk", "TerrainArt/CliffTypes.slk", "TerrainArt/Water.slk"}) {
        files[name] = test::load(test::corpus("tables") / file_name_of(name));
    }
    return game_of(files);
}

test::InstallFiles map_with_objects() {
    const ObjectData units{
        .stock = {{"hfoo", {}, {{"uclb", 0}}}},
        .custom = {{"hfoo", "h000", {{"unam", "TRIGSTR_007"}, {"usca", 3.0f}}}, {"hfoo", "h001", {{"umdl", ".mdl"}}}}};
    const ObjectData skins{.version = 3, .custom = {{"hfoo", "h000", {{"usca", 4.0f}}}}};
    const ObjectData doodads{
        .custom = {{"LRrk", "D000", {{"dfil", "Imported\\Bush1.mdl"}, {.field = "dvg1", .value = 0, .level = 2}}}}};
    return {{"war3map.w3u", write_object_data(units, ObjectFile::units)},
            {"war3mapSkin.w3u", write_object_data(skins, ObjectFile::units)},
            {"war3map.w3d", write_object_data(doodads, ObjectFile::doodads)},
            {"war3map.wts", write_wts({{7, "Captain"}})}};
}

struct Fixture {
    Fixture(const test::InstallFiles& map, const std::shared_ptr<const GameData>& game)
        : catalogue(Assets(test::in_memory(map), game, 'L'), MapContent(*test::in_memory(map), {}, warnings),
                    warnings) {}

    const Appearance& operator()(PlacementKind kind, FourCC type, int variation = 0, ArtMode mode = ArtMode::sd) const {
        return catalogue.appearance(kind, type, {}, variation, mode);
    }

    Warnings warnings;
    Catalogue catalogue;
};

TEST_CASE("the game's tables describe units, buildings and items") {
    const Fixture look({}, made_up_game());
    CHECK(look.warnings.empty());
    const Appearance& footman = look(unit, "hfoo");
    CHECK(footman.name == "Footman");
    CHECK(footman.models == Names{"Units\\Foot"});
    CHECK(footman.scale == 1.5f);
    CHECK(footman.tint.r == Approx(0.2));
    CHECK(footman.max_pitch == Approx(0.174533));
    CHECK(footman.shadow.texture == "ReplaceableTextures\\Shadows\\Shadow");
    CHECK((footman.shadow.size == vec2(120, 130) && footman.shadow.centre == vec2(40, 45)));
    CHECK(look(unit, "hfoo", 0, ArtMode::hd).scale == 2);
    CHECK(look(unit, "hfoo", 0, ArtMode::de).models == Names{"Units\\FootDE"});

    const Appearance& gryphon = look(unit, "hgry", 0, ArtMode::hd);
    CHECK(gryphon.models == Names{"Units\\Gry_V1", "Units\\Gry"});
    CHECK(gryphon.fly_height == 240);
    CHECK(gryphon.team == 3);
    CHECK(gryphon.tint.b == 0);
    CHECK((gryphon.shadow_known && gryphon.shadow.texture.empty()));
    CHECK(look.catalogue.appearance(unit, "hfoo", "hgry", 0, ArtMode::sd).models == gryphon.models);

    const Appearance& hall = look(unit, "htow");
    CHECK(hall.category == Category::building);
    CHECK(hall.anim_props == Names{"upgrade", "first"});
    CHECK(hall.shadow.texture == "ReplaceableTextures\\Shadows\\ShadowHall");
    CHECK(hall.splat.texture == "Splats\\Hall");
    CHECK(hall.splat.size.x == 460);

    const Appearance& item = look(unit, "ckng");
    CHECK(item.category == Category::item);
    CHECK(item.scale == 0.5f);
    CHECK((item.tint == vec3(1, 0, 1) && item.shadow.size == vec2(100, 110)));

    CHECK(look(unit, "sloc").category == Category::start_location);
    CHECK(look.catalogue.tileset_name('u') == "Unterstadt");
    CHECK(look.catalogue.blight_texture('u') == "TerrainArt\\Blight\\Under");
}

TEST_CASE("a text file's row reaches a type whose id it spells in another case") {
    const Fixture look({}, game_of({{"Doodads/Doodads.slk", slk_bytes({"doodID|numVar", "Qabc|1", "Qxyz|1", "QXYZ|1"})},
                                    {"Doodads/DoodadSkins.txt", text_bytes("[QAbc]\nfile=Elm\n[QXYZ]\nfile=Oak")}}));
    CHECK(look(doodad, "Qabc").models == Names{"Elm"});
    CHECK(look(doodad, "QXYZ").models == Names{"Oak"});
    CHECK(look(doodad, "Qxyz").models.empty());
}

TEST_CASE("a map's own table of water is ignored, as the game ignores it") {
    const auto water = [](const char* row) {
        return test::InstallFiles{{"TerrainArt/Water.slk", slk_bytes({"waterID|height", row})}};
    };
    CHECK(Fixture(water("LSha|3"), game_of(water("LSha|-1"))).catalogue.water_offset('L') == -128);
    CHECK(Fixture(water("OSha|3"), nullptr).catalogue.water_offset('O') == -192);
}

TEST_CASE("a doodad's variation picks its file and its tint") {
    const Fixture look({}, made_up_game());
    CHECK(look(doodad, "LRrk").name == "Rocks");
    CHECK(look(doodad, "LRrk").scale == 2);
    CHECK(look(doodad, "LRrk").max_roll == -0.5f);
    CHECK(look(doodad, "LRrk", 9).models == Names{"Doodads\\Rock2", "Doodads\\Rock"});
    CHECK(look(doodad, "LRrk", -1).tint.r == 1);
    CHECK(look(doodad, "LRrk", 1).tint.r == 0);
}

TEST_CASE("a map's object data beats the game's tables in every mode") {
    const Fixture look(map_with_objects(), made_up_game());
    const Appearance& captain = look(unit, "h000", 0, ArtMode::hd);
    CHECK(captain.name == "Captain");
    CHECK(captain.scale == 4);
    CHECK(captain.models == Names{"Units\\Foot"});
    CHECK(captain.tint.b == 1);
    CHECK(look(unit, "hfoo").tint.b == 0);
    CHECK(look(unit, "h001").invisible);
    CHECK(look(doodad, "D000", 1).models == Names{"Imported\\Bush11.mdl", "Imported\\Bush1.mdl"});
    CHECK((look(doodad, "D000", 1).tint == vec3(0, 0, 1)));

    const std::vector<PaletteEntry> palette = look.catalogue.palette();
    CHECK(palette.size() == 8 + stock_types(StockKind::destructibles).size()); // this install has none
    CHECK(std::ranges::count(palette, true, &PaletteEntry::custom) == 3);
}

TEST_CASE("without game data a custom type keeps its base for stand-ins") {
    test::InstallFiles map = map_with_objects();
    map["war3map.w3b"] = {9, 0, 0, 0};
    const Fixture look(map, nullptr);
    const Appearance& captain = look(unit, "h000");
    CHECK(captain.base_type.text() == "hfoo");
    CHECK((captain.known == has_stock_table() && captain.models.empty() != has_stock_table() && !captain.invisible));
    CHECK(look(doodad, "D000").models.back() == "Imported\\Bush1.mdl");
    CHECK(look(doodad, "LTlt").category == Category::destructible);
    CHECK(look(unit, "earc").name == "Archer");
    CHECK(look(unit, "nzzz").name == "nzzz");
    CHECK_FALSE(look.catalogue.ground("Ldrt"));
    REQUIRE(look.warnings.size() == 1);
    CHECK(test::contains(look.warnings.messages()[0], "war3map.w3b: object data version 9"));
}

TEST_CASE("the built-in field ids agree with the game's metadata", "[corpus]") {
    int compared = 0;
    for (const char* name : {"tables/DoodadMetaData.slk", "tables/DestructableMetaData.slk"}) {
        for (const auto& [id, row] : read_slk(test::load(test::corpus(name)))) {
            if (column_of_field(FourCC(id)).empty()) continue;
            CHECK(column_of_field(FourCC(id)) == lower(row.at("field")));
            ++compared;
        }
    }
    CHECK(compared == 43);
}

TEST_CASE("real tables give trees, ground, cliffs and water", "[corpus]") {
    const Fixture look({}, corpus_game());
    CHECK(look.warnings.empty());
    const Appearance& tree = look(doodad, "ATtr", 3);
    CHECK(tree.models.front() == "Doodads\\Terrain\\AshenTree\\AshenTree3");
    CHECK(tree.replaceable_id == 32);
    CHECK(tree.replaceable_texture == "ReplaceableTextures\\AshenvaleTree\\AshenTree");
    CHECK(tree.shadow.texture == "ReplaceableTextures\\Shadows\\BuildingShadowSmall");
    // The skin file spells this id YTsc.
    CHECK(test::contains(look(doodad, "Ytsc").models.at(0), "Tree"));
    CHECK(std::ranges::count(look.catalogue.palette(), FourCC("YTsc"), &PaletteEntry::type) == 0);
    CHECK(look(doodad, "APms", 0, ArtMode::hd).scale == Approx(0.65));
    CHECK(look.catalogue.ground("Ldrt")->texture == "TerrainArt\\LordaeronSummer\\Lords_Dirt");
    CHECK(look.catalogue.cliff("CLdi")->ground.text() == "Ldrt");
    CHECK(look.catalogue.cliff("CLdi")->ramp_models == "CliffTrans");
    const WaterArt water = look.catalogue.water('L').value();
    CHECK(water.offset == Approx(-89.6));
    CHECK(water.frames.back() == "ReplaceableTextures\\Water\\Water44");
    CHECK(water.deep[1].a == Approx(250.0 / 255));
}

TEST_CASE("real tables resolve the stock doodads of the corpus maps", "[corpus]") {
    const auto game = corpus_game();
    std::size_t stock = 0;
    std::size_t resolved = 0;
    std::set<FourCC> types;
    std::string rest;
    for (const auto& entry : std::filesystem::directory_iterator(test::corpus("maps"))) {
        Warnings warnings;
        Progress progress;
        const Document document = open_document(entry.path(), game, warnings, progress);
        std::map<std::string, int> unresolved;
        for (const Placement& placement : document.placements) {
            if (placement.kind == unit) continue;
            const Appearance look = appearance_of(document, placement, ArtMode::sd);
            if (look.base_type != look.type) continue;
            ++stock;
            types.insert(look.type);
            if (look.models.empty()) ++unresolved[look.type.text() + (look.invisible ? " (blanked)" : "")];
            resolved += !look.models.empty();
        }
        for (const auto& [type, count] : unresolved)
            rest += fmt::format("\n{}: {} x{}", entry.path().filename().string(), type, count);
    }
    // Run with -s to see the figures.
    INFO(resolved << " of " << stock << " placements of " << types.size() << " types" << rest);
    CHECK(stock > 20000);
    CHECK(resolved == stock);
}

} // namespace
} // namespace farsight
