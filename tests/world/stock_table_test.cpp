#include "world/stock_table.h"

#include "core/text.h"
#include "support/test.h"
#include "world/catalogue.h"
#include "world/owners.h"
#include "world/pathing/footprint.h"

namespace farsight {
namespace {

TEST_CASE("stock types are known without the game") {
    REQUIRE(has_stock_table());
    const Catalogue catalogue;
    const auto look = [&](PlacementKind kind, FourCC type) {
        return catalogue.appearance(kind, type, {}, 0, ArtMode::sd);
    };
    CHECK(catalogue.palette().size() > 2000);

    const Appearance tree = look(PlacementKind::doodad, "LTlt");
    CHECK(tree.name == "Summer Tree Wall");
    CHECK((tree.category == Category::destructible && tree.tree && tree.variations == 10 && tree.tilesets == "L"));
    CHECK(tree.pathing_texture == "PathTextures\\4x4Default.tga");
    CHECK(look(PlacementKind::doodad, "LPlp").floats);
    CHECK(look(PlacementKind::doodad, "LPlp").group == "Environment");

    const Appearance mine = look(PlacementKind::unit, "ngol");
    CHECK((mine.category == Category::building && mine.gold_mine && mine.neutral_team == passive_team));
    CHECK(look(PlacementKind::unit, "nogr").neutral_team == hostile_team);
    CHECK(look(PlacementKind::unit, "hfoo").neutral_team == -1);
    CHECK(look(PlacementKind::unit, "hfoo").collision == 31);
    CHECK(look(PlacementKind::unit, "hgry").movement == Movement::fly);
    CHECK(look(PlacementKind::unit, "ngme").shop);
    CHECK(look(PlacementKind::unit, "phea").category == Category::item);
    CHECK_FALSE(look(PlacementKind::unit, "nzzz").defined);
}

TEST_CASE("the built-in table agrees with the game's own", "[corpus]") {
    const auto real = [](const char* name) { return read_slk(test::load(test::corpus("game/reforged") / name)); };
    for (const auto& [kind, name] : {std::pair{StockKind::doodads, "Doodads/Doodads.slk"},
                                     std::pair{StockKind::destructibles, "Units/DestructableData.slk"}}) {
        for (const auto& [id, row] : real(name)) {
            const TableRow* ours = stock_row(kind, FourCC(id));
            INFO(id);
            REQUIRE(ours);
            CHECK(lower(cell(*ours, "pathtex")) == lower(cell(row, "pathtex")));
        }
    }

    // The package has no footprints for buildings, so ours come from a rule and a list of exceptions.
    double buildings = 0;
    double right = 0;
    for (const auto& [id, row] : real("Units/UnitData.slk")) {
        const TableRow* ours = stock_row(StockKind::units, FourCC(id));
        if (!ours || cell(row, "pathtex").empty()) continue;
        ++buildings;
        right += footprint_from_name(cell(*ours, "pathtex")).grid == footprint_from_name(cell(row, "pathtex")).grid;
    }
    CHECK(buildings > 150);
    CHECK(right / buildings > 0.85);
}

} // namespace
} // namespace farsight
