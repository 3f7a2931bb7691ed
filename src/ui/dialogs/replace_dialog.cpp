#include <fmt/format.h>

#include <algorithm>

#include "edit/arrange.h"
#include "ui/shell/workspace.h"
#include "ui/tools/type_picker.h"

namespace farsight::ui {
namespace {

struct ReplaceDialog {
    bool operator()() {
        note(summary, Tone::normal);
        const float height = std::clamp(ImGui::GetIO().DisplaySize.y - px(260), px(100), px(340));
        const bool clicked = picker->draw(*workspace, chosen, 0, height);
        // The click is reported as the button comes up, and ImGui knows a double click only as it goes down.
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
            double_click = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        draw_game_text(vec(ImGui::GetCursorScreenPos()), ImGui::GetItemRectMax().x,
                       chosen ? chosen->name : "Choose a type", chosen ? Tone::accent : Tone::dim);
        ImGui::NewLine();
        const DialogAnswer answer = dialog_buttons("Replace");
        const bool confirmed = answer == DialogAnswer::accept || (clicked && double_click);
        if (!confirmed || !chosen) return answer == DialogAnswer::cancel;

        Placement like{.kind = chosen->kind, .type = chosen->type};
        like.model = chosen->model;
        OpenDocument& open = workspace->open;
        open.edit("Replace", [&](EditSession& session) { replace_objects(session, open.selection(), like); });
        return true;
    }

    Workspace* workspace;
    std::shared_ptr<TypePicker> picker;
    std::string summary;
    std::optional<PaletteItem> chosen;
    bool double_click = false;
};

} // namespace

void show_replace(Workspace& workspace) {
    const std::vector<PlacementId>& ids = workspace.open.selection();
    const auto kind_of = [&workspace](PlacementId id) { return workspace.document.find(id)->kind; };
    const PlacementKind kind = kind_of(ids.front());
    if (kind == PlacementKind::terrain_doodad) return workspace.host.notify("A terrain doodad cannot be replaced");
    const auto count = static_cast<std::size_t>(std::ranges::count(ids, kind, kind_of));
    std::string summary = count == 1
                              ? "The object keeps its place, facing and size."
                              : fmt::format("The {} objects keep their place, facing and size.", count_text(count));
    if (count < ids.size())
        summary += fmt::format(" Only {} are replaced.", kind == PlacementKind::unit ? "units and items" : "doodads");
    workspace.host.show_dialog(
        {"Replace", ReplaceDialog{&workspace, std::make_shared<TypePicker>(workspace.open, kind), summary}, 620});
}

} // namespace farsight::ui
