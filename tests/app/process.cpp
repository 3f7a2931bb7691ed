#include "app/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <stdexcept>

namespace farsight::test {
namespace {

std::vector<char*> pointers_to(const Words& strings) {
    std::vector<char*> pointers;
    for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

Words variables_with(const Environment& changes) {
    Words variables;
    for (char** entry = environ; *entry; ++entry) {
        if (!changes.contains(std::string(*entry, std::strcspn(*entry, "=")))) variables.emplace_back(*entry);
    }
    for (const auto& [name, value] : changes) {
        if (!value.empty()) variables.push_back(name + "=" + value);
    }
    return variables;
}

} // namespace

Process::Process(const Words& command, const Environment& environment) {
    const std::string out_path = folder_ / "out";
    const std::string err_path = folder_ / "err";
    save_text(out_path, "");
    save_text(err_path, "");
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, out_path.c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, err_path.c_str(), O_WRONLY, 0);
    const Words variables = variables_with(environment);
    const int error = posix_spawnp(&id_, command.front().c_str(), &streams, nullptr, pointers_to(command).data(),
                                   pointers_to(variables).data());
    posix_spawn_file_actions_destroy(&streams);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command.front());
}

Process::~Process() {
    if (exit_code()) return;
    kill(id_, SIGTERM);
    wait();
}

void Process::reap(int options) {
    int status = 0;
    if (!exit_code_ && waitpid(id_, &status, options) == id_)
        exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::optional<int> Process::exit_code() {
    reap(WNOHANG);
    return exit_code_;
}

int Process::wait() {
    reap(0);
    return exit_code_.value_or(-1);
}

Environment environment_with_home(const std::filesystem::path& home) {
    // Mesa keeps its shader cache under the home folder; sharing one saves each run some seconds.
    return {
        {"HOME", home.string()}, {"XDG_CACHE_HOME", (program().parent_path().parent_path() / "test-cache").string()},
        {"XDG_CONFIG_HOME", ""}, {"XDG_STATE_HOME", ""},
        {"XDG_RUNTIME_DIR", ""}, {"DISPLAY", ""},
        {"WAYLAND_DISPLAY", ""}, {"WINEPREFIX", ""}};
}

Outcome run_farsight(Words arguments, Environment environment) {
    const TempFolder home;
    environment.merge(environment_with_home(home.path()));
    arguments.insert(arguments.begin(), program().string());
    Process process(arguments, environment);
    const int exit_code = process.wait();
    return {exit_code, process.out(), process.err()};
}

} // namespace farsight::test
