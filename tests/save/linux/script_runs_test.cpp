// Saved scripts, run against stubs of the game.
#include "support/script_runs.h"

#include "save/script/patcher.h"
#include "support/scripted_maps.h"
#include "world/object_traits.h"
#include "world/script_link.h"

using namespace farsight;
using namespace farsight::test;

namespace {

using Lines = std::vector<std::string>;

// Four maps of the corpus carry one stranger's script, in vJass that was never compiled.
std::vector<std::filesystem::path> maps_with_real_scripts() {
    std::vector<std::filesystem::path> paths = all_corpus_maps();
    std::erase_if(paths, [](const std::filesystem::path& path) {
        Warnings warnings;
        const std::string text = script_in(*open_map_source(path, warnings)).text;
        return text.empty() || contains(text, "endlibrary");
    });
    REQUIRE(paths.size() >= 18);
    return paths;
}

// As a save would write it.
ScriptText patched_script(const Document& map) {
    const PatchedScript patched = patch_script(map, *current_files(map));
    CHECK_NONE(patched.left_out);
    ScriptText script = script_in(*map.files);
    script.text = patched.text.value_or(script.text);
    return script;
}

class RandomEditor {
public:
    RandomEditor(Document& map, u64 seed) : map_(map), session_(map), random_(seed) {}

    void edit(int times) {
        for (int i = 0; i < times; ++i) session_.run("Edit", [&] { edit_once(); });
    }
    EditSession& session() { return session_; }

private:
    template <class T>
    T any_of(std::initializer_list<T> values) {
        return values.begin()[random_.below(static_cast<int>(values.size()))];
    }
    vec2 somewhere() {
        return map_.ground.origin +
               map_.ground.period() * vec2(random_.between(0.2f, 0.8f), random_.between(0.2f, 0.8f));
    }
    int anyone() { return any_of({0, 1, 7, 11, owner_of_team(map_, hostile_team), owner_of_team(map_, passive_team)}); }
    FourCC any_unit() {
        return any_of<FourCC>({"hfoo", "Hpal", "ngol", "ugol", "ntav", "nwgt", "hbar", "ratf", "uDNR", "iDNR", "bDNR"});
    }
    std::vector<ItemSet> any_drops() {
        return any_of<std::vector<ItemSet>>({{}, {{{"ratf", 100}}}, {{{"YiI2", 30}, {"ckng", 20}}, {{"YYI/", 100}}}});
    }

    void change_field(Placement& record) {
        UnitFields& unit = record.unit;
        switch (random_.below(12)) {
            case 0: record.type = any_unit(); break;
            case 1: record.owner = anyone(); break;
            case 2: unit.hit_points = any_of({-1, 1, 75}); break;
            case 3: unit.mana = any_of({-1, 0, 300}); break;
            case 4: unit.gold = random_.below(50000); break;
            case 5: unit.level = random_.below(10) + 1, unit.agility = random_.below(3) * 20; break;
            case 6: unit.acquire_range = any_of({-1.0f, -2.0f, 750.0f}); break;
            case 7: unit.inventory = any_of<std::vector<InventoryItem>>({{}, {{0, "phea"}, {5, "ckng"}}}); break;
            case 8: record.colour = any_of({-1, 4}); break;
            case 9: unit.waygate = map_.regions().empty() ? -1 : map_.regions().back().number; break;
            case 10:
                if (record.type == FourCC("Hpal")) set_skill_level(unit, "AHhb", random_.below(3));
                break;
            default: record.item_sets = any_drops(), record.item_table = -1;
        }
    }

    void change_destructible(Placement& record) {
        switch (random_.below(5)) {
            case 0: record.type = any_of<FourCC>({"LTcr", "LTg1", "LRrk"}); break;
            case 1: record.life = any_of<u8>({0, 40, 100}); break;
            case 2: record.scale = vec3(random_.between(0.8f, 1.2f)), record.variation = random_.below(3); break;
            case 3: set_fixed_height(record, true), record.position.z += 50; break;
            default: record.item_sets = any_drops();
        }
    }

