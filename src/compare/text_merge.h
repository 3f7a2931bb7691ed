#pragma once

#include <string>
#include <string_view>
#include <vector>

// Text by lines, whatever they end in.
namespace farsight {

// As git decides: by a NUL near the start.
bool is_text(std::string_view bytes);
std::string with_line_feeds(std::string_view text);
std::string with_line_ends_of(std::string_view model, std::string_view text);

// Lines count from 0.
struct LineChange {
    std::size_t old_line = 0;
    std::size_t new_line = 0;
    std::size_t removed = 0;
    std::size_t added = 0;
};
std::vector<LineChange> line_changes(std::string_view before, std::string_view after);
// Where the start of a line has gone: ahead of lines that were added there, or that replaced those around it.
std::size_t line_after(const std::vector<LineChange>& changes, std::size_t line);

struct LineCounts {
    std::size_t added = 0;
    std::size_t removed = 0;
};
LineCounts changed_lines(std::string_view before, std::string_view after);

struct TextMerge {
    std::string text; // with the line ends of ours
    bool clashed = false;
    // Of the first clash.
    std::string our_lines;
    std::string their_lines;
};
// Where both sides changed the same lines, `text` has those of one side.
TextMerge merge_text(std::string_view base, std::string_view ours, std::string_view theirs, bool prefer_theirs);

} // namespace farsight
