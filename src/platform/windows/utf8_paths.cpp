#include <algorithm>
#include <locale>

#include "platform/windows/win32.h"

// GCC 12 makes a path from a std::string by the C locale, which loses every name that is not ASCII, and from UTF-8
// that is not valid by throwing, while maps hold names in old code pages. tools/cmake/windows.cmake has the linker send
// both conversions here.
extern "C" std::codecvt_base::result farsight_decode_path(const void* /*facet*/, std::mbstate_t& /*state*/,
                                                          const char* from, const char* from_end,
                                                          const char*& from_next, wchar_t* to, const wchar_t* to_end,
                                                          wchar_t*& to_next) {
    from_next = from;
    to_next = to;
    const std::wstring text = farsight::win32::wide({from, from_end});
    if (std::ssize(text) > to_end - to) return std::codecvt_base::partial;
    from_next = from_end;
    to_next = std::ranges::copy(text, to).out;
    return std::codecvt_base::ok;
}
