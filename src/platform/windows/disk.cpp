#include "platform/disk.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>

#include "core/error.h"
#include "core/random.h"
#include "core/text.h"
#include "core/unicode.h"
#include "platform/paths.h"
#include "platform/windows/win32.h"
#include "platform/windows_names.h"

namespace farsight {
namespace {

constexpr DWORD share_everything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

[[noreturn]] void fail_with(DWORD error, std::string_view action, const std::filesystem::path& path) {
    fail("cannot {} {}: {}", action, to_utf8(path), win32::error_of(error).message());
}

// Virus scanners and the search index open new files for a moment. Gives the last error of `call`, or 0.
template <class Call>
DWORD retry_while_held(Call call) {
    constexpr int attempts = 20;
    constexpr DWORD pause_ms = 50;
    for (int attempt = 1;; ++attempt) {
        if (call()) return 0;
        const DWORD error = ::GetLastError();
        const bool held =
            error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION || error == ERROR_ACCESS_DENIED;
        if (!held || attempt == attempts) return error;
        ::Sleep(pause_ms);
    }
}

win32::Handle open_to_write(const std::filesystem::path& path, DWORD disposition) {
    HANDLE file = nullptr;
    const DWORD error = retry_while_held([&] {
        file = ::CreateFileW(path.c_str(), GENERIC_WRITE, share_everything, nullptr, disposition, 0, nullptr);
        return file != INVALID_HANDLE_VALUE;
    });
    if (error != 0) fail_with(error, disposition == CREATE_NEW ? "create" : "open", path);
    return win32::Handle(file);
}

// Repeats `call(done, most, count)`, a read or a write, until `size` bytes are done. Gives the error, or 0.
template <class Call>
DWORD transfer_all(std::size_t size, Call call) {
    constexpr std::size_t longest_piece = 1 << 24;
    for (std::size_t done = 0; done < size;) {
        DWORD count = 0;
        if (!call(done, static_cast<DWORD>(std::min(size - done, longest_piece)), &count)) return ::GetLastError();
        if (count == 0) return ERROR_HANDLE_EOF;
        done += count;
    }
    return 0;
}

void write_all(HANDLE file, const std::filesystem::path& path, ByteView bytes) {
    const DWORD error = transfer_all(bytes.size(), [&](std::size_t done, DWORD most, DWORD* count) {
        return ::WriteFile(file, &bytes[done], most, count, nullptr);
    });
    if (error != 0) fail_with(error, "write", path);
}

OVERLAPPED at_offset(u64 offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

// The same under every spelling of the folder. Empty if the folder is gone.
std::wstring lock_name_of(const std::filesystem::path& folder) {
    const win32::Handle handle = win32::owned(::CreateFileW(folder.c_str(), 0, share_everything, nullptr, OPEN_EXISTING,
                                                            FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    if (!handle) return {};
    constexpr DWORD longest_path = 32768;
    std::wstring name(longest_path, 0);
    name.resize(::GetFinalPathNameByHandleW(handle.get(), name.data(), longest_path, VOLUME_NAME_NT));
    if (name.empty()) name = std::filesystem::absolute(folder);
    return win32::wide(fmt::format("Global\\farsight-folder-{:016x}", hash_text(searchable(win32::narrow(name)))));
}

HANDLE nameless_file() {
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
    if (error) fail("no temporary folder: {}", error.message());
    static std::atomic<u32> made = 0;
    while (true) {
        const std::filesystem::path path = folder / fmt::format("farsight-{}-{}", ::GetCurrentProcessId(), made++);
        HANDLE file = ::CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_NEW,
                                    FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
        if (file != INVALID_HANDLE_VALUE) return file;
        if (const DWORD why = ::GetLastError(); why != ERROR_FILE_EXISTS) fail_with(why, "create a file in", folder);
    }
}

} // namespace

void write_new_file(const std::filesystem::path& path, ByteView bytes) {
    write_all(open_to_write(path, CREATE_NEW).get(), path, bytes);
}

void sync_to_disk(const std::filesystem::path& path) {
    // rename_file() writes a folder's entries through.
    if (std::error_code missing; std::filesystem::is_directory(path, missing)) return;
    const win32::Handle file = open_to_write(path, OPEN_EXISTING);
    if (!::FlushFileBuffers(file.get())) fail_with(::GetLastError(), "sync", path);
}

void rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    const DWORD error = retry_while_held(
        [&] { return ::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH); });
    if (error == 0) return;
    std::error_code missing;
    throw std::filesystem::filesystem_error("cannot rename", std::filesystem::exists(to, missing) ? to : from,
                                            win32::error_of(error));
}

void copy_to_new_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    const DWORD error = retry_while_held([&] { return ::CopyFileW(from.c_str(), to.c_str(), TRUE); });
    if (error != 0) throw std::filesystem::filesystem_error("cannot copy", from, win32::error_of(error));
    // A read-only or hidden copy could be neither synced nor cleared away.
    ::SetFileAttributesW(to.c_str(), FILE_ATTRIBUTE_NORMAL);
}

std::filesystem::file_time_type modified_time(const std::filesystem::path& path, std::error_code& error) {
    WIN32_FILE_ATTRIBUTE_DATA file{};
    if (!::GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &file)) {
        error = win32::error_of(::GetLastError());
        return std::filesystem::file_time_type::min();
    }
    error.clear();
    using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    constexpr std::chrono::seconds from_1601_to_1970(11'644'473'600);
    const Ticks ticks(u64{file.ftLastWriteTime.dwHighDateTime} << 32 | file.ftLastWriteTime.dwLowDateTime);
    return std::chrono::file_clock::from_sys(std::chrono::sys_time<Ticks>(ticks - from_1601_to_1970));
}

// On a folder the attribute protects nothing: Explorer sets it on those with an icon, such as Documents.
bool is_read_only(const std::filesystem::path& path) {
    const DWORD attributes = ::GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES &&
           (attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) == FILE_ATTRIBUTE_READONLY;
}

// The C runtime reports a file that another program holds as one without permission.
std::string cause_of(std::error_code error) {
    const bool denied = error == std::make_error_code(std::errc::permission_denied);
    return (denied ? win32::error_of(ERROR_ACCESS_DENIED) : error).message();
}

bool is_stream(const std::filesystem::path& path) {
    const std::string name = to_generic_utf8(path);
    return name == "/dev/stdout" || name == "/dev/stderr" || path.native().starts_with(L"\\\\.\\pipe\\") ||
           lower(name) == "nul";
}

void write_to_stream(const std::filesystem::path& path, ByteView bytes) {
    const std::string name = to_generic_utf8(path);
    if (!name.starts_with("/dev/")) return write_all(open_to_write(path, OPEN_EXISTING).get(), path, bytes);
    std::FILE* stream = name == "/dev/stdout" ? stdout : stderr;
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size() || std::fflush(stream) != 0)
        fail("cannot write {}", name);
}

