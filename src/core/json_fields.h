#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/geometry.h"
#include "core/json.h"

namespace farsight {

// Reads one JSON object that a person may have typed. Each getter is empty if the field is absent or null, and throws
// InputError, naming the field, if it has another form. The object must outlive the reader.
class JsonFields {
public:
    static constexpr float largest = 1e7f;

    explicit JsonFields(const Json& object);

    const Json* find(const char* key);
    std::optional<float> number(const char* key, float least = -largest, float most = largest);
    std::optional<int> whole(const char* key, int least, int most);
    std::optional<bool> flag(const char* key);
    std::optional<std::string> text(const char* key);
    // The index of the field's text in `choices`.
    std::optional<int> choice(const char* key, std::span<const char* const> choices);
    // A bare number counts as a list of one.
    std::optional<std::vector<float>> numbers(const char* key, std::size_t fewest, std::size_t most);
    std::optional<vec2> point(const char* key);
    std::optional<std::vector<vec2>> points(const char* key);
    // One number for all three axes, or three.
    std::optional<vec3> scale(const char* key);

    // The fields that were never asked for, which is how a misspelt one shows.
    std::vector<std::string> others() const;
    void refuse_others() const;

private:
    const Json& object_;
    std::vector<std::string> asked_;
};

template <class T>
T required(const std::optional<T>& value, const char* key) {
    if (!value) fail("\"{}\" is missing", key);
    return *value;
}

} // namespace farsight
