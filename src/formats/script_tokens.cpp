#include "formats/script_tokens.h"

#include "core/text.h"

namespace farsight {
namespace {

class ScriptScanner {
public:
    ScriptScanner(std::string_view text, ScriptLanguage language)
        : text_(text), lua_(language == ScriptLanguage::lua), at_(text.size() - without_bom(text).size()) {}

    ScriptTokens run() {
        ScriptTokens tokens;
        bool starts_line = true;
        while (at_ < text_.size()) {
            const char c = text_[at_];
            if (static_cast<u8>(c) <= ' ') {
                starts_line |= c == '\r' || c == '\n';
                ++at_;
            } else if (!skip_comment()) {
                const std::size_t begin = at_;
                const ScriptToken::Kind kind = skip_token();
                if (at_ == never) break;
                tokens.list.push_back({static_cast<u32>(begin), static_cast<u32>(at_), kind, starts_line});
                starts_line = false;
            }
        }
        tokens.cut_short = at_ == never;
        return tokens;
    }

private:
    static constexpr std::size_t never = std::string_view::npos;

    static bool is_digit(char c) { return c >= '0' && c <= '9'; }
    static bool is_name_part(char c) {
        return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }

    void skip_past(std::string_view closer) {
        at_ = text_.find(closer, at_);
        if (at_ != never) at_ += closer.size();
    }

    // Lua's [[ ]], or [==[ ]==] with any number of signs.
    bool skip_long_bracket() {
        if (!lua_ || peek() != '[') return false;
        std::size_t level = 0;
        while (peek(level + 1) == '=') ++level;
        if (peek(level + 1) != '[') return false;
        for (at_ += level + 2; (at_ = text_.find(']', at_)) != never;) {
            std::size_t signs = 0;
            while (peek(signs + 1) == '=') ++signs;
            at_ += signs + 1;
            if (signs == level && peek() == ']') {
                ++at_;
                break;
            }
        }
        return true;
    }

    bool skip_comment() {
        const char mark = lua_ ? '-' : '/';
        if (peek() != mark) return false;
        if (!lua_ && peek(1) == '*') {
            at_ += 2;
            skip_past("*/");
            return true;
        }
        if (peek(1) != mark) return false;
        at_ += 2;
        if (skip_long_bracket()) return true;
        while (at_ < text_.size() && text_[at_] != '\r' && text_[at_] != '\n') ++at_;
        return true;
    }

    void skip_quoted() {
        const char quote = text_[at_++];
        while (at_ < text_.size() && text_[at_] != quote) at_ += text_[at_] == '\\' ? 2 : 1;
        at_ = at_ < text_.size() ? at_ + 1 : never;
    }

    void skip_number() {
        const bool hexadecimal = peek() == '$' || peek(1) == 'x' || peek(1) == 'X';
        const auto is_digit_here = [&](char c) {
            return is_digit(c) || (hexadecimal && ((c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F')));
        };
        if (hexadecimal) at_ += peek() == '$' ? 1 : 2;
        while (is_digit_here(peek()) || peek() == '.') ++at_;
        const std::string_view exponent = hexadecimal ? "pP" : "eE";
        if (!lua_ || exponent.find(peek()) == never) return;
        at_ += peek(1) == '-' || peek(1) == '+' ? 2 : 1;
        while (is_digit(peek())) ++at_;
    }

    ScriptToken::Kind skip_token() {
        using enum ScriptToken::Kind;
        const char c = peek();
        if (is_digit(c) || (c == '.' && is_digit(peek(1))) || (c == '$' && !lua_)) {
            skip_number();
            return number;
        }
        if (is_name_part(c)) {
            while (is_name_part(peek())) ++at_;
            return name;
        }
        if (c == '"' || c == '\'') {
            skip_quoted();
            return c == '\'' && !lua_ ? character_code : string;
        }
        if (skip_long_bracket()) return string;
        const bool doubles = c == '.' || c == ':' || c == '<' || c == '>' || c == '/';
        const bool compares = c == '=' || c == '~' || c == '!' || c == '<' || c == '>';
        const bool pair = (doubles && peek(1) == c) || (compares && peek(1) == '=');
        at_ += !pair ? 1 : c == '.' && peek(2) == '.' ? 3 : 2;
        return symbol;
    }

    std::string_view text_;
    bool lua_;
    std::size_t at_;
};

} // namespace

ScriptTokens tokenise_script(std::string_view text, ScriptLanguage language) {
    return ScriptScanner(text, language).run();
}

} // namespace farsight
