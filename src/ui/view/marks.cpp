#include "ui/view/marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/camera.h"
#include "ui/kit/theme.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {
namespace {

constexpr std::size_t most_labels = 200;

vec2 tag_size(const std::string& words) {
    need_glyphs(words);
    return glm::ceil(vec(ImGui::CalcTextSize(words.c_str()))) + vec(px(10, 4));
}

void draw_tag(ImDrawList& canvas, vec2 corner, const std::string& words, Tone tone) {
    canvas.AddRectFilled(im(corner), im(corner + tag_size(words)), theme::with_alpha(theme::backdrop, 190), px(4));
    canvas.AddText(im(corner + vec(px(5, 2))), colour_of(tone), words.c_str());
}

void draw_labels(ImDrawList& canvas, const std::vector<Marks::Label>& labels, const View& view, vec2 corner) {
    std::vector<Rect> placed;
    for (const Marks::Label& label : labels) {
        const auto pixel = view.pixel_of(label.point);
        if (!pixel || !std::isfinite(pixel->x + pixel->y) || *pixel != glm::clamp(*pixel, vec2(0), vec2(view.size)))
            continue;
        const vec2 half = tag_size(label.text) / 2.0f;
        const Rect box{*pixel - half, *pixel + half};
        if (std::ranges::any_of(placed, [&box](const Rect& other) { return !box.clipped(other).empty(); })) continue;
        draw_tag(canvas, corner + vec2(box.min), label.text, label.tone);
        report("label/" + label.text, "shown");
        placed.push_back(box);
        if (placed.size() == most_labels) break;
    }
}

void draw_knob(ImDrawList& canvas, const Marks::Knob& knob, vec2 corner) {
    const vec2 half(px(Marks::knob_radius));
    const ImVec2 low = im(corner + knob.pixel - half);
    const ImVec2 high = im(corner + knob.pixel + half);
    const float rounding = knob.round ? half.x : px(2);
    canvas.AddRectFilled(low, high, knob.lit ? theme::ink : theme::accent, rounding);
    canvas.AddRect(low, high, theme::backdrop, rounding, 0, px(1.5f));
    if (!knob.name.empty()) report(knob.name, fmt::format("{:.0f} {:.0f}", knob.pixel.x, knob.pixel.y));
}

} // namespace

void draw_marks(const Marks& marks, const View& view, vec2 corner, vec2 pointer) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.PushClipRect(im(corner), im(corner + vec2(view.size)));
    draw_labels(canvas, marks.labels, view, corner);
    for (const Marks::Path& path : marks.paths) {
        for (const vec2 pixel : path.pixels) canvas.PathLineTo(im(corner + pixel));
        canvas.PathStroke(theme::with_alpha(theme::ink, 150), path.closed ? ImDrawFlags_Closed : 0, px(1));
    }
    for (const Marks::Frame& frame : marks.frames) {
        const ImVec2 low = im(corner + glm::min(frame.from, frame.to));
        const ImVec2 high = im(corner + glm::max(frame.from, frame.to));
        canvas.AddRectFilled(low, high, theme::with_alpha(theme::good, 36));
        canvas.AddRect(low, high, theme::good, 0, 0, px(1));
    }
    for (const Marks::Knob& knob : marks.knobs) draw_knob(canvas, knob, corner);
    if (!marks.hint.empty()) {
        const vec2 place = glm::min(pointer + vec(px(16, 18)), vec2(view.size) - tag_size(marks.hint));
        draw_tag(canvas, corner + glm::floor(glm::max(place, 0.0f)), marks.hint, Tone::warning);
    }
    report("hint", marks.hint);
    canvas.PopClipRect();
}

} // namespace farsight::ui
