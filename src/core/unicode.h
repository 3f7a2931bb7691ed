#pragma once

#include <string>
#include <string_view>

// Text for people, which is UTF-8. Names that the game compares are folded by core/text.h.
namespace farsight {

// A NUL before the last letter counts against it, because UTF-16 is full of them.
bool is_utf8(std::string_view text);
// What to say of a file that fails it.
inline constexpr std::string_view not_utf8_warning =
    "the text is not UTF-8 (UTF-16 or an old code page, perhaps), so names may be wrong or missing; its bytes are kept";
// The form in which text is searched: case is folded in every script, and backslashes become slashes.
std::string searchable(std::string_view text);
// On one line, with nothing that a terminal would obey. Bytes that are not UTF-8 become U+FFFD.
std::string terminal_safe(std::string_view text);

} // namespace farsight
