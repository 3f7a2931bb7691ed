#include "ui/kit/widgets.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <array>
#include <cmath>
#include <vector>

#include "formats/colour_codes.h"
#include "formats/image.h"
#include "gl/objects.h"
#include "ui/kit/compat.h"
#include "ui/kit/gui.h"
#include "ui/kit/theme.h"

namespace farsight::ui {
namespace {

std::string hidden(const char* label) {
    return fmt::format("##{}", label);
}

std::string_view shown_part(std::string_view label) {
    return label.substr(0, label.find("##"));
}

bool marked(std::string_view name, bool used) {
    mark(name);
    return used;
}

ImVec2 button_size(float width) {
    return {width < 0 ? ImGui::GetContentRegionAvail().x : width, 0};
}

int grow_string(ImGuiInputTextCallbackData* data) {
    auto& target = *static_cast<std::string*>(data->UserData);
    target.resize(data->BufTextLen);
    data->Buf = target.data();
    return 0;
}

bool edit_string(const char* id, const char* hint, std::string& value) {
    need_glyphs(value);
    return ImGui::InputTextWithHint(id, hint, value.data(), value.capacity() + 1,
                                    ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_AutoSelectAll, grow_string,
                                    &value);
}

void draw_chevron(vec2 centre, bool down, ImU32 colour) {
    const float reach = px(4);
    const vec2 along = down ? vec2(0, 1) : vec2(1, 0);
    const vec2 across(along.y, along.x);
    const std::array points{im(centre + (across - along * 0.5f) * reach), im(centre + along * 0.5f * reach),
                            im(centre - (across + along * 0.5f) * reach)};
    for (const ImVec2 end : {points[0], points[2]})
        ImGui::GetWindowDrawList()->AddLine(end, points[1], colour, 1.5f * Gui::current().scale());
}

// A slider as a bar that fills, because ImGui's handle would cover the number.
template <class Slider>
bool filling_slider(const char* label, float share, Slider&& slider) {
    row_label(label);
    const vec2 corner = vec(ImGui::GetCursorScreenPos());
    const vec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(im(corner), im(corner + size), ImGui::GetColorU32(theme::control), px(4));
    canvas.PushClipRect(im(corner), im(corner + size * vec2(share > 0 ? std::min(share, 1.0f) : 0, 1)), true);
    canvas.AddRectFilled(im(corner), im(corner + size), ImGui::GetColorU32(theme::with_alpha(theme::chosen, 190)),
                         px(4));
    canvas.PopClipRect();
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive})
        ImGui::PushStyleColor(part, ImU32{0});
    for (const ImGuiCol part : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive})
        ImGui::PushStyleColor(part, theme::with_alpha(theme::ink, 18));
    const bool changed = marked(label, slider(hidden(label).c_str()));
    ImGui::PopStyleColor(5);
    return changed;
}

} // namespace

bool section(const char* label, bool open_at_first, bool reveal) {
    if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y + ImGui::GetScrollY()) {
        ImGui::Dummy({0, 0});
        ImGui::Separator();
    }
    const std::string id = fmt::format("section/{}", label);
    bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(id.c_str()), open_at_first);
    const vec2 corner = vec(ImGui::GetCursorScreenPos());
    const vec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0f), ImGui::GetTextLineHeight() + px(4));
    if (marked(id, ImGui::InvisibleButton(id.c_str(), im(size)))) open = !open;
    if (reveal) {
        open = true;
        ImGui::SetScrollHereY(0);
    }
    draw_chevron(corner + vec2(size.x - px(7), size.y / 2), open, ImGui::IsItemHovered() ? theme::ink : theme::dim);
    Gui::current().fonts.push(Face::strong);
    draw_game_text(corner + vec2(0, px(2)), corner.x + size.x - px(16), shown_part(label));
    ImGui::PopFont();
    return open;
}

bool button(const char* label, float width) {
    need_glyphs(label);
    return marked(label, ImGui::Button(label, button_size(width)));
}

bool primary_button(const char* label, float width) {
    return toggle_button(label, true, width);
}

bool toggle_button(const char* label, bool on, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, on ? theme::chosen : theme::control);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? theme::chosen_hovered : theme::hovered);
    const bool used = button(label, width);
    ImGui::PopStyleColor(2);
    return used;
}

bool checkbox(const char* label, bool& value) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(2, 2));
    const bool changed = marked(label, ImGui::Checkbox(label, &value));
    ImGui::PopStyleVar();
    return changed;
}

