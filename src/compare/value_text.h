#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "formats/placements.h"

// Stored values as a person reads them. Two that differ only by the editor's rounding read the same.
namespace farsight {

inline std::string value_text(const std::string& text) {
    return text;
}
inline std::string value_text(FourCC id) {
    return id ? id.text() : "none";
}
inline std::string value_text(char letter) {
    return letter == 0 ? "none" : std::string(1, letter);
}
std::string value_text(std::integral auto number) {
    return std::to_string(number);
}
inline std::string value_text(float number) {
    return fmt::format("{}", std::round(static_cast<double>(number) * 1000) / 1000 + 0.0);
}
inline std::string value_text(const Chance& chance) {
    return fmt::format("{} {}%", value_text(chance.type), chance.percent);
}
inline std::string value_text(const InventoryItem& item) {
    return fmt::format("{} in slot {}", value_text(item.type), item.slot);
}
inline std::string value_text(const UnitAbility& ability) {
    return fmt::format("{} at level {}{}", value_text(ability.type), ability.level, ability.autocast ? ", active" : "");
}
inline std::string value_text(const LightOverride& light) {
    return fmt::format("light {} at {}", light.index, value_text(light.intensity));
}

template <glm::length_t Length, class T>
std::string value_text(const glm::vec<Length, T>& values) {
    std::string text;
    for (int i = 0; i < Length; ++i) text += (i > 0 ? ", " : "") + value_text(values[i]);
    return text;
}

template <class List>
    requires requires(List list) { list.begin(); }
std::string value_text(const List& values) {
    std::string text;
    for (const auto& value : values) text += (text.empty() ? "" : "; ") + value_text(value);
    return text.empty() ? "none" : text;
}

} // namespace farsight
