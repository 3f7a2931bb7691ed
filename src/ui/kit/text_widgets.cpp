#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/colour_codes.h"
#include "ui/kit/gui.h"
#include "ui/kit/theme.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {
namespace {

float width_of(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void put(vec2 position, ImU32 colour, std::string_view text) {
    if (text.empty()) return;
    ImGui::GetWindowDrawList()->AddText(im(position), ImGui::GetColorU32(colour), text.data(),
                                        text.data() + text.size());
}

// A control is the lightest of the greys that text rests on.
ImU32 ink_of(const TextRun& run, Tone tone, bool selected = false) {
    if (!run.colour) return colour_of(tone);
    return theme::readable_on(selected ? theme::chosen : theme::control, packed(Rgba(vec3(*run.colour), 255)));
}

std::size_t character_length(std::string_view text, std::size_t at) {
    std::size_t end = at + 1;
    while (end < text.size() && (static_cast<u8>(text[end]) & 0xC0) == 0x80) ++end;
    return end - at;
}

// The bytes of `text` that fit in `room`.
std::size_t fitting(std::string_view text, float room) {
    if (text.size() < 256 && width_of(text) <= room) return text.size();
    std::size_t end = 0;
    while (end < text.size()) {
        const std::size_t next = end + character_length(text, end);
        if (next > 1024 || width_of(text.substr(0, next)) > room) break;
        end = next;
    }
    return end;
}

// Lines break after spaces and path separators, and anywhere in a word that is longer than a line.
void draw_wrapped(const std::vector<TextRun>& runs, Tone tone) {
    const float right = std::max(ImGui::GetContentRegionAvail().x, px(40));
    const float line_height = ImGui::GetTextLineHeight() + px(2);
    const vec2 origin = vec(ImGui::GetCursorScreenPos());
    vec2 pen(0);
    float widest = 0;
    const auto new_line = [&] { pen = {0, pen.y + line_height}; };
    for (const TextRun& run : runs) {
        need_glyphs(run.text);
        for (std::string_view rest = run.text; !rest.empty();) {
            if (rest.front() == '\n') {
                new_line();
                rest.remove_prefix(1);
                continue;
            }
            const std::size_t stop = rest.substr(0, 512).find_first_of(" /\\\n");
            std::string_view word = rest.substr(0, stop == rest.npos ? 512 : stop + (rest[stop] == '\n' ? 0 : 1));
            const float width = width_of(word.substr(0, word.size() - (word.back() == ' ' ? 1 : 0)));
            if (pen.x > 0 && pen.x + width > right) new_line();
            if (width > right) word = word.substr(0, std::max(fitting(word, right), character_length(word, 0)));
            put(origin + pen, ink_of(run, tone), word);
            pen.x += width_of(word);
            widest = std::max(widest, pen.x);
            rest.remove_prefix(word.size());
        }
    }
    ImGui::Dummy({std::min(widest, right), pen.y + ImGui::GetTextLineHeight()});
}

} // namespace

float px(float length) {
    return std::round(length * Gui::current().scale());
}

ImU32 colour_of(Tone tone) {
    constexpr std::array inks{theme::ink, theme::dim, theme::accent, theme::good, theme::warning, theme::error};
    return inks[static_cast<int>(tone)];
}

void need_glyphs(std::string_view text) {
    Gui::current().fonts.need(text);
}

void text(std::string_view line, Tone tone) {
    need_glyphs(line);
    if (line.empty()) line = "";
    ImGui::PushStyleColor(ImGuiCol_Text, colour_of(tone));
    ImGui::TextUnformatted(line.data(), line.data() + line.size());
    ImGui::PopStyleColor();
}

void note(std::string_view words, Tone tone) {
    draw_wrapped({{std::string(words), {}}}, tone);
}

void game_text(std::string_view coded) {
    draw_wrapped(text_runs(coded), Tone::normal);
}

void draw_game_text(vec2 position, float right, std::string_view coded, Tone tone, bool selected) {
    constexpr std::string_view ellipsis = "…";
    for (TextRun& run : text_runs(coded)) {
        std::ranges::replace(run.text, '\n', ' ');
        need_glyphs(run.text);
        const float width = width_of(run.text);
        if (position.x + width > right) {
            run.text.resize(fitting(run.text, right - position.x - width_of(ellipsis)));
            put(position, ink_of(run, tone, selected), run.text.append(ellipsis));
            return;
        }
        put(position, ink_of(run, tone, selected), run.text);
        position.x += width;
    }
}

void title(std::string_view line) {
    Gui::current().fonts.push(Face::title);
    game_text(line);
    ImGui::PopFont();
}

void heading(std::string_view line) {
    if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y + ImGui::GetScrollY()) ImGui::Dummy(px(0, 2));
    Gui::current().fonts.push(Face::strong);
    text(line);
    ImGui::PopFont();
}

