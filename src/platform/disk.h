#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/bytes.h"

// The system calls behind safe writes and snapshots, which the standard library lacks. All throw InputError.
namespace farsight {

// Refuses a file that exists. Does not sync.
void write_new_file(const std::filesystem::path& path, ByteView bytes);
// Returns once a file's contents, or a folder's entries, are on the disk.
void sync_to_disk(const std::filesystem::path& path);

// These two throw filesystem_error. Where another program can hold a file, they wait briefly for it to let go.
// Replaces a file `to` in one step.
void rename_file(const std::filesystem::path& from, const std::filesystem::path& to);
// The copy has the time of the original.
void copy_to_new_file(const std::filesystem::path& from, const std::filesystem::path& to);
// As exact as the file system keeps it. MinGW's last_write_time() gives whole seconds.
std::filesystem::file_time_type modified_time(const std::filesystem::path& path, std::error_code& error);

// False for what does not exist.
bool is_read_only(const std::filesystem::path& path);
// Why a call of the standard library failed, in words for the user.
std::string cause_of(std::error_code error);

// Whether `path` is a device, a pipe or a name for one of this program's streams, which a rename cannot replace.
bool is_stream(const std::filesystem::path& path);
void write_to_stream(const std::filesystem::path& path, ByteView bytes);

// Whether this system allows `name` for one file or folder.
bool is_possible_file_name(std::string_view name);

// Marks a folder as in use until the end of the scope, or of the process.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

    // False if another lock has the folder, or had it and removed it.
    bool held() const { return held_; }

private:
    std::intptr_t handle_;
    bool held_ = false;
};

// A nameless file that goes away with this object, or with the process. Safe to use from many threads at once.
class ScratchFile {
public:
    ScratchFile();
    ~ScratchFile();
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;

    void write(u64 offset, ByteView bytes) const;
    void read(u64 offset, std::span<u8> bytes) const;

private:
    std::intptr_t handle_;
};

} // namespace farsight
