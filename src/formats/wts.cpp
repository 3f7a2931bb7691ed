#include "formats/wts.h"

#include <algorithm>
#include <charconv>
#include <limits>

#include "core/error.h"
#include "core/text.h"
#include "formats/lines.h"

namespace farsight {
namespace {

std::optional<u32> number_after(std::string_view text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return std::nullopt;
    text = trim(text.substr(prefix.size()));
    u32 number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc{}) return std::nullopt;
    return number;
}

bool closes_entry(std::string_view line) {
    return line.starts_with('}') && trim(line) == "}";
}

// The lines of `text`, each followed by `end`.
std::string ended_with(std::string_view text, std::string_view end) {
    std::string result;
    while (!text.empty()) result.append(take_line(text).text).append(end);
    return result;
}

std::string text_of_body(std::string_view body) {
    std::string text = ended_with(body, "\n");
    if (!text.empty()) text.pop_back();
    return text;
}

} // namespace

StringTable::StringTable(std::initializer_list<std::pair<u32, std::string_view>> texts) {
    for (const auto& [number, text] : texts) set(number, text);
}

const std::string* StringTable::find(u32 number) const {
    const auto place = places_.lower_bound(number);
    return place != places_.end() && place->first == number ? &entries_[place->second].text : nullptr;
}

std::vector<u32> StringTable::numbers() const {
    std::vector<u32> result;
    for (const auto& [number, place] : places_) {
        if (result.empty() || result.back() != number) result.push_back(number);
    }
    return result;
}

std::string StringTable::resolve(std::string_view text) const {
    const std::optional<u32> number = string_number(text);
    const std::string* found = number ? find(*number) : nullptr;
    return found ? *found : std::string(text);
}

void StringTable::set(u32 number, std::string_view text) {
    const std::string* old = find(number);
    if (old && *old == text) return;
    if (entries_.empty() && rest_.find('\0') < rest_.find_last_not_of('\0') + 1)
        fail("war3map.wts is not UTF-8 text, so it cannot be changed; save it as UTF-8");
    if (text.find('\0') != std::string_view::npos) fail("a map's text cannot hold a NUL");
    for (std::string_view left = text; !left.empty();) {
        if (closes_entry(take_line(left).text)) fail("a map's text cannot hold a line that is only \"}}\"");
    }
    if (!old) {
        Entry added{.head = fmt::format("STRING {0}{1}{{{1}", number, line_end_),
                    .foot = fmt::format("}}{0}{0}", line_end_)};
        if (!entries_.empty() && !entries_.back().foot.empty() && !entries_.back().foot.ends_with('\n') &&
            !entries_.back().foot.ends_with('\r'))
            added.head.insert(0, line_end_);
        places_.emplace(number, entries_.size());
        entries_.push_back(std::move(added));
        highest_ = std::max(highest_, number);
    }
    Entry& entry = entries_[places_.lower_bound(number)->second];
    entry.body = ended_with(std::string(text) + '\n', line_end_);
    entry.text = text_of_body(entry.body);
}

u32 StringTable::add(std::string_view text) {
    if (highest_ == std::numeric_limits<u32>::max()) fail("war3map.wts has no number left for another text");
    set(highest_ + 1, text);
    return highest_;
}

bool StringTable::remove(u32 number) {
    const auto [first, last] = places_.equal_range(number);
    for (auto place = first; place != last; ++place) {
        Entry& entry = entries_[place->second];
        entry = {.before = std::move(entry.before)};
    }
    const bool found = first != last;
    places_.erase(first, last);
    // So that set() sees how the file ends.
    while (!entries_.empty() && entries_.back().head.empty() && entries_.back().before.empty()) entries_.pop_back();
    return found;
}

bool StringTable::operator==(const StringTable& other) const {
    return write_wts(*this) == write_wts(other);
}

StringTable read_wts(ByteView bytes) {
    StringTable table;
    const std::string_view file = without_bom(as_text(bytes));
    table.start_ = as_text(bytes).substr(0, bytes.size() - file.size());
    std::string_view left = file;
    if (const std::string_view end = take_line(left).end; !end.empty()) table.line_end_ = end;

    left = file;
    const auto position = [&] { return file.size() - left.size(); };
    const auto between = [&](std::size_t from, std::size_t to) { return std::string(file.substr(from, to - from)); };
    constexpr std::size_t outside = std::string_view::npos;
    std::size_t done = 0;
    std::size_t head = 0;
    std::size_t body = outside;
    std::optional<u32> number;
    while (!left.empty()) {
        const std::size_t start = position();
        const std::string_view line = take_line(left).text;
        if (body == outside) {
            if (const auto next = number_after(trim(line), "STRING ")) {
                number = next;
                head = start;
                table.highest_ = std::max(table.highest_, *next);
            }
            if (number && trim(line) == "{") body = position();
        } else if (closes_entry(line)) {
            for (std::string_view ahead = left; !ahead.empty() && take_line(ahead).text.empty();) left = ahead;
            table.places_.emplace(*number, table.entries_.size());
            table.entries_.push_back({between(done, head), between(head, body), between(body, start),
                                      between(start, position()), text_of_body(file.substr(body, start - body))});
            done = position();
            number.reset();
            body = outside;
        }
    }
    table.rest_ = file.substr(done);
    return table;
}

Bytes write_wts(const StringTable& table) {
    std::string file = table.start_;
    for (const StringTable::Entry& entry : table.entries_)
        file.append(entry.before).append(entry.head).append(entry.body).append(entry.foot);
    file += table.rest_;
    return {file.begin(), file.end()};
}

std::optional<u32> string_number(std::string_view reference) {
    return number_after(reference, "TRIGSTR_");
}

std::string string_reference(u32 number) {
    return fmt::format("TRIGSTR_{:03}", number);
}

} // namespace farsight
