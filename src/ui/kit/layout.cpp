#include "ui/kit/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace farsight::ui {
namespace {

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav;
constexpr ImGuiWindowFlags no_scrolling = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

float width_of_tabs(std::span<const std::string_view> titles) {
    float width = 0;
    for (const std::string_view words : titles)
        width += ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
    return width;
}

// The fewest rows, of like counts, in which the titles stand apart.
std::vector<std::span<const std::string_view>> tab_rows(std::span<const std::string_view> titles, float width) {
    const auto fits = [width](std::span<const std::string_view> row) {
        return row.size() == 1 || width_of_tabs(row) + px(10) * static_cast<float>(row.size()) <= width;
    };
    std::vector<std::span<const std::string_view>> rows;
    for (std::size_t count = 1; count <= titles.size(); ++count) {
        const auto start = [&](std::size_t row) { return (row * titles.size() + count - 1) / count; };
        rows.clear();
        for (std::size_t row = 0; row < count; ++row)
            rows.push_back(titles.subspan(start(row), start(row + 1) - start(row)));
        if (std::ranges::all_of(rows, fits)) break;
    }
    return rows;
}

} // namespace

Area Area::take_top(float height) {
    min.y += height;
    return {{min.x, min.y - height}, {max.x, min.y}};
}

Area Area::take_bottom(float height) {
    max.y -= height;
    return {{min.x, max.y}, {max.x, max.y + height}};
}

Area Area::take_left(float width) {
    min.x += width;
    return {{min.x - width, min.y}, {min.x, max.y}};
}

Area Area::take_right(float width) {
    max.x -= width;
    return {{max.x, min.y}, {max.x + width, max.y}};
}

void begin_area(const char* id, const Area& area, ImU32 background, ImVec2 padding, bool scrolls) {
    ImGui::SetNextWindowPos(im(area.min));
    ImGui::SetNextWindowSize(im(glm::max(area.size(), 1.0f)));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
    ImGui::Begin(id, nullptr, fixed | ImGuiWindowFlags_NoBringToFrontOnFocus | (scrolls ? 0 : no_scrolling));
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

void begin_card(const char* id, vec2 position, vec2 pivot, float width, bool takes_input) {
    ImGui::SetNextWindowPos(im(glm::floor(position)), ImGuiCond_Always, im(pivot));
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, theme::with_alpha(theme::popup, 245));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(16, 12));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin(id, nullptr, fixed | no_scrolling | (takes_input ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::PopStyleVar(3);
    ImGui::PopStyleColor();
}

bool tab_strip(const char* id, Area& room, std::span<const std::string_view> titles, std::size_t& current) {
    const std::vector<std::span<const std::string_view>> rows = tab_rows(titles, room.size().x - px(8));
    const float row_height = px(rows.size() > 1 ? 27 : bar_height);
    const Area area = room.take_top(row_height * static_cast<float>(rows.size()));
    begin_area(id, area, theme::panel, {0, 0});
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled({area.min.x, area.max.y - 1}, im(area.max), theme::line);

    const std::size_t before = current;
    bool clicked = false;
    std::size_t index = 0;
    float top = area.min.y;
    for (const std::span<const std::string_view> row : rows) {
        const float margin =
            std::floor((area.size().x - px(8) - width_of_tabs(row)) / static_cast<float>(row.size()) / 2);
        const float bottom = top + row_height;
        float left = area.min.x + px(4);
        for (const std::string_view words : row) {
            const std::string name = fmt::format("tab/{}", words);
            const float width = std::max(width_of_tabs({&words, 1}) + 2 * margin, 1.0f);
            ImGui::SetCursorScreenPos({left, top});
            if (ImGui::InvisibleButton(name.c_str(), {width, row_height})) {
                current = index;
                clicked = true;
            }
            mark(name);
            const bool in_front = index++ == before;
            draw_game_text({left + margin, top + std::round((row_height - ImGui::GetTextLineHeight()) / 2)}, area.max.x,
                           words, in_front || ImGui::IsItemHovered() ? Tone::normal : Tone::dim);
            if (in_front)
                canvas.AddRectFilled({left + px(4), bottom - px(2)}, {left + width - px(4), bottom}, theme::accent);
            left += width;
        }
        top = bottom;
    }
    ImGui::End();
    return clicked;
}

std::optional<float> splitter(const char* id, float x, float top, float bottom) {
    const Area area{{x - px(2), top}, {x + px(2), std::max(bottom, top + 1)}};
    begin_area(id, area, theme::backdrop, {0, 0});
    ImGui::InvisibleButton("handle", im(area.size()));
    mark(id);
    const bool dragged = ImGui::IsItemActive();
    if (dragged || ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        ImGui::GetWindowDrawList()->AddRectFilled(im(area.min), im(area.max), theme::chosen);
    }
    ImGui::End();
    return dragged ? std::optional(ImGui::GetIO().MousePos.x) : std::nullopt;
}

bool align_right(float width) {
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - width;
    if (spare >= 0) ImGui::SameLine(0, ImGui::GetStyle().ItemSpacing.x + std::floor(spare));
    return spare >= 0;
}

} // namespace farsight::ui
