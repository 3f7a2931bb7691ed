#include "compare/hand_edits.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "compare/object_fields.h"
#include "compare/object_match.h"
#include "formats/script_setup.h"
#include "save/script/lobby.h"
#include "world/script_link.h"

namespace farsight {
namespace {

std::string spelling_of(const ScriptLink& link, TokenSpan span) {
    return std::string(link.script->code.text_of(span));
}

std::string spelling_with_fields(const ScriptLink& link, const ScriptCreation& creation) {
    TokenSpan span = creation.statement.span;
    for (const FieldStatement& field : creation.fields) span.end = std::max(span.end, field.span.end);
    return spelling_of(link, span);
}

// By the start of the name of what it calls.
bool is_editor_call(std::string_view name) {
    constexpr std::string_view starts[] = {"CreateUnit",
                                           "CreateItem",
                                           "CreateDestructable",
                                           "CreateDeadDestructable",
                                           "CreateBlightedGoldmine",
                                           "CreateTrigger",
                                           "CreateCameraSetup",
                                           "BlzCreate",
                                           "Player",
                                           "Rect",
                                           "SetHeroLevel",
                                           "SetHeroStr",
                                           "SetHeroAgi",
                                           "SetHeroInt",
                                           "GetUnitState",
                                           "SetUnitState",
                                           "SetResourceAmount",
                                           "Waygate",
                                           "SetUnitColor",
                                           "SetUnitAcquireRange",
                                           "IssueImmediateOrder",
                                           "SelectHeroSkill",
                                           "UnitAddItemToSlotById",
                                           "TriggerRegisterUnitEvent",
                                           "TriggerRegisterDeathEvent",
                                           "TriggerAddAction",
                                           "RandomDist",
                                           "ChooseRandom",
                                           "UnitDropItem",
                                           "WidgetDropItem",
                                           "DestroyTrigger",
                                           "GetTriggerUnit",
                                           "SetDestructableLife",
                                           "GetDestructableLife",
                                           "AddWeatherEffect",
                                           "EnableWeatherEffect",
                                           "SetSoundPosition",
                                           "RegisterStackedSound",
                                           "CameraSetupSet"};
    return is_generated_function(name) || std::any_of(std::begin(starts), std::end(starts),
                                                      [&](std::string_view start) { return name.starts_with(start); });
}

bool is_editor_statement(const MapScript& script, const ScriptStatement& statement,
                         const std::set<std::string_view>& locals) {
    const bool sets_foreign = statement.kind == ScriptStatement::Kind::assignment &&
                              !locals.contains(statement.target) && !statement.target.starts_with("gg_") &&
                              statement.target != "bj_lastDyingWidget";
    const std::optional<ScriptCall> call = script.call(statement.value);
    if (sets_foreign || !call) return !sets_foreign;
    if (call->name == "SetUnitState")
        return script.mentions(call->span, "UNIT_STATE_LIFE") || script.mentions(call->span, "UNIT_STATE_MANA");
    return is_editor_call(call->name) || call->name == "IsUnitHidden" || call->name == "GetChangingUnit";
}

// The lobby's functions are left to add_lobby_edits().
std::set<std::string> foreign_statements(const ScriptLink& link) {
    const MapScript& script = link.script->code;
    std::set<std::string> texts;
    for (const ScriptFunction& function : script.functions()) {
        if (!is_generated_function(function.name) || function.name.starts_with("InitCustom")) continue;
        std::set<std::string_view> locals;
        for (const ScriptStatement& statement : script.statements(function)) {
            if (statement.kind == ScriptStatement::Kind::local) locals.insert(statement.target);
            if (!is_editor_statement(script, statement, locals)) texts.insert(spelling_of(link, statement.span));
        }
    }
    return texts;
}

void add_differences(const std::set<std::string>& before, const std::set<std::string>& after, HandEdits& edits) {
    std::ranges::set_difference(after, before, std::inserter(edits.written, edits.written.end()));
    std::ranges::set_difference(before, after, std::inserter(edits.removed, edits.removed.end()));
}

void add_creations_without_record(const ScriptLink& before, const ScriptLink& after, HandEdits& edits) {
    std::unordered_set<std::string_view> old_statements;
    for (const ScriptCreation& creation : before.script->creations)
        old_statements.insert(before.script->code.text_of(creation.statement.span));
    std::unordered_set<const ScriptCreation*> bound;
    for (const LinkedObject& object : after.objects) bound.insert(object.creation);
    for (const ScriptCreation& creation : after.script->creations) {
        const std::string_view statement = after.script->code.text_of(creation.statement.span);
        if (!bound.contains(&creation) && !old_statements.contains(statement)) edits.written.emplace(statement);
    }
}

void add_object_edits(const ScriptLink& before, const ScriptLink& after, HandEdits& edits) {
    ObjectMatch::Objects old_records;
    ObjectMatch::Objects new_records;
    std::unordered_map<const Placement*, const ScriptCreation*> new_creations;
    for (const LinkedObject& object : before.objects) old_records.push_back(&object.record);
    for (const LinkedObject& object : after.objects) {
        new_records.push_back(&object.record);
        new_creations.emplace(&object.record, object.creation);
    }
    const ObjectMatch match(old_records, new_records, ObjectMatch::By::place_or_number);
    for (const auto& [old_record, old_creation] : before.objects) {
        const Placement* record = match.of(old_record);
        if (!record || !old_creation) continue;
        const FieldSet edited = differing_fields(old_record, *record);
        if (const ScriptCreation* creation = new_creations.at(record)) {
            const FieldSet respelt = differing_fields(old_creation->record, creation->record);
            if ((respelt & ~edited & differing_fields(*record, creation->record)) != 0)
                edits.written.insert(spelling_with_fields(after, *creation));
        } else if (edited == 0 && record->kind == PlacementKind::unit) {
            edits.removed.insert(spelling_of(before, old_creation->statement.span));
        }
    }
}

void add_lobby_edits(const ScriptLink& before, const ScriptLink& after, HandEdits& edits) {
    for (const auto& [old_call, new_call] : lobby_calls_changed_alone(before, after)) {
        if (new_call)
            edits.written.insert(spelling_of(after, new_call->statement.span));
        else
            edits.removed.insert(spelling_of(before, old_call->statement.span));
    }
}

// Each version of the editor spells these its own way, so only the work of one version is compared.
void add_list_edits(const ScriptLink& before, const ScriptLink& after, const char* file, const char* function_name,
                    HandEdits& edits) {
    const auto cause = [&](const ScriptLink& link) {
        const Part* part = link.content.part(file);
        const auto* info = link.content.find<MapInfo>();
        return std::pair(part && part->bytes ? *part->bytes : Bytes(), info ? info->editor_version : 0);
    };
    const auto statements = [&](const ScriptLink& link) {
        std::set<std::string> texts;
        if (const ScriptFunction* function = link.script->code.function(function_name)) {
            for (const ScriptStatement& statement : link.script->code.statements(*function))
                texts.insert(spelling_of(link, statement.span));
        }
        return texts;
    };
    if (cause(before) == cause(after)) add_differences(statements(before), statements(after), edits);
}

} // namespace

HandEdits hand_edits_between(const Document& before, const Document& after) {
    const ScriptLink* old_link = script_link(before);
    const ScriptLink* new_link = script_link(after);
    HandEdits edits;
    if (!old_link || !new_link || !old_link->script->obstacle.empty() || !new_link->script->obstacle.empty())
        return edits;
    add_differences(foreign_statements(*old_link), foreign_statements(*new_link), edits);
    add_creations_without_record(*old_link, *new_link, edits);
    add_object_edits(*old_link, *new_link, edits);
    add_lobby_edits(*old_link, *new_link, edits);
    add_list_edits(*old_link, *new_link, "war3map.w3r", "CreateRegions", edits);
    add_list_edits(*old_link, *new_link, "war3map.w3c", "CreateCameras", edits);
    return edits;
}

} // namespace farsight
