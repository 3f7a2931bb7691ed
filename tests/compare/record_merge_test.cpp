#include "edit/imports.h"
#include "edit/properties.h"
#include "formats/map_lists.h"
#include "formats/wts.h"
#include "support/map_versions.h"
#include "world/map_types.h"

namespace farsight::test {
namespace {

constexpr const char* three_forces_steps = R"(
    {"op": "player", "slot": 1, "start": [256, 0]}, {"op": "player", "slot": 2, "start": [512, 0]},
    {"op": "player", "slot": 3, "start": [768, 0]}, {"op": "force", "index": 1, "name": "B", "players": [1]},
    {"op": "force", "index": 2, "name": "C", "players": [2]}, {"op": "force", "index": 3, "name": "D", "players": [3]})";

std::string forces_text(const Document& map) {
    std::string text;
    const MapInfo info = editable_info(map);
    for (const MapForce& force : info.forces) {
        text += fmt::format("{}{}{}:", text.empty() ? "" : " ", force.name,
                            (force.flags & allied_victory_flag) != 0 ? "+" : "");
        for (const MapPlayer& player : info.players)
            text += is_in_force(force, player.slot) ? std::to_string(player.slot) : "";
    }
    return text;
}

} // namespace

TEST_CASE("a force is known by its name, and its members merge by player") {
    MapVersions maps(three_forces_steps);
    const Document fewer = maps.with(R"({"op": "force", "index": 1, "delete": true})");
    const Document allied = maps.with(R"({"op": "force", "index": 2, "name": "Allies", "allied_victory": true})");
    CHECK(forces_text(maps.merged(fewer, allied)) == "Force 1:01 Allies+:2 D:3");
    CHECK(forces_text(maps.merged(allied, fewer)) == "Force 1:01 Allies+:2 D:3");

    const Document ours = maps.with(R"({"op": "force", "index": 2, "players": [1, 2]})");
    CHECK(forces_text(maps.merged(ours, maps.with(R"({"op": "force", "index": 2, "players": [2, 3]})"))) ==
          "Force 1:0 B: C:123 D:");
    CHECK(maps.report.conflicts.empty());

    const Document rival = maps.with(R"({"op": "force", "index": 3, "players": [1, 3]})");
    CHECK(forces_text(maps.merged(ours, rival)) == forces_text(ours));
    CHECK(maps.report.conflicts.at(0).subject == "Player 2");
    CHECK(forces_text(maps.merged(ours, rival, {MergeSide::theirs})) == forces_text(rival));
}

TEST_CASE("forces of one name are told apart by their members") {
    MapVersions maps(three_forces_steps + std::string(R"(, {"op": "force", "index": 2, "name": "B"})"));
    const Document allied = maps.with(R"({"op": "force", "index": 2, "allied_victory": true})");
    CHECK(forces_text(maps.merged(allied, maps.with(R"({"op": "force", "index": 1, "delete": true})"))) ==
          "Force 1:01 B+:2 D:3");
    CHECK(maps.report.conflicts.empty());
}

TEST_CASE("what hangs on a force, a player or a type goes the way of its conflict") {
    MapVersions maps(three_forces_steps +
                     std::string(R"(, {"op": "define", "kind": "unit", "id": "h000", "base": "hfoo"})"));
    const auto [first, second] = GENERATE(table<std::string, std::string>({
        {R"("force", "index": 4, "players": [1])", R"("force", "index": 4, "players": [2])"},
        {R"("force", "index": 2, "players": [1, 2])", R"("force", "index": 2, "delete": true)"},
        {R"("player", "slot": 3, "race": "orc")", R"("player", "slot": 3, "delete": true)"},
        {R"("place", "type": "h000", "at": [0, 0])", R"("define", "kind": "unit", "id": "h000", "delete": true)"},
    }));
    const bool swapped = GENERATE(false, true);
    CAPTURE(first, swapped);
    const Document ours = maps.with(fmt::format(R"({{"op": {}}})", swapped ? second : first));
    const Document theirs = maps.with(fmt::format(R"({{"op": {}}})", swapped ? first : second));
    // A deleted force leaves its name behind in the table of strings.
    const auto is_like = [](const Document& side, const Document& merged) {
        return std::ranges::all_of(diff_maps(side, merged),
                                   [](const Difference& one) { return one.section >= Section::strings; });
    };
    CHECK(is_like(ours, maps.merged(ours, theirs)));
    CHECK(maps.report.conflicts.size() == 1);
    CHECK(is_like(theirs, maps.merged(ours, theirs, {MergeSide::theirs})));
}

TEST_CASE("an object that is kept against a removal keeps its type too") {
    MapVersions maps(R"({"op": "define", "kind": "unit", "id": "h000", "base": "hfoo"},
                        {"op": "place", "type": "h000", "at": [0, 0]})");
    const Document ours = maps.with(R"({"op": "select", "type": "h000"}, {"op": "set", "hit_points": 50})");
    const Document theirs =
        maps.with(R"({"op": "define", "kind": "unit", "id": "h000", "delete": true, "even_if_used": true})");
    CHECK_NONE(differences_text(ours, maps.merged(ours, theirs)));
    CHECK_NONE(differences_text(theirs, maps.merged(ours, theirs, {MergeSide::theirs})));
}

