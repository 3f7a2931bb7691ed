// The literal values and calls that a span of tokens spells.
#include <charconv>
#include <cmath>
#include <limits>

#include "formats/map_script.h"

namespace farsight {
namespace {

std::optional<double> script_literal(std::string_view text, bool lua) {
    const char* const end = text.data() + text.size();
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X") || text.starts_with('$');
    const bool octal = !lua && text.size() > 1 && text[0] == '0' && text.find('.') == std::string_view::npos;
    if (hexadecimal || octal) {
        const std::size_t prefix = text[0] == '0' && hexadecimal ? 2 : 1;
        u64 whole = 0;
        const auto [stop, error] = std::from_chars(text.data() + prefix, end, whole, hexadecimal ? 16 : 8);
        return error == std::errc() && stop == end ? std::optional(static_cast<double>(whole)) : std::nullopt;
    }
    double value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

// Empty for Lua's escapes by number, which no generated statement has.
std::optional<std::string> unescaped(std::string_view quoted) {
    constexpr std::string_view letters = "\\\"'nrtbf";
    constexpr std::string_view meanings = "\\\"'\n\r\t\b\f";
    std::string text;
    for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
        if (quoted[i] != '\\') {
            text += quoted[i];
        } else if (const std::size_t letter = letters.find(quoted[++i]); letter != std::string_view::npos) {
            text += meanings[letter];
        } else {
            return {};
        }
    }
    return text;
}

} // namespace

TokenSpan MapScript::without_brackets(TokenSpan span) const {
    while (span.begin + 2 < span.end && word(span.begin) == "(" && step_over(span.begin) == span.end)
        span = {span.begin + 1, span.end - 1};
    return span;
}

std::optional<ScriptCall> MapScript::call(TokenSpan span) const {
    span = without_brackets(span);
    if (span.begin + 3 > span.end || tokens_[span.begin].kind != ScriptToken::Kind::name ||
        word(span.begin + 1) != "(" || step_over(span.begin + 1) != span.end) {
        return {};
    }
    ScriptCall made{.name = word(span.begin), .span = span};
    const u32 close = span.end - 1;
    for (u32 at = span.begin + 2; at < close; ++at) {
        const u32 begin = at;
        while (at < close && word(at) != ",") at = step_over(at);
        made.arguments.push_back({begin, at});
    }
    return made;
}

std::optional<double> MapScript::number(TokenSpan span) const {
    double sign = 1;
    for (span = without_brackets(span); !span.empty() && (word(span.begin) == "-" || word(span.begin) == "+");) {
        if (word(span.begin) == "-") sign = -sign;
        span = without_brackets({span.begin + 1, span.end});
    }
    if (span.size() != 1 || tokens_[span.begin].kind != ScriptToken::Kind::number) return {};
    const std::optional<double> value = script_literal(word(span.begin), is_lua());
    return value ? std::optional(sign * *value) : std::nullopt;
}

std::optional<float> MapScript::real(TokenSpan span) const {
    const std::optional<double> value = number(span);
    if (!value || std::abs(*value) > std::numeric_limits<float>::max()) return {};
    return static_cast<float>(*value);
}

std::optional<int> MapScript::whole(TokenSpan span) const {
    const std::optional<double> value = number(span);
    if (!value || std::abs(*value) > std::numeric_limits<int>::max()) return {};
    return static_cast<int>(*value);
}

std::optional<FourCC> MapScript::type_id(TokenSpan span) const {
    span = without_brackets(span);
    std::optional<std::string> letters;
    if (span.size() == 1 && tokens_[span.begin].kind == ScriptToken::Kind::character_code) {
        letters = unescaped(word(span.begin));
        // The World Editor writes the id of a damaged record only up to its first zero.
        if (letters && letters->size() == 1) letters->resize(4);
    } else if (const auto made = call(span); made && made->name == "FourCC" && made->arguments.size() == 1) {
        letters = string(made->arguments[0]);
    } else if (const auto value = number(span); value && *value >= 0x1p24 && *value < 0x1p32) {
        const auto code = static_cast<u32>(*value);
        letters.emplace();
        for (int shift = 24; shift >= 0; shift -= 8) *letters += static_cast<char>(code >> shift);
    }
    return letters && letters->size() == 4 ? std::optional(FourCC(*letters)) : std::nullopt;
}

std::optional<std::string> MapScript::string(TokenSpan span) const {
    span = without_brackets(span);
    if (span.size() != 1 || tokens_[span.begin].kind != ScriptToken::Kind::string) return {};
    const std::string_view quoted = word(span.begin);
    if (quoted[0] != '[') return unescaped(quoted);
    const std::size_t bracket = quoted.find('[', 1) + 1;
    return std::string(quoted.substr(bracket, quoted.size() - 2 * bracket));
}

std::string_view MapScript::name(TokenSpan span) const {
    span = without_brackets(span);
    return span.size() == 1 && tokens_[span.begin].kind == ScriptToken::Kind::name ? word(span.begin) : "";
}

} // namespace farsight
