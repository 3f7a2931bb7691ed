#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/bytes.h"

namespace farsight {

// A JSON value whose objects keep their order. The library that parses and prints it is slow to compile, so only
// json.cpp includes it.
class Json {
public:
    struct Member;

    Json();
    Json(bool flag);
    Json(double number);
    template <std::integral T>
    Json(T number) : Json(Whole{static_cast<i64>(number)}) {}
    Json(const char* text);
    Json(std::string_view text);
    Json(const std::string& text);
    template <class T>
    Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
    template <class T>
    Json(const std::vector<T>& values) : Json(array()) {
        for (const T& value : values) push_back(Json(value));
    }
    // Braces always make an object: {{"x", 1}, {"y", 2}}.
    Json(std::initializer_list<Member> members);
    static Json object();
    static Json array(std::initializer_list<Json> values = {});
    // Printed as the shortest decimal that reads back as the same float, not as its seventeen digits as a double.
    static Json shortest(float number);

    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    // Comments and a byte order mark are allowed. Throws InputError, also for deep nesting or a longer list.
    static Json parse(std::string_view text, std::size_t longest_list = SIZE_MAX);
    // On one line if `indent` is negative. Bytes that are not UTF-8 become U+FFFD.
    std::string dump(int indent = -1) const;

    bool is_null() const;
    bool is_boolean() const;
    bool is_number() const;
    bool is_string() const;
    bool is_array() const;
    bool is_object() const;
    const char* type_name() const;

    // These throw InputError for a value of another type.
    bool flag() const;
    double number() const;
    const std::string& text() const;

    // Each is empty for a value of another type.
    std::span<const Json> values() const;
    std::span<const Member> members() const;
    std::size_t size() const;

    // Null if there is no such member.
    const Json* find(std::string_view key) const;
    bool contains(std::string_view key) const { return find(key) != nullptr; }
    // A null value if there is no such member.
    const Json& operator[](std::string_view key) const;
    // Adds the member if need be. This and append() make an object of a null value; push_back() makes a list of one.
    Json& operator[](std::string_view key);
    // Without looking for a member of that name, which would make a wide object slow to fill.
    Json& append(std::string key, Json value);
    void erase(std::string_view key);

    const Json& at(std::size_t index) const;
    Json& at(std::size_t index);
    Json& push_back(Json value);

    // 1 equals 1.0; the order of members counts.
    bool operator==(const Json& other) const;

private:
    struct Whole {
        i64 value;
    };
    explicit Json(Whole number);
    friend struct JsonPrinter;

    std::variant<std::monostate, bool, i64, double, std::string, std::vector<Json>, std::vector<Member>> value_;
};

struct Json::Member {
    std::string key;
    Json value;
};

} // namespace farsight
