#pragma once

#include <string_view>

namespace farsight {

struct TextLine {
    std::string_view text;
    std::string_view end; // empty for a last line that has none
};

// Takes the first line off `text`. Lines end in LF, CR LF or CR, or in CR CR LF after two conversions.
inline TextLine take_line(std::string_view& text) {
    std::size_t length = 0;
    while (length < text.size() && text[length] != '\n' && text[length] != '\r') ++length;
    const std::string_view rest = text.substr(length);
    const TextLine line{text.substr(0, length), rest.substr(0, rest.starts_with("\r\r\n") ? 3
                                                               : rest.starts_with("\r\n") ? 2
                                                                                          : 1)};
    text = rest.substr(line.end.size());
    return line;
}

} // namespace farsight