void row_label(const char* label) {
    ImGui::AlignTextToFramePadding();
    field_label(shown_part(label));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

bool slider(const char* label, float& value, float low, float high, const char* format, bool logarithmic) {
    const int flags = ImGuiSliderFlags_AlwaysClamp | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    // ImGui starts a logarithmic scale at the last digit shown.
    const float least = std::max(low, std::pow(0.1f, static_cast<float>(ImParseFormatPrecision(format, 3))));
    const float share = logarithmic ? std::log(value / least) / std::log(high / least) : (value - low) / (high - low);
    return filling_slider(label, share,
                          [&](const char* id) { return ImGui::SliderFloat(id, &value, low, high, format, flags); });
}

bool slider(const char* label, int& value, int low, int high) {
    const float share = static_cast<float>(value - low) / static_cast<float>(std::max(high - low, 1));
    return filling_slider(label, share, [&](const char* id) {
        return ImGui::SliderInt(id, &value, low, high, "%d", ImGuiSliderFlags_AlwaysClamp);
    });
}

bool combo(const char* label, int& index, std::span<const char* const> choices) {
    row_label(label);
    return bare_combo(label, index, choices, -1);
}

bool bare_combo(const char* name, int& index, std::span<const char* const> choices, float width) {
    const vec2 corner = vec(ImGui::GetCursorScreenPos());
    const vec2 size(button_size(width).x, ImGui::GetFrameHeight());
    ImGui::SetNextItemWidth(size.x);
    ImGui::SetNextWindowSizeConstraints({std::max(size.x, px(170)), 0}, {FLT_MAX, px(340)});
    const char* current = index >= 0 && index < std::ssize(choices) ? choices[index] : "";
    bool changed = false;
    const bool open = ImGui::BeginCombo(hidden(name).c_str(), "", ImGuiComboFlags_NoArrowButton);
    for (int i = 0; open && i < std::ssize(choices); ++i) {
        ImGui::PushID(i);
        if (list_row(choices[i], {}, i == index)) {
            changed = i != index;
            index = i;
        }
        if (i == index && ImGui::IsWindowAppearing()) ImGui::SetScrollHereY();
        ImGui::PopID();
    }
    if (open) ImGui::EndCombo();
    if (!open) mark(name);
    draw_game_text(corner + vec(ImGui::GetStyle().FramePadding), corner.x + size.x - px(22), current);
    draw_chevron(corner + vec2(size.x - px(13), size.y / 2), true, theme::dim);
    return changed;
}

bool combo(const char* label, int& index, std::span<const std::string> choices) {
    std::vector<const char*> names;
    for (const std::string& choice : choices) names.push_back(choice.c_str());
    return combo(label, index, names);
}

bool text_area(const char* label, std::string& value, int lines) {
    text(shown_part(label), Tone::dim);
    need_glyphs(value);
    const ImVec2 size(ImGui::GetContentRegionAvail().x,
                      ImGui::GetTextLineHeight() * static_cast<float>(lines) + px(10));
    return marked(label, ImGui::InputTextMultiline(hidden(label).c_str(), value.data(), value.capacity() + 1, size,
                                                   ImGuiInputTextFlags_CallbackResize, grow_string, &value));
}

bool number_row(const char* label, float& value, float speed, const char* format) {
    row_label(label);
    float typed = value;
    const bool changed = marked(label, ImGui::DragFloat(hidden(label).c_str(), &typed, speed, 0, 0, format));
    if (changed && std::isfinite(typed)) value = typed;
    report(label, fmt::format("{:.2f}", value));
    return changed && std::isfinite(typed);
}

bool number_row(const char* label, int& value, int low, int high, const char* format) {
    row_label(label);
    const float speed = high > 1000 ? 2 : 0.1f;
    const bool changed = marked(
        label, ImGui::DragInt(hidden(label).c_str(), &value, speed, low, high, format, ImGuiSliderFlags_AlwaysClamp));
    report(label, std::to_string(value));
    return changed;
}

bool text_input(const char* label, std::string& value) {
    row_label(label);
    return marked(label, edit_string(hidden(label).c_str(), "", value));
}

bool segments(int& index, std::span<const char* const> choices, float width) {
    const float gap = px(2);
    const auto count = static_cast<float>(choices.size());
    const float each = width == 0 ? 0 : (button_size(width).x - gap * (count - 1)) / count;
    const int before = index;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(px(width == 0 ? 10 : 1), ImGui::GetStyle().FramePadding.y));
    ImGui::BeginGroup();
    for (int i = 0; i < std::ssize(choices); ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        if (toggle_button(choices[i], i == before, std::floor(each))) index = i;
    }
    ImGui::EndGroup();
    ImGui::PopStyleVar();
    return index != before;
}

bool button_grid(int& index, std::span<const char* const> choices, int columns) {
    const float gap = px(3);
    const auto count = static_cast<float>(columns);
    const float width = std::floor((ImGui::GetContentRegionAvail().x - gap * (count - 1)) / count);
    const int before = index;
    bool clicked = false;
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(gap, gap));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(px(1), ImGui::GetStyle().FramePadding.y));
    for (int i = 0; i < std::ssize(choices); ++i) {
        if (i % columns != 0) ImGui::SameLine();
        if (!toggle_button(choices[i], i == before, width)) continue;
        index = i;
        clicked = true;
    }
    ImGui::PopStyleVar(2);
    ImGui::EndGroup();
    return clicked;
}

