#include "audit/check/check.h"

#include <algorithm>

#include "audit/check/generated_functions.h"
#include "audit/check/inspection.h"
#include "save/derived_files.h"

namespace farsight {

MapCheck check_needed_files, check_imported_files, check_script_loads, check_scripted_objects, check_starts,
    check_room_at_starts, check_object_types, check_game_limits, check_generated_functions, check_scripted_places,
    check_player_count;

namespace {

constexpr MapCheck* map_checks[] = {
    check_needed_files,    check_script_loads, check_generated_functions, check_game_limits,
    check_player_count,    check_starts,       check_room_at_starts,      check_scripted_objects,
    check_scripted_places, check_object_types, check_imported_files,
};

} // namespace

void MapInspection::add(Severity severity, std::string kind, std::string message, std::optional<vec2> position) {
    if (position && !(glm::length(*position) < 1e9f)) position.reset();
    problems.push_back({severity, std::move(kind), std::move(message), position});
}

void MapInspection::add(Severity severity, std::string kind, const Placement& object, std::string_view message) {
    add(severity, std::move(kind), fmt::format("{} {}", describe_object(map, object), message), vec2(object.position));
    problems.back().object = object.id;
}

std::vector<Problem> check_map(const Document& map, Progress& progress) {
    MapInspection inspection{.map = map, .files = current_files(map), .progress = progress};
    try {
        Warnings found_by_the_checks;
        inspection.files = layered(changes_to_save(map, map.files, found_by_the_checks), map.files);
    } catch (const InputError& error) {
        inspection.add(Severity::error, "cannot_save", error.what());
    }
    const std::shared_ptr<const ReadScript> script = read_script(*inspection.files, map);
    inspection.link = link_script(script, scripted_state(map, *script), has_twelve_players(map));
    inspection.rects = find_rects(script->code, script->code.reach("main"));
    inspection.idle = idle_setup_functions(script->code);
    for (MapCheck* check : map_checks) check(inspection);
    std::stable_partition(inspection.problems.begin(), inspection.problems.end(),
                          [](const Problem& problem) { return problem.severity == Severity::error; });
    return std::move(inspection.problems);
}

} // namespace farsight
