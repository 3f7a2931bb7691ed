#include "platform/disk.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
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

} // namespace

void write_new_file(const std::filesystem::path& path, ByteView bytes) {
    const int descriptor = open_or_fail(path, O_WRONLY | O_CREAT | O_EXCL);
    int error = 0;
    while (!bytes.empty() && error == 0) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes = bytes.subspan(written);
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    if (::close(descriptor) != 0 && error == 0) error = errno;
    if (error != 0) fail_with(error, "write", path);
}

void sync_to_disk(const std::filesystem::path& path) {
    const int descriptor = open_or_fail(path, O_RDONLY);
    const int error = ::fsync(descriptor) == 0 ? 0 : errno;
    ::close(descriptor);
    // EINVAL comes from file systems that cannot sync a folder.
    if (error != 0 && error != EINVAL) fail_with(error, "sync", path);
}

// A file system without locks must not prevent saving, so only a lock held elsewhere counts as failure.
FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(open_or_fail(folder, O_RDONLY | O_DIRECTORY)),
      held_(::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {}

FolderLock::~FolderLock() {
    ::close(descriptor_);
}

} // namespace farsight
