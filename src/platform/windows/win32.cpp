#include "platform/windows/win32.h"

#include <objbase.h>

#include <array>

namespace farsight::win32 {
namespace {

class ErrorCategory : public std::error_category {
public:
    const char* name() const noexcept override { return "windows"; }

    std::string message(int code) const override {
        if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION) return "another program is using it";
        // Replacing an open file fails so too.
        if (code == ERROR_ACCESS_DENIED) return "another program is using it, or it is protected";
        std::array<wchar_t, 512> text{};
        const DWORD length =
            ::FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                             nullptr, code, 0, text.data(), text.size(), nullptr);
        std::string words = narrow({text.data(), length});
        words.erase(words.find_last_not_of(". \r\n") + 1);
        return words.empty() ? "Windows error " + std::to_string(code) : words;
    }
};

} // namespace

std::wstring wide(std::string_view utf8) {
    std::wstring text(utf8.size(), 0);
    text.resize(::MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()), text.data(),
                                      static_cast<int>(text.size())));
    return text;
}

std::string narrow(std::wstring_view utf16) {
    std::string text(utf16.size() * 3, 0);
    text.resize(::WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()), text.data(),
                                      static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

std::error_code error_of(DWORD code) {
    static const ErrorCategory category;
    return {static_cast<int>(code), category};
}

std::filesystem::path take_shell_path(wchar_t* text) {
    const std::unique_ptr<wchar_t, decltype(&::CoTaskMemFree)> allocated(text, ::CoTaskMemFree);
    return text ? text : L"";
}

} // namespace farsight::win32
