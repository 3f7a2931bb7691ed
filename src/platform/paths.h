#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Text in Farsight is UTF-8, while path(std::string) and path::string() use the system's narrow encoding. Where
// names are plain bytes, those that are not UTF-8 pass through both ways unchanged.
namespace farsight {

inline std::filesystem::path to_path(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

inline std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

// With forward slashes on every system.
inline std::string to_generic_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

// Whether both exist and are one file or folder, under whatever names.
inline bool is_same_place(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code missing;
    return std::filesystem::equivalent(a, b, missing);
}

} // namespace farsight
