#include "ui/editing/object_fields.h"

#include <imgui_internal.h>

namespace farsight::ui {
namespace {

constexpr int most_int = 1'000'000'000;

// Dragged, or typed into after a double click.
bool number_row(const char* label, float& value, float speed, const char* format) {
    row_label(label);
    const bool changed = ImGui::DragFloat(fmt::format("##{}", label).c_str(), &value, speed, 0, 0, format);
    mark(label);
    report(label, fmt::format("{:.2f}", value));
    return changed && std::isfinite(value);
}

bool number_row(const char* label, int& value, int low, int high, const char* format = "%d") {
    row_label(label);
    const float speed = high > 1000 ? 2 : 0.1f;
    const bool changed = ImGui::DragInt(fmt::format("##{}", label).c_str(), &value, speed, low, high, format,
                                        ImGuiSliderFlags_AlwaysClamp);
    mark(label);
    report(label, std::to_string(value));
    return changed;
}

} // namespace

void ObjectFields::update() {
    if (!in_step_) return;
    const Workspace& workspace = editing_.workspace;
    if (workspace.input.pressed_even_if_captured(Key::escape)) {
        editing_.session.cancel();
        ImGui::ClearActiveID();
    } else if (ImGui::IsAnyItemActive() && !workspace.pointer.pressed && !workspace.input.pressed(Button::left) &&
               !workspace.input.pressed_even_if_captured(Key::tab)) {
        return;
    }
    editing_.session.commit();
    in_step_ = false;
}

void ObjectFields::in_step(const char* name, const std::function<void()>& commands) {
    EditSession& session = editing_.session;
    if (!std::exchange(in_step_, true) || !session.in_step()) session.begin(name);
    try {
        commands();
    } catch (const InputError& error) {
        session.cancel();
        editing_.refuse(error);
    }
}

void ObjectFields::set(const char* name, const std::function<void(Placement&)>& change) {
    in_step(name, [&] {
        const std::vector<PlacementId>& ids = editing_.workspace.selection;
        const PlacementKind kind = editing_.document.find(ids.front())->kind;
        for (const PlacementId id : ids) {
            Placement placement = *editing_.document.find(id);
            if (placement.kind != kind) continue;
            change(placement);
            set_fields(editing_.session, std::move(placement));
        }
    });
}

void ObjectFields::draw() {
    const Placement first = *editing_.document.find(editing_.workspace.selection.front());
    // Text that is half typed must not land on the next object selected.
    ImGui::PushID(static_cast<int>(first.id));
    if (first.kind != PlacementKind::model) type_row(first);
    place_rows(first);
    if (first.kind == PlacementKind::doodad || first.kind == PlacementKind::model) scale_rows(first);
    if (first.kind == PlacementKind::doodad) doodad_rows(first);
    if (first.kind == PlacementKind::unit) unit_rows(first);
    if (i32 owner = first.owner; first.kind == PlacementKind::model && owner_row(editing_.document, owner))
        set("Change player", [&](Placement& placement) { placement.owner = owner; });
    ImGui::PopID();
}

void ObjectFields::type_row(const Placement& first) {
    if (!typing_type_) typed_type_ = first.type.text();
    const bool changed = text_input("Type", typed_type_);
    typing_type_ = ImGui::IsItemActive();
    if (changed && typed_type_.size() == 4)
        set("Change type", [&](Placement& placement) { placement.type = FourCC(typed_type_); });
}

void ObjectFields::place_rows(const Placement& first) {
    constexpr std::array labels{"X", "Y", "Z"};
    const bool by_tiles = first.kind == PlacementKind::terrain_doodad;
    // The game stands units on the ground, whatever height is stored.
    const int axes = by_tiles || first.kind == PlacementKind::unit ? 2 : 3;
    const float speed = editing_.document.ground.spacing / (by_tiles ? 1 : 64);
    for (int axis = 0; axis < axes; ++axis) {
        vec3 position = first.position;
        if (!number_row(labels[axis], position[axis], speed, "%.1f")) continue;
        in_step("Move",
                [&] { move_objects(editing_.session, editing_.workspace.selection, position - first.position); });
    }
    if (!by_tiles) angle_row("Facing", first, &Placement::facing);
}

void ObjectFields::angle_row(const char* label, const Placement& first, float Placement::* angle) {
    if (float degrees = glm::degrees(first.*angle); number_row(label, degrees, 1, "%.0f°"))
        set("Rotate", [&](Placement& placement) { placement.*angle = glm::radians(degrees); });
}

void ObjectFields::scale_rows(const Placement& first) {
    constexpr std::array labels{"Scale X", "Scale Y", "Scale Z"};
    if (float size = first.scale.x; number_row("Scale", size, 0.01f, "%.2f") && size > 0 && first.scale.x > 0)
        set("Scale", [&](Placement& placement) { placement.scale *= size / first.scale.x; });
    for (int axis = 0; axis < 3; ++axis) {
        if (float size = first.scale[axis]; number_row(labels[axis], size, 0.01f, "%.2f") && size != 0)
            set("Scale", [&](Placement& placement) { placement.scale[axis] = size; });
    }
}

void ObjectFields::doodad_rows(const Placement& first) {
    if (editing_.document.map()->doodad_layout.version >= 12) {
        angle_row("Pitch", first, &Placement::pitch);
        angle_row("Roll", first, &Placement::roll);
    }
    if (int variation = first.variation; number_row("Variation", variation, 0, 255))
        set("Change variation", [&](Placement& placement) { placement.variation = variation; });
    if (int life = first.life; number_row("Life", life, 0, 100, "%d%%"))
        set("Change life", [&](Placement& placement) { placement.life = static_cast<u8>(life); });
    if (bool fixed = has_fixed_height(first); checkbox("Keep this height when the ground changes", fixed))
        set("Fix height", [&](Placement& placement) { set_fixed_height(placement, fixed); });
}

void ObjectFields::unit_rows(const Placement& first) {
    if (i32 owner = first.owner; owner_row(editing_.document, owner))
        set("Change player", [&](Placement& placement) { placement.owner = owner; });
    const auto row = [&](const char* label, i32 UnitFields::* member, int low, int high, const char* format) {
        if (int value = first.unit.*member; number_row(label, value, low, high, value == -1 ? "Default" : format))
            set("Change unit", [&](Placement& placement) { placement.unit.*member = value; });
    };
    row("Hit points", &UnitFields::hit_points, -1, 100, "%d%%");
    row("Mana", &UnitFields::mana, -1, most_int, "%d");
    row("Hero level", &UnitFields::level, 0, 1000, "%d");
    row("Gold", &UnitFields::gold, 0, most_int, "%d");
}

} // namespace farsight::ui
