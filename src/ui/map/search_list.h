#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/bytes.h"

namespace farsight::ui {

// A search box over a list. A frame costs the same however many rows there are.
class SearchList {
public:
    struct Row {
        u32 id = 0;
        std::string name; // may hold colour codes
        std::string detail;
    };

    void set_rows(std::vector<Row> rows);
    // Returns the id of a row that was clicked. It scrolls to `selected` when that changes.
    std::optional<u32> draw(const char* hint, float height, std::optional<u32> selected);

private:
    void filter();

    std::vector<Row> rows_;
    std::vector<std::string> keys_; // made at the first search
    std::vector<std::size_t> shown_;
    std::string search_;
    std::optional<u32> seen_selected_;
};

// Buttons that share a row. Returns the label of the one that was clicked, or an empty one.
std::string_view button_row(std::initializer_list<const char*> labels);

// "1 file" and "2,000 files".
std::string counted(std::size_t count, std::string_view noun);

} // namespace farsight::ui
