#include "ui/shell/bars.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "storage/game_data.h"
#include "ui/shell/actions.h"
#include "ui/shell/shell.h"
#include "ui/shell/workspace.h"
#include "ui/shell/workspace_parts.h"
#include "world/catalogue.h"
#include "world/document.h"
#include "world/water_level.h"

namespace farsight::ui {
namespace {

bool is_roomy() {
    return ImGui::GetWindowWidth() > px(740);
}

void next_group() {
    ImGui::SameLine(0, px(is_roomy() ? 14 : 8));
}

void camera_buttons(Workspace& workspace) {
    int preset = -1;
    if (segments(preset, std::array{"Game", "Overview", "Top"}, 0))
        workspace.use_preset(static_cast<ViewPreset>(preset));
    if (!workspace.document.landscape()) return;
    ImGui::SameLine(0, px(2));
    if (toggle_button("Fly", workspace.view.flying)) workspace.view.flying = !workspace.view.flying;
    tooltip("W A S D fly along the line of sight, and the right button looks around");
}

// At the right end.
void action_buttons(Shell& shell) {
    std::vector<const Action*> actions;
    float width = -px(4);
    for (const Action& action : all_actions()) {
        if (!action.button || !is_offered(action, shell)) continue;
        actions.push_back(&action);
        width += ImGui::CalcTextSize(action.button).x + 2 * ImGui::GetStyle().FramePadding.x + px(4);
    }
    align_right(width);
    for (const Action* action : actions) {
        if (action != actions.front()) ImGui::SameLine(0, px(4));
        if (toggle_button(action->button, action->checked && action->checked(shell)) && is_enabled(*action, shell))
            perform(*action, shell);
        const std::string keys = shortcut_text(*action);
        tooltip(keys.empty() ? action->label : fmt::format("{} ({})", action->label, keys));
    }
}

void art_buttons(ViewOptions& options) {
    int art = options.art == ArtMode::sd ? 0 : 1;
    if (segments(art, std::array{"SD", "HD"}, 0)) options.art = static_cast<ArtMode>(art);
    tooltip("Classic or Reforged art (H)");
}

void shadow_button(ViewOptions& options, bool roomy) {
    const bool enhanced = options.shadows == ShadowMode::enhanced;
    if (toggle_button(roomy ? "Enhanced shadows" : "Shadows", enhanced))
        options.shadows = enhanced ? ShadowMode::classic : ShadowMode::enhanced;
    mark("Enhanced shadows");
    tooltip("Darker shadows that follow the sun");
}

std::string tile_text(const Document& document, vec3 point) {
    const Heightfield& ground = document.ground;
    const ivec2 cell = ground.stored(ivec2(glm::floor((vec2(point) - ground.origin) / ground.spacing)));
    if (!document.map()) return fmt::format("Sample {}, {}", cell.x, cell.y);

    // The game paints the ground, and sets its level, at corners.
    const MapTerrain& terrain = document.map()->terrain;
    const ivec2 nearest = ground.stored(ivec2(glm::round((vec2(point) - ground.origin) / ground.spacing)));
    const Corner& corner = terrain.at(nearest.x, nearest.y);
    std::string line = fmt::format("Tile {}, {}", cell.x, cell.y);
    if (corner.ground < terrain.ground_ids.size()) {
        const FourCC id = terrain.ground_ids[corner.ground];
        const auto art = document.catalogue->ground(id);
        line += art && !art->name.empty() ? fmt::format("  ·  {} ({})", art->name, id.text()) : "  ·  " + id.text();
    }
    line += fmt::format("  ·  level {}", corner.layer);
    // Land raised out of the water keeps the flag.
    const bool wet = corner.water && corner.water_z(water_offset_of(document)) > point.z;
    for (const auto& [on, word] : {std::pair(corner.ramp, "ramp"), std::pair(wet, "water"),
                                   std::pair(corner.blight, "blight"), std::pair(corner.boundary, "boundary")}) {
        if (on) line += fmt::format("  ·  {}", word);
    }
    return line;
}

void draw_pointer_status(const Workspace& workspace) {
    const std::optional<vec3>& point = workspace.view.pointer.ground;
    if (!point) {
        const bool is_model = workspace.document.ground.empty();
        return text(is_model ? "Drag to turn  ·  wheel to zoom  ·  F1 for all shortcuts"
                             : "Right-drag to move  ·  middle-drag to turn  ·  wheel to zoom  ·  F1 for all shortcuts",
                    Tone::dim);
    }
    const std::string tile = tile_text(workspace.document, *point);
    text(tile);
    report("tile", tile);
    ImGui::SameLine(0, px(18));
    const std::string place =
        fmt::format("x {}   y {}   z {}", whole_text(point->x), whole_text(point->y), whole_text(point->z));
    text(place, Tone::dim);
    report("place", place);
}

bool link(const std::string& words, const char* name, std::string_view hint) {
    text(words, Tone::dim);
    mark(name);
    report(name, words);
    tooltip(hint);
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    return ImGui::IsItemClicked();
}

} // namespace

void draw_toolbar(Shell& shell, const Area& area) {
    Workspace& workspace = *shell.workspace();
    begin_area("toolbar", area, theme::panel, {px(8), std::floor((area.size().y - ImGui::GetFrameHeight()) / 2)});
    camera_buttons(workspace);
    next_group();
    art_buttons(workspace.view.options);
    if (!workspace.document.ground.empty()) {
        next_group();
        shadow_button(workspace.view.options, is_roomy());
    }
    next_group();
    if (toggle_button("Overlays", workspace.parts().overlays.any_shown(workspace))) ImGui::OpenPopup("overlays");
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, area.max.y});
    if (ImGui::BeginPopup("overlays", ImGuiWindowFlags_NoMove)) {
        overlay_items(workspace);
        ImGui::EndPopup();
    }
    action_buttons(shell);
    ImGui::End();
}

void draw_status_bar(Shell& shell, const Area& area) {
    begin_area("status", area, theme::bar, {px(12), std::floor((area.size().y - ImGui::GetTextLineHeight()) / 2)});
    if (const Workspace* workspace = shell.workspace()) {
        draw_pointer_status(*workspace);
        const FrameStats& stats = workspace->viewport().stats();
        const std::string speed = fmt::format("{} draw calls  ·  {:.1f} ms", count_text(stats.total().draw_calls),
                                              std::max(stats.cpu_ms, stats.gpu_ms));
        const std::string game = shell.game() ? shell.game()->describe() : "No game install";
        // The numbers get a fixed share, so that they do not push their neighbour about.
        if (align_right(ImGui::CalcTextSize(game.c_str()).x + px(190))) {
            if (link(game, "game", "Choose the Warcraft III install that art is taken from")) show_settings(shell);
        }
        if (align_right(ImGui::CalcTextSize(speed.c_str()).x) && link(speed, "speed", "Show where the time goes")) {
            shell.sidebars = true;
            shell.show_panel("Speed");
        }
    }
    ImGui::End();
}

} // namespace farsight::ui
