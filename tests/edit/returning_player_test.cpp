// A player leaves the map with its start location, and comes back with one.
#include "edit/properties.h"
#include "support/edit_steps.h"

namespace farsight::test {
namespace {

constexpr const char* set_up_third_player = R"(
    {"op": "player", "slot": 2, "start": [0, 0], "name": "Horde", "race": "orc", "controller": "computer",
     "fixed_start": true},
    {"op": "force", "index": 1, "name": "Raiders", "players": [2]})";
constexpr const char* delete_third_start = R"({"op": "select", "type": "sloc", "owner": 2}, {"op": "delete"})";
constexpr const char* place_third_start = R"({"op": "place", "type": "sloc", "owner": 2, "at": [0, 0]})";

} // namespace

TEST_CASE("a player whose start comes back has its settings and force again, and each leaving is told") {
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, set_up_third_player);
    for (const char* name : {"Horde", "Clan"}) {
        run_steps(session, fmt::format(R"({{"op": "player", "slot": 2, "name": "{}"}})", name));
        const MapInfo before = editable_info(map);
        run_steps(session, delete_third_start);
        CHECK(contains(notices_of(session), "Player 3 has no start location now"));
        CHECK(map.info()->players.size() == before.players.size() - 1);
        run_steps(session, place_third_start);
        CHECK(contains(notices_of(session), "Player 3 has a start location now"));
        CHECK((editable_info(map) == before));
    }
}

TEST_CASE("settings that were undone do not come back with a start") {
    Document map = blank_map();
    EditSession session(map);
    run_steps(session, set_up_third_player);
    run_steps(session, delete_third_start);
    while (session.undo()) continue;
    run_steps(session, place_third_start);
    CHECK(editable_info(map).players.back().name == "Player 3");
}

} // namespace farsight::test
