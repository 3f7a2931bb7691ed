// Seeded random edits of everything but terrain and objects, held against undo, mdx-m3-viewer, the running script and
// the map check.
#include <nlohmann/json.hpp>

#include "audit/check/check.h"
#include "audit/random_map_steps.h"
#include "edit/map_strings.h"
#include "edit/object_types.h"
#include "edit/place_variables.h"
#include "edit/properties.h"
#include "support/script_runs.h"
#include "world/map_files.h"

namespace farsight::test {
namespace {

using Peer = nlohmann::json;
using Settings = std::set<std::string>;

// Each operation once, and then any. Returns those that changed something.
std::set<std::string_view> edit_at_random(EditSession& session, u64 seed, std::size_t steps) {
    const TempFolder art;
    RandomMapSteps::save_art(art);
    RandomMapSteps random(session.document(), seed);
    std::set<std::string_view> done;
    Contents before = files_now(session.document());
    for (std::size_t i = 0; i < steps; ++i) {
        const std::string_view operation =
            i < RandomMapSteps::operations.size() ? RandomMapSteps::operations[i] : random.any_operation();
        const std::string step = random.next(operation);
        const std::string refused = refusal([&] { run_steps(session, step, art.path()); });
        Contents after = files_now(session.document());
        INFO(step << " -> " << refused);
        if (!refused.empty()) CHECK(after == before);
        if (after != before) done.insert(operation);
        before = std::move(after);
    }
    return done;
}

void check_undoing(const std::vector<Document>& originals, std::size_t steps) {
    std::set<std::string_view> done;
    u64 seed = 0;
    for (Document map : originals) {
        INFO(map.path << ", seed " << ++seed);
        const TempFolder folder;
        const Contents first = files_now(map);
        EditSession session(map);
        done.merge(edit_at_random(session, seed, steps));
        const Contents edited = files_now(map);
        while (session.undo()) {
        }
        CHECK(files_now(map) == first);
        while (session.redo()) {
        }
        CHECK(files_now(map) == edited);
        // A save in between must not make the script or the derived files forget how they were.
        save_to(map, folder / "map");
        while (session.undo()) {
        }
        save_to(map, folder / "map");
        const Contents saved = contents_of(*map.files);
        for (const Contents* side : {&first, &saved}) {
            for (const auto& [name, bytes] : side->files) {
                INFO(name);
                // The minimap's icons are worked out afresh whenever one has moved.
                if (name == "war3map.mmp") continue;
                CHECK((first.files.contains(name) && saved.files.contains(name) &&
                       first.files.at(name) == saved.files.at(name)));
            }
        }
    }
    CHECK(done.size() == RandomMapSteps::operations.size());
}

// As tools/peers/read_settings.js prints them.
Peer settings_for_reader(const Document& map) {
    const auto shown = [](const std::string& text) { return std::string(trim(text)); };
    const MapInfo info = editable_info(map);
    const MapTerrain& terrain = map.map()->terrain;
    const auto ids = [](const std::vector<FourCC>& list) {
        Peer texts = Peer::array();
        for (const FourCC id : list) texts.push_back(id.text());
        return texts;
    };
    Peer all{
        {"texts", {shown(info.name), shown(info.author), shown(info.description), shown(info.loading_text)}},
        {"area",
         {info.border[0], info.border[1], info.border[2], info.border[3], info.playable_size.x, info.playable_size.y}},
        {"terrain",
         {std::string{terrain.tileset}, terrain.width, terrain.height, terrain.origin.x, terrain.origin.y,
          ids(terrain.ground_ids), ids(terrain.cliff_ids)}},
        {"pathing", {(terrain.width - 1) * 4, (terrain.height - 1) * 4}}};
    for (const char* list : {"air", "players", "forces", "regions", "cameras", "imports", "types"})
        all[list] = Peer::array();
    if (info.version >= 25) all["air"] = {info.fog.start, info.fog.end, info.weather.value, int{info.light_tileset}};
    for (const MapPlayer& p : info.players)
        all["players"].push_back({p.slot, p.controller, p.race, shown(p.name), p.start.x, p.start.y});
    for (const MapForce& force : info.forces) all["forces"].push_back({force.flags, force.players, shown(force.name)});
    for (const Region& r : map.regions())
        all["regions"].push_back({r.name, r.min.x, r.min.y, r.max.x, r.max.y, r.weather.text()});
    for (const MapCamera& c : map.cameras())
        all["cameras"].push_back({c.name, c.target.x, c.target.y, c.z_offset, c.rotation, c.distance, c.field_of_view});
    if (info.game_version[1] >= 31) all["cameras"] = nullptr;
    for (const Import& entry : map.imports())
        all["imports"].push_back({entry.path, current_files(map)->size_of(entry.path).value_or(0)});
    for (std::size_t kind = 0; kind < object_kind_names.size(); ++kind) {
        for (const MapType& type : map_types(map, static_cast<ObjectFile>(kind))) {
            Peer changes = Peer::array();
            for (const ObjectChange* change : type.changes) {
                Peer value = std::visit([](const auto& stored) { return Peer(stored); }, change->value);
                if (value.is_string()) value = shown(text_of_value(map, *change));
                changes.push_back({change->field.text(), change->level, value});
            }
            all["types"].push_back({type.base.text(), type.custom ? type.id.text() : "", changes});
        }
    }
    return all;
}

// As tools/peers/run_script.lua prints them.
Settings settings_for_script(const Document& map) {
    const auto real = [](float value) { return std::stod(fmt::format("{:.1f}", value)) + 0.0; };
    const MapInfo& info = *map.info();
    Settings all;
    for (const Region& r : map.regions()) {
        all.insert(fmt::format("{} {} {} {} {} {}", variable_of(r), real(r.min.x), real(r.min.y), real(r.max.x),
                               real(r.max.y), r.weather ? r.weather.text() : "dry"));
    }
    for (const MapCamera& c : map.cameras()) {
        all.insert(fmt::format("{} {} {} {} {} {}", variable_of(c), real(c.target.x), real(c.target.y),
                               real(c.rotation), real(c.distance), real(c.field_of_view)));
    }
    const auto& bounds = info.camera_bounds;
    all.insert(fmt::format("bounds {} {} {} {}", bounds[0].x + 0.0f, bounds[0].y + 0.0f, bounds[1].x + 0.0f,
                           bounds[1].y + 0.0f));
    if (info.uses_fog()) all.insert(fmt::format("fog {} {} {}", info.fog.style, info.fog.start, info.fog.end));
    if (const Rgba tint = info.water_tint; info.uses_water_tint())
        all.insert(fmt::format("water {} {} {}", tint.r, tint.g, tint.b));
    if (info.weather) all.insert("weather " + info.weather.text());
    constexpr const char* races[] = {"RANDOM", "HUMAN", "ORC", "UNDEAD", "NIGHTELF"};
    constexpr const char* controls[] = {"", "USER", "COMPUTER", "NEUTRAL", "RESCUABLE"};
    for (const MapPlayer& player : info.players) {
        all.insert(fmt::format("race {} RACE_PREF_{}", player.slot, races[player.race]));
        all.insert(fmt::format("controller {} MAP_CONTROL_{}", player.slot, controls[player.controller]));
        for (std::size_t force = 0; force < info.forces.size() && (info.flags & custom_forces_flag) != 0; ++force) {
            if (is_in_force(info.forces[force], player.slot)) all.insert(fmt::format("team {} {}", player.slot, force));
        }
    }
    return all;
}

// A line for each setting that only the map has, and for each that only the run has.
Settings settings_apart(const Document& map, const ScriptOutcome& run, const Document& original) {
    Settings wanted = settings_for_script(map);
    const TriggerUses uses(original);
    Settings apart;
    for (const std::string_view line : split(run.log, '\n')) {
        if (!line.starts_with("setting\t")) continue;
        const std::string setting(line.substr(8));
        // What triggers use goes on being created after it is deleted.
        if (wanted.erase(setting) == 0 && !uses.has(setting.substr(0, setting.find(' '))))
            apart.insert("script: " + setting);
    }
    for (const std::string& setting : wanted) apart.insert("map: " + setting);
    return apart;
}

// A start that random cliffs, borders or neighbours leave no room is the map maker's own doing.
Settings errors_of(const Document& map) {
    Progress progress;
    Settings errors;
    for (const Problem& problem : check_map(map, progress)) {
        if (problem.severity == Severity::error && problem.kind != "blocked_start")
            errors.insert(problem.kind + ": " + problem.message);
    }
    return errors;
}

void check_saves(const std::vector<Document>& originals, std::size_t steps) {
    const TempFolder folder;
    std::vector<Document> maps;
    std::vector<ScriptText> scripts;
    std::string command = "node tools/peers/read_settings.js";
    for (const Document& original : originals) {
        INFO(original.path << ", seed " << 100 + maps.size());
        const std::filesystem::path path = folder / fmt::format("{}.w3x", maps.size());
        Document map = original;
        EditSession session(map);
        edit_at_random(session, 100 + maps.size(), steps);
        save_to(map, path);
        const Document reopened = open_plain(path);
        const Settings old_errors = errors_of(original);
        Settings new_errors = errors_of(reopened);
        std::erase_if(new_errors, [&](const std::string& error) { return old_errors.contains(error); });
        CHECK_NONE(new_errors);
        scripts.push_back(script_in(*reopened.files));
        if (!scripts.back().lua) CHECK_NONE(jass_faults(scripts.back().text));
        command += fmt::format(" '{}'", path.string());
        maps.push_back(map);
    }
    command += fmt::format(" > '{}'", (folder / "seen.json").string());
    REQUIRE(std::system(command.c_str()) == 0); // NOLINT(bugprone-command-processor): the test's own paths
    const Peer seen = Peer::parse(load_text(folder / "seen.json"));
    const std::vector<ScriptOutcome> runs = run_scripts(scripts);
    for (std::size_t i = 0; i < maps.size(); ++i) {
        INFO(originals[i].path << ", seed " << 100 + i);
        const Peer expected = settings_for_reader(maps[i]);
        for (const auto& part : expected.items()) {
            INFO(part.key());
            CHECK(Peer::diff(part.value(), seen.at(i).at(part.key())).dump() == "[]");
        }
        CHECK_FALSE(contains(runs[i].log, "stopped"));
        CHECK_NONE(settings_apart(maps[i], runs[i], originals[i]));
        CHECK_NONE(disagreements(maps[i], runs[i].objects));
    }
}

std::vector<Document> fresh_maps(int count) {
    std::vector<Document> maps;
    for (int i = 0; i < count; ++i)
        maps.push_back(open_files(new_map_files({.tiles = {64, 32}, .players = 3, .lua = i % 2 == 1})));
    return maps;
}

std::vector<Document> maps_of_corpus(std::initializer_list<const char*> names) {
    std::vector<Document> maps;
    for (const char* name : names) maps.push_back(open_plain(corpus(name)));
    return maps;
}

TEST_CASE("whole map: random edits of a new map are undone to its very files") {
    check_undoing(fresh_maps(4), 60);
}

TEST_CASE("whole map: random edits of real maps are undone to their very files", "[corpus]") {
    check_undoing(maps_of_corpus({"maps/roc_1.07.w3m", "maps/tft_w3i25_small.w3x", "maps/1.32_Ponds_v1.4.w3x",
                                  "maps/1.33_Example.w3x", "maps/2.0.3_TurtleRock_w3e12.w3x", "maps/hivewe_test_map",
                                  "maps/ForestDefense_0.18w_signed.w3x"}),
                  40);
}

TEST_CASE("whole map: a new map with random edits is read by another program, runs, and passes the check") {
    check_saves(fresh_maps(4), 80);
}

// mdx-m3-viewer knows no file version after 1.32.
TEST_CASE("whole map: real maps with random edits are read by another program, run, and pass the check", "[corpus]") {
    check_saves(maps_of_corpus({"maps/roc_1.07.w3m", "maps/tft_w3i25_small.w3x", "maps/1.31_w3i28_lua.w3m",
                                "maps/1.32_Ponds_v1.4.w3x", "scripted/named_units.w3x", "scenes/ZulAman_2018.w3x"}),
                60);
}

} // namespace
} // namespace farsight::test
