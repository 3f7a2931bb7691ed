#include <fmt/format.h>

#include <array>
#include <cmath>

#include "storage/game_data.h"
#include "ui/session.h"
#include "ui/shell.h"
#include "world/catalogue.h"
#include "world/water_level.h"

namespace farsight::ui {
namespace {

void next_group() {
    ImGui::SameLine(0, px(ImGui::GetWindowWidth() > px(600) ? 14 : 8));
}

void camera_buttons(Session& session) {
    int preset = -1;
    if (segments(preset, std::array{"Game", "Overview", "Top"}, 0)) session.use_preset(static_cast<ViewPreset>(preset));
    if (!session.document->landscape()) return;
    ImGui::SameLine(0, px(2));
    if (toggle_button("Fly", session.viewport.flying)) session.viewport.flying = !session.viewport.flying;
    tooltip("W A S D fly along the line of sight, and the right button looks around");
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
    const std::optional<vec3>& point = workspace.pointer.ground;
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
    text(fmt::format("x {:.0f}   y {:.0f}   z {:.0f}", point->x, point->y, point->z), Tone::dim);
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
    Session& session = *shell.session();
    Workspace& workspace = session.workspace;
    begin_area("toolbar", area, theme::panel, {px(8), std::floor((area.size().y - ImGui::GetFrameHeight()) / 2)});
    camera_buttons(session);
    next_group();
    art_buttons(workspace.options);
    if (!workspace.document.ground.empty()) {
        next_group();
        shadow_button(workspace.options, area.size().x > px(600));
    }
    next_group();
    if (toggle_button("Overlays", shell.overlays != OverlayChoice())) ImGui::OpenPopup("overlays");
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, area.max.y});
    if (ImGui::BeginPopup("overlays", ImGuiWindowFlags_NoMove)) {
        overlay_checkboxes(workspace.document, shell.overlays);
        if (workspace.input.pressed_even_if_captured(Key::escape)) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    if (align_right(px(60))) {
        if (button(workspace.playing ? "Pause##toolbar" : "Play##toolbar", px(60)))
            workspace.playing = !workspace.playing;
        tooltip("While paused, the window draws only when something changes (Space)");
    }
    ImGui::End();
}

void draw_status_bar(Shell& shell, const Area& area) {
    begin_area("status", area, theme::bar, {px(12), std::floor((area.size().y - ImGui::GetTextLineHeight()) / 2)});
    if (const Session* session = shell.session()) {
        draw_pointer_status(session->workspace);
        const FrameStats& stats = session->viewport.stats();
        const std::string speed = fmt::format("{} draw calls  ·  {:.1f} ms", count_text(stats.total().draw_calls),
                                              std::max(stats.cpu_ms, stats.gpu_ms));
        const std::string game = shell.game() ? shell.game()->describe() : "No game install";
        // The numbers get a fixed share, so that they do not push their neighbour about.
        if (align_right(ImGui::CalcTextSize(game.c_str()).x + px(190))) {
            if (link(game, "game", "Choose the Warcraft III install that art is taken from"))
                shell.settings_open = true;
        }
        if (align_right(ImGui::CalcTextSize(speed.c_str()).x) && link(speed, "speed", "Show where the time goes")) {
            shell.sidebars = true;
            shell.show_panel("Speed");
        }
    }
    ImGui::End();
}

} // namespace farsight::ui
