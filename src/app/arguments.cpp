#include "app/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text.h"

// The conversions. What needs the parser library is in command_line.cpp, so that it is compiled once.
namespace farsight {
namespace {

float coordinate_in(std::string_view text) {
    return static_cast<float>(number_in(text, -1e7, 1e7, false));
}

} // namespace

double number_in(std::string_view text, double low, double high, bool whole) {
    const std::string_view digits = trim(text);
    double value = 0;
    const auto format = whole ? std::chars_format::fixed : std::chars_format::general;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, format);
    if (error != std::errc() || end != digits.data() + digits.size() || !(value >= low && value <= high) ||
        (whole && std::floor(value) != value)) {
        throw UsageError(
            fmt::format("'{}' is not a {} from {} to {}", text, whole ? "whole number" : "number", low, high));
    }
    return value;
}

std::size_t index_in(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::find(names.begin(), names.end(), lower(trim(text)));
    if (found == names.end()) throw UsageError(fmt::format("'{}' is not one of {}", text, fmt::join(names, ", ")));
    return found - names.begin();
}

ivec2 size_from(const std::string& text, int least, int most) {
    const std::string folded = lower(text);
    const auto sides = split(folded, 'x');
    if (sides.size() != 2)
        throw UsageError(fmt::format("'{}' is not a size such as {}", text, most >= 1920 ? "1920x1080" : "96x64"));
    return {number_in(sides[0], least, most, true), number_in(sides[1], least, most, true)};
}

vec2 plan_point_from(const std::string& text) {
    const auto parts = split(text, ',');
    if (parts.size() != 2) throw UsageError(fmt::format("'{}' is not a point such as 0,-900.5", text));
    return {coordinate_in(parts[0]), coordinate_in(parts[1])};
}

vec3 point_from(const std::string& text) {
    const auto parts = split(text, ',');
    if (parts.size() != 3) throw UsageError(fmt::format("'{}' is not a point such as 0,-900.5,1400", text));
    return {coordinate_in(parts[0]), coordinate_in(parts[1]), coordinate_in(parts[2])};
}

std::string Arguments::shape_of(std::span<const std::string_view> names) {
    return fmt::format("{}", fmt::join(names, "|"));
}

} // namespace farsight
