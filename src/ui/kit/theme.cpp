#include "ui/kit/theme.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace farsight::ui::theme {
namespace {

float luminance_of(ImU32 colour) {
    const auto linear = [](float v) { return v <= 0.04045f ? v / 12.92f : std::pow((v + 0.055f) / 1.055f, 2.4f); };
    const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
    return 0.2126f * linear(parts.x) + 0.7152f * linear(parts.y) + 0.0722f * linear(parts.z);
}

} // namespace

float contrast(ImU32 a, ImU32 b) {
    const float ratio = (luminance_of(a) + 0.05f) / (luminance_of(b) + 0.05f);
    return std::max(ratio, 1 / ratio);
}

ImU32 readable_on(ImU32 background, ImU32 colour) {
    constexpr int steps = 20;
    const ImVec4 own = ImGui::ColorConvertU32ToFloat4(colour);
    for (int step = 1; step <= steps && contrast(colour, background) < least_contrast; ++step) {
        const auto paler = [step](float part) { return std::lerp(part, 1.0f, static_cast<float>(step) / steps); };
        colour = ImGui::ColorConvertFloat4ToU32({paler(own.x), paler(own.y), paler(own.z), own.w});
    }
    return colour;
}

void apply(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {4, 3};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 11;
    style.GrabMinSize = 8;
    style.WindowMinSize = {8, 8};
    style.WindowBorderSize = 0;
    style.WindowRounding = 0;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
    style.PopupRounding = style.ScrollbarRounding = 6;
    style.DisabledAlpha = 0.45f;
    style.ScaleAllSizes(scale);

    const auto paint = [&style](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    paint(ink, {ImGuiCol_Text});
    paint(dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(bar, {ImGuiCol_MenuBarBg, ImGuiCol_TableHeaderBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(panel, {ImGuiCol_WindowBg});
    paint(popup, {ImGuiCol_PopupBg});
    paint(control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab});
    paint(line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    paint(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                    ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_TabHovered});
    paint(chosen, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    paint(accent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_PlotLines});
    paint(with_alpha(accent, 130), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(with_alpha(ink, 8), {ImGuiCol_TableRowBgAlt});
    paint(with_alpha(backdrop, 150), {ImGuiCol_ModalWindowDimBg});
    paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow});
    ImGui::GetStyle() = style;
}

} // namespace farsight::ui::theme
