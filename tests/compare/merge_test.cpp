#include "core/random.h"
#include "core/text.h"
#include "edit/cliffs.h"
#include "formats/map_lists.h"
#include "formats/wts.h"
#include "support/map_versions.h"
#include "world/appearance.h"
#include "world/map_types.h"
#include "world/owners.h"

namespace farsight::test {
namespace {

constexpr const char* two_halves_steps = R"(
    {"op": "place", "type": "LTlt", "at": [-2048, 0]}, {"op": "place", "type": "LTlt", "at": [2048, 0]},
    {"op": "place", "type": "LRrk", "at": [-2048, 512]}, {"op": "place", "type": "LRrk", "at": [2048, 512]},
    {"op": "place", "kind": "unit", "type": "hfoo", "at": [-2048, -512]},
    {"op": "place", "kind": "unit", "type": "hkni", "at": [2048, -512]},
    {"op": "define", "kind": "unit", "id": "h000", "base": "hfoo", "fields": {"uhpm": 500, "unam": "Guard"}})";

// Edits of the west half, or of the east half, and of fields that only that side touches.
std::string random_half_steps(Random& random, bool east) {
    const int middle = east ? 2048 : -2048;
    std::string steps = fmt::format(R"({{"op": "select", "type": "{}"}}, {{"op": "move", "by": [{}, 64]}})",
                                    east ? "hkni" : "hfoo", random.below(200));
    for (int i = 0; i < 8; ++i) {
        const int x = middle + (random.below(9) - 4) * 128;
        const std::string at = fmt::format("[{}, {}]", x, (random.below(25) - 12) * 128);
        const std::array choices{
            fmt::format(R"({{"op": "raise", "at": {}, "amount": {}}})", at, 5 + random.below(40)),
            fmt::format(R"({{"op": "ground", "at": {}, "ground": "Lrok"}})", at),
            fmt::format(R"({{"op": "cliff", "at": {}, "radius": 2, "layer": 3}})", at),
            fmt::format(R"({{"op": "blight", "at": {}}})", at),
            fmt::format(R"({{"op": "place", "type": "LRrk", "at": {}, "facing": {}}})", at, random.below(360)),
            fmt::format(R"({{"op": "place", "kind": "unit", "type": "ogru", "at": {}}})", at),
            fmt::format(R"({{"op": "region", "name": "{} {}", "box": [{}, 0, {}, 256]}})", east ? "East" : "West", i,
                        middle + i * 32, middle + 512),
            fmt::format(R"({{"op": "properties", "{}": "Text {}"}})", east ? "author" : "description", i),
            fmt::format(R"({{"op": "define", "kind": "unit", "id": "h000", "fields": {{"{}": {}}}}})",
                        east ? "uhpm" : "umvs", 200 + i)};
        steps += ", " + choices[random.below(choices.size())];
    }
    if (random.below(2) == 0)
        steps +=
            fmt::format(R"(, {{"op": "select", "type": "LTlt", "box": [{0}, 0, {0}, 0]}}, {{"op": "delete"}})", middle);
    return steps;
}

// What the script creates, in no order.
std::multiset<std::string> creations_in(const Document& map) {
    std::multiset<std::string> lines;
    const std::string script = file_text(map, "war3map.j");
    for (const std::string_view line : split(script, '\n')) {
        if (line.find("CreateUnit(") != std::string_view::npos || line.find("= Rect(") != std::string_view::npos)
            lines.emplace(trim(line));
    }
    return lines;
}

} // namespace

TEST_CASE("edits in separate places merge to the map that making both gives, in either order") {
    MapVersions maps(two_halves_steps);
    for (u64 seed = 1; seed <= 4; ++seed) {
        Random random(seed);
        const std::string west = random_half_steps(random, false);
        const std::string east = random_half_steps(random, true);
        INFO(west << "\n" << east);
        const Document ours = maps.with(west);
        const Document theirs = maps.with(east);
        const Document both = maps.edited(ours, east);
        CHECK(differences_text(both, maps.edited(theirs, west)).empty());
        for (const bool swapped : {false, true}) {
            const Document merged = swapped ? maps.merged(theirs, ours) : maps.merged(ours, theirs);
            CHECK(maps.report.conflicts.empty());
            CHECK(differences_text(both, merged).empty());
            CHECK((merged.map()->pathing == both.map()->pathing));
            CHECK(creations_in(merged) == creations_in(both));
        }

        CHECK(diff_maps(ours, maps.changed(ours, [](EditSession&) {})).empty());
        CHECK(diff_maps(ours, maps.merged(ours, maps.base)).empty());
        CHECK(diff_maps(theirs, maps.merged(maps.base, theirs)).empty());
        CHECK(diff_maps(ours, maps.merged(ours, ours)).empty());
        CHECK(maps.report.conflicts.empty());
    }
}

