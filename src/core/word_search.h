#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace farsight {

// What is typed into a search box: words that must all occur, in any order and case. Spaces and commas part them.
class WordSearch {
public:
    explicit WordSearch(std::string_view typed);

    // It then matches everything.
    bool empty() const { return words_.empty(); }
    // `text` must have been through searchable(), so that a long list can keep its texts in that form.
    bool matches(std::string_view text) const;

private:
    std::vector<std::string> words_;
};

} // namespace farsight
