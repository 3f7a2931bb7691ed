#include "storage/odd_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/bytes.h"
#include "core/text.h"
#include "core/unicode.h"
#include "platform/windows_names.h"

namespace farsight {
namespace {

constexpr std::string_view odd_names_folder = "(odd names)/";

std::string percent_escape(char letter) {
    return fmt::format("%{:02X}", static_cast<u8>(letter));
}

} // namespace

bool is_plain_name(std::string_view name) {
    const std::string path = fold_name(name);
    const bool names_drive = path.size() > 2 && path.compare(1, 2, ":/") == 0;
    const auto is_no_name = [](std::string_view part) { return part.empty() || part == "." || part == ".."; };
    return !path.empty() && !names_drive && !path.starts_with(odd_names_folder) &&
           path.find('\0') == std::string::npos && std::ranges::none_of(split(path, '/'), is_no_name);
}

std::string path_of_odd_name(std::string_view name) {
    const bool is_text = is_utf8(name);
    std::string file;
    for (std::size_t i = 0; i < name.size(); ++i) {
        // Dots and spaces are forbidden only at the end.
        const std::string trial = fmt::format("{}{}", name[i], i + 1 < name.size() ? "x" : "");
        const bool stays = static_cast<u8>(name[i]) >= 0x80 ? is_text : name[i] != '%' && windows_allows_name(trial);
        file += stays ? std::string(1, name[i]) : percent_escape(name[i]);
    }
    // A device's name.
    if (!file.empty() && file[0] != '%' && !windows_allows_name(file)) file.replace(0, 1, percent_escape(file[0]));
    return std::string(odd_names_folder) + file;
}

std::optional<std::string> odd_name_at(std::string_view path) {
    if (!path.starts_with(odd_names_folder)) return std::nullopt;
    std::string name;
    for (std::size_t i = odd_names_folder.size(); i < path.size(); ++i) {
        u8 letter = path[i];
        if (letter == '%' && i + 2 < path.size()) {
            std::from_chars(&path[i + 1], &path[i + 1] + 2, letter, 16);
            i += 2;
        }
        name += static_cast<char>(letter);
    }
    return !name.empty() && path_of_odd_name(name) == path ? std::optional(name) : std::nullopt;
}

} // namespace farsight
