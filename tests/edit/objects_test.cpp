#include "formats/map_info.h"
#include "support/edit_steps.h"

namespace farsight::test {
namespace {

Document map_of_editor(int editor_version) {
    Document map = blank_map();
    MapInfo info = *map.info();
    info.editor_version = editor_version;
    map.map()->content.put(part_from_value(info));
    return map;
}

void change(EditSession& session, PlacementId id, const std::function<void(Placement&)>& edit) {
    Placement placement = *session.document().find(id);
    edit(placement);
    session.run("Set", [&] { set_fields(session, placement); });
}

TEST_CASE("a doodad that is given a height is marked as fixed, and one that is freed drops") {
    Document map = blank_map();
    EditSession session(map);
    PlacementId id = put(session, PlacementKind::doodad, "LRrk", {0, 0});
    session.run("Move", [&] { move_objects(session, std::array{id}, {64, 0, 0}); });
    CHECK_FALSE(has_fixed_height(*map.find(id)));

    SECTION("by a move") {
        session.run("Move", [&] { move_objects(session, std::array{id}, {0, 0, 50}); });
    }
    SECTION("by its field") {
        change(session, id, [](Placement& rock) { rock.position.z = 50; });
    }
    SECTION("as it is placed") {
        session.run("Place", [&] { id = place(session, {.type = "LRrk", .position = {0, 0, 50}}); });
    }
    CHECK(has_fixed_height(*map.find(id)));
    CHECK(map.find(id)->position.z == 50);
    change(session, id, [](Placement& rock) { set_fixed_height(rock, false); });
    CHECK(map.find(id)->position.z == 0);
}

TEST_CASE("a lily pad rests on the water wherever it is placed, moved or pasted, and a rock on the bed") {
    Document map = blank_map();
    EditSession session(map);
    const PlacementId early = put(session, PlacementKind::doodad, "LPlp", {0, 128});
    dab(session, {.kind = BrushKind::water, .falloff = 0, .amount = 100, .level = -20});
    const PlacementId placed = put(session, PlacementKind::doodad, "LPlp", {0, 0});
    const PlacementId moved = put(session, PlacementKind::doodad, "LPlp", {1024, 0});
    PlacementId pasted = 0;
    session.run("Move", [&] {
        pasted = duplicate_objects(session, std::array{moved}, {-1100, 0}).front();
        move_objects(session, std::array{moved}, {-1000, 0, 0});
    });
    for (const PlacementId id : {early, placed, moved, pasted}) {
        CHECK(map.find(id)->position.z == Approx(-20).margin(0.25));
        CHECK_FALSE(has_fixed_height(*map.find(id)));
    }
    CHECK(map.find(put(session, PlacementKind::doodad, "LRrk", {0, 0}))->position.z == Approx(-120).margin(0.25));
}

TEST_CASE("owners are checked against the map's players, and neutrals stay neutral between maps") {
    Document old_map = map_of_editor(6059);
    Document new_map = map_of_editor(6060);
    EditSession twelve(old_map);
    EditSession twenty_four(new_map);
    const PlacementId creep = put(twelve, PlacementKind::unit, "nogr", {0, 0});
    CHECK(contains(refusal([&] { change(twelve, creep, [](Placement& unit) { unit.owner = 27; }); }), "no owner 27"));
    change(twelve, creep, [](Placement& unit) { unit.owner = 12; });

    const auto paste = [](const Document& from, PlacementId id, EditSession& into) {
        PlacementId copy = 0;
        into.run("Paste", [&] { copy = paste_objects(into, copy_objects(from, std::array{id}), {0, 0}).front(); });
        return copy;
    };
    const PlacementId copy = paste(old_map, creep, twenty_four);
    CHECK(new_map.find(copy)->owner == 24);
    change(twenty_four, copy, [](Placement& unit) { unit.owner = 27; });
    const PlacementId back = paste(new_map, copy, twelve);
    CHECK(old_map.find(back)->owner == 15);
    change(twenty_four, copy, [](Placement& unit) { unit.owner = 13; });
    CHECK(contains(refusal([&] { paste(new_map, copy, twelve); }), "only 12 players"));
}

TEST_CASE("pasting an object whose type has been deleted warns") {
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, R"({"op": "define", "kind": "unit", "id": "h000", "base": "hfoo"},
        {"op": "place", "type": "h000", "at": [512, 0]}, {"op": "copy"},
        {"op": "define", "kind": "unit", "id": "h000", "delete": true, "even_if_used": true},
        {"op": "paste", "at": [512, 512]})");
    CHECK(contains(notices_of(session), "no table defines the type h000"));
}

} // namespace
} // namespace farsight::test
