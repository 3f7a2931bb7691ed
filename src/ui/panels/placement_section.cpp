#include <array>

#include "edit/objects.h"
#include "ui/kit/widgets.h"
#include "ui/panels/inspector.h"
#include "ui/panels/object_text.h"
#include "ui/shell/workspace.h"
#include "world/appearance.h"
#include "world/object_traits.h"
#include "world/script_link.h"

namespace farsight::ui {
namespace {

void angle_row(Workspace& workspace, const char* label, const Placement& first, float Placement::* angle) {
    if (float degrees = glm::degrees(first.*angle); number_row(label, degrees, 1, "%.0f°"))
        set_selected(workspace, "Rotate", [&](Placement& placement) { placement.*angle = glm::radians(degrees); });
}

void position_rows(Workspace& workspace, const Placement& first) {
    constexpr std::array labels{"X", "Y", "Z"};
    const bool by_tiles = first.kind == PlacementKind::terrain_doodad;
    // The game stands units on the ground, whatever height is stored.
    const int axes = by_tiles || first.kind == PlacementKind::unit ? 2 : 3;
    const float speed = workspace.document.ground.spacing / (by_tiles ? 1 : 64);
    for (int axis = 0; axis < axes; ++axis) {
        vec3 position = first.position;
        if (!number_row(labels[axis], position[axis], speed, "%.1f")) continue;
        workspace.edit_by_widget("Move", [&](EditSession& session) {
            move_objects(session, workspace.open.selection(), position - first.position);
        });
    }
    // The game takes no facing for an item or a start.
    const bool faces = !is_start_location(first) && traits_of(workspace.document, first).role != ScriptRole::item;
    if (!by_tiles && faces) angle_row(workspace, "Facing", first, &Placement::facing);
}

void scale_rows(Workspace& workspace, const Placement& first) {
    constexpr std::array labels{"Scale X", "Scale Y", "Scale Z"};
    if (float size = first.scale.x; number_row("Scale", size, 0.01f, "%.2f") && size > 0 && first.scale.x > 0)
        set_selected(workspace, "Scale", [&](Placement& placement) { placement.scale *= size / first.scale.x; });
    for (int axis = 0; axis < 3; ++axis) {
        if (float size = first.scale[axis]; number_row(labels[axis], size, 0.01f, "%.2f") && size != 0)
            set_selected(workspace, "Scale", [&](Placement& placement) { placement.scale[axis] = size; });
    }
}

void doodad_rows(Workspace& workspace, const Placement& first) {
    if (const Map* map = workspace.document.map(); map && map->doodad_layout.version >= 12) {
        angle_row(workspace, "Pitch", first, &Placement::pitch);
        angle_row(workspace, "Roll", first, &Placement::roll);
    }
    if (int variation = first.variation; number_row("Variation", variation, 0, 255))
        set_selected(workspace, "Change variation", [&](Placement& placement) { placement.variation = variation; });
    // A type that no table knows may be a destructible.
    const Appearance type = appearance_of(workspace.document, first, ArtMode::sd);
    const bool has_life = type.category == Category::destructible || !type.known;
    if (int life = first.life; has_life && number_row("Life", life, 0, 100, "%d%%"))
        set_selected(workspace, "Change life", [&](Placement& placement) { placement.life = static_cast<u8>(life); });
    if (bool fixed = has_fixed_height(first); checkbox("Keep this height when the ground changes", fixed))
        set_selected(workspace, "Fix height", [&](Placement& placement) { set_fixed_height(placement, fixed); });
}

class PlacementRows {
public:
    void operator()(Workspace& workspace, const Placement& first) {
        const bool is_model = first.kind == PlacementKind::model;
        if (!is_model) type_row(workspace, first);
        position_rows(workspace, first);
        if (first.kind == PlacementKind::doodad || is_model) scale_rows(workspace, first);
        if (first.kind == PlacementKind::doodad) doodad_rows(workspace, first);
        i32 owner = first.owner;
        const bool is_item = traits_of(workspace.document, first).role == ScriptRole::item;
        if ((is_model || (first.kind == PlacementKind::unit && !is_item)) && owner_row(workspace.document, owner))
            set_selected(workspace, "Change player", [&](Placement& placement) { placement.owner = owner; });
    }

private:
    void type_row(Workspace& workspace, const Placement& first) {
        if (!typing_) typed_ = first.type.text();
        const bool changed = text_input("Type", typed_);
        typing_ = ImGui::IsItemActive();
        if (changed && typed_.size() == 4)
            set_selected(workspace, "Change type", [&](Placement& placement) { placement.type = FourCC(typed_); });
    }

    std::string typed_;
    bool typing_ = false;
};

} // namespace

void set_selected(Workspace& workspace, std::string step_name, const std::function<void(Placement&)>& change) {
    workspace.edit_by_widget(std::move(step_name), [&](EditSession& session) {
        const std::vector<PlacementId>& ids = workspace.open.selection();
        for (const PlacementId id : ids) {
            Placement placement = *workspace.document.find(id);
            if (placement.kind != workspace.document.find(ids.front())->kind) continue;
            change(placement);
            set_fields(session, std::move(placement));
        }
    });
}

SectionRows make_placement_section() {
    return PlacementRows();
}

} // namespace farsight::ui
