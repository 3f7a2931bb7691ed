#include "compare/text_merge.h"

#include <git2.h>

#include <algorithm>
#include <memory>

#include "core/error.h"
#include "formats/lines.h"

namespace farsight {
namespace {

constexpr unsigned short marker_size = 40; // longer than any rule in a script's comments is likely to match

void check_git(int status) {
    if (status >= 0) return;
    const git_error* error = git_error_last();
    fail("the text could not be compared: {}", error ? error->message : "out of memory");
}

// The library counts its users.
struct GitInUse {
    GitInUse() { check_git(git_libgit2_init()); }
    ~GitInUse() { git_libgit2_shutdown(); }
    GitInUse(const GitInUse&) = delete;
    GitInUse& operator=(const GitInUse&) = delete;
};

std::string with_line_ends(std::string_view text, std::string_view end) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const TextLine line = take_line(text);
        result += line.text;
        if (!line.end.empty()) result += end;
    }
    return result;
}

// Unless it is `clean`, the text has conflict markers.
std::string merged_by_git(const std::array<std::string, 3>& texts, git_merge_file_favor_t favour, bool& clean) {
    std::array<git_merge_file_input, 3> inputs{};
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        check_git(git_merge_file_input_init(&inputs[i], GIT_MERGE_FILE_INPUT_VERSION));
        inputs[i].ptr = texts[i].data();
        inputs[i].size = texts[i].size();
    }
    git_merge_file_options options;
    check_git(git_merge_file_options_init(&options, GIT_MERGE_FILE_OPTIONS_VERSION));
    options.favor = favour;
    options.marker_size = marker_size;
    git_merge_file_result result{};
    check_git(git_merge_file(&result, &inputs[0], &inputs[1], &inputs[2], &options));
    const std::unique_ptr<git_merge_file_result, decltype(&git_merge_file_result_free)> owner(
        &result, git_merge_file_result_free);
    clean = result.automergeable != 0;
    return result.len == 0 ? std::string() : std::string(result.ptr, result.len);
}

// Takes the lines before a marker off `text`, and the marker too.
std::string lines_before(std::string_view& text, char marker) {
    const std::string mark(marker_size, marker);
    std::string lines;
    while (!text.empty()) {
        const std::string_view line = take_line(text).text;
        if (line == mark || line.starts_with(mark + ' ')) break;
        lines += fmt::format("{}{}", lines.empty() ? "" : "\n", line);
    }
    return lines;
}

} // namespace

bool is_text(std::string_view bytes) {
    constexpr std::size_t looked_at = 8000;
    return bytes.substr(0, looked_at).find('\0') == std::string_view::npos;
}

std::string with_line_feeds(std::string_view text) {
    return with_line_ends(text, "\n");
}

std::string with_line_ends_of(std::string_view model, std::string_view text) {
    const std::string_view end = take_line(model).end;
    return with_line_ends(text, end.empty() ? "\n" : end);
}

LineCounts changed_lines(std::string_view before, std::string_view after) {
    LineCounts counts;
    for (const LineChange& change : line_changes(before, after)) {
        counts.added += change.added;
        counts.removed += change.removed;
    }
    return counts;
}

std::vector<LineChange> line_changes(std::string_view before, std::string_view after) {
    const GitInUse git;
    const std::string first = with_line_feeds(before);
    const std::string second = with_line_feeds(after);
    git_diff_options options;
    check_git(git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION));
    options.flags = GIT_DIFF_FORCE_TEXT;
    options.context_lines = 0;
    git_patch* patch = nullptr;
    check_git(git_patch_from_buffers(&patch, first.data(), first.size(), nullptr, second.data(), second.size(), nullptr,
                                     &options));
    const std::unique_ptr<git_patch, decltype(&git_patch_free)> owner(patch, git_patch_free);
    std::vector<LineChange> changes(git_patch_num_hunks(patch));
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const git_diff_hunk* hunk = nullptr;
        check_git(git_patch_get_hunk(&hunk, nullptr, patch, i));
        // Git counts from 1, and names the line before a range that is empty.
        const auto first_of = [](int start, int count) {
            return static_cast<std::size_t>(count > 0 ? start - 1 : start);
        };
        changes[i] = {first_of(hunk->old_start, hunk->old_lines), first_of(hunk->new_start, hunk->new_lines),
                      static_cast<std::size_t>(hunk->old_lines), static_cast<std::size_t>(hunk->new_lines)};
    }
    return changes;
}

std::size_t line_after(const std::vector<LineChange>& changes, std::size_t line) {
    const auto next = std::ranges::lower_bound(changes, line, {}, &LineChange::old_line);
    if (next == changes.begin()) return line;
    const LineChange& last = *std::prev(next);
    const std::size_t old_end = last.old_line + last.removed;
    return line < old_end ? last.new_line : last.new_line + last.added + line - old_end;
}

TextMerge merge_text(std::string_view base, std::string_view ours, std::string_view theirs, bool prefer_theirs) {
    const GitInUse git;
    const std::array texts{with_line_feeds(base), with_line_feeds(ours), with_line_feeds(theirs)};
    TextMerge merge;
    bool clean = true;
    merge.text = merged_by_git(texts, GIT_MERGE_FILE_FAVOR_NORMAL, clean);
    if (!clean) {
        merge.clashed = true;
        std::string_view rest = merge.text;
        lines_before(rest, '<');
        merge.our_lines = lines_before(rest, '=');
        merge.their_lines = lines_before(rest, '>');
        merge.text =
            merged_by_git(texts, prefer_theirs ? GIT_MERGE_FILE_FAVOR_THEIRS : GIT_MERGE_FILE_FAVOR_OURS, clean);
    }
    merge.text = with_line_ends_of(ours, merge.text);
    return merge;
}

} // namespace farsight
