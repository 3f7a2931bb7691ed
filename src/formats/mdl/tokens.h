#pragma once

#include <string>
#include <string_view>

#include "core/bytes.h"

namespace farsight::mdx {

// A cursor over a text model. Commas count as blanks, because tools disagree on where they belong. Every read is
// checked and throws InputError with the line.
class TextTokens {
public:
    explicit TextTokens(std::string_view text);

    bool at_end() const { return position_ == text_.size(); }
    bool next_is(char symbol) const { return !at_end() && text_[position_] == symbol; }
    bool next_is_word() const;
    bool next_is_number() const;
    // Whether a comma or a line end came before the next token.
    bool separated() const { return separated_; }

    bool accept(char symbol);
    // Words match in any case.
    bool accept(std::string_view word);
    void expect(char symbol);
    std::string_view word();
    std::string quoted();
    // Always finite.
    float real();
    // Wraps to 32 bits, so 4294967295 is -1, as are None and Multiple.
    i32 integer();
    // Steps over the values and the block that follow a keyword.
    void skip_statement();

    // Whether a number has been read as another, being too large or not finite.
    bool tamed_a_number() const { return tamed_; }

    // Of the token last read. It counts from the start each time.
    std::size_t line() const;
    [[noreturn]] void refuse(std::string_view cause) const;
    [[noreturn]] void expected(std::string_view what);

private:
    std::string_view peek() const;
    std::string_view take();
    double number(double absent);
    void skip_blanks();

    std::string_view text_;
    std::size_t position_ = 0;
    std::size_t last_ = 0;
    bool separated_ = false;
    bool tamed_ = false;
};

bool same_word(std::string_view a, std::string_view b);

} // namespace farsight::mdx
