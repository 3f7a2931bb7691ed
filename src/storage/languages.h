#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "storage/source.h"

// The copy that goes by a file's own name is usually for every language. Where it is for one, only an archive can say
// so, and a folder has this file instead, with lines such as "0407 voice.wav".
namespace farsight {

inline constexpr std::string_view locales_file = "(locales)";

class PlainLanguages {
public:
    // `files` must outlive it.
    explicit PlainLanguages(const Source& files);

    // The language of the copy that goes by this name; 0 if it is for all.
    u32 of(std::string_view name) const;
    void set(std::string_view name, u32 language);
    // The locales file for these. Empty if none needs a line.
    Bytes file_for(const std::vector<std::string>& names) const;

private:
    const Source& files_;
    std::unordered_map<std::string, u32> noted_; // by folded name
};

} // namespace farsight
