#include "ui/kit/probe.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"

namespace farsight::ui {
namespace {

std::string one_cell(std::string text) {
    std::ranges::replace_if(text, [](char c) { return c == '\t' || c == '\n' || c == '\r'; }, ' ');
    return text;
}

} // namespace

std::string Probe::text() const {
    std::string lines;
    for (const auto& [name, widget] : widgets) {
        const Rect& area = widget.area;
        lines += fmt::format("widget\t{}\t{}\t{}\t{}\t{}\t{}\n", one_cell(name), area.min.x, area.min.y, area.max.x,
                             area.max.y, widget.scroll);
    }
    for (const auto& [name, value] : values) lines += fmt::format("value\t{}\t{}\n", one_cell(name), one_cell(value));
    return lines;
}

Probe Probe::parse(std::string_view text) {
    Probe probe;
    for (const std::string_view line : split(text, '\n')) {
        const auto cells = split(line, '\t');
        const auto number = [&cells](int index) { return std::stoi(std::string(cells[index])); };
        if (cells.size() == 3) probe.values.emplace(cells[1], cells[2]);
        if (cells.size() == 7)
            probe.widgets.emplace(cells[1], Widget{{{number(2), number(3)}, {number(4), number(5)}}, number(6)});
    }
    return probe;
}

} // namespace farsight::ui
