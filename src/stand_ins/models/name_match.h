#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"

namespace farsight {

// A file name to search for words: "Ruins_Rock8" holds "ruinsrock" and "rock".
class SearchableName {
public:
    explicit SearchableName(std::string_view name);

    // The length of the longest of the space-separated `words` in the name, or 0. A word of up to four letters must
    // start one of the name's own words, so that "Crates" holds no "rat".
    int longest_of(std::string_view words) const;
    bool has(std::string_view words) const { return longest_of(words) > 0; }

private:
    std::string letters_;
    std::vector<bool> starts_word_;
};

// How closely the best of the space-separated `patterns` fits, or 0 if none does. '?' is any character, '#' any digit.
int id_closeness(FourCC id, std::string_view patterns);

} // namespace farsight
