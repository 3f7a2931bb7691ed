#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace farsight {

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::string fold_name(std::string_view name) {
    std::string result = lower(name);
    std::ranges::replace(result, '\\', '/');
    return result;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view without_bom(std::string_view text) {
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string some_of(const std::vector<std::string>& names, std::size_t most) {
    const std::string first = fmt::format("{}", fmt::join(std::span(names).first(std::min(most, names.size())), ", "));
    return names.size() <= most ? first : fmt::format("{} and {} more", first, names.size() - most);
}

std::string_view file_name_of(std::string_view name) {
    const std::size_t slash = name.find_last_of("/\\");
    return slash == std::string_view::npos ? name : name.substr(slash + 1);
}

std::string_view without_extension(std::string_view name) {
    const std::size_t dot = name.find_last_of("./\\");
    return dot != std::string_view::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

std::string extension_of(std::string_view name) {
    return lower(name.substr(without_extension(name).size()));
}

} // namespace farsight
