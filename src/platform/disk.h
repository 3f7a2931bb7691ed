#pragma once

#include <filesystem>

#include "core/bytes.h"

// The system calls behind safe writes, which the standard library lacks. All throw InputError.
namespace farsight {

// Refuses a file that exists. Does not sync.
void write_new_file(const std::filesystem::path& path, ByteView bytes);
// Returns once a file's contents, or a folder's entries, are on the disk.
void sync_to_disk(const std::filesystem::path& path);

// Marks a folder as in use until the end of the scope, or of the process.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

    // False if another lock has the folder.
    bool held() const { return held_; }

private:
    int descriptor_;
    bool held_;
};

} // namespace farsight
