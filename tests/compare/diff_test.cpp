#include "compare/diff_picture.h"
#include "formats/wts.h"
#include "support/map_versions.h"

namespace farsight::test {
namespace {

constexpr const char* village_steps = R"(
    {"op": "place", "type": "LTlt", "at": [0, 0]}, {"op": "place", "type": "LTlt", "at": [256, 0]},
    {"op": "place", "type": "LRrk", "at": [512, 512]}, {"op": "place", "kind": "unit", "type": "hfoo", "at": [-512, 0]},
    {"op": "ground", "ground": "Lgrs", "at": [0, 0]}, {"op": "region", "name": "Camp", "box": [0, 0, 256, 256]},
    {"op": "define", "kind": "unit", "id": "h000", "base": "hfoo", "fields": {"uhpm": 500, "unam": "Guard"}})";

constexpr const char* rework_steps = R"(
    {"op": "raise", "at": [1024, 1024], "radius": 1, "shape": "square", "falloff": 0},
    {"op": "select", "type": "LTlt", "index": 0}, {"op": "delete"},
    {"op": "select", "type": "LRrk"}, {"op": "move", "by": [128, 0]},
    {"op": "select", "type": "hfoo"}, {"op": "set", "hit_points": 50},
    {"op": "place", "type": "ATtr", "at": [-1024, 1024]},
    {"op": "region", "name": "Camp", "box": [0, 0, 512, 256]}, {"op": "properties", "author": "Ada"},
    {"op": "define", "kind": "unit", "id": "h000", "fields": {"uhpm": 750}})";

std::size_t count_of(const std::vector<Difference>& differences, Section section, Difference::Verb verb) {
    return std::ranges::count_if(differences,
                                 [&](const Difference& one) { return one.section == section && one.verb == verb; });
}

std::size_t corners_in(const std::vector<Difference>& differences) {
    std::size_t corners = 0;
    for (const Difference& difference : differences) corners += difference.corners.size();
    return corners;
}

} // namespace

TEST_CASE("a diff names each kind of change") {
    MapVersions maps(village_steps);
    const Document later = maps.with_file(maps.with(rework_steps), "war3mapImported\\Notes.txt", "hello");
    const std::vector<Difference> found = diff_maps(maps.base, later);
    using enum Difference::Verb;
    CHECK(corners_in(found) == 9);
    for (const Difference::Verb verb : {added, removed, moved, changed})
        CHECK(count_of(found, Section::objects, verb) == 1);
    CHECK(count_of(found, Section::files, added) == 1);
    const std::string text = differences_text(maps.base, later);
    CHECK(contains(text, "hit points -1 → 50"));
    CHECK(contains(text, "changed Camp box 0, 0; 256, 256 → 0, 0; 512, 256"));
    CHECK(contains(text, "→ Ada"));
    CHECK(contains(text, "changed Unit h000 uhpm 500 → 750\n"));
}

TEST_CASE("what the editor reorders, renumbers and rounds is no difference") {
    MapVersions maps(village_steps);
    Document other = maps.base;
    std::ranges::reverse(other.placements);
    PlacementId id = 0;
    for (Placement& object : other.placements) {
        object.id = ++id;
        object.creation_number += 7;
        object.position += vec3(0.04f, -0.04f, 3);
        object.facing -= 2 * pi;
    }
    MapTerrain& terrain = other.map()->terrain;
    std::ranges::reverse(terrain.ground_ids);
    for (Corner& corner : terrain.corners)
        corner.ground = static_cast<u8>(terrain.ground_ids.size() - 1 - corner.ground);

    StringTable strings = *other.part<StringTable>();
    ObjectData units = *other.part<ObjectData>("war3map.w3u");
    std::ranges::reverse(units.custom.at(0).changes);
    auto& name =
        std::get<std::string>(std::ranges::find(units.custom[0].changes, FourCC("unam"), &ObjectChange::field)->value);
    const u32 old_number = string_number(name).value();
    name = string_reference(strings.add("Guard"));
    strings.remove(old_number);
    other.map()->content.put(part_from_value(strings));
    other.map()->content.put(part_from_value(units, "war3map.w3u"));
    CHECK(differences_text(maps.base, other).empty());
    CHECK(diff_maps(maps.base, other).empty());
}

