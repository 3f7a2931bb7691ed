#include "core/json.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/error.h"

namespace farsight {
namespace {

using LibraryJson = nlohmann::ordered_json;
using JsonList = std::vector<Json>;
using JsonMembers = std::vector<Json::Member>;

// Takes the parser's events.
class JsonBuilder {
public:
    explicit JsonBuilder(std::size_t longest_list) : longest_list_(longest_list) {}

    bool null() { return add({}); }
    bool boolean(bool flag) { return add(flag); }
    bool number_integer(i64 number) { return add(number); }
    bool number_unsigned(u64 number) {
        return std::in_range<i64>(number) ? add(number) : add(static_cast<double>(number));
    }
    bool number_float(double number, const std::string&) { return add(number); }
    bool string(const std::string& text) { return add(text); }
    static bool binary(const LibraryJson::binary_t&) { return false; }
    bool key(const std::string& name) {
        key_ = name;
        return true;
    }
    bool start_object(std::size_t) { return open(Json::object()); }
    bool start_array(std::size_t) { return open(Json::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    static bool parse_error(std::size_t, const std::string&, const std::exception& error) {
        const std::string_view cause = error.what();
        fail("not valid JSON:{}", cause.substr(cause.find(']') + 1));
    }

    Json root;

private:
    // Copying and freeing a value recurse.
    static constexpr std::size_t deepest = 32;

    Json& place(Json value) {
        if (open_.empty()) return root = std::move(value);
        Json& parent = *open_.back();
        if (parent.size() >= longest_list_) fail("it lists more than the limit of {} objects", longest_list_);
        return parent.is_array() ? parent.push_back(std::move(value)) : parent.append(key_, std::move(value));
    }
    bool add(Json value) {
        place(std::move(value));
        return true;
    }
    bool open(Json value) {
        if (open_.size() >= deepest) fail("it is nested too deeply; the limit is {} levels", deepest);
        open_.push_back(&place(std::move(value)));
        return true;
    }
    bool close() {
        open_.pop_back();
        return true;
    }

    std::size_t longest_list_;
    std::vector<Json*> open_;
    std::string key_;
};

} // namespace

struct JsonPrinter {
    static LibraryJson converted(const Json& json) {
        if (json.is_boolean()) return json.flag();
        if (const i64* whole = std::get_if<i64>(&json.value_)) return *whole;
        if (json.is_number()) return json.number();
        if (json.is_string()) return json.text();
        if (json.is_null()) return nullptr;
        LibraryJson result = json.is_array() ? LibraryJson::array() : LibraryJson::object();
        for (const Json& value : json.values()) result.push_back(converted(value));
        for (const auto& [key, value] : json.members())
            result.get_ref<LibraryJson::object_t&>().emplace_back(key, converted(value));
        return result;
    }
};

Json::Json() = default;
Json::Json(bool flag) : value_(flag) {}
Json::Json(double number) : value_(number) {}
Json::Json(Whole number) : value_(number.value) {}
Json::Json(const char* text) : value_(std::string(text)) {}
Json::Json(std::string_view text) : value_(std::string(text)) {}
Json::Json(const std::string& text) : value_(text) {}
Json::Json(std::initializer_list<Member> members) : value_(JsonMembers(members)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::object() {
    Json json;
    json.value_.emplace<JsonMembers>();
    return json;
}

Json Json::array(std::initializer_list<Json> values) {
    Json json;
    json.value_.emplace<JsonList>(values);
    return json;
}

Json Json::shortest(float number) {
    const std::string digits = fmt::format("{}", number);
    const char* end = digits.data() + digits.size();
    if (i64 whole = 0; std::from_chars(digits.data(), end, whole).ptr == end) return whole;
    double real = 0;
    std::from_chars(digits.data(), end, real);
    return real;
}

Json Json::parse(std::string_view text, std::size_t longest_list) {
    JsonBuilder builder(longest_list);
    LibraryJson::sax_parse(text, &builder, LibraryJson::input_format_t::json, true, /*ignore_comments=*/true);
    return std::move(builder.root);
}

std::string Json::dump(int indent) const {
    return JsonPrinter::converted(*this).dump(indent, ' ', false, LibraryJson::error_handler_t::replace);
}

bool Json::is_null() const {
    return std::holds_alternative<std::monostate>(value_);
}

bool Json::is_boolean() const {
    return std::holds_alternative<bool>(value_);
}

bool Json::is_number() const {
    return std::holds_alternative<i64>(value_) || std::holds_alternative<double>(value_);
}

bool Json::is_string() const {
    return std::holds_alternative<std::string>(value_);
}

bool Json::is_array() const {
    return std::holds_alternative<JsonList>(value_);
}

bool Json::is_object() const {
    return std::holds_alternative<JsonMembers>(value_);
}

const char* Json::type_name() const {
    constexpr const char* names[] = {"null", "boolean", "number", "number", "string", "array", "object"};
    return names[value_.index()];
}

bool Json::flag() const {
    if (!is_boolean()) fail("expected true or false, found {}", type_name());
    return std::get<bool>(value_);
}

double Json::number() const {
    if (!is_number()) fail("expected a number, found {}", type_name());
    const i64* whole = std::get_if<i64>(&value_);
    return whole ? static_cast<double>(*whole) : std::get<double>(value_);
}

const std::string& Json::text() const {
    if (!is_string()) fail("expected text in quotes, found {}", type_name());
    return std::get<std::string>(value_);
}

std::span<const Json> Json::values() const {
    if (!is_array()) return {};
    return std::get<JsonList>(value_);
}

std::span<const Json::Member> Json::members() const {
    if (!is_object()) return {};
    return std::get<JsonMembers>(value_);
}

std::size_t Json::size() const {
    return values().size() + members().size();
}

// Of two members of one name, the later counts.
const Json* Json::find(std::string_view key) const {
    const std::span<const Member> all = members();
    for (std::size_t i = all.size(); i-- > 0;) {
        if (all[i].key == key) return &all[i].value;
    }
    return nullptr;
}

const Json& Json::operator[](std::string_view key) const {
    static const Json absent;
    const Json* found = find(key);
    return found ? *found : absent;
}

Json& Json::operator[](std::string_view key) {
    const Json* found = find(key);
    return found ? const_cast<Json&>(*found) : append(std::string(key), {});
}

Json& Json::append(std::string key, Json value) {
    if (is_null()) *this = object();
    if (!is_object()) fail("expected an object in braces, found {}", type_name());
    return std::get<JsonMembers>(value_).emplace_back(Member{std::move(key), std::move(value)}).value;
}

void Json::erase(std::string_view key) {
    if (auto* all = std::get_if<JsonMembers>(&value_))
        std::erase_if(*all, [&](const Member& member) { return member.key == key; });
}

const Json& Json::at(std::size_t index) const {
    if (index >= values().size()) fail("expected a list of more than {} values", index);
    return values()[index];
}

Json& Json::at(std::size_t index) {
    return const_cast<Json&>(std::as_const(*this).at(index));
}

Json& Json::push_back(Json value) {
    if (is_null()) *this = array();
    if (!is_array()) fail("expected a list, found {}", type_name());
    return std::get<JsonList>(value_).emplace_back(std::move(value));
}

bool Json::operator==(const Json& other) const {
    if (is_number() && other.is_number()) return number() == other.number();
    if (value_.index() != other.value_.index() || size() != other.size()) return false;
    if (is_boolean()) return flag() == other.flag();
    if (is_string()) return text() == other.text();
    const auto same = [](const Member& a, const Member& b) { return a.key == b.key && a.value == b.value; };
    return std::equal(values().begin(), values().end(), other.values().begin()) &&
           std::equal(members().begin(), members().end(), other.members().begin(), same);
}

} // namespace farsight