void field_label(std::string_view label) {
    const float column = ImGui::GetCursorPosX() + std::round(ImGui::GetContentRegionAvail().x * 0.38f);
    text(label, Tone::dim);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(column, ImGui::GetCursorPosX()));
}

void field(const char* label, std::string_view value, Tone tone) {
    field_label(label);
    note(value, tone);
    report(label, value);
}

void tooltip(std::string_view words) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
    if (!Gui::current().pointer_rests()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(9, 7));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(5));
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(320));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(3);
}

void badge(std::string_view word, Tone tone) {
    const vec2 size(width_of(word) + px(10), ImGui::GetTextLineHeight());
    const float top = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y - size.y) / 2;
    ImGui::SameLine(0, px(6));
    const bool fits = ImGui::GetContentRegionAvail().x >= size.x;
    if (!fits) ImGui::NewLine();
    const vec2 corner(ImGui::GetCursorScreenPos().x, fits ? std::round(top) : ImGui::GetCursorScreenPos().y);
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner - vec2(0, px(1))), im(corner + size + vec2(0, px(1))),
                                              theme::with_alpha(colour_of(tone), 40), px(4));
    put(corner + vec2(px(5), 0), colour_of(tone), word);
    ImGui::Dummy(im(size));
}

void swatch(vec3 colour) {
    const vec2 corner = vec(ImGui::GetCursorScreenPos());
    const float side = ImGui::GetTextLineHeight();
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner + px(1)), im(corner + side - px(1)),
                                              packed(Rgba(glm::clamp(colour, 0.0f, 1.0f) * 255.0f, 255)), px(3));
    ImGui::Dummy({side, side});
    ImGui::SameLine(0, px(6));
}

void hint_rows(std::initializer_list<Hint> hints) {
    ImGui::Spacing();
    for (const Hint& hint : hints) field(hint.keys, hint.action, Tone::dim);
}

std::string whole_text(float number) {
    // Adding zero turns -0 into 0.
    return fmt::format("{:.0f}", std::round(number) + 0.0f);
}

std::string count_text(u64 count) {
    std::string digits = std::to_string(count);
    for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(digits.begin() + at, ',');
    return digits;
}

std::string bytes_text(u64 bytes) {
    if (bytes < 1024) return fmt::format("{} B", bytes);
    if (bytes < 1024 * 1024) return fmt::format("{:.0f} KB", bytes / 0x1p10);
    return bytes < u64{1} << 30 ? fmt::format("{:.1f} MB", bytes / 0x1p20) : fmt::format("{:.2f} GB", bytes / 0x1p30);
}

std::string age_text(std::filesystem::file_time_type written) {
    const auto minutes = (std::filesystem::file_time_type::clock::now() - written) / std::chrono::minutes(1);
    if (minutes < 2) return "just now";
    if (minutes < 120) return fmt::format("{} minutes ago", minutes);
    return minutes < 48 * 60 ? fmt::format("{} hours ago", minutes / 60) : fmt::format("{} days ago", minutes / 1440);
}

} // namespace farsight::ui
