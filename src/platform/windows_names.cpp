#include "platform/windows_names.h"

#include <algorithm>
#include <array>

#include "core/bytes.h"
#include "core/text.h"
#include "core/unicode.h"

namespace farsight {
namespace {

// With any extension, these name a device in every folder.
bool is_device_name(std::string_view name) {
    std::string stem = lower(name.substr(0, name.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    constexpr std::array<std::string_view, 6> devices{"con", "prn", "aux", "nul", "conin$", "conout$"};
    if (std::ranges::count(devices, stem) > 0) return true;
    if (!stem.starts_with("com") && !stem.starts_with("lpt")) return false;
    const std::string number = stem.substr(3);
    return (number.size() == 1 && number[0] >= '0' && number[0] <= '9') || number == "¹" || number == "²" ||
           number == "³";
}

std::size_t utf16_length(std::string_view utf8) {
    std::size_t length = 0;
    for (const u8 byte : as_bytes(utf8)) {
        if ((byte & 0xC0) != 0x80) length += byte >= 0xF0 ? 2 : 1;
    }
    return length;
}

} // namespace

bool windows_allows_name(std::string_view name) {
    constexpr std::size_t longest = 255;
    const auto is_forbidden = [](char letter) {
        return static_cast<u8>(letter) < ' ' || std::string_view("<>:\"/\\|?*").find(letter) != std::string_view::npos;
    };
    return !name.empty() && is_utf8(name) && utf16_length(name) <= longest && !name.ends_with('.') &&
           !name.ends_with(' ') && std::ranges::none_of(name, is_forbidden) && !is_device_name(name);
}

} // namespace farsight
