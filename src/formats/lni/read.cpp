#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text.h"
#include "core/unicode.h"
#include "formats/lines.h"
#include "formats/lni.h"

namespace farsight {
namespace {

constexpr int deepest_lni_list = 16;
constexpr int most_lni_errors = 20;
constexpr std::size_t most_lni_values = 4'000'000;

class LniReader {
public:
    explicit LniReader(std::string_view text) : all_(text), rest_(text) {}

    LniValue read(Warnings& warnings) {
        LniValue table;
        for (int errors = 0; skip_blanks() && errors < most_lni_errors && values_ <= most_lni_values;) {
            const std::string_view start = rest_;
            try {
                read_line(table);
            } catch (const InputError& error) {
                if (errors++ == 0)
                    warnings.add("line {}: {}; the rest of its section is left out", line(), error.what());
                rest_ = start;
                do take_line(rest_);
                while (!rest_.empty() && !rest_.starts_with('['));
            }
        }
        if (!rest_.empty()) warnings.add("line {}: nothing is read from here on", line());
        return table;
    }

private:
    std::size_t line() const {
        std::size_t number = 1;
        for (auto before = all_.substr(0, all_.size() - rest_.size()); !take_line(before).end.empty();) ++number;
        return number;
    }

    // False at the end of the text.
    bool skip_blanks() {
        while (true) {
            while (!rest_.empty() && static_cast<u8>(rest_[0]) <= ' ') rest_.remove_prefix(1);
            if (!rest_.starts_with("--")) return !rest_.empty();
            take_line(rest_);
        }
    }

    bool accept(char symbol) {
        if (!skip_blanks() || rest_[0] != symbol) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view bare_word(std::string_view ends) {
        std::size_t length = 0;
        while (length < rest_.size() && static_cast<u8>(rest_[length]) >= ' ' &&
               ends.find(rest_[length]) == std::string_view::npos && !rest_.substr(length).starts_with("--"))
            ++length;
        return trim(take(length));
    }

    bool quote_is_next() const { return rest_.starts_with('"') || rest_.starts_with('\''); }

    char escaped() {
        std::string_view line = rest_;
        if (const TextLine next = take_line(line = line.substr(0, 3)); next.text.empty()) {
            take(next.end.size());
            return '\n';
        }
        int code = 0;
        const std::string_view digits = rest_.substr(0, 3);
        const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code).ptr;
        if (end != digits.data() && digits[0] != '-') {
            take(end - digits.data());
            return static_cast<char>(code);
        }
        const char letter = take(1)[0];
        return letter == 'n' ? '\n' : letter == 'r' ? '\r' : letter == 't' ? '\t' : letter;
    }

    std::string quoted() {
        const char quote = take(1)[0];
        std::string text;
        while (!rest_.starts_with(quote)) {
            if (rest_.empty() || rest_[0] == '\n' || rest_[0] == '\r') fail("a text has no closing quote");
            const char letter = take(1)[0];
            text += letter == '\\' ? escaped() : letter;
        }
        take(1);
        return text;
    }

    // Between [[ and ]], or [=[ and ]=], without a line end at its start.
    std::string long_text() {
        const std::size_t marks = std::min(rest_.find_first_not_of('=', 1), rest_.size()) - 1;
        const std::size_t end = rest_.find(fmt::format("]{}]", std::string(std::min<std::size_t>(marks, 16), '=')));
        if (end == std::string_view::npos || end < marks + 2) fail("a long text has no end");
        std::string_view lines = take(end + marks + 2).substr(marks + 2, end - marks - 2);
        std::string text;
        for (bool first = true; !lines.empty(); first = false) {
            const TextLine line = take_line(lines);
            if (!first || !line.text.empty()) text.append(line.text).append(line.end.empty() ? "" : "\n");
        }
        return text;
    }

    LniValue value(int depth) {
        if (++values_ > most_lni_values) fail("the table is past the limit of {} values", most_lni_values);
        if (accept('{')) return list(depth + 1);
        if (quote_is_next()) return {.text = quoted()};
        if (rest_.starts_with("[[") || rest_.starts_with("[=")) return {.text = long_text()};
        const std::string_view word = bare_word(depth > 0 ? ",}=" : "=");
        if (word.empty()) fail("a value is missing");
        if (word == "nil") return {};
        if (word == "true" || word == "false") return {.number = word == "true"};
        double number = 0;
        const char* end = word.data() + word.size();
        if (std::from_chars(word.data(), word.data() + word.size(), number).ptr == end && std::isfinite(number))
            return {.number = number};
        return {.text = std::string(word)};
    }

    LniValue list(int depth) {
        if (depth > deepest_lni_list) fail("lists are nested past the limit of {}", deepest_lni_list);
        LniValue result;
        while (!accept('}')) {
            LniValue item = value(depth);
            if (accept('=')) {
                std::string key = item.number ? fmt::format("{}", *item.number) : item.text.value_or("");
                item = value(depth);
                item.key = std::move(key);
            }
            result.items.push_back(std::move(item));
            accept(',');
        }
        return result;
    }

    void read_line(LniValue& table) {
        if (accept('[')) {
            ++values_;
            table.items.push_back({.key = quote_is_next() ? quoted() : std::string(bare_word("]:"))});
            take_line(rest_);
            return;
        }
        std::string key = quote_is_next() ? quoted() : std::string(bare_word("="));
        const std::string_view after_key = rest_;
        if (!accept('=')) {
            rest_ = after_key;
            fail("expected KEY = VALUE");
        }
        if (table.items.empty()) table.items.emplace_back();
        table.items.back().items.emplace_back(value(0)).key = std::move(key);
        accept(',');
    }

    std::string_view all_;
    std::string_view rest_;
    std::size_t values_ = 0;
};

} // namespace

LniValue read_lni(ByteView bytes, Warnings& warnings) {
    if (!is_utf8(as_text(bytes))) warnings.add_text(std::string(not_utf8_warning));
    if (as_text(bytes).substr(0, 4).find('\0') != std::string_view::npos) return {};
    return LniReader(without_bom(as_text(bytes))).read(warnings);
}

} // namespace farsight