    void edit_once() {
        std::vector<PlacementId> ids;
        for (const Placement& record : map_.placements) {
            const bool scripted = record.kind == PlacementKind::doodad && traits_of(map_, record).role &&
                                  (has_drops(record) || !(record.flags & not_scripted_flag));
            if (record.kind == PlacementKind::unit || scripted) ids.push_back(record.id);
        }
        // The newest are picked more often, so that edits pile up.
        const int count = static_cast<int>(ids.size());
        Placement record = *map_.find(ids[random_.chance(0.3f) ? count - 1 : random_.below(count)]);
        const std::array one{record.id};
        const int action = is_start_location(record) ? random_.below(4) : random_.below(14);
        if (action == 0) {
            move_objects(session_, one, {somewhere() - vec2(record.position), 0});
        } else if (action == 1) {
            rotate_objects(session_, one, random_.between(0, 6));
        } else if (action == 2) {
            record = new_placement(map_, PlacementKind::unit, any_unit(), somewhere());
            record.owner = anyone();
            place(session_, record);
        } else if (action == 3) {
            record = new_placement(map_, PlacementKind::doodad, "LTcr", somewhere());
            record.item_sets = any_drops();
            place(session_, record);
        } else if (action == 4) {
            session_.remove(one);
        } else if (action == 5) {
            duplicate_objects(session_, one, somewhere() - vec2(record.position));
        } else {
            // Orders are not known for a type that the script has never had with these abilities.
            const FourCC type = record.type;
            record.kind == PlacementKind::unit ? change_field(record) : change_destructible(record);
            if (record.type != type) record.unit.abilities.clear();
            set_fields(session_, record);
        }
    }

    Document& map_;
    EditSession session_;
    Random random_;
};

// What a compiled script makes for itself, beyond the map's objects, must merely stay as it was.
void check_random_edits(const std::vector<Document>& originals, int seeds) {
    std::vector<Document> maps;
    std::vector<ScriptText> scripts;
    for (const Document& original : originals) {
        for (int seed = 0; seed <= seeds; ++seed) {
            INFO(original.name << ", seed " << seed);
            Document map = original;
            RandomEditor editor(map, hash_text(map.name) + seed);
            editor.edit(seed == 0 ? 0 : 60);
            scripts.push_back(patched_script(map));
            CHECK((scripts.back().text == script_in(*map.files).text) == (seed == 0));
            if (!scripts.back().lua) CHECK_NONE(jass_faults(scripts.back().text));
            maps.push_back(map);
            // The edited script is now the one to patch, with all that Farsight wrote into it.
            if (seed == 0) continue;
            Document reopened = saved_in_memory(map);
            RandomEditor(reopened, seed).edit(60);
            scripts.push_back(patched_script(reopened));
            if (!scripts.back().lua) CHECK_NONE(jass_faults(scripts.back().text));
            maps.push_back(reopened);
        }
    }
    const std::vector<ScriptOutcome> runs = run_scripts(scripts);
    const std::size_t each = 1 + 2 * seeds;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const std::size_t unedited = i - i % each;
        INFO(maps[unedited].path << ", run " << i % each);
        Lines allowed;
        if (!script_link(maps[unedited])->script->compiler.empty())
            allowed = disagreements(maps[unedited], runs[unedited].objects);
        std::erase_if(allowed, [](const std::string& line) { return !line.starts_with("only the script has unit"); });
        CHECK(allowed.size() <= 1);
        CHECK(disagreements(maps[i], runs[i].objects) == allowed);
    }
}

Lines sorted_texts(const ScriptOutcome& run) {
    Lines lines;
    for (const MadeObject& object : run.objects) lines.push_back(object.text());
    std::ranges::sort(lines);
    return lines;
}

} // namespace

TEST_CASE("script: after random edits of a new map, it creates exactly the map's objects") {
    check_random_edits({open_files(new_map_files({.name = "JASS", .tiles = {32, 32}, .players = 3})),
                        open_files(new_map_files({.name = "Lua", .tiles = {32, 32}, .players = 3, .lua = true}))},
                       4);
}

