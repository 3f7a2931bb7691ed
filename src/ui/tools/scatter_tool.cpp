#include "ui/tools/scatter_tool.h"

#include <algorithm>

#include "formats/colour_codes.h"
#include "ui/shell/workspace.h"
#include "ui/tools/tool_shapes.h"
#include "world/appearance.h"

namespace farsight::ui {
namespace {

constexpr float narrowest_scatter = 0.5f;
constexpr float widest_scatter = 16;

} // namespace

void ScatterTool::toggle(FourCC type) {
    if (std::erase_if(scatter_.types, [type](const Scatter::Share& share) { return share.type == type; }) == 0)
        scatter_.types.push_back({type});
}

void ScatterTool::follow_types() {
    if (!picker_.take_type_change()) return;
    std::erase_if(scatter_.types, [this](const Scatter::Share& share) { return !picker_.find({.type = share.type}); });
}

void ScatterTool::draw(Workspace& workspace) {
    follow_types();
    const auto rows_below = static_cast<float>(std::max<std::size_t>(scatter_.types.size(), 1) + 4);
    if (std::optional<PaletteItem> clicked;
        picker_.draw(workspace, clicked, px(6) + rows_below * ImGui::GetFrameHeightWithSpacing()))
        toggle(clicked->type);
    draw_set();
    row_label("Action");
    if (int erases = erases_; segments(erases, std::array{"Add", "Remove"})) erases_ = erases == 1;
    slider("Radius", scatter_.radius, narrowest_scatter, widest_scatter, "%.1f", true);
    slider("Density", scatter_.density, 0.02f, 1);
    slider("Spacing", scatter_.spacing, 32, 1024, "%.0f", true);
    tooltip("Trees 128 apart, at full density, make a wood that nothing walks through.");
    hint_rows({{"[  ]", "Radius; or Ctrl+wheel"}, {"Shift", "Does the opposite"}});
}

void ScatterTool::draw_set() {
    report("scattering", std::to_string(scatter_.types.size()));
    if (scatter_.types.empty()) return note("Click the types to paint with.");
    std::optional<FourCC> dropped;
    for (Scatter::Share& share : scatter_.types) {
        const std::string name = without_colour_codes(
            open_.document().text(appearance_of(open_.document(), {.type = share.type}, ArtMode::sd).name));
        const float side = ImGui::GetFrameHeight();
        const float weight_width = px(56);
        const vec2 corner = vec(ImGui::GetCursorScreenPos());
        const float name_width = ImGui::GetContentRegionAvail().x - weight_width - side - px(6);
        ImGui::PushID(&share);
        draw_game_text(corner + vec2(0, ImGui::GetStyle().FramePadding.y), corner.x + name_width, name);
        ImGui::Dummy({name_width, side});
        ImGui::SameLine(0, px(3));
        ImGui::SetNextItemWidth(weight_width);
        ImGui::DragFloat("##weight", &share.weight, 0.05f, 0.1f, 100, "%.1f", ImGuiSliderFlags_AlwaysClamp);
        mark("weight/" + name);
        tooltip("Its weight: how often it is drawn, beside the others");
        ImGui::SameLine(0, px(3));
        if (ImGui::Button("×", {side, 0})) dropped = share.type;
        mark("drop/" + name);
        ImGui::PopID();
    }
    if (dropped) toggle(*dropped);
}

bool ScatterTool::update(const ToolInput& input, ToolOutput& output) {
    const Pointer& pointer = input.pointer;
    follow_types();
    scatter_.radius = std::clamp(scatter_.radius * radius_factor(input), narrowest_scatter, widest_scatter);
    if (!last_dab_) scatter_.erase = erases_ != ((input.modifiers & shift) != 0);
    if (last_dab_ && open_.in_step() && pointer.ground) paint_to(*pointer.ground);
    if (last_dab_ && (!pointer.held || !open_.in_step())) {
        open_.commit();
        last_dab_.reset();
    }
    if (!pointer.ground) return true;
    if (pointer.pressed && !scatter_.types.empty()) paint_to(*pointer.ground);

    if (scatter_.types.empty()) output.marks.hint = "Choose types in the palette first";
    output.overlays.decals.push_back(ring_decal(*pointer.ground, scatter_.radius * tile_size,
                                                scatter_.erase ? erasing_colour : adding_colour, input.px(2)));
    return true;
}

void ScatterTool::paint_to(vec2 point) {
    if (last_dab_ == point) return;
    const vec2 from = std::exchange(last_dab_, point).value_or(point);
    const int dabs = 1 + static_cast<int>(glm::distance(from, point) / (scatter_.radius * tile_size / 2));
    open_.extend(scatter_.erase ? "Erase" : "Scatter", [&](EditSession& session) {
        for (int i = 1; i <= dabs; ++i)
            scatter_objects(session, *rules_.get(), scatter_, glm::mix(from, point, static_cast<float>(i) / dabs));
    });
}

std::unique_ptr<Tool> make_scatter_tool(OpenDocument& open) {
    return std::make_unique<ScatterTool>(open);
}

} // namespace farsight::ui