TEST_CASE("a way gate is unchanged if only its region's number is") {
    MapVersions maps;
    const std::string gate = R"({"op": "region", "name": "Exit", "box": [0, 0, 64, 64]},
                                {"op": "place", "type": "nwgt", "at": [512, 512], "waygate": "Exit"})";
    const Document later = maps.with(R"({"op": "region", "name": "Gone", "box": [0, 0, 32, 32]}, )" + gate +
                                     R"(, {"op": "region", "name": "Gone", "delete": true})");
    const Document sooner = maps.with(gate);
    REQUIRE(later.regions()[0].number != sooner.regions()[0].number);
    CHECK_NONE(differences_text(sooner, later));
}

TEST_CASE("a name that two players share changes only for the one that was renamed") {
    MapVersions maps(three_forces_steps);
    maps.base = maps.changed(maps.base, [](EditSession& session) {
        StringTable strings = *session.document().part<StringTable>();
        MapInfo info = *session.document().info();
        info.players[0].name = info.players[1].name = string_reference(strings.add("Guest"));
        session.set_part(strings);
        session.set_part(info);
    });
    const MapInfo info =
        editable_info(maps.merged(maps.base, maps.with(R"({"op": "player", "slot": 0, "name": "Bob"})")));
    CHECK(info.players[0].name == "Bob");
    CHECK(info.players[1].name == "Guest");
}

TEST_CASE("removing what the other side has begun to use is a conflict") {
    MapVersions maps(R"({"op": "define", "kind": "unit", "id": "h000", "base": "hfoo"},
                        {"op": "define", "kind": "item", "id": "I000", "base": "ratf"},
                        {"op": "define", "kind": "ability", "id": "A000", "base": "AHbz"},
                        {"op": "region", "name": "Exit", "box": [0, 0, 256, 256]})");
    maps.base = maps.changed(maps.base, [](EditSession& session) { put_import(session, "Hut.mdx", {1, 2, 0}); });
    const auto [removal, use] = GENERATE(table<std::string, std::string>({
        {R"("define", "kind": "unit", "id": "h000", "delete": true)", R"("place", "type": "h000", "at": [0, 0])"},
        {R"("define", "kind": "item", "id": "I000", "delete": true)",
         R"("place", "type": "nogr", "at": [0, 0], "drops": [{"I000": 100}])"},
        {R"("define", "kind": "ability", "id": "A000", "delete": true)",
         R"("define", "kind": "unit", "id": "h000", "fields": {"uabi": "Ainv,A000"})"},
        {R"("region", "name": "Exit", "delete": true)",
         R"("place", "type": "nwgt", "at": [512, 512], "waygate": "Exit")"},
        {R"("remove_import", "name": "Hut.mdx")",
         R"("define", "kind": "unit", "id": "h000", "fields": {"umdl": "hut.mdl"})"},
    }));
    CAPTURE(removal);
    const Document without = maps.with(fmt::format(R"({{"op": {}}})", removal));
    const Document using_it = maps.with(fmt::format(R"({{"op": {}}})", use));
    CHECK(diff_maps(using_it, maps.merged(using_it, without)).empty());
    CHECK(maps.report.conflicts.at(0).ours.starts_with("now used by "));
    const Document restored = maps.merged(without, using_it, {MergeSide::theirs});
    CHECK_NONE(differences_text(using_it, restored));
    CHECK(restored.files->contains("Hut.mdx"));
    CHECK(maps.report.conflicts.at(0).ours == "removed");
}

TEST_CASE("equal new types are kept apart if they name types that are") {
    MapVersions maps;
    const auto side = [&](const char* base) {
        return maps.with(fmt::format(R"({{"op": "define", "kind": "ability", "id": "A000", "base": "{}"}},
            {{"op": "define", "kind": "unit", "id": "h000", "base": "hfoo", "fields": {{"uabi": "A000"}}}})",
                                     base));
    };
    const Document merged = maps.merged(side("AHbz"), side("AHwe"));
    CHECK(maps.report.conflicts.empty());
    const std::vector<MapType> units = map_types(merged, ObjectFile::units);
    REQUIRE(units.size() == 2);
    CHECK(std::get<std::string>(units[1].change("uabi", 0)->value) == "A001");
}

TEST_CASE("an object that was moved a little, turned and scaled is still the same one") {
    MapVersions maps(R"({"op": "place", "type": "LRrk", "at": [0, 0]})");
    const Document adjusted = maps.with(R"({"op": "select", "type": "LRrk"}, {"op": "move", "by": [64, 0]},
                                           {"op": "rotate", "by": 90}, {"op": "set", "scale": 1.2})");
    maps.merged(adjusted, maps.with(R"({"op": "select", "type": "LRrk"}, {"op": "delete"})"));
    CHECK(maps.report.conflicts.at(0).theirs == "removed");
}

TEST_CASE("each side may resize an edge of its own") {
    MapVersions maps;
    const Document ours = maps.with(R"({"op": "resize", "west": 4})");
    const std::string north = R"({"op": "resize", "north": 8})";
    CHECK(diff_maps(maps.edited(ours, north), maps.merged(ours, maps.with(north))).empty());
    CHECK(maps.report.conflicts.empty());
}

} // namespace farsight::test
