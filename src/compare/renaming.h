#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "world/document.h"

namespace farsight {

inline bool is_word_letter(char c) {
    return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '_';
}

std::string with_words_replaced(std::string_view text, const std::unordered_map<std::string, std::string>& words);

// New names for a map's types, strings and script variables, carried through all that refers to them in one pass.
class Renaming {
public:
    explicit Renaming(const Document& map);

    // Each is false, and does nothing, if something refers to it in a way that cannot be followed.
    bool add_word(const std::string& from, const std::string& to);
    bool add_type(FourCC from, FourCC to);
    bool add_string(u32 from, u32 to);

    void follow_in_objects(std::vector<Placement>& placements) const;
    // `map` is a copy of the one given at first.
    void follow_in_files(Document& map) const;

private:
    std::string renamed(std::string_view text) const;
    FourCC renamed(FourCC type) const;
    const std::unordered_set<std::string>& words_in(const char* file);

    const Document& map_;
    std::unordered_map<std::string, std::string> words_;
    std::unordered_map<FourCC, FourCC> types_;
    std::map<u32, u32> strings_;
    std::map<std::string, std::unordered_set<std::string>> words_by_file_;
};

} // namespace farsight
