// Whether the script sets up the regions, cameras and players that the map's other files have.
#include <algorithm>

#include "audit/check/inspection.h"
#include "edit/place_variables.h"
#include "formats/map_info.h"

namespace farsight {
namespace {

// The variables that `maker` would set, if it ever ran.
std::set<std::string_view> variables_left_unset(const MapInspection& inspection, std::string_view maker) {
    const MapScript& code = inspection.script().code;
    const ScriptFunction* function = code.function(maker);
    std::set<std::string_view> variables;
    if (!inspection.idle.contains(function)) return variables;
    for (const ScriptStatement& statement : code.statements(*function)) variables.insert(statement.target);
    for (const ScriptStatement& statement : code.reach("main").statements) variables.erase(statement.target);
    return variables;
}

void report_never_created(MapInspection& inspection, const char* noun, const std::string& name, vec2 position) {
    inspection.add(
        Severity::error, "not_in_script",
        fmt::format("the {} \"{}\" is created by a function that never runs, so the game will not have it", noun, name),
        position);
}

} // namespace

void check_scripted_places(MapInspection& inspection) {
    if (!inspection.can_read_script()) return;
    const std::set<std::string_view> unset_regions = variables_left_unset(inspection, "CreateRegions");
    for (const Region& region : inspection.map.regions()) {
        const std::string variable = variable_of(region);
        const vec2 centre = (region.min + region.max) / 2.0f;
        if (unset_regions.contains(variable)) report_never_created(inspection, "region", region.name, centre);
        const auto rect = inspection.rects.find(variable);
        if (rect == inspection.rects.end() || rect->second.has_edges_of(region)) continue;
        // A region that takes the former name of another keeps its own variable.
        if (std::ranges::any_of(inspection.rects, [&](const auto& other) { return other.second.has_edges_of(region); }))
            continue;
        inspection.add(Severity::warning, "script_mismatch",
                       fmt::format("the region \"{}\" has other edges in the script, which the game uses", region.name),
                       centre);
    }
    const std::set<std::string_view> unset_cameras = variables_left_unset(inspection, "CreateCameras");
    for (const MapCamera& camera : inspection.map.cameras()) {
        if (unset_cameras.contains(variable_of(camera)))
            report_never_created(inspection, "camera", camera.name, camera.target);
    }
}

void check_player_count(MapInspection& inspection) {
    const MapInfo* info = inspection.map.info();
    if (!info || !info->complete) return;
    std::optional<int> count;
    for (const ConfigCall& entry : inspection.script().config) {
        if (entry.call.name == "SetPlayers" && entry.wholes.size() == 1) count = entry.wholes[0];
    }
    if (!count || *count == std::ssize(info->players)) return;
    inspection.add(
        *count < std::ssize(info->players) ? Severity::error : Severity::warning, "player_mismatch",
        fmt::format("the script calls SetPlayers({}), but war3map.w3i lists {}", *count, info->players.size()));
}

} // namespace farsight
