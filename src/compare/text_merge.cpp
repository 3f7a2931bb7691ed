#include "compare/text_merge.h"

#include <git2.h>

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

LineCounts changed_lines(std::string_view before, std::string_view after) {
    const GitInUse git;
    const std::string first = with_line_feeds(before);
    const std::string second = with_line_feeds(after);
    git_patch* patch = nullptr;
    check_git(git_patch_from_buffers(&patch, first.data(), first.size(), nullptr, second.data(), second.size(), nullptr,
                                     nullptr));
    const std::unique_ptr<git_patch, decltype(&git_patch_free)> owner(patch, git_patch_free);
    LineCounts counts;
    check_git(git_patch_line_stats(nullptr, &counts.added, &counts.removed, patch));
    return counts;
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
    const std::string_view end = take_line(ours).end;
    merge.text = with_line_ends(merge.text, end.empty() ? "\n" : end);
    return merge;
}

} // namespace farsight
