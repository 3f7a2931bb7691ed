#include <fmt/format.h>

#include "ui/kit/widgets.h"
#include "ui/panels/view_sections.h"
#include "ui/shell/workspace.h"
#include "ui/view/viewport.h"
#include "world/document.h"

namespace farsight::ui {
namespace {

void view_distance_rows(Workspace& workspace) {
    const Document& document = workspace.document;
    float& chosen = workspace.view.options.view_distance;
    const float spacing = document.ground.spacing;
    const float longest = 4 * glm::length(document.ground.period());

    // A map has no limit of its own, which the slider's far end stands for.
    float distance = chosen > 0 ? chosen : document.landscape() ? document.landscape()->view_distance : longest;
    const bool unlimited = chosen <= 0 && !document.landscape();
    if (slider("View distance", distance, std::min(16 * spacing, longest / 2), longest, unlimited ? "no limit" : "%.0f",
               true))
        chosen = distance >= longest && !document.landscape() ? 0 : distance;
    tooltip("Fog hides the ground and everything on it from here on.");
    if (chosen > 0 && button("Reset view distance", -1)) chosen = 0;
}

} // namespace

void terrain_section(Workspace& workspace) {
    if (workspace.document.ground.empty()) {
        note("This document has no ground.");
        return;
    }
    ViewOptions& options = workspace.view.options;
    slider("Pixel error", options.terrain_error, 0, 32, options.terrain_error > 0 ? "%.2f px" : "full detail", true);
    tooltip("No height sample is drawn further than this from its true place on screen.");
    view_distance_rows(workspace);
    checkbox("Wireframe", options.terrain_wireframe);
    checkbox("Colour by level", options.terrain_levels);
    tooltip("Red is the finest, then yellow, green and blue.");
    checkbox("Freeze", options.terrain_frozen);
    tooltip("Keeps the triangles of the present view while the camera moves on.");

    const FrameStats& stats = workspace.viewport().stats();
    field("Ground triangles", count_text(stats.ground_triangles));
    if (stats.ground_error > options.terrain_error && !options.terrain_frozen)
        field("Too many; error used", fmt::format("{:.2f} px", stats.ground_error));
    field("Tessellation", fmt::format("{:.2f} ms", stats.tessellate_ms));
}

} // namespace farsight::ui
