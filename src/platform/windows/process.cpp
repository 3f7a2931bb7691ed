#include "platform/process.h"

#include "platform/windows/win32.h"
// These need windows.h first.
#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <shellapi.h>

#include <array>
#include <cstdio>

#include "core/error.h"
#include "core/text.h"
#include "platform/paths.h"
#include "platform/user_folders.h"

namespace farsight {
namespace {

bool nobody_reads_stderr = false;

HANDLE handle_of(std::FILE* stream) {
    const int descriptor = ::_fileno(stream);
    return descriptor < 0 ? INVALID_HANDLE_VALUE : reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor));
}

// A program without a console of its own starts with only the streams that were redirected. False if it leads nowhere.
bool connect_stream(std::FILE* stream, const char* console, const char* mode) {
    const bool connected = ::GetFileType(handle_of(stream)) != FILE_TYPE_UNKNOWN || std::freopen(console, mode, stream);
    if (connected || std::freopen("NUL", mode, stream)) ::_setmode(::_fileno(stream), _O_BINARY);
    return connected;
}

// As CommandLineToArgvW() and the C library read it back.
std::wstring quoted_argument(const std::wstring& argument) {
    if (!argument.empty() && argument.find_first_of(L" \t\n\v\"") == std::wstring::npos) return argument;
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : argument) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

std::wstring environment_with(const std::map<std::string, std::string>& changes) {
    std::map<std::string, std::wstring> variables; // Windows wants them sorted, and minds no case in names
    wchar_t* const ours = ::GetEnvironmentStringsW();
    for (std::wstring_view entry = ours; !entry.empty(); entry = entry.end() + 1)
        variables[lower(win32::narrow(entry.substr(0, entry.find(L'=', 1))))] = entry;
    ::FreeEnvironmentStringsW(ours);
    for (const auto& [name, value] : changes) variables[lower(name)] = win32::wide(name + "=" + value);
    std::wstring block;
    for (const auto& [name, entry] : variables) block += entry + L'\0';
    return block;
}

// Its standard output goes to `output`, or nowhere if that is null.
win32::Handle spawn(const Launch& launch, HANDLE output) {
    const std::string name = to_utf8(launch.program);
    const auto found = launch.program.has_parent_path() ? launch.program : find_program(name);
    if (!found) fail("cannot start {}: it is not on the search path", name);
    const std::filesystem::path program = std::filesystem::absolute(*found).make_preferred();
    // Windows would hand a batch file and its arguments to the shell.
    if (const std::string kind = lower(to_utf8(program.extension())); kind != ".exe" && kind != ".com")
        fail("cannot start {}: it is not a program", name);
    std::wstring line = L'"' + program.native() + L'"';
    for (const std::string& argument : launch.arguments) line += L' ' + quoted_argument(win32::wide(argument));

    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW), .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output};
    PROCESS_INFORMATION child{};
    if (!::CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, output != nullptr,
                          DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT, environment_with(launch.environment).data(),
                          launch.folder.empty() ? nullptr : launch.folder.c_str(), &startup, &child))
        fail("cannot start {}: {}", name, win32::error_of(::GetLastError()).message());
    ::CloseHandle(child.hThread);
    return win32::Handle(child.hProcess);
}

} // namespace

void prepare_process() {
    ::AttachConsole(ATTACH_PARENT_PROCESS);
    connect_stream(stdin, "CONIN$", "r");
    connect_stream(stdout, "CONOUT$", "w+");
    nobody_reads_stderr = !connect_stream(stderr, "CONOUT$", "w+");
    // Looking for the game must not ask for a disk in an empty drive.
    ::SetErrorMode(SEM_FAILCRITICALERRORS);
}

std::vector<std::string> program_arguments(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** const words = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) arguments.push_back(win32::narrow(words[i]));
    ::LocalFree(static_cast<void*>(words));
    return arguments;
}

void write_to_stderr(std::string_view text) noexcept {
    DWORD ignored = 0;
    if (::GetConsoleMode(handle_of(stderr), &ignored)) {
        const std::wstring letters = win32::wide(text);
        ::WriteConsoleW(handle_of(stderr), letters.data(), static_cast<DWORD>(letters.size()), &ignored, nullptr);
        return;
    }
    std::fwrite(text.data(), 1, text.size(), stderr);
    std::fflush(stderr);
}

void report_failure(std::string_view text) noexcept {
    // A script that takes the output alone must not be left waiting for a click.
    const DWORD output = ::GetFileType(handle_of(stdout));
    if (!nobody_reads_stderr || output == FILE_TYPE_PIPE || output == FILE_TYPE_DISK) return write_to_stderr(text);
    ::MessageBoxW(nullptr, win32::wide(text).c_str(), L"Farsight", MB_ICONERROR);
}

u64 peak_memory_bytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    ::GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const std::string folders = environment_variable("PATH").value_or("");
    for (const std::string_view folder : split(folders, ';')) {
        std::filesystem::path path = to_path(folder) / to_path(name);
        if (!path.has_extension()) path += ".exe";
        std::error_code missing;
        if (!folder.empty() && std::filesystem::is_regular_file(path, missing)) return path;
    }
    return std::nullopt;
}

void start_program(const Launch& launch) {
    spawn(launch, nullptr);
}

ChildProgram::ChildProgram(const Launch& launch) {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (!::CreatePipe(&reading, &writing, nullptr, 0))
        fail("cannot start {}: {}", to_utf8(launch.program), win32::error_of(::GetLastError()).message());
    win32::Handle our_end(reading);
    const win32::Handle its_end(writing);
    ::SetHandleInformation(writing, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    id_ = reinterpret_cast<std::intptr_t>(spawn(launch, writing).release());
    pipe_ = reinterpret_cast<std::intptr_t>(our_end.release());
}

ChildProgram::~ChildProgram() {
    const win32::Handle process(reinterpret_cast<HANDLE>(id_));
    if (!exit_code_ && ::TerminateProcess(process.get(), 1)) ::WaitForSingleObject(process.get(), INFINITE);
    ::CloseHandle(reinterpret_cast<HANDLE>(pipe_));
}

std::optional<int> ChildProgram::exit_code() {
    if (exit_code_) return exit_code_;
    auto* const process = reinterpret_cast<HANDLE>(id_);
    auto* const pipe = reinterpret_cast<HANDLE>(pipe_);
    if (DWORD code = 0; ::WaitForSingleObject(process, 0) == WAIT_OBJECT_0 && ::GetExitCodeProcess(process, &code))
        exit_code_ = static_cast<int>(code);
    // After the wait, so that nothing written before the end is missed.
    std::array<char, 4096> buffer{};
    for (DWORD count = 0; ::PeekNamedPipe(pipe, nullptr, 0, nullptr, &count, nullptr) && count > 0 &&
                          ::ReadFile(pipe, buffer.data(), buffer.size(), &count, nullptr);)
        output_.append(buffer.data(), count);
    return exit_code_;
}

} // namespace farsight
