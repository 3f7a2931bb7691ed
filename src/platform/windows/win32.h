#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

// What the files of this folder share.
namespace farsight::win32 {

// What is not valid text becomes U+FFFD.
std::wstring wide(std::string_view utf8);
std::string narrow(std::wstring_view utf16);

// Its message is fit to end one of ours.
std::error_code error_of(DWORD code);

struct CloseHandleOf {
    void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseHandleOf>;

// Null where CreateFileW() has failed.
inline Handle owned(HANDLE handle) {
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

// Takes over a path that the shell has allocated. Empty for null.
std::filesystem::path take_shell_path(wchar_t* text);

} // namespace farsight::win32
