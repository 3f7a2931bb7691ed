#include "ui/map/search_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/unicode.h"
#include "core/word_search.h"
#include "formats/colour_codes.h"
#include "ui/kit/widgets.h"

namespace farsight::ui {

void SearchList::set_rows(std::vector<Row> rows) {
    rows_ = std::move(rows);
    keys_.clear();
    filter();
}

void SearchList::filter() {
    const WordSearch search(search_);
    for (std::size_t i = keys_.size(); !search.empty() && i < rows_.size(); ++i)
        keys_.push_back(searchable(without_colour_codes(rows_[i].name) + " " + rows_[i].detail));
    shown_.clear();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (search.empty() || search.matches(keys_[i])) shown_.push_back(i);
    }
}

std::optional<u32> SearchList::draw(const char* hint, float height, std::optional<u32> selected) {
    if (search_box(hint, search_)) filter();
    report(hint, std::to_string(shown_.size()));
    std::optional<u32> clicked;
    begin_list(hint, height);
    if (shown_.empty()) text(rows_.empty() ? "None yet" : "Nothing matches", Tone::dim);
    if (std::exchange(seen_selected_, selected) != selected) {
        const auto found = std::ranges::find_if(shown_, [&](std::size_t i) { return rows_[i].id == selected; });
        const float top = static_cast<float>(found - shown_.begin()) * ImGui::GetTextLineHeightWithSpacing();
        const float room = ImGui::GetWindowHeight() - ImGui::GetTextLineHeightWithSpacing();
        if (found != shown_.end() && (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + room))
            ImGui::SetScrollY(top - room / 2);
    }
    visible_rows(shown_.size(), [&](int i) {
        const Row& row = rows_[shown_[i]];
        if (list_row(row.name, row.detail, row.id == selected)) clicked = row.id;
    });
    ImGui::EndChild();
    return clicked;
}

std::string_view button_row(std::initializer_list<const char*> labels) {
    int clicked = -1;
    return button_grid(clicked, std::span(labels.begin(), labels.size()), static_cast<int>(labels.size()))
               ? labels.begin()[clicked]
               : "";
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count_text(count), noun, count == 1 ? "" : "s");
}

} // namespace farsight::ui
