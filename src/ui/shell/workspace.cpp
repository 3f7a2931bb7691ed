#include "ui/shell/workspace.h"

#include <imgui_internal.h>

#include "scene/scene.h"
#include "scene/viewpoint.h"
#include "ui/panels/edit_panel.h"
#include "ui/shell/workspace_parts.h"
#include "ui/view/camera_control.h"
#include "world/document.h"

namespace farsight::ui {

WorkspaceParts::WorkspaceParts(Workspace& workspace, Gpu& gpu)
    : viewport(workspace.open, gpu), overlays(workspace.document), selector(workspace.open, false) {}

Workspace::Workspace(Loaded loaded, Origin origin, ViewState first_view, Host& window, const Input& keys, Gpu& gpu)
    : open(std::move(loaded), std::move(origin), window),
      document(open.document()),
      view(std::move(first_view)),
      host(window),
      input(keys),
      parts_(std::make_unique<WorkspaceParts>(*this, gpu)) {
    for (const PanelEntry& entry : panel_table()) {
        if (is_met(entry.needs, &document)) (entry.side == Side::left ? parts_->left : parts_->right).add(entry, *this);
    }
}

Workspace::~Workspace() = default;

Viewport& Workspace::viewport() const {
    return parts_->viewport;
}

Panel* Workspace::panel(std::string_view title) const {
    Panel* found = parts_->left.find(title);
    return found ? found : parts_->right.find(title);
}

void Workspace::use_tool(std::string_view title) {
    if (auto* tools = dynamic_cast<EditPanel*>(panel("Edit"))) tools->choose(title);
    host.show_panel("Edit");
}

bool Workspace::edit_by_widget(std::string name, const OpenDocument::Commands& commands) {
    if (!std::exchange(widget_edits_, true)) open.commit();
    return open.extend(std::move(name), commands);
}

void Workspace::end_widget_edit_if_let_go() {
    if (!widget_edits_) return;
    if (input.pressed_even_if_captured(Key::escape)) {
        open.cancel();
        ImGui::ClearActiveID();
    } else if (ImGui::IsAnyItemActive() && !input.pressed(Button::left) && !input.pressed_even_if_captured(Key::tab)) {
        return;
    }
    open.commit();
    widget_edits_ = false;
}

void Workspace::jump_to(vec3 point, float radius) {
    if (std::isfinite(point.x + point.y + point.z + radius)) look_at(view.camera, document.ground, point, radius);
}

void Workspace::jump_to(PlacementId id) {
    const Placement* placement = document.find(id);
    if (!placement) return;
    open.select({id});
    const Instance* instance = scene().find(id);
    const Box bounds = instance ? scene().model(*instance).bounds : Box();
    if (bounds.empty()) return jump_to(placement->position);
    const Box placed = bounds.transformed(instance->transform);
    jump_to(placed.centre(), placed.radius());
}

void Workspace::use_preset(ViewPreset preset) {
    view.camera = preset_camera(scene(), preset, view.projection.size);
}

void Workspace::frame_selection() {
    Box box;
    for (const PlacementId id : open.selection()) {
        const Instance* instance = scene().find(id);
        if (!instance) continue;
        box.add(vec3(instance->transform[3]));
        if (const Box& bounds = scene().model(*instance).bounds; !bounds.empty())
            box.add(bounds.transformed(instance->transform));
    }
    if (box.empty()) return use_preset(ViewPreset::overview);
    jump_to(box.centre(), box.radius());
}

} // namespace farsight::ui
