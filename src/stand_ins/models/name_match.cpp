#include "stand_ins/models/name_match.h"

#include <algorithm>

#include "core/text.h"

namespace farsight {
namespace {

enum class Letter { other, small, capital, digit };

Letter kind_of(char c) {
    if (c >= 'a' && c <= 'z') return Letter::small;
    if (c >= 'A' && c <= 'Z') return Letter::capital;
    return c >= '0' && c <= '9' ? Letter::digit : Letter::other;
}

} // namespace

SearchableName::SearchableName(std::string_view name) {
    Letter previous = Letter::other;
    for (const char c : name) {
        const Letter kind = kind_of(c);
        if (kind != Letter::other) {
            letters_ += c;
            starts_word_.push_back(kind == Letter::capital || (kind != previous && previous != Letter::capital) ||
                                   (kind == Letter::digit && previous != kind));
        }
        previous = kind;
    }
    letters_ = lower(letters_);
}

int SearchableName::longest_of(std::string_view words) const {
    std::size_t longest = 0;
    for (const std::string_view word : split(words, ' ')) {
        if (word.size() <= longest) continue;
        for (std::size_t at = letters_.find(word); at != std::string::npos; at = letters_.find(word, at + 1)) {
            if (word.size() > 4 || starts_word_[at]) longest = word.size();
        }
    }
    return static_cast<int>(longest);
}

int id_closeness(FourCC id, std::string_view patterns) {
    int best = 0;
    for (std::size_t start = 0; start + 4 <= patterns.size(); start += 5) {
        int score = 1;
        for (int i = 0; i < 4 && score > 0; ++i) {
            const char wanted = patterns[start + i];
            if (wanted == '#') {
                score = kind_of(id[i]) == Letter::digit ? score + 1 : 0;
            } else if (wanted != '?') {
                score = wanted == id[i] ? score + 3 : 0;
            }
        }
        best = std::max(best, score);
    }
    return best;
}

} // namespace farsight
