#include "core/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "core/bytes.h"
#include "core/text.h"

namespace farsight {
namespace {

// Calls visit(code, bytes) on each character. A byte that starts none has a negative code.
void each_character(std::string_view text, auto&& visit) {
    while (!text.empty()) {
        utf8proc_int32_t code = -1;
        const auto length = utf8proc_iterate(as_bytes(text).data(), std::ssize(text), &code);
        const std::size_t size = length > 0 ? length : 1;
        visit(length > 0 ? code : -1, text.substr(0, size));
        text.remove_prefix(size);
    }
}

} // namespace

bool is_utf8(std::string_view text) {
    bool valid = true;
    each_character(text.substr(0, text.find_last_not_of('\0') + 1),
                   [&](int code, std::string_view) { valid = valid && code > 0; });
    return valid;
}

std::string searchable(std::string_view text) {
    std::string name = fold_name(text);
    if (std::ranges::all_of(as_bytes(name), [](u8 byte) { return byte < 0x80; })) return name;
    utf8proc_uint8_t* folded = nullptr;
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    const auto size = utf8proc_map(as_bytes(name).data(), std::ssize(name), &folded, options);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);
    return size < 0 ? name : std::string(as_text({folded, static_cast<std::size_t>(size)}));
}

std::string terminal_safe(std::string_view text) {
    std::string safe;
    each_character(text, [&](int code, std::string_view bytes) {
        if (code < 0) {
            safe += "\xEF\xBF\xBD";
        } else {
            safe += utf8proc_category(code) == UTF8PROC_CATEGORY_CC ? " " : bytes;
        }
    });
    return safe;
}

} // namespace farsight
