#include "core/json_fields.h"

#include <algorithm>
#include <cmath>

namespace farsight {
namespace {

bool is_number_in(const Json& value, double least, double most) {
    return value.is_number() && value.number() >= least && value.number() <= most;
}

bool is_number_list(const Json& value, std::size_t fewest, std::size_t most) {
    return value.is_array() && value.size() >= fewest && value.size() <= most &&
           std::all_of(value.values().begin(), value.values().end(), [](const Json& entry) {
               return is_number_in(entry, -JsonFields::largest, JsonFields::largest);
           });
}

std::string with_commas(const auto& words) {
    std::string text;
    for (const auto& word : words) text += fmt::format("{}{}", text.empty() ? "" : ", ", word);
    return text;
}

} // namespace

JsonFields::JsonFields(const Json& object) : object_(object) {
    if (!object.is_object()) fail("expected an object in braces, found {}", object.type_name());
}

const Json* JsonFields::find(const char* key) {
    if (std::find(asked_.begin(), asked_.end(), key) == asked_.end()) asked_.emplace_back(key);
    const Json* found = object_.find(key);
    return found && !found->is_null() ? found : nullptr;
}

std::optional<float> JsonFields::number(const char* key, float least, float most) {
    const Json* value = find(key);
    if (!value) return {};
    // Compared as floats: 0.001 is a little less than the float nearest to it.
    constexpr double any_float = std::numeric_limits<float>::max();
    if (is_number_in(*value, -any_float, any_float)) {
        const auto number = static_cast<float>(value->number());
        if (number >= least && number <= most) return number;
    }
    fail("\"{}\" must be a number from {} to {}", key, least, most);
}

std::optional<int> JsonFields::whole(const char* key, int least, int most) {
    const Json* value = find(key);
    if (!value) return {};
    if (!is_number_in(*value, least, most) || std::floor(value->number()) != value->number())
        fail("\"{}\" must be a whole number from {} to {}", key, least, most);
    return static_cast<int>(value->number());
}

std::optional<bool> JsonFields::flag(const char* key) {
    const Json* value = find(key);
    if (!value) return {};
    if (!value->is_boolean()) fail("\"{}\" must be true or false", key);
    return value->flag();
}

std::optional<std::string> JsonFields::text(const char* key) {
    const Json* value = find(key);
    if (!value) return {};
    if (!value->is_string()) fail("\"{}\" must be text in quotes", key);
    return value->text();
}

std::optional<int> JsonFields::choice(const char* key, std::span<const char* const> choices) {
    const std::optional<std::string> word = text(key);
    if (!word) return {};
    const auto found = std::find(choices.begin(), choices.end(), *word);
    if (found == choices.end()) fail("\"{}\" is \"{}\", but must be one of: {}", key, *word, with_commas(choices));
    return static_cast<int>(found - choices.begin());
}

std::optional<std::vector<float>> JsonFields::numbers(const char* key, std::size_t fewest, std::size_t most) {
    const Json* value = find(key);
    if (!value) return {};
    if (fewest <= 1 && value->is_number()) return std::vector{*number(key)};
    if (!is_number_list(*value, fewest, most)) {
        fail("\"{}\" must be a list of {} numbers, none beyond {}", key,
             fewest == most ? std::to_string(most) : fmt::format("{} to {}", fewest, most), largest);
    }
    std::vector<float> result;
    for (const Json& entry : value->values()) result.push_back(static_cast<float>(entry.number()));
    return result;
}

std::optional<vec2> JsonFields::point(const char* key) {
    const auto values = numbers(key, 2, 2);
    return values ? std::optional(vec2((*values)[0], (*values)[1])) : std::nullopt;
}

std::optional<std::vector<vec2>> JsonFields::points(const char* key) {
    const Json* list = find(key);
    if (!list) return {};
    if (is_number_list(*list, 2, 2)) return std::vector{*point(key)};
    const auto is_point = [](const Json& entry) { return is_number_list(entry, 2, 2); };
    if (list->values().empty() || !std::all_of(list->values().begin(), list->values().end(), is_point))
        fail("\"{}\" must be a point [x, y] or a list of points", key);
    std::vector<vec2> result;
    for (const Json& entry : list->values()) result.emplace_back(entry.at(0).number(), entry.at(1).number());
    return result;
}

std::optional<vec3> JsonFields::scale(const char* key) {
    const std::optional<std::vector<float>> given = numbers(key, 1, 3);
    if (!given) return {};
    if (given->size() == 2) fail("\"{}\" must be one number or three", key);
    const vec3 factors(given->front(), (*given)[given->size() / 2], given->back());
    if (glm::any(glm::lessThanEqual(factors, vec3(0)))) fail("\"{}\" must be above 0", key);
    return factors;
}

std::vector<std::string> JsonFields::others() const {
    std::vector<std::string> keys;
    for (const Json::Member& member : object_.members()) {
        if (std::find(asked_.begin(), asked_.end(), member.key) == asked_.end()) keys.push_back(member.key);
    }
    return keys;
}

void JsonFields::refuse_others() const {
    const std::vector<std::string> unknown = others();
    if (!unknown.empty()) fail("\"{}\" is not a field here; these are: {}", unknown.front(), with_commas(asked_));
}

} // namespace farsight
