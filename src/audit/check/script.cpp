// Whether the script loads, and creates the objects that the map shows.
#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

#include "audit/check/inspection.h"
#include "formats/map_info.h"
#include "formats/map_lists.h"
#include "save/script/statements.h"
#include "storage/source.h"

namespace farsight {
namespace {

// Every `x, y` of the script, to the nearest unit, but for the creations that were understood and what cannot run.
std::set<std::pair<float, float>> other_points_in(const MapInspection& inspection) {
    const ReadScript& script = inspection.script();
    const MapScript& code = script.code;
    std::set<std::pair<float, float>> points;
    std::unordered_set<u32> understood;
    for (const ScriptCreation& creation : script.creations) {
        for (const TokenSpan argument : creation.call.arguments) understood.insert(argument.end);
    }
    for (const ScriptFunction* function : inspection.idle) {
        for (u32 token = function->body.begin; token < function->body.end; ++token) understood.insert(token);
    }
    for (u32 comma = 2; comma + 2 < code.tokens().size(); ++comma) {
        if (code.word(comma) != "," || understood.contains(comma)) continue;
        const auto x = code.real({comma - (code.word(comma - 2) == "-" ? 2 : 1), comma});
        const auto y = code.real({comma + 1, comma + (code.word(comma + 1) == "-" ? 3 : 2)});
        if (x && y) points.emplace(std::round(*x), std::round(*y));
    }
    return points;
}

bool has_statement_for(const ScriptCreation& creation, ScriptField field) {
    return std::ranges::count(creation.fields, field, &FieldStatement::field) > 0;
}

bool leads_elsewhere_in_script(const MapInspection& inspection, const Placement& record,
                               const ScriptCreation& creation) {
    const bool scripted = has_statement_for(creation, ScriptField::waygate);
    // A unit that was read from the script has no destination where the map has no region there.
    if (record.unit.waygate < 0) return scripted && !units_come_from_script(inspection.map);
    const std::span<const Region> regions = inspection.map.regions();
    const auto region = std::ranges::find(regions, record.unit.waygate, &Region::number);
    if (region == regions.end()) return false;
    const auto destination = destination_in_script(inspection.script().code, creation, inspection.rects);
    return destination ? !destination->is_centre_of(*region) : !scripted;
}

void compare_with_creation(MapInspection& inspection, const Placement& record, const ScriptCreation& creation) {
    constexpr std::pair<ScriptField, const char*> compared[] = {
        {ScriptField::level, "level"},     {ScriptField::strength, "strength"},
        {ScriptField::agility, "agility"}, {ScriptField::intelligence, "intelligence"},
        {ScriptField::life, "life"},       {ScriptField::mana, "mana"},
        {ScriptField::gold, "gold"},       {ScriptField::acquire_range, "acquisition"},
        {ScriptField::skills, "skills"},   {ScriptField::inventory, "inventory"}};
    const ScriptStyle style;
    const ObjectStatements shown(inspection.map, style, record, {}, creation.form->role);
    const ObjectStatements made(inspection.map, style, creation.record, {}, creation.form->role);
    std::string differences;
    const auto differ = [&](const char* what) {
        differences += fmt::format("{}{}", differences.empty() ? "" : ", ", what);
    };
    const float turn = std::remainder(record.facing - creation.record.facing, 2 * pi);
    if (creation.form->takes('f') && std::abs(turn) > glm::radians(1.0f)) differ("facing");
    for (const auto& [field, name] : compared) {
        if (shown.field(field, {}) != made.field(field, {})) differ(name);
    }
    if (shown.traits().waygate && leads_elsewhere_in_script(inspection, record, creation)) differ("waygate");
    if (shown.drops() != made.drops()) differ("drops");
    if (!differences.empty())
        inspection.add(Severity::warning, "script_mismatch", record,
                       fmt::format("has other values in the script, which the game uses: {}", differences));
}

} // namespace

void check_script_loads(MapInspection& inspection) {
    const ReadScript& script = inspection.script();
    const MapInfo* info = inspection.map.info();
    if (script.file.empty())
        return inspection.add(Severity::error, "missing_script",
                              "the map has no script, war3map.j or war3map.lua, so the game cannot load it");
    if (info && info->complete && (info->script_language == 1) != script.code.is_lua()) {
        inspection.add(Severity::error, "missing_script",
                       fmt::format("the map's settings ask for {}, but its script is {}",
                                   script.code.is_lua() ? "JASS" : "Lua", script.file));
    }
    // Lua can make its functions in ways that only running it would show.
    const bool certain = !script.code.damage().empty() || (!script.code.is_lua() && !script.code.text().empty()) ||
                         inspection.files->size_of(script.file) == u64{0};
    if (!script.obstacle.empty())
        inspection.add(certain ? Severity::error : Severity::warning, "broken_script", script.obstacle);
}

void check_scripted_objects(MapInspection& inspection) {
    if (!inspection.can_read_script()) return;
    const Document& map = inspection.map;
    const ReadScript& script = inspection.script();
    const std::set<std::pair<float, float>> points = other_points_in(inspection);
    // In a script that has been obscured, nothing that is not found counts as absent.
    const bool plain =
        script.code.function("InitGlobals") || script.code.function("CreateAllUnits") || !script.creations.empty();
    std::unordered_set<const ScriptCreation*> bound;
    for (const auto& [record, creation] : inspection.link.objects) {
        if (is_start_location(record) || !traits_of(map, record).role) continue;
        if (creation) {
            bound.insert(creation);
            compare_with_creation(inspection, record, *creation);
        } else if (record.kind == PlacementKind::doodad && (record.flags & not_scripted_flag)) {
            inspection.add(Severity::warning, "script_mismatch", record,
                           "has item drops that the script does not give it");
        } else if (!plain || points.contains({std::round(record.position.x), std::round(record.position.y)})) {
            inspection.add(Severity::warning, "not_checked", record,
                           "may be created by the script, but in a way that edits cannot reach");
        } else {
            inspection.add(Severity::error, "not_in_script", record,
                           "is placed, but the script does not create it there, so the game will not have it");
        }
    }
    for (const ScriptCreation& creation : script.creations) {
        const bool unit = creation.record.kind == PlacementKind::unit;
        if (bound.contains(&creation) || !(unit ? map.map()->unit_layout : map.map()->doodad_layout).complete) continue;
        // Elsewhere, the map's own code may well create what was never placed.
        const bool generated = is_generated_creator(*creation.statement.function);
        if (generated || creation.statement.function->name == "main")
            inspection.add(generated ? Severity::error : Severity::warning, "only_in_script", creation.record,
                           "is created by the script, but is not placed on the map");
    }
}

} // namespace farsight
