#include "formats/table.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "core/error.h"
#include "core/text.h"
#include "core/unicode.h"
#include "formats/lines.h"

namespace farsight {
namespace {

// Every cell keeps a copy of its column's name, so a huge one would multiply.
constexpr std::size_t longest_column_name = 64;

std::size_t find_unquoted(std::string_view text, std::string_view wanted) {
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') quoted = !quoted;
        if (!quoted && text[i] == wanted[0] && text.substr(i).starts_with(wanted)) return i;
    }
    return text.size();
}

std::string_view take_field(std::string_view& text, std::string_view separator) {
    const std::size_t end = find_unquoted(text, separator);
    const std::string_view field = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return field;
}

std::string_view unquoted(std::string_view text) {
    const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
    return quoted ? text.substr(1, text.size() - 2) : text;
}

struct SlkCell {
    u32 x = 1;
    u32 y = 1;
    std::string_view value;
};

std::vector<SlkCell> read_cells(std::string_view text) {
    std::vector<SlkCell> cells;
    SlkCell cursor;
    while (!text.empty()) {
        std::string_view line = trim(take_line(text).text);
        const std::string_view record = take_field(line, ";");
        if (record == "E") break;
        if (record != "C" && record != "F") continue;
        bool has_value = false;
        while (!line.empty()) {
            const std::string_view field = take_field(line, ";");
            if (field.starts_with('X')) std::from_chars(field.data() + 1, field.data() + field.size(), cursor.x);
            if (field.starts_with('Y')) std::from_chars(field.data() + 1, field.data() + field.size(), cursor.y);
            if (field.starts_with('K') && record == "C") {
                cursor.value = unquoted(field.substr(1));
                has_value = true;
            }
        }
        if (has_value) cells.push_back(cursor);
    }
    return cells;
}

} // namespace

Table read_slk(ByteView bytes) {
    const std::string_view text = without_bom(as_text(bytes));
    if (!trim(text).starts_with("ID")) {
        if (!is_utf8(text)) fail("not an SLK table in UTF-8; if it is UTF-16, save it as UTF-8");
        fail("not an SLK table: it does not start with \"ID\"");
    }
    const std::vector<SlkCell> cells = read_cells(text);

    Table table;
    std::map<u32, std::string> columns;
    std::map<u32, TableRow*> rows;
    for (const SlkCell& entry : cells) {
        if (entry.y == 1) {
            if (entry.value.size() <= longest_column_name) columns[entry.x] = lower(entry.value);
        } else if (entry.x == 1 && !entry.value.empty()) {
            rows[entry.y] = &table[std::string(entry.value)];
        }
    }
    for (const SlkCell& entry : cells) {
        const auto row = rows.find(entry.y);
        const auto column = columns.find(entry.x);
        if (row != rows.end() && column != columns.end()) (*row->second)[column->second] = entry.value;
    }
    return table;
}

Table read_profile(ByteView bytes) {
    Table table;
    TableRow* section = nullptr;
    for (std::string_view text = without_bom(as_text(bytes)); !text.empty();) {
        std::string_view line = take_line(text).text;
        line = trim(line.substr(0, find_unquoted(line, "//")));
        if (line.starts_with('[')) {
            section = &table[std::string(line.substr(1, line.find(']') - 1))];
        } else if (const std::size_t equals = line.find('='); section && equals != std::string_view::npos) {
            const std::string_view value = trim(line.substr(equals + 1));
            // A list of quoted items keeps its quotes for list_item().
            const bool one_item = std::ranges::count(value, '"') == 2;
            (*section)[lower(trim(line.substr(0, equals)))] = one_item ? unquoted(value) : value;
        }
    }
    return table;
}

void merge_table(Table& table, Table over) {
    for (auto& [id, row] : over) {
        TableRow& target = table[id];
        row.merge(target);
        target = std::move(row);
    }
}

bool is_blank_cell(std::string_view value) {
    value = trim(value);
    return value.empty() || value == "_" || value == "-";
}

std::string_view cell(const TableRow& row, const std::string& column) {
    const auto found = row.find(column);
    return found == row.end() || is_blank_cell(found->second) ? std::string_view() : found->second;
}

std::string_view list_item(std::string_view value, int index) {
    for (; index > 0 && !value.empty(); --index) take_field(value, ",");
    return unquoted(trim(take_field(value, ",")));
}

std::optional<float> cell_number(std::string_view value) {
    value = trim(value);
    float number = 0;
    const bool read = std::from_chars(value.data(), value.data() + value.size(), number).ec == std::errc{};
    return read && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

} // namespace farsight
