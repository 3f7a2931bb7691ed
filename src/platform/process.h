#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.h"

// This program as the system sees it, and other programs.
namespace farsight {

// Call first in main(). Keeps a closed standard stream from being mistaken for the next file that is opened, and makes
// a write past the user's file size limit an error instead of the end of the program. On Windows it joins
// the console that started the program, and makes the streams binary.
void prepare_process();
// Those after the program's name, in UTF-8.
std::vector<std::string> program_arguments(int argc, char** argv);
// Says why the program ends: to standard error, or in a message box if Windows gave the program none.
void report_failure(std::string_view text) noexcept;

// To standard error. If that is closed or full, there is nobody to tell.
void write_to_stderr(std::string_view text) noexcept;
template <class... Args>
void print_to_stderr(fmt::format_string<Args...> format, Args&&... args) {
    write_to_stderr(fmt::format(format, std::forward<Args>(args)...));
}

u64 peak_memory_bytes();

// No shell sees any of this, so each argument arrives as it is.
struct Launch {
    std::filesystem::path program; // a bare name is looked for as find_program() does
    std::vector<std::string> arguments;
    std::map<std::string, std::string> environment; // on top of this program's
    std::filesystem::path folder;                   // to start in; empty for the current one
};

// On the user's search path.
std::optional<std::filesystem::path> find_program(std::string_view name);
// Starts a program that may outlive this one, with none of its streams. Throws InputError if it cannot be started.
void start_program(const Launch& launch);

// A program whose standard output is wanted. It does not outlive this object.
class ChildProgram {
public:
    // Throws InputError if it cannot be started.
    explicit ChildProgram(const Launch& launch);
    ~ChildProgram();
    ChildProgram(const ChildProgram&) = delete;
    ChildProgram& operator=(const ChildProgram&) = delete;

    // Does not wait. Nothing while it runs; 128 plus the signal if it was killed.
    std::optional<int> exit_code();
    // As far as exit_code() has read it.
    const std::string& output() const { return output_; }

private:
    std::intptr_t id_ = 0;
    std::intptr_t pipe_ = -1;
    std::string output_;
    std::optional<int> exit_code_;
};

} // namespace farsight