bool search_box(const char* hint, std::string& value) {
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    return marked(hint, edit_string(hidden(hint).c_str(), hint, value));
}

bool list_row(std::string_view coded, std::string_view detail, bool selected) {
    const vec2 corner = vec(ImGui::GetCursorScreenPos());
    float right = corner.x + ImGui::GetContentRegionAvail().x;
    ImGui::PushID(coded.data(), coded.data() + coded.size());
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, selected ? theme::chosen_hovered : theme::hovered);
    const bool clicked = ImGui::Selectable("##row", selected);
    ImGui::PopStyleColor();
    ImGui::PopID();
    if (Gui::current().probe) mark(without_colour_codes(coded));
    if (!ImGui::IsItemVisible()) return clicked;
    if (!detail.empty()) {
        const float width = ImGui::CalcTextSize(detail.data(), detail.data() + detail.size()).x;
        const float left = std::max(right - width, glm::mix(corner.x, right, 0.45f));
        draw_game_text({left, corner.y}, right + 1, detail, selected ? Tone::normal : Tone::dim);
        right = left - px(8);
    }
    draw_game_text(corner, right, coded, Tone::normal, selected);
    return clicked;
}

bool begin_menu(const char* label, bool enabled) {
    const bool open = ImGui::BeginMenu(label, enabled);
    if (!open) mark(fmt::format("menu/{}", label));
    return open;
}

bool menu_item(const char* label, const char* shortcut, bool checked, bool enabled) {
    need_glyphs(label);
    return marked(label, ImGui::MenuItem(label, shortcut, checked, enabled));
}

DialogAnswer dialog_buttons(const char* accept, const char* cancel) {
    const float width = px(96);
    const float needed = accept && cancel ? 2 * width + ImGui::GetStyle().ItemSpacing.x : width;
    DialogAnswer answer = pressed_in_dialog(Key::escape) ? DialogAnswer::cancel : DialogAnswer::none;
    ImGui::Spacing();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - needed, 0.0f));
    if (cancel && button(cancel, width)) answer = DialogAnswer::cancel;
    if (cancel && accept) ImGui::SameLine();
    if (accept && primary_button(accept, width)) answer = DialogAnswer::accept;
    return answer;
}

bool third_button(const char* label) {
    ImGui::SameLine(ImGui::GetCursorStartPos().x);
    return button(label, px(96));
}

bool pressed_in_dialog(Key key) {
    return !ImGui::IsWindowAppearing() && Gui::current().input.pressed_even_if_captured(key);
}

void visible_rows(std::size_t count, const std::function<void(int)>& row) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            row(i);
            ImGui::PopID();
        }
    }
}

void begin_list(const char* id, float height) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(8, 6));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::bar);
    ImGui::PushStyleColor(ImGuiCol_Border, theme::bar);
    const float rest = std::max(ImGui::GetContentRegionAvail().y, px(90));
    compat::begin_framed_child(id, {0, height == 0 ? rest : height});
    ImGui::PopStyleColor(2);
    ImGui::PopStyleVar();
}

struct Picture::Texture {
    gl::Texture object;
};

Picture::Picture(const Image& image) : size_(image.width, image.height) {
    if (image.empty()) return;
    const ivec2 size(image.width, image.height);
    texture_ = std::make_shared<Texture>(gl::make_texture({.size = size, .levels = gl::full_mip_count(size)}));
    const GLuint id = texture_->object.id();
    glTextureSubImage2D(id, 0, 0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    glGenerateTextureMipmap(id);
}

ImTextureID Picture::id() const {
    if (!texture_) return compat::texture_id(0);
    Gui::current().keep_for_frame(texture_);
    return compat::texture_id(texture_->object.id());
}

void Picture::draw(vec2 room) const {
    if (empty()) return ImGui::Dummy(im(room));
    ImGui::Image(id(), im(glm::round(size_ * std::min(room.x / size_.x, room.y / size_.y))));
}

void mark(std::string_view name) {
    std::optional<Probe>& probe = Gui::current().probe;
    if (!probe) return;
    if (!shown_part(name).empty()) name = shown_part(name);
    for (const std::string_view dots : {"…", "..."}) {
        if (name.ends_with(dots)) name.remove_suffix(dots.size());
    }
    const ImRect shown = ImGui::GetCurrentWindowRead()->ClipRect;
    const ImRect item(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const float middle = item.GetCenter().y;
    const int scroll = middle < shown.Min.y ? -1 : middle >= shown.Max.y ? 1 : 0;
    const ImRect& area = scroll == 0 ? item : shown;
    probe->widgets[std::string(name)] = {{vec(area.Min), vec(area.Max)}, scroll};
}

void report(std::string_view name, std::string_view value) {
    if (std::optional<Probe>& probe = Gui::current().probe) probe->values[std::string(name)] = value;
}

} // namespace farsight::ui
