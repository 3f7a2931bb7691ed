#include "formats/mdl/tokens.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "formats/lines.h"
#include "formats/mdx_layout.h"

namespace farsight::mdx {
namespace {

bool is_blank(char c) {
    return static_cast<u8>(c) <= ' ' || c == ',';
}

bool is_symbol(char c) {
    return c == '{' || c == '}' || c == ':' || c == '<' || c == '=' || c == '"' || c == '/';
}

char small_letter(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

} // namespace

bool same_word(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, small_letter, small_letter);
}

TextTokens::TextTokens(std::string_view text) : text_(without_bom(text)) {
    skip_blanks();
}

void TextTokens::skip_blanks() {
    separated_ = false;
    while (!at_end()) {
        const char c = text_[position_];
        if (is_blank(c)) {
            separated_ = separated_ || c == ',' || c == '\n' || c == '\r';
            ++position_;
        } else if (c == '/' && text_.substr(position_).starts_with("//")) {
            position_ = std::min(text_.find_first_of("\r\n", position_), text_.size());
        } else if (c == '/' && text_.substr(position_).starts_with("/*")) {
            position_ = std::min(text_.find("*/", position_ + 2), text_.size() - 2) + 2;
        } else {
            break;
        }
    }
}

// A quoted text has no escapes, and may run over several lines.
std::string_view TextTokens::peek() const {
    const std::string_view rest = text_.substr(position_);
    if (next_is('"')) return rest.substr(0, std::min(rest.find('"', 1), rest.size() - 1) + 1);
    std::size_t length = 0;
    while (length < rest.size() && !is_blank(rest[length]) && !is_symbol(rest[length])) ++length;
    return rest.substr(0, std::max<std::size_t>(length, 1));
}

std::string_view TextTokens::take() {
    const std::string_view token = peek();
    last_ = position_;
    position_ += token.size();
    skip_blanks();
    return token;
}

bool TextTokens::next_is_word() const {
    const char c = at_end() ? '\0' : small_letter(text_[position_]);
    return (c >= 'a' && c <= 'z') || c == '_';
}

bool TextTokens::next_is_number() const {
    const char c = at_end() ? '\0' : text_[position_];
    return (c >= '0' && c <= '9') || c == '-' || c == '+' || c == '.';
}

bool TextTokens::accept(char symbol) {
    if (!next_is(symbol)) return false;
    take();
    return true;
}

bool TextTokens::accept(std::string_view word) {
    if (!next_is_word() || !same_word(peek(), word)) return false;
    take();
    return true;
}

void TextTokens::expect(char symbol) {
    if (!accept(symbol)) expected(fmt::format("\"{}\"", symbol));
}

std::string_view TextTokens::word() {
    if (!next_is_word()) expected("a keyword");
    return take();
}

std::string TextTokens::quoted() {
    if (!next_is('"')) expected("a text in quotes");
    const std::string_view token = take();
    if (token.size() < 2 || !token.ends_with('"')) refuse("a text has no closing quote");
    const std::string_view text = token.substr(1, token.size() - 2);
    return std::string(text.substr(0, text.find('\0')));
}

double TextTokens::number(double absent) {
    if (next_is_word() && (accept("None") || accept("Multiple") || accept("null") || accept("undefined")))
        return absent;
    std::string_view token = peek();
    if (token.starts_with('+')) token.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
    const std::string_view rest = token.substr(end - token.data());
    // Old Windows programs write 1.#INF and -1.#IND.
    if (error == std::errc::invalid_argument || !(rest.empty() || rest.starts_with('#'))) expected("a number");
    take();
    const bool is_finite = rest.empty() && std::isfinite(value);
    const bool overflows = error == std::errc::result_out_of_range && token.find('-', 1) == std::string_view::npos;
    tamed_ = tamed_ || !is_finite || overflows;
    return is_finite ? value : 0;
}

float TextTokens::real() {
    const double value = number(0);
    tamed_ = tamed_ || std::abs(value) > largest_float;
    return static_cast<float>(std::clamp<double>(value, -largest_float, largest_float));
}

i32 TextTokens::integer() {
    const double value = number(none);
    if (value < INT32_MIN || value > UINT32_MAX) refuse("a whole number does not fit in 32 bits");
    return static_cast<i32>(static_cast<i64>(value));
}

void TextTokens::skip_statement() {
    while (!at_end() && !separated_ && !next_is('{') && !next_is('}')) take();
    if (!accept('{')) return;
    for (std::size_t depth = 1; depth > 0; take()) {
        if (at_end()) expected("\"}\"");
        if (next_is('{')) ++depth;
        if (next_is('}')) --depth;
    }
}

std::size_t TextTokens::line() const {
    std::size_t line = 1;
    for (std::string_view before = text_.substr(0, last_); !take_line(before).end.empty();) ++line;
    return line;
}

void TextTokens::refuse(std::string_view cause) const {
    fail("line {}: {}", line(), cause);
}

void TextTokens::expected(std::string_view what) {
    constexpr std::size_t longest_shown = 40;
    if (at_end()) refuse(fmt::format("the text is cut short; {} should follow", what));
    const std::string_view token = take().substr(0, longest_shown);
    refuse(fmt::format("expected {0}, not {2}{1}{2}", what, token, token.starts_with('"') ? "" : "\""));
}

} // namespace farsight::mdx
