#include "ui/shell/notices.h"

#include <algorithm>

#include "ui/kit/layout.h"

namespace farsight::ui {
namespace {

constexpr std::size_t most_notices = 3;

} // namespace

void Notices::add(std::string message, Tone tone) {
    std::erase_if(notices_, [&](const Notice& notice) { return notice.text == message; });
    if (notices_.size() == most_notices) notices_.erase(notices_.begin());
    const double reading_time = 3 + static_cast<double>(message.size()) / 25;
    notices_.push_back({std::move(message), tone, tone >= Tone::warning ? 2 * reading_time : reading_time});
    latest_ = notices_.back().text;
}

void Notices::draw(const Area& view, float seconds_passed) {
    for (Notice& notice : notices_) notice.seconds_left -= std::min(seconds_passed, 0.5f);
    std::erase_if(notices_, [](const Notice& notice) { return notice.seconds_left <= 0; });
    if (notices_.empty()) return;
    float widest = 0;
    for (const Notice& notice : notices_) widest = std::max(widest, ImGui::CalcTextSize(notice.text.c_str()).x);
    const float width = std::min({widest + px(40), px(560), view.size().x - px(24)});
    begin_card("notices", {(view.min.x + view.max.x) / 2, view.max.y - px(16)}, {0.5f, 1}, width, false);
    for (const Notice& notice : notices_) note(notice.text, notice.tone);
    ImGui::End();
}

} // namespace farsight::ui
