#include <windows.h>

#include <array>
#include <cstdio>
#include <cwchar>

// farsight.com. farsight.exe opens no console, so a shell does not wait for it. Given the bare name, shells prefer this
// program, which runs the other with the same arguments and streams, and waits.
int main() {
    std::array<wchar_t, 32768> program{};
    const DWORD length = ::GetModuleFileNameW(nullptr, program.data(), program.size());
    if (length < 3) return 1;
    std::wmemcpy(&program[length - 3], L"exe", 3);

    // Ends the other when this one is ended. What the other starts, such as the game, lives on.
    HANDLE job = ::CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    ::SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);

    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = ::GetStdHandle(STD_INPUT_HANDLE),
                         .hStdOutput = ::GetStdHandle(STD_OUTPUT_HANDLE),
                         .hStdError = ::GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child{};
    if (!::CreateProcessW(program.data(), ::GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                          &child)) {
        std::fputs("farsight: farsight.exe must be in the same folder as farsight.com\n", stderr);
        return 1;
    }
    ::AssignProcessToJobObject(job, child.hProcess);
    ::WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 1;
    ::GetExitCodeProcess(child.hProcess, &status);
    return static_cast<int>(status);
}
