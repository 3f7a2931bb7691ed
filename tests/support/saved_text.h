#pragma once

#include <string>
#include <vector>

#include "core/bytes.h"

// Text as editors save it.
namespace farsight::test {

inline std::string with_line_ends(std::string_view text, std::string_view end) {
    std::string result;
    for (const char c : text) result += c == '\n' ? end : std::string_view(&c, 1);
    return result;
}

// With LF, CR LF and CR, and with a byte order mark.
inline std::vector<std::string> as_saved(std::string_view text) {
    const std::string windows = with_line_ends(text, "\r\n");
    return {std::string(text), windows, with_line_ends(text, "\r"), "\xEF\xBB\xBF" + windows};
}

inline Bytes as_utf16(std::string_view ascii) {
    Bytes bytes{0xFF, 0xFE};
    for (const u8 letter : ascii) bytes.insert(bytes.end(), {letter, 0});
    return bytes;
}

} // namespace farsight::test
