#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"
#include "core/error.h"
#include "storage/backups.h"

// Writes that leave the old version whole, whenever they fail or are killed. Work is done aside, in
// TARGET.farsight-saving. All throw InputError with the cause; the caller adds the target's name.
namespace farsight {

class FolderLock;

// Told the name of each step before it is taken. Tests throw or exit from it.
using SaveObserver = std::function<void(std::string_view step)>;

enum class Backup { keep, none };

// Files that change together, named relative to one folder with forward slashes.
struct FileSet {
    std::vector<std::string> written; // they take their places in this order
    std::function<Bytes(const std::string& name)> contents;
    std::vector<std::string> removed;
    std::vector<std::string> kept; // unchanged, but part of the backup
    // Is given the folder that holds the written files, which have been read back and compared.
    std::function<void(const std::filesystem::path&)> verify;
};

// The sole right, among all running copies of Farsight, to change `target`, until the end of the scope. What goes
// wrong once the new version is in place is a warning. Each object makes at most one change.
class SafeWrite {
public:
    SafeWrite(const std::filesystem::path& target, Warnings& warnings, Backup backup = Backup::keep,
              SaveObserver observer = {});
    ~SafeWrite();
    SafeWrite(const SafeWrite&) = delete;
    SafeWrite& operator=(const SafeWrite&) = delete;

    // These do nothing where there is nothing to change, so that the backups stay those of other versions.
    void replace_file(ByteView bytes);
    // Changes the files of the folder `target`, or creates it. No name reaches outside it.
    void replace_in_folder(const FileSet& files);
    // The same for the file `target` and others beside it.
    void replace_beside(const FileSet& files);

private:
    void step(std::string_view name) const;
    std::vector<u64> write_aside(const std::filesystem::path& root, const FileSet& files) const;
    void swap_files(const std::filesystem::path& root, const FileSet& files, const std::vector<u64>& hashes) const;
    void change(const std::function<void()>& action);

    std::filesystem::path target_;
    std::filesystem::path work_;
    Warnings& warnings_;
    Backup backup_;
    SaveObserver observer_;
    std::unique_ptr<FolderLock> lock_;
};

void replace_file(const std::filesystem::path& target, ByteView bytes, Backup backup);

// Rolls back a save of `target` that was cut off, or tidies up after one that was all but done. Refuses a target whose
// files another program is swapping at this moment.
void settle_interrupted_save(const std::filesystem::path& target, Warnings& warnings);

// A map's name for a file, with either slash, as a path that stays below a folder; throws if it would not.
std::string safe_relative_name(std::string_view name);

// Changes when the file does, or a file at the top of the folder, or the campaign that holds it. 0 if there is nothing
// at `path`.
u64 disk_stamp_of(const std::filesystem::path& path);

} // namespace farsight
