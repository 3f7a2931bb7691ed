#include "core/word_search.h"

#include <algorithm>

#include "core/text.h"
#include "core/unicode.h"

namespace farsight {

WordSearch::WordSearch(std::string_view typed) {
    std::string folded = searchable(typed);
    std::ranges::replace(folded, ',', ' ');
    for (const std::string_view word : split(folded, ' ')) {
        if (!word.empty()) words_.emplace_back(word);
    }
}

bool WordSearch::matches(std::string_view text) const {
    return std::ranges::all_of(words_, [text](const std::string& word) { return text.find(word) != text.npos; });
}

} // namespace farsight
