#include "ui/tools/object_actions.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "edit/arrange.h"
#include "scene/scene.h"
#include "ui/shell/workspace.h"
#include "ui/tools/area_tool.h"
#include "ui/tools/tool_runner.h"

namespace farsight::ui {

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
    const vec2 at = input.snapped(workspace.document.ground, wanted);
    const auto& copied = std::any_cast<const CopiedObjects&>(workspace.host.clipboard);
    workspace.open.edit("Paste",
                        [&](EditSession& session) { workspace.open.select(paste_objects(session, copied, at)); });
}

// Towards the middle, so that an object at the map's edge has room.
void duplicate_selection(Workspace& workspace) {
    OpenDocument& open = workspace.open;
    const Heightfield& ground = workspace.document.ground;
    const vec2 inwards = ground.origin + ground.period() / 2.0f - centre_of(workspace.document, open.selection());
    const vec2 offset = glm::mix(vec2(-ground.spacing), vec2(ground.spacing), glm::greaterThanEqual(inwards, vec2(0)));
    open.edit("Duplicate",
              [&](EditSession& session) { open.select(duplicate_objects(session, open.selection(), offset)); });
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
