#include "ui/tools/object_actions.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "edit/arrange.h"
#include "edit/placing_rules.h"
#include "scene/scene.h"
#include "ui/shell/workspace.h"
#include "ui/tools/area_tool.h"
#include "ui/tools/tool_runner.h"

namespace farsight::ui {
namespace {

// Empty for a landscape.
std::optional<PlacingRules> rules_as_they_stand(const Document& document) {
    return document.map() ? std::optional<PlacingRules>(std::in_place, document) : std::nullopt;
}

// A shortcut has no key to spare for an override, so what does not fit is placed all the same.
void warn_of_misfits(Workspace& workspace, PlacingRules& rules) {
    for (const PlacementId id : workspace.open.selection()) {
        if (const char* obstacle = rules.fit_of(*workspace.document.find(id)).obstacle)
            return workspace.host.notify(std::string(obstacle) + ". Drag the copy to a free place.", Tone::warning);
    }
}

// The nearest centre that puts the first footprint on the grid.
vec2 snapped_centre(PlacingRules& rules, const CopiedObjects& copied, vec2 centre) {
    for (Placement object : copied.placements) {
        object.position += vec3(centre, 0);
        if (object.kind != PlacementKind::terrain_doodad && !rules.cells_of(object).empty())
            return centre + vec2(rules.snapped(object).position - object.position);
    }
    return centre;
}

} // namespace

bool has_selection(const Workspace& workspace) {
    return !workspace.open.selection().empty();
}

bool has_several_selected(const Workspace& workspace) {
    return workspace.open.selection().size() > 1;
}

bool can_paste(const Workspace& workspace) {
    return std::any_cast<CopiedObjects>(&workspace.host.clipboard) ||
           (workspace.document.map() && copied_area(workspace.host));
}

void copy_selection(Workspace& workspace) {
    workspace.host.clipboard = copy_objects(workspace.document, workspace.open.selection());
}

void cut_selection(Workspace& workspace) {
    copy_selection(workspace);
    delete_selection(workspace);
}

void paste(Workspace& workspace) {
    if (copied_area(workspace.host)) return start_pasting_area(workspace);
    const ToolInput input = tool_input(workspace);
    const vec3 wanted = workspace.view.menu_point.value_or(input.pointer.ground.value_or(input.camera_target));
    const auto& copied = std::any_cast<const CopiedObjects&>(workspace.host.clipboard);
    std::optional<PlacingRules> rules = rules_as_they_stand(workspace.document);
    vec2 at = input.snapped(workspace.document.ground, wanted);
    if (rules) at = snapped_centre(*rules, copied, at);
    const auto add = [&](EditSession& session) { workspace.open.select(paste_objects(session, copied, at)); };
    if (workspace.open.edit("Paste", add) && rules) warn_of_misfits(workspace, *rules);
}

// Towards the middle, so that an object at the map's edge has room.
void duplicate_selection(Workspace& workspace) {
    OpenDocument& open = workspace.open;
    const Heightfield& ground = workspace.document.ground;
    const vec2 inwards = ground.origin + ground.period() / 2.0f - centre_of(workspace.document, open.selection());
    std::optional<PlacingRules> rules = rules_as_they_stand(workspace.document);
    vec2 step(ground.spacing);
    for (const PlacementId id : rules ? open.selection() : std::vector<PlacementId>())
        step = glm::max(
            step, glm::ceil(vec2(rules->cells_of(*workspace.document.find(id)).size()) / 2.0f) * 2.0f * cell_size);
    const vec2 offset = glm::mix(-step, step, glm::greaterThanEqual(inwards, vec2(0)));
    const auto add = [&](EditSession& session) { open.select(duplicate_objects(session, open.selection(), offset)); };
    if (open.edit("Duplicate", add) && rules) warn_of_misfits(workspace, *rules);
}

void delete_selection(Workspace& workspace) {
    workspace.open.edit("Delete", [&](EditSession& session) { session.remove(workspace.open.selection()); });
}

void align_selection(Workspace& workspace, Alignment to) {
    workspace.open.edit("Align", [&](EditSession& session) { align_objects(session, workspace.open.selection(), to); });
}

void distribute_selection(Workspace& workspace, int axis) {
    workspace.open.edit("Distribute",
                        [&](EditSession& session) { distribute_objects(session, workspace.open.selection(), axis); });
}

void select_all(Workspace& workspace) {
    const Hidden& hidden = workspace.view.options.hide;
    const Scene& scene = workspace.scene();
    std::vector<PlacementId> ids;
    for (const Instance& instance : scene.instances()) {
        if (!hidden.models && !(hidden.helpers && scene.model(instance).helper)) ids.push_back(instance.placement);
    }
    std::ranges::sort(ids);
    workspace.open.select(std::move(ids));
}

void select_alike(Workspace& workspace) {
    const auto type_of = [](const Placement& placement) {
        return std::tuple(placement.kind, placement.type, std::string_view(placement.model));
    };
    std::set<std::tuple<PlacementKind, FourCC, std::string_view>> types;
    for (const PlacementId id : workspace.open.selection()) types.insert(type_of(*workspace.document.find(id)));
    std::vector<PlacementId> ids;
    for (const Placement& placement : workspace.document.placements) {
        if (types.contains(type_of(placement))) ids.push_back(placement.id);
    }
    workspace.open.select(std::move(ids));
}

} // namespace farsight::ui