bool is_possible_file_name(std::string_view name) {
    return windows_allows_name(name);
}

// A handle on the folder would keep its holder from removing it. The lock is an event, which exists while it is open.
FolderLock::FolderLock(const std::filesystem::path& folder) : handle_(0) {
    const std::wstring name = lock_name_of(folder);
    if (name.empty()) return;
    win32::Handle event(::CreateEventW(nullptr, TRUE, FALSE, name.c_str()));
    if (!event || ::GetLastError() == ERROR_ALREADY_EXISTS) return;
    handle_ = reinterpret_cast<std::intptr_t>(event.release());
    std::error_code missing;
    held_ = std::filesystem::is_directory(folder, missing);
}

FolderLock::~FolderLock() {
    if (handle_ != 0) ::CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

ScratchFile::ScratchFile() : handle_(reinterpret_cast<std::intptr_t>(nameless_file())) {}

ScratchFile::~ScratchFile() {
    ::CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

void ScratchFile::write(u64 offset, ByteView bytes) const {
    const DWORD error = transfer_all(bytes.size(), [&](std::size_t done, DWORD most, DWORD* count) {
        OVERLAPPED place = at_offset(offset + done);
        return ::WriteFile(reinterpret_cast<HANDLE>(handle_), &bytes[done], most, count, &place);
    });
    if (error != 0) fail_with(error, "write", "a temporary file");
}

void ScratchFile::read(u64 offset, std::span<u8> bytes) const {
    const DWORD error = transfer_all(bytes.size(), [&](std::size_t done, DWORD most, DWORD* count) {
        OVERLAPPED place = at_offset(offset + done);
        return ::ReadFile(reinterpret_cast<HANDLE>(handle_), &bytes[done], most, count, &place);
    });
    if (error != 0) fail_with(error, "read", "a temporary file");
}

} // namespace farsight
