#include "world/stock_table.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include "core/text.h"

namespace farsight {

// Made by tools/cmake/stock_types.cmake, by StockKind: lines of tab-separated cells, sorted by id below the header.
extern const char* const stock_table_text[4];

namespace {

// A map uses few of the rows, so each is parsed when first asked for.
class StockTable {
public:
    explicit StockTable(std::string_view text) {
        if (text.empty()) return;
        lines_ = split(text, '\n');
        columns_ = split(lines_.front(), '\t');
        lines_.erase(lines_.begin());
    }

    const TableRow* row(FourCC type) {
        const std::string id = type.text();
        const auto line = std::ranges::lower_bound(lines_, std::string_view(id), {}, id_of);
        if (line == lines_.end() || id_of(*line) != id) return nullptr;
        const std::lock_guard lock(mutex_);
        const auto [entry, fresh] = rows_.try_emplace(type);
        if (fresh) {
            const std::vector<std::string_view> cells = split(*line, '\t');
            for (std::size_t i = 1; i < cells.size(); ++i) entry->second.emplace(columns_[i], cells[i]);
        }
        return &entry->second;
    }

    std::vector<FourCC> types() const {
        std::vector<FourCC> types;
        types.reserve(lines_.size());
        for (const std::string_view line : lines_) types.emplace_back(id_of(line));
        return types;
    }

private:
    static std::string_view id_of(std::string_view line) { return line.substr(0, 4); }

    std::vector<std::string_view> columns_;
    std::vector<std::string_view> lines_;
    std::mutex mutex_;
    std::map<FourCC, TableRow> rows_;
};

StockTable& stock_table(StockKind kind) {
    static std::array tables{StockTable(stock_table_text[0]), StockTable(stock_table_text[1]),
                             StockTable(stock_table_text[2]), StockTable(stock_table_text[3])};
    return tables[static_cast<std::size_t>(kind)];
}

} // namespace

bool has_stock_table() {
    return *stock_table_text[0] != '\0';
}

const TableRow* stock_row(StockKind kind, FourCC type) {
    return stock_table(kind).row(type);
}

std::vector<FourCC> stock_types(StockKind kind) {
    return stock_table(kind).types();
}

} // namespace farsight
