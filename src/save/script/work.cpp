#include "save/script/work.h"

#include <algorithm>

#include "edit/place_variables.h"
#include "world/script_regions.h"

namespace farsight {

ScriptWork::ScriptWork(const Document& map, const ScriptLink& link)
    : map(map), link(link), patch(link.script->code), main(link.script->code.reach("main")) {
    const auto* regions = link.content.find<RegionFile>();
    if (!regions) return;
    const ScriptRects rects = find_rects(script(), main);
    for (const Region& region : regions->list) {
        const auto rect = rects.find(variable_of(region));
        if (rect != rects.end() && rect->second.has_edges_of(region))
            region_variables[region.number] = {std::string(rect->first), rect->second.moment};
    }
}

const ScriptFunction* ScriptWork::running(std::string_view name) const {
    const auto found = std::ranges::find(main.functions, name, &ScriptFunction::name);
    return found == main.functions.end() ? nullptr : *found;
}

ScriptWork::Slot ScriptWork::slot_in(const ScriptFunction& function, bool first) const {
    if (!first) return {&function};
    for (const ScriptStatement& statement : script().statements(function)) {
        if (statement.kind != ScriptStatement::Kind::local) return {&function, statement.span};
    }
    return {&function};
}

ScriptWork::Slot ScriptWork::slot_before(std::initializer_list<std::string_view> calls) const {
    const ScriptStatement* set_up = nullptr;
    for (const ScriptStatement& statement : main.statements) {
        if (statement.kind != ScriptStatement::Kind::call || statement.depth > 0) continue;
        const std::string_view name = script().word(statement.value.begin);
        if (std::ranges::find(calls, name) != calls.end()) return {statement.function, statement.span};
        if (name == "SetCameraBounds" || name == "SetDayNightModels" || name == "SetMapMusic") set_up = &statement;
    }
    // An optimiser has dissolved the editor's functions into one.
    const ScriptFunction& entry = set_up ? *set_up->function : *main.functions.front();
    for (const ScriptCreation& creation : link.script->creations) {
        if (creation.statement.function == &entry && creation.statement.kind != ScriptStatement::Kind::local)
            return {&entry, creation.draw ? creation.draw->statements.front() : creation.statement.span};
    }
    if (!set_up) return slot_in(entry, true);
    for (const ScriptStatement& statement : script().statements(entry)) {
        if (statement.span.begin == set_up->span.end) return {&entry, statement.span};
    }
    return {&entry};
}

std::size_t ScriptWork::moment_of(const Slot& slot) const {
    const auto found = std::ranges::find_if(main.statements, [&](const ScriptStatement& statement) {
        if (slot.before) return statement.span == *slot.before;
        return statement.kind == ScriptStatement::Kind::call && statement.depth == 0 &&
               script().word(statement.value.begin) == slot.function->name;
    });
    return found - main.statements.begin();
}

void ScriptWork::add_call(const Slot& slot, std::string_view name, const ScriptLines& body) {
    const std::string chosen = patch.unused_name(name);
    patch.add_function(*slot.function, chosen, body);
    const ScriptLines call{style().run(chosen)};
    slot.before ? patch.insert_before(*slot.before, call) : patch.append_to(*slot.function, call);
}

} // namespace farsight
