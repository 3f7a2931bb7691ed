#include <cmath>

#include "scene/viewpoint.h"
#include "ui/kit/widgets.h"
#include "ui/panels/view_sections.h"
#include "ui/shell/workspace.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

void sun_rows(Workspace& workspace) {
    ViewOptions& options = workspace.view.options;
    Sun sun = atmosphere_of(workspace.scene(), options, workspace.view.camera).sun;
    // Shown as a compass bearing, as in scene files.
    float bearing = glm::mod(90 - sun.azimuth, 360.0f);
    const bool turned = slider("Sun azimuth", bearing, 0, 359, "%.0f°");
    tooltip("Where the sun stands, clockwise from north.");
    const bool raised = slider("Sun elevation", sun.elevation, 5, 90, "%.0f°");
    if (turned || raised) options.sun = Sun{.azimuth = 90 - bearing, .elevation = sun.elevation};
    if (options.sun && button("Reset the sun", -1)) options.sun.reset();
}

} // namespace

void shadow_section(Workspace& workspace) {
    ViewOptions& options = workspace.view.options;
    constexpr std::array<const char*, 3> modes{"Off", "Classic", "Enhanced"};
    int mode = static_cast<int>(options.shadows);
    if (segments(mode, modes)) options.shadows = static_cast<ShadowMode>(mode);
    slider("Shadow opacity", options.shadow_opacity, 0, 1);
    sun_rows(workspace);

    checkbox("Shadow map", options.shadow_map);
    tooltip("Sharp, moving shadows that also fall on other objects. Draws the nearby models a second time.");
    if (workspace.document.part<BakedShadow>()) {
        bool shown = !options.hide.baked_shadows;
        if (checkbox("The map's baked shadows", shown)) options.hide.baked_shadows = !shown;
        tooltip("war3map.shd, as the World Editor last calculated it.");
    }
}

} // namespace farsight::ui
