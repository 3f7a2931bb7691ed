#include "ui/panels/inspector.h"

#include <fmt/format.h>

#include "formats/colour_codes.h"
#include "scene/scene.h"
#include "ui/kit/widgets.h"
#include "ui/panels/object_text.h"
#include "ui/panels/panel.h"
#include "ui/shell/workspace.h"
#include "world/document.h"
#include "world/team_colours.h"

namespace farsight::ui {
namespace {

void identity_rows(const Workspace& workspace, const Placement& placement, const Instance& instance) {
    const Appearance& appearance = workspace.scene().appearance(instance);
    if (placement.kind != PlacementKind::model) {
        std::string type = placement.type.text();
        if (appearance.base_type && appearance.base_type != placement.type)
            type += fmt::format(", based on {}", appearance.base_type.text());
        field("Type id", type);
        field("Kind", name_of(appearance.category));
    }
    field("Number", fmt::format("#{}", placement.id));
    if (placement.kind == PlacementKind::unit) {
        const std::string owner = player_name(workspace.document, placement.owner);
        field_label("Owner");
        swatch(team_colour(instance.team));
        game_text(owner);
        report("Owner", without_colour_codes(owner));
    }
}

class Inspector final : public Panel {
public:
    void draw(Workspace& workspace) override {
        const PlacementId id = workspace.open.selection().empty() ? 0 : workspace.open.selection().front();
        if (!workspace.scene().find(id)) {
            heading("Nothing is selected");
            return note("Click an object in the view, or in the Objects list, to see its model, textures and cost.");
        }
        draw_title(workspace, id);
        for (const InspectorSection& entry : sections_) {
            // The section before may have changed it.
            const Placement* found = workspace.document.find(id);
            if (!found || (entry.applies && !entry.applies(workspace.document, *found)) || !section(entry.title))
                continue;
            // Text that is half typed must not land on the next object selected.
            ImGui::PushID(static_cast<int>(id));
            entry.rows(workspace, Placement(*found));
            ImGui::PopID();
        }
    }

private:
    static void draw_title(const Workspace& workspace, PlacementId id) {
        const Instance& instance = *workspace.scene().find(id);
        const std::string name = object_name(workspace.scene(), instance);
        title(name);
        report("Name", without_colour_codes(name));
        if (workspace.open.selection().size() > 1)
            text(fmt::format("and {} more", count_text(workspace.open.selection().size() - 1)), Tone::dim);
        identity_rows(workspace, *workspace.document.find(id), instance);
    }

    std::vector<InspectorSection> sections_ = inspector_table();
};

} // namespace

std::unique_ptr<Panel> make_inspector(Workspace&) {
    return std::make_unique<Inspector>();
}

} // namespace farsight::ui