TEST_CASE("a resize is one difference") {
    MapVersions maps(village_steps);
    const Document grown = maps.with(R"({"op": "resize", "west": 8, "north": 4})");
    const std::string text = differences_text(maps.base, grown);
    CHECK(text.starts_with("changed Size ground 64×64 from -32, -32 → 72×68 from -40, -32"));
    CHECK(std::ranges::count(text, '\n') == 1);
}

TEST_CASE("maps that lie apart cannot be compared") {
    const Document map = blank_map();
    Document other = map;
    other.map()->terrain.origin.x += 64;
    CHECK(contains(refusal([&] { diff_maps(map, other); }), "do not line up"));
    other.map()->terrain.origin.x += 64 + 100 * tile_size;
    CHECK(contains(refusal([&] { diff_maps(map, other); }), "no common ground"));
}

TEST_CASE("any difference can be taken back, alone or with the rest") {
    MapVersions maps(village_steps);
    Document later = maps.with_file(maps.with(std::string(rework_steps) + R"(, {"op": "resize", "south": -4})"),
                                    "Notes.txt", "hello");
    EditSession session(later);
    const std::vector<Difference> all = diff_maps(maps.base, later);
    for (const Difference& one : all) {
        INFO(one.subject);
        session.run("Take back", [&] { take_back(session, maps.base, {&one, 1}); });
        CHECK(diff_maps(maps.base, later).size() == all.size() - 1);
        REQUIRE(session.undo());
    }
    session.run("Take back", [&] { take_back(session, maps.base, all); });
    CHECK(differences_text(maps.base, later).empty());
    CHECK(diff_maps(maps.base, maps.edited(later, "")).empty());
}

TEST_CASE("the picture marks each change at its place") {
    MapVersions maps(village_steps);
    const Document later = maps.with(rework_steps);
    const Image picture =
        marked_picture(Image::filled(512, 512, Rgba(100, 100, 100, 255)), later, diff_maps(maps.base, later));
    const auto at = [&](ivec2 position) {
        return picture.pixels.at((256 - position.y / 16) * 512 + 256 + position.x / 16);
    };
    CHECK(at({-1024, 1024}) == colour_of({Section::objects, Difference::Verb::added}));
    CHECK(at({0, 0}) == colour_of({Section::objects, Difference::Verb::removed}));
    CHECK(at({1024, 1024}).r > at({1024, 1024}).b + 100);
    CHECK(at({-2048, -2048}).r == at({-2048, -2048}).b);
}

TEST_CASE("the real merge's sides differ as an independent count says", "[corpus]") {
    const Document base = open_plain(corpus("merge/base.w3x"));
    const std::vector<Difference> ours = diff_maps(base, open_plain(corpus("merge/ours.w3x")));
    CHECK(corners_in(ours) == 223);
    // That count is of 42 added and 72 removed. Two statues are among both: they kept their numbers and random scales.
    const auto shifted = std::ranges::count_if(ours, [](const Difference& one) { return one.old_place.has_value(); });
    CHECK(shifted == 2);
    CHECK(count_of(ours, Section::objects, Difference::Verb::added) + shifted == 42);
    CHECK(count_of(ours, Section::objects, Difference::Verb::removed) + shifted == 72);
    CHECK(corners_in(diff_maps(base, open_plain(corpus("merge/theirs.w3x")))) == 13);
}

TEST_CASE("a real map against its own save, as a folder, shows nothing", "[corpus]") {
    for (const char* name : {"maps/2.0.3_TurtleRock_w3e12.w3x", "maps/roc_1.07.w3m", "maps/1.31_w3i28_lua.w3m",
                             "scripted/named_units.w3x"}) {
        INFO(name);
        const TempFolder folder;
        Document map = open_plain(corpus(name));
        save_to(map, folder / "copy");
        CHECK(diff_maps(open_plain(corpus(name)), open_plain(folder / "copy")).empty());
    }
}

} // namespace farsight::test