TEST_CASE("conflicts keep ours until they are settled, each on its own") {
    MapVersions maps(two_halves_steps);
    const auto steps = [](int number, const char* rock) {
        return fmt::format(
            R"({{"op": "raise", "at": [0, 0], "amount": {0}}}, {{"op": "properties", "author": "Author {0}"}},
            {{"op": "select", "type": "hfoo"}}, {{"op": "set", "hit_points": {0}}},
            {{"op": "define", "kind": "unit", "id": "h000", "fields": {{"uhpm": {0}}}}},
            {{"op": "select", "type": "LRrk", "index": 0}}, {1})",
            number, rock);
    };
    const Document ours = maps.with_file(maps.with(steps(40, R"({"op": "delete"})")), "a.bin", {"1\0", 2});
    const Document theirs = maps.with_file(maps.with(steps(80, R"({"op": "rotate", "by": 90})")), "a.bin", {"2\0", 2});
    CHECK(diff_maps(ours, maps.merged(ours, theirs)).empty());
    const std::vector<Conflict> conflicts = maps.report.conflicts;
    CHECK(maps.report.unsettled() == 6);

    const Document preferred = maps.merged(ours, theirs, {MergeSide::theirs});
    CHECK(maps.report.unsettled() == 0);
    CHECK(differences_text(theirs, preferred).empty());
    CHECK(file_text(preferred, "a.bin")[0] == '2');

    const Conflict& life = *std::ranges::find(conflicts, "hit points", &Conflict::field);
    CHECK(life.ours == "40");
    CHECK(life.theirs == "80");
    const Document one = maps.merged(ours, theirs, {.by_key = {{life.key, MergeSide::theirs}}});
    CHECK(maps.report.unsettled() == 5);
    CHECK(differences_text(ours, one).ends_with("hfoo) hit points 40 → 80\n"));
    CHECK(std::ranges::count(differences_text(ours, one), '\n') == 1);
}

TEST_CASE("new things that took one number are kept apart, and what names them follows") {
    MapVersions maps;
    const auto side = [&](const char* name, int x) {
        const Document map = maps.with(fmt::format(R"(
            {{"op": "define", "kind": "unit", "id": "h000", "base": "hfoo", "fields": {{"unam": "{0}"}}}},
            {{"op": "place", "kind": "unit", "type": "h000", "at": [{1}, 0]}},
            {{"op": "region", "name": "Region 000", "box": [{1}, 0, 1024, 256]}})",
                                                   name, x));
        return maps.changed(map, [&](EditSession& session) {
            StringTable strings = *map.part<StringTable>();
            const std::string greeting = string_reference(strings.add(fmt::format("{} greets you", name)));
            session.set_part(strings);
            const std::string anchor = x < 0 ? "function main takes" : "function config takes";
            const std::string script =
                replaced_once(file_text(map, "war3map.j"), anchor,
                              fmt::format("function {} takes nothing returns nothing\r\n    call Greet('h000', "
                                          "gg_rct_Region_000, \"{}\")\r\nendfunction\r\n\r\n{}",
                                          name, greeting, anchor));
            session.set_file("war3map.j", Bytes(script.begin(), script.end()));
        });
    };
    const Document merged = maps.merged(side("Archer", -512), side("Bandit", 512));
    CHECK(maps.report.conflicts.empty());
    CHECK(maps.report.notes.size() == 1);

    const Placement& archer = first_of_type(merged, "h000");
    const Placement& bandit = first_of_type(merged, "h001");
    CHECK(bandit.position.x == 512);
    CHECK(archer.creation_number != bandit.creation_number);
    CHECK(merged.text(appearance_of(merged, archer, ArtMode::sd).name) == "Archer");
    CHECK(merged.text(appearance_of(merged, bandit, ArtMode::sd).name) == "Bandit");
    REQUIRE(merged.regions().size() == 2);
    CHECK(merged.regions()[1].name == "Region 001");
    CHECK(merged.regions()[0].number != merged.regions()[1].number);

    const std::string script = file_text(merged, "war3map.j");
    for (const auto& [call, text] : {std::pair("Greet('h000', gg_rct_Region_000, \"", "Archer greets you"),
                                     std::pair("Greet('h001', gg_rct_Region_001, \"", "Bandit greets you")}) {
        REQUIRE(contains(script, call));
        CHECK(merged.text(script.substr(script.find(call) + std::strlen(call), std::strlen("TRIGSTR_000"))) == text);
    }
    CHECK(contains(script, "set gg_rct_Region_001 = Rect("));
    CHECK(creations_in(merged).size() == 4);
}

