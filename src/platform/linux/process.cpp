#include "platform/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <thread>

#include "core/error.h"
#include "core/text.h"
#include "platform/user_folders.h"

namespace farsight {
namespace {

std::vector<char*> null_ended_pointers(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_with(const std::map<std::string, std::string>& changes) {
    std::vector<std::string> variables;
    for (char** entry = environ; *entry; ++entry) {
        if (!changes.contains(std::string(*entry, std::strcspn(*entry, "=")))) variables.emplace_back(*entry);
    }
    for (const auto& [name, value] : changes) variables.push_back(fmt::format("{}={}", name, value));
    return variables;
}

// Its standard output goes to the descriptor `output`, or nowhere if that is negative.
pid_t spawn(const Launch& launch, int output) {
    const auto found = launch.program.has_parent_path() ? launch.program : find_program(launch.program.native());
    if (!found) fail("cannot start {}: it is not on the search path", launch.program.string());
    const std::filesystem::path program = std::filesystem::absolute(*found);
    std::vector<std::string> arguments{program};
    arguments.insert(arguments.end(), launch.arguments.begin(), launch.arguments.end());
    std::vector<std::string> variables = environment_with(launch.environment);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    if (output >= 0) posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!launch.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all_signals;
    sigfillset(&all_signals);
    posix_spawnattr_setsigdefault(&attributes, &all_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

    pid_t child = 0;
    const int error = ::posix_spawn(&child, program.c_str(), &actions, &attributes,
                                    null_ended_pointers(arguments).data(), null_ended_pointers(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail("cannot start {}: {}", launch.program.string(), std::generic_category().message(error));
    return child;
}

} // namespace

void prepare_process() {
    // Each takes the lowest free number. Writes to these still fail, as they did while the stream was closed.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

void write_to_stderr(std::string_view text) noexcept {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

std::vector<std::string> program_arguments(int argc, char** argv) {
    return {argv + 1, argv + argc};
}

void report_failure(std::string_view text) noexcept {
    write_to_stderr(text);
}

u64 peak_memory_bytes() {
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    return static_cast<u64>(usage.ru_maxrss) * 1024;
}

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const std::string folders = environment_variable("PATH").value_or("/usr/bin:/bin");
    for (const std::string_view folder : split(folders, ':')) {
        std::filesystem::path path = std::filesystem::path(folder) / name;
        std::error_code missing;
        if (!folder.empty() && std::filesystem::is_regular_file(path, missing) && ::access(path.c_str(), X_OK) == 0)
            return path;
    }
    return std::nullopt;
}

void start_program(const Launch& launch) {
    const pid_t child = spawn(launch, -1);
    // A child that nobody waits for stays in the process table.
    std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
}

ChildProgram::ChildProgram(const Launch& launch) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail("cannot start {}: too many files are open", launch.program.string());
    try {
        id_ = spawn(launch, ends[1]);
    } catch (...) {
        for (const int end : ends) ::close(end);
        throw;
    }
    ::close(ends[1]);
    pipe_ = ends[0];
    ::fcntl(pipe_, F_SETFL, O_NONBLOCK);
}

ChildProgram::~ChildProgram() {
    if (!exit_code_) {
        ::kill(-id_, SIGKILL); // with whatever it has started, since it leads a session of its own
        ::waitpid(id_, nullptr, 0);
    }
    ::close(pipe_);
}

std::optional<int> ChildProgram::exit_code() {
    if (exit_code_) return exit_code_;
    int status = 0;
    if (::waitpid(id_, &status, WNOHANG) != 0)
        exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    // After the wait, so that nothing written before the end is missed.
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = ::read(pipe_, buffer.data(), buffer.size())) > 0;)
        output_.append(buffer.data(), count);
    return exit_code_;
}

} // namespace farsight