TEST_CASE("script: after random edits of a real map, it creates exactly the map's objects", "[corpus]") {
    std::vector<Document> maps;
    for (const auto& path : maps_with_real_scripts()) maps.push_back(open_plain(path));
    check_random_edits(maps, 2);
}

TEST_CASE("script: objects that are deleted and placed again get the World Editor's own statements", "[corpus]") {
    std::vector<ScriptText> scripts;
    for (const char* name :
         {"scripted/unit_statements", "maps/2.0.3_TurtleRock_w3e12.w3x", "maps/1.32_Ponds_v1.4.w3x"}) {
        Document map = open_plain(corpus(name));
        scripts.push_back(script_in(*map.files));
        EditSession session(map);
        session.run("Again", [&] {
            for (const Placement& record : std::vector(map.placements)) {
                if (record.kind != PlacementKind::unit || is_start_location(record)) continue;
                session.remove(std::array{record.id});
                session.add(record);
            }
        });
        scripts.push_back(patched_script(map));
    }
    const std::vector<ScriptOutcome> runs = run_scripts(scripts);
    for (std::size_t i = 0; i < runs.size(); i += 2) {
        CHECK(scripts[i].text != scripts[i + 1].text);
        CHECK(sorted_texts(runs[i]) == sorted_texts(runs[i + 1]));
    }
}

TEST_CASE("script: a map without a unit file shows the units that it creates", "[corpus]") {
    for (const auto& path : maps_with_real_scripts()) {
        INFO(path);
        const Document whole = open_plain(path);
        const Document stripped = with_file(whole, "war3mapUnits.doo", {});
        REQUIRE(units_come_from_script(stripped));
        std::vector<MadeObject> shown = expected_objects(stripped);
        // A script does not say which region a waygate's destination is.
        Lines lost = disagreements(whole, shown);
        std::erase_if(lost,
                      [](const std::string& line) { return contains(line, "Waygate") || contains(line, " nwgt "); });
        CHECK_NONE(lost);
        CHECK(shown.size() == expected_objects(whole).size());
    }
    const Document conquerer = open_plain(corpus("maps/protected_Conquerer_1.12b.w3x"));
    CHECK(std::ranges::count(expected_objects(conquerer), "unit", &MadeObject::kind) == 92);
}

TEST_CASE("script: the test's own JASS checker finds what it is there for") {
    const char* const text =
        "function a takes nothing returns nothing\ncall b()\nlocal unit u\nset v = 1\nset u = "
        "CreateTrigger()\nendfunction\n"
        "function b takes nothing returns nothing\ncall Run(function X_DropItems)\nendfunction\n";
    CHECK(jass_faults(text) == Lines{"b is used above its definition", "local u is late or doubled",
                                     "v is not declared", "u is no trigger", "X_DropItems is gone"});
}

TEST_CASE("script: a new map sets up its players, and melee unless it is custom") {
    std::vector<Document> maps;
    std::vector<ScriptText> scripts;
    for (const int players : {1, 2, 5, 24}) {
        for (const bool lua : {false, true}) {
            maps.push_back(open_files(new_map_files({.tiles = {64, 32},
                                                     .players = players,
                                                     .teams = players == 5 ? 2 : 0,
                                                     .lua = lua,
                                                     .melee = players != 2})));
            scripts.push_back(script_in(*maps.back().files));
            CHECK(scripts.back().lua == lua);
            if (!lua) CHECK_NONE(jass_faults(scripts.back().text));
        }
    }
    const std::vector<ScriptOutcome> runs = run_scripts(scripts, "with-triggers");
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const std::vector<MapPlayer>& players = maps[i].info()->players;
        CHECK_NONE(disagreements(maps[i], runs[i].objects));
        CHECK(contains(runs[i].log, fmt::format("players\t{}\n", players.size())));
        CHECK(contains(runs[i].log, "melee") == (players.size() != 2));
        CHECK(!contains(runs[i].log, "stopped"));
        for (const MapPlayer& player : players) CHECK(runs[i].objects.at(player.slot).position == player.start);
    }
}
