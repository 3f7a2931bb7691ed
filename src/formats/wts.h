#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"

namespace farsight {

// war3map.wts: the texts that other map files name as TRIGSTR_012. An edit changes only the bytes of its own entry, so
// comments, line ends and whatever else the file holds stay as they are. Line ends inside a text are "\n" here.
class StringTable {
public:
    // In the World Editor's form.
    StringTable() = default;
    StringTable(std::initializer_list<std::pair<u32, std::string_view>> texts);

    // Null if there is none. Of two entries with one number, the first counts.
    const std::string* find(u32 number) const;
    std::vector<u32> numbers() const;
    // The entry that `text` names, or else `text` itself.
    std::string resolve(std::string_view text) const;

    // These two throw InputError for a text that the file cannot hold, and for a file in UTF-16.
    // Changes the entry, or appends it.
    void set(u32 number, std::string_view text);
    // Appends under the highest number plus one, and returns that.
    u32 add(std::string_view text);
    // Takes the entry's comments with it. False if there is no such entry.
    bool remove(u32 number);

    // Equal tables are written as the same bytes.
    bool operator==(const StringTable& other) const;

private:
    friend StringTable read_wts(ByteView bytes);
    friend Bytes write_wts(const StringTable& table);

    // The first four are the file's bytes, in order.
    struct Entry {
        std::string before; // belongs to no entry
        std::string head;   // from STRING to the line of the opening brace
        std::string body;
        std::string foot; // the closing brace and the blank lines after it
        std::string text;
    };

    std::string start_ = "\xEF\xBB\xBF";
    std::vector<Entry> entries_;
    std::string rest_; // after the last whole entry
    std::string line_end_ = "\r\n";
    std::multimap<u32, std::size_t> places_; // in entries_
    u32 highest_ = 0;
};

// Never fails. Writing what was read gives the same bytes.
StringTable read_wts(ByteView bytes);
Bytes write_wts(const StringTable& table);

// 12 for "TRIGSTR_012", and back.
std::optional<u32> string_number(std::string_view reference);
std::string string_reference(u32 number);

} // namespace farsight
