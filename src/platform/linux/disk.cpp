#include "platform/disk.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "core/error.h"

namespace farsight {
namespace {

[[noreturn]] void fail_with(int error, std::string_view action, const std::filesystem::path& path) {
    fail("cannot {} {}: {}", action, path.string(), std::generic_category().message(error));
}

int open_or_fail(const std::filesystem::path& path, int flags) {
    const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
    if (descriptor < 0) fail_with(errno, (flags & O_CREAT) != 0 ? "create" : "open", path);
    return descriptor;
}

// Repeats `call(done)`, a read or write that may stop short, until `size` bytes are done. Gives the error, or 0.
template <class Call>
int transfer_all(std::size_t size, Call call) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = call(done);
        if (count == 0) return EIO;
        if (count < 0 && errno != EINTR) return errno;
        if (count > 0) done += count;
    }
    return 0;
}

void open_and_write(const std::filesystem::path& path, int flags, ByteView bytes) {
    const int descriptor = open_or_fail(path, flags);
    int error = transfer_all(bytes.size(),
                             [&](std::size_t done) { return ::write(descriptor, &bytes[done], bytes.size() - done); });
    if (::close(descriptor) != 0 && error == 0) error = errno;
    if (error != 0) fail_with(error, "write", path);
}

int nameless_file() {
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
    if (error) fail("no temporary folder: {}", error.message());
    std::string name = folder / "farsight-XXXXXX";
    const int descriptor = ::mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0) fail_with(errno, "create a file in", folder);
    ::unlink(name.c_str());
    return descriptor;
}

} // namespace

void write_new_file(const std::filesystem::path& path, ByteView bytes) {
    open_and_write(path, O_WRONLY | O_CREAT | O_EXCL, bytes);
}

void sync_to_disk(const std::filesystem::path& path) {
    const int descriptor = open_or_fail(path, O_RDONLY);
    const int error = ::fsync(descriptor) == 0 ? 0 : errno;
    ::close(descriptor);
    // EINVAL comes from file systems that cannot sync a folder.
    if (error != 0 && error != EINVAL) fail_with(error, "sync", path);
}

void rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::filesystem::rename(from, to);
}

void copy_to_new_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    const std::filesystem::file_time_type time = std::filesystem::last_write_time(from);
    std::filesystem::copy_file(from, to);
    std::error_code keeps_no_times;
    std::filesystem::last_write_time(to, time, keeps_no_times);
}

std::filesystem::file_time_type modified_time(const std::filesystem::path& path, std::error_code& error) {
    return std::filesystem::last_write_time(path, error);
}

bool is_read_only(const std::filesystem::path& path) {
    using std::filesystem::perms;
    return std::filesystem::exists(path) &&
           (std::filesystem::status(path).permissions() & perms::owner_write) == perms::none;
}

std::string cause_of(std::error_code error) {
    return error.message();
}

bool is_stream(const std::filesystem::path& path) {
    const std::string& name = path.native();
    std::error_code missing;
    return name == "/dev/stdout" || name == "/dev/stderr" || name.starts_with("/dev/fd/") ||
           name.starts_with("/proc/self/fd/") || std::filesystem::is_other(path, missing);
}

void write_to_stream(const std::filesystem::path& path, ByteView bytes) {
    open_and_write(path, O_WRONLY | O_APPEND, bytes);
}

bool is_possible_file_name(std::string_view name) {
    constexpr std::size_t longest = 255;
    return !name.empty() && name.size() <= longest && name != "." && name != ".." &&
           name.find_first_of(std::string_view("/\0", 2)) == std::string_view::npos;
}

FolderLock::FolderLock(const std::filesystem::path& folder)
    : handle_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    if (handle_ < 0 && errno == ENOENT) return;
    if (handle_ < 0) fail_with(errno, "open", folder);
    const auto descriptor = static_cast<int>(handle_);
    // A file system without locks must not prevent saving, so only a lock held elsewhere counts as failure.
    if (::flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return;
    struct stat locked = {};
    struct stat named = {};
    held_ = ::fstat(descriptor, &locked) == 0 && ::stat(folder.c_str(), &named) == 0 && locked.st_ino == named.st_ino;
}

FolderLock::~FolderLock() {
    if (handle_ >= 0) ::close(static_cast<int>(handle_));
}

ScratchFile::ScratchFile() : handle_(nameless_file()) {}

ScratchFile::~ScratchFile() {
    ::close(static_cast<int>(handle_));
}

void ScratchFile::write(u64 offset, ByteView bytes) const {
    const int error = transfer_all(bytes.size(), [&](std::size_t done) {
        return ::pwrite(static_cast<int>(handle_), &bytes[done], bytes.size() - done,
                        static_cast<off_t>(offset + done));
    });
    if (error != 0) fail_with(error, "write", "a temporary file");
}

void ScratchFile::read(u64 offset, std::span<u8> bytes) const {
    const int error = transfer_all(bytes.size(), [&](std::size_t done) {
        return ::pread(static_cast<int>(handle_), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    });
    if (error != 0) fail_with(error, "read", "a temporary file");
}

} // namespace farsight
