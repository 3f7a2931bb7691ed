#include <array>

#include "ui/kit/widgets.h"
#include "ui/panels/light_section.h"
#include "ui/panels/panel.h"
#include "ui/panels/view_sections.h"
#include "ui/shell/workspace.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

void picture_rows(Workspace& workspace) {
    ViewOptions& options = workspace.view.options;
    int art = static_cast<int>(options.art);
    if (combo("Art", art, std::array{"Classic (SD)", "Reforged (HD)", "Definitive (DE)"}))
        options.art = static_cast<ArtMode>(art);
    slider("Field of view", workspace.view.camera.fov, 15, 100, "%.0f°");
    bool smooth = options.samples > 1;
    if (checkbox("Anti-aliasing", smooth)) options.samples = smooth ? ViewOptions().samples : 1;
}

void shown_checkbox(const char* label, bool& hidden) {
    ImGui::TableNextColumn();
    bool shown = !hidden;
    if (checkbox(label, shown)) hidden = !shown;
}

void layer_rows(const Document& document, Hidden& hide) {
    if (!ImGui::BeginTable("layers", 2)) return;
    shown_checkbox("Models", hide.models);
    shown_checkbox("Particles", hide.particles);
    if (!document.ground.empty()) {
        shown_checkbox("Ground", hide.terrain);
        shown_checkbox("Water", hide.water);
        shown_checkbox("Decals", hide.decals);
        shown_checkbox("Fog", hide.fog);
    }
    if (document.map()) {
        shown_checkbox("Sky", hide.sky);
        shown_checkbox("Weather", hide.weather);
        shown_checkbox("Lamps", hide.lights);
        tooltip("The light of torches and other models");
        shown_checkbox("Helpers", hide.helpers);
        tooltip("Pathing blockers and other things that the game does not show");
    }
    ImGui::EndTable();
}

class ViewPanel final : public Panel {
public:
    void draw(Workspace& workspace) override {
        if (section("Picture")) picture_rows(workspace);
        if (!workspace.document.landscape() && section("Light")) light_.draw(workspace);
        if (section("Layers")) layer_rows(workspace.document, workspace.view.options.hide);
        if (workspace.document.ground.empty()) return;
        if (section("Shadows")) shadow_section(workspace);
        if (section("Terrain")) terrain_section(workspace);
    }
    void update(Workspace& workspace, bool /*in_front*/) override { light_.run_day(workspace); }

private:
    LightSection light_;
};

} // namespace

std::unique_ptr<Panel> make_view_panel(Workspace&) {
    return std::make_unique<ViewPanel>();
}

} // namespace farsight::ui