TEST_CASE("a type that the script names by number is not renumbered") {
    MapVersions maps;
    const auto side = [&](int life) {
        return maps.with(fmt::format(
            R"({{"op": "define", "kind": "unit", "id": "h000", "base": "hfoo", "fields": {{"uhpm": {}}}}})", life));
    };
    const Document theirs =
        maps.with_file(side(2), "war3map.j", "// 1747988528\r\n" + file_text(maps.base, "war3map.j"));
    CHECK(map_types(maps.merged(side(1), theirs), ObjectFile::units).size() == 1);
    CHECK(maps.report.conflicts.at(0).subject == "Unit h000");
}

TEST_CASE("text files merge by line, whatever their line ends") {
    MapVersions maps;
    maps.base = maps.with_file(maps.base, "a.txt", "1\r\n2\r\n3\r\n4\r\n5\r\n");
    const Document ours = maps.with_file(maps.base, "a.txt", "one\r\n2\r\n3\r\n4\r\n5\r\n");
    CHECK(file_text(maps.merged(ours, maps.with_file(maps.base, "a.txt", "1\n2\n3\n4\nfive\n")), "a.txt") ==
          "one\r\n2\r\n3\r\n4\r\nfive\r\n");
    CHECK(maps.report.conflicts.empty());

    const Document rival = maps.with_file(maps.base, "a.txt", "uno\r2\r3\r4\rfive\r");
    CHECK(file_text(maps.merged(ours, rival), "a.txt") == "one\r\n2\r\n3\r\n4\r\nfive\r\n");
    CHECK(maps.report.conflicts.at(0).ours == "one");
    CHECK(maps.report.conflicts.at(0).theirs == "uno");
    CHECK(file_text(maps.merged(ours, rival, {MergeSide::theirs}), "a.txt").starts_with("uno\r\n"));
}

TEST_CASE("cliffs and ramps are legal where two edits meet") {
    MapVersions maps(R"({"op": "cliff", "at": [0, 2048], "radius": 4, "shape": "square", "layer": 3})");
    const Document ours = maps.with(R"({"op": "cliff", "at": [-256, 0], "radius": 1, "shape": "square", "layer": 4},
                                       {"op": "ramp", "at": [0, 1536], "radius": 1.5})");
    REQUIRE(ours.map()->terrain.at(32, 42).ramp);
    // A pit beside the first, and a ridge across the foot of the ramp.
    const Document theirs = maps.changed(maps.base, [](EditSession& session) {
        session.change_corners(session.document().map()->terrain.all_corners(), [](MapTerrain& terrain) {
            terrain.at(32, 32).layer = 0;
            for (int x = 28; x <= 36; ++x) terrain.at(x, 42).layer = 4;
        });
    });
    const Document merged = maps.merged(ours, theirs, {MergeSide::theirs});
    const MapTerrain& terrain = merged.map()->terrain;
    CHECK(terrain.at(32, 32).layer == 0);
    CHECK(terrain.at(31, 32).layer == 2);
    CHECK(terrain.at(30, 32).layer == 4);
    CAPTURE(maps.report.notes);
    CHECK(maps.report.notes.size() == 2);
    CHECK(std::ranges::none_of(terrain.corners, &Corner::ramp));
}

TEST_CASE("a resize merges with edits, unless it cuts them off") {
    MapVersions maps(two_halves_steps);
    const std::string edits = R"({"op": "raise", "at": [0, 3000]}, {"op": "place", "type": "ATtr", "at": [0, 3000]})";
    const std::string growth = R"({"op": "resize", "west": 8}, {"op": "place", "type": "BTtw", "at": [-4200, 0]})";
    const Document ours = maps.with(edits);
    const Document grown = maps.with(growth);
    CHECK(differences_text(maps.edited(ours, growth), maps.merged(ours, grown)).empty());
    CHECK(differences_text(maps.edited(ours, growth), maps.merged(grown, ours)).empty());
    CHECK(maps.report.conflicts.empty());

    const Document cut = maps.with(R"({"op": "resize", "north": -16})");
    CHECK(differences_text(ours, maps.merged(ours, cut)).empty());
    CHECK(maps.report.conflicts.at(0).subject == "Size");
    CHECK(differences_text(cut, maps.merged(ours, cut, {MergeSide::theirs})).empty());
    CHECK(differences_text(ours, maps.merged(cut, ours, {MergeSide::theirs})).empty());
}

