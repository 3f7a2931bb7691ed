#pragma once

#ifndef _WIN32
#include <sys/wait.h>
#include <tbb/global_control.h>
#include <unistd.h>
#endif

#include <csignal>

#include "support/edit_fixtures.h"

namespace farsight::test {

#ifdef _WIN32
// tests/save/windows kills saves in another way.
inline constexpr bool can_fork = false;

template <class Action>
int in_child(Action /*action*/) {
    throw std::logic_error("this case needs the tag [linux]");
}

inline void kill_this_process() {
    std::abort();
}
#else
inline constexpr bool can_fork = true;

inline void kill_this_process() {
    raise(SIGKILL);
}

// The exit status of `action` run in a child process: 1 if it refuses.
template <class Action>
int in_child(Action action) {
    // A worker thread could hold a lock at the moment of the fork.
    tbb::task_scheduler_handle workers{tbb::attach{}};
    tbb::finalize(workers, std::nothrow);
    const pid_t child = fork();
    if (child == 0) _exit(refusal(action).empty() ? 0 : 1);
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
#endif

inline std::string lines_of(const Warnings& warnings) {
    std::string text;
    for (const std::string& message : warnings.messages()) text += message + "\n";
    return text;
}

// Gives the save's warnings, one a line.
inline std::string save_with_warnings(Document& document, const std::filesystem::path& target) {
    Warnings warnings;
    save_document(document, target, warnings);
    return lines_of(warnings);
}

inline void raise_ground(Document& document, vec2 centre = {0, 0}) {
    EditSession session(document);
    dab(session, {}, centre);
}

inline Document blank_map_at(const std::filesystem::path& path) {
    Document map = blank_map();
    save_to(map, path);
    return open_plain(path);
}

// Every file below the folder, by its path.
inline Contents files_below(const std::filesystem::path& folder) {
    Contents contents;
    for (const std::filesystem::directory_entry& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file())
            contents.files[entry.path().lexically_relative(folder).generic_string()] = load(entry.path());
    }
    return contents;
}

} // namespace farsight::test
