#include "formats/colour_codes.h"

#include <algorithm>
#include <charconv>

#include "core/bytes.h"

namespace farsight {
namespace {

constexpr std::size_t colour_digits = 8;

// The game ignores the alpha digits. Map makers write spaces for zeros, as in |c00FF 0 0.
std::optional<Rgba> colour_from(std::string_view text) {
    std::string digits(text.substr(0, colour_digits));
    if (digits.size() < colour_digits) return {};
    std::ranges::replace(digits, ' ', '0');
    u32 value = 0;
    const char* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, value, 16).ptr != end) return {};
    return Rgba(value >> 16, value >> 8, value, 255);
}

} // namespace

std::vector<TextRun> text_runs(std::string_view coded) {
    std::vector<TextRun> runs(1);
    for (std::size_t i = 0; i < coded.size(); ++i) {
        const char code = coded[i] == '|' && i + 1 < coded.size() ? coded[i + 1] : '\0';
        const auto colour = code == 'c' || code == 'C' ? colour_from(coded.substr(i + 2)) : std::nullopt;
        if (colour || code == 'r' || code == 'R') {
            runs.push_back({{}, colour});
            i += colour ? 1 + colour_digits : 1;
        } else if (code == 'n' || code == 'N' || code == '|') {
            runs.back().text += code == '|' ? '|' : '\n';
            ++i;
        } else if (coded[i] != '\r') {
            runs.back().text += coded[i];
        }
    }
    std::erase_if(runs, [](const TextRun& run) { return run.text.empty(); });
    return runs;
}

std::string without_colour_codes(std::string_view coded) {
    std::string plain;
    for (const TextRun& run : text_runs(coded)) plain += run.text;
    return plain;
}

} // namespace farsight