TEST_CASE("ground lists and painted pathing of both sides combine") {
    MapVersions maps;
    const auto side = [&](FourCC ground, int x) {
        return maps.changed(maps.base, [&](EditSession& session) {
            MapTerrain terrain = session.document().map()->terrain;
            terrain.at(x, 32).ground = static_cast<u8>(terrain.ground_ids.size());
            terrain.ground_ids.push_back(ground);
            session.replace_terrain(terrain, session.document().map()->pathing);
            session.paint_pathing({{x * 4, 100}, {x * 4 + 1, 101}},
                                  [&](PathingMap& pathing) { pathing.at(x * 4, 100) |= PathingMap::no_fly; });
        });
    };
    const Document merged = maps.merged(side("Wsnw", 20), side("Bdrt", 40));
    const Map& map = *merged.map();
    CHECK(map.terrain.ground_ids.at(map.terrain.at(20, 32).ground) == FourCC("Wsnw"));
    CHECK(map.terrain.ground_ids.at(map.terrain.at(40, 32).ground) == FourCC("Bdrt"));
    for (const int x : {80, 160}) CHECK((map.pathing->at(x, 100) & PathingMap::no_fly) != 0);
}

TEST_CASE("the real merge has 13 clashing corners, and keeps the rest of ours", "[corpus]") {
    MapVersions maps;
    maps.base = open_plain(corpus("merge/base.w3x"));
    const Document ours = open_plain(corpus("merge/ours.w3x"));
    const Document theirs = open_plain(corpus("merge/theirs.w3x"));
    CHECK(differences_text(ours, maps.merged(ours, theirs)).empty());
    std::size_t corners = 0;
    for (const Conflict& conflict : maps.report.conflicts) {
        CHECK(conflict.section == Section::terrain);
        corners += conflict.corners.size();
    }
    CHECK(corners == 13);

    for (const Difference& difference : diff_maps(ours, maps.merged(ours, theirs, {MergeSide::theirs}))) {
        if (difference.section == Section::terrain) corners -= difference.corners.size();
        CHECK(difference.section != Section::objects);
    }
    CHECK(corners == 0);

    const Document stranger = open_plain(corpus("maps/2.0.3_TurtleRock_w3e12.w3x"));
    CHECK(contains(refusal([&] { maps.merged(ours, stranger); }), "no common ground"));
}

TEST_CASE("start locations merge by player, and the script's lobby follows") {
    const auto start = [](int owner, int x) {
        return fmt::format(R"({{"op": "place", "type": "sloc", "owner": {}, "at": [{}, 0]}})", owner, x);
    };
    MapVersions maps(start(1, -2048) + ", " + start(2, 2048));
    const auto lobby = [](const Document& map) {
        const std::string script = file_text(map, "war3map.j");
        std::multiset<std::string> lines;
        for (const std::string_view line : split(script, '\n')) lines.emplace(trim(line));
        return lines;
    };
    const std::string removal = R"({"op": "select", "type": "sloc", "owner": 0}, {"op": "delete"})";
    for (const auto& [ours, theirs] : {std::pair(start(0, 512), start(1, 1024)),
                                       {start(3, 512), start(4, 1024)},
                                       {removal, start(1, 1024)},
                                       {start(1, 1024), removal}}) {
        INFO(ours << " and " << theirs);
        const Document merged = maps.merged(maps.with(ours), maps.with(theirs));
        CHECK(maps.report.conflicts.empty());
        const Document both = maps.edited(maps.with(ours), theirs);
        CHECK(start_locations(merged) == start_locations(both));
        CHECK(lobby(merged) == lobby(both));
    }
    for (const int owner : {1, 3}) {
        const Document ours = maps.with(start(owner, 512));
        const Document theirs = maps.with(start(owner, 1024));
        CHECK(start_locations(maps.merged(ours, theirs)) == start_locations(ours));
        CHECK(maps.report.conflicts.size() == 1);
        CHECK(lobby(maps.merged(ours, theirs, {MergeSide::theirs})) == lobby(theirs));
    }
}

TEST_CASE("what a w3x2lni project keeps as text is compared, and never dropped by a merge") {
    MapVersions maps;
    const auto project = [&](const std::string& name, std::string_view trigger) {
        save_text(maps.folder / name / "table/w3i.ini", "[map]\nname = \"Project\"\n");
        save_text(maps.folder / name / "trigger/code.txt", trigger);
        save(maps.folder / name / "map/war3map.w3e", maps.base.files->read("war3map.w3e").value());
        return open_plain(maps.folder / name);
    };
    const Document base = project("base", "old");
    const Document theirs = project("theirs", "new");
    Document ours = project("ours", "old");
    CHECK(diff_maps(base, ours).empty());
    CHECK(diff_maps(base, theirs).size() == 1);
    EditSession session(ours);
    session.begin("Merge");
    CHECK(contains(refusal([&] { merge_maps(session, base, theirs, {}); }), "trigger/code.txt"));
}

} // namespace farsight::test
