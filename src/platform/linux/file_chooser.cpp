#include "platform/file_chooser.h"

#include <fmt/format.h>

#include <array>

#include "core/error.h"
#include "platform/process.h"
#include "platform/user_folders.h"

namespace farsight {
namespace {

// GTK's patterns mind case.
std::string file_patterns(const FileQuestion& question) {
    std::vector<std::string> patterns;
    for (std::string extension : question.extensions) {
        patterns.push_back("*" + extension);
        for (char& letter : extension)
            letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 32) : letter;
        patterns.push_back("*" + extension);
    }
    return fmt::format("{}", fmt::join(patterns, " "));
}

// Absolute, so that it cannot be taken for an option. Without a name it ends in a slash, which both read as "inside".
std::string first_place(const FileQuestion& question) {
    std::error_code error;
    return std::filesystem::absolute(question.folder, error) / question.name;
}

Launch zenity_launch(const FileQuestion& question) {
    Launch launch{"zenity", {"--file-selection", "--title=" + question.title, "--filename=" + first_place(question)}};
    std::vector<std::string>& arguments = launch.arguments;
    if (question.kind == FileQuestion::Kind::save) arguments.insert(arguments.end(), {"--save", "--confirm-overwrite"});
    if (question.kind == FileQuestion::Kind::folder) arguments.emplace_back("--directory");
    if (!question.extensions.empty()) {
        const std::string filter =
            fmt::format("--file-filter={} | {}", fmt::join(question.extensions, " "), file_patterns(question));
        arguments.insert(arguments.end(), {filter, "--file-filter=All files | *"});
    }
    return launch;
}

Launch kdialog_launch(const FileQuestion& question) {
    constexpr std::array verbs{"--getopenfilename", "--getsavefilename", "--getexistingdirectory"};
    Launch launch{"kdialog",
                  {"--title", question.title, verbs[static_cast<int>(question.kind)], first_place(question)}};
    if (!question.extensions.empty()) launch.arguments.push_back(file_patterns(question));
    return launch;
}

} // namespace

struct FileChooser::Dialog : ChildProgram {
    using ChildProgram::ChildProgram;
};

FileChooser::FileChooser(const FileQuestion& question) {
    const bool on_kde = environment_variable("XDG_CURRENT_DESKTOP").value_or("").find("KDE") != std::string::npos;
    const bool use_kdialog = find_program("kdialog") && (on_kde || !find_program("zenity"));
    try {
        dialog_ = std::make_shared<Dialog>(use_kdialog ? kdialog_launch(question) : zenity_launch(question));
    } catch (const InputError&) {
        dialog_.reset();
    }
}

FileChooser::~FileChooser() = default;

// Both print the path and a line end, and exit with 1 when the user cancels.
FileChooser::State FileChooser::state() {
    if (!dialog_) return State::unavailable;
    const std::optional<int> code = dialog_->exit_code();
    if (!code) return State::open;
    if (code == 1) return State::cancelled;
    const std::string& line = dialog_->output();
    if (code != 0 || !line.starts_with('/') || !line.ends_with('\n')) return State::unavailable;
    path_ = line.substr(0, line.size() - 1);
    return State::chosen;
}

} // namespace farsight
