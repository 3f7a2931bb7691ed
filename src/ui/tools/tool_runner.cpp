#include "ui/tools/tool_runner.h"

#include "ui/kit/gui.h"
#include "ui/shell/workspace.h"
#include "ui/shell/workspace_parts.h"
#include "ui/tools/mirroring.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

Tool* tool_on_offer(const WorkspaceParts& parts) {
    Tool* left = parts.left.tool();
    Tool* right = parts.right.tool();
    return right && (parts.right_is_newer || !left) ? right : left;
}

} // namespace

ToolInput tool_input(const Workspace& workspace) {
    const ViewState& view = workspace.view;
    return {.pointer = view.pointer,
            .view = view.projection,
            .camera_target = view.camera.target,
            .hidden = view.options.hide,
            .modifiers = workspace.input.modifiers(),
            .key = workspace.input.pressed_key(),
            .wheel = view.pointer.over ? workspace.input.wheel() : 0,
            .now = workspace.host.now(),
            .scale = Gui::current().scale(),
            .snap = view.snap};
}

void run_tools(Workspace& workspace, bool sidebars_shown) {
    if (workspace.document.ground.empty()) return;
    WorkspaceParts& parts = workspace.parts();
    const ToolInput input = tool_input(workspace);
    const Pointer& pointer = input.pointer;
    if (pointer.pressed || (!pointer.held && !pointer.released))
        parts.tool_in_hand = sidebars_shown ? tool_on_offer(parts) : nullptr;
    if (pointer.pressed) workspace.open.commit();
    if (input.key == Key::escape && pointer.held) workspace.open.cancel();

    ToolOutput output;
    Tool* tool = workspace.open.locked() ? nullptr : parts.tool_in_hand;
    if (!tool || !tool->update(input, output)) parts.selector.update(input, output);
    show_symmetry(workspace, tool == workspace.panel("Edit")->tool(), output);
    if (pointer.held && workspace.open.in_step()) workspace.host.stay_awake();
    workspace.view.overlays = std::move(output.overlays);
    workspace.view.marks = std::move(output.marks);
    workspace.view.previews = std::move(output.previews);
}

} // namespace farsight::ui
