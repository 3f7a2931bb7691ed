#include "storage/safe_write.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <thread>

#include "core/parallel.h"
#include "core/random.h"
#include "core/text.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "storage/blob.h"
#include "storage/campaign.h"
#include "storage/save_journal.h"

// Inside TARGET.farsight-saving, which is also the lock:
//   new        the file, or the folder of files, being written
//   old        a copy of the previous version
//   journal    present while files are being swapped
//   done       the journal, renamed once every swap is on the disk
namespace farsight {
namespace {

namespace fs = std::filesystem;

fs::path work_folder_of(fs::path resolved) {
    return resolved += ".farsight-saving";
}

void with_plain_errors(const std::function<void()>& action) {
    try {
        action();
    } catch (const fs::filesystem_error& error) {
        fail("{}: {}", to_utf8(error.path1()), cause_of(error.code()));
    }
}

// A rename would replace a read-only file without complaint.
void refuse_read_only(const fs::path& path) {
    if (is_read_only(path)) fail("{} is read-only", to_utf8(path.filename()));
}

void sync_folders_below(const fs::path& folder) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_directory()) sync_to_disk(entry.path());
    }
    sync_to_disk(folder);
}

void write_and_compare(const fs::path& path, ByteView bytes, const fs::path& replaced) {
    write_new_file(path, bytes);
    if (!Blob::on_disk(path).holds(bytes)) fail("{} did not read back as it was written", to_utf8(replaced.filename()));
    std::error_code keeps_no_permissions;
    if (fs::is_regular_file(replaced)) fs::permissions(path, fs::status(replaced).permissions(), keeps_no_permissions);
}

bool already_holds(const fs::path& file, ByteView bytes) {
    try {
        return Blob::on_disk(file).holds(bytes);
    } catch (const InputError&) {
        return false;
    }
}

u64 stamp_of_file(const fs::path& file) {
    std::error_code error;
    return hash_together(fs::file_size(file, error), modified_time(file, error).time_since_epoch().count());
}

// Other programs do not know our lock, and what they wrote after the backup was taken is in no other place.
void refuse_if_changed(const fs::path& file, u64 stamp) {
    if (stamp_of_file(file) != stamp) fail("another program changed {} during the save", to_utf8(file.filename()));
}

// Undoes or finishes whatever the work folder holds, and leaves it empty. The caller has its lock.
void clear_work_folder(const fs::path& target, Warnings& warnings) {
    const fs::path work = work_folder_of(target);
    if (fs::exists(work / "journal")) {
        const std::vector<std::string> theirs =
            roll_back(fs::is_directory(target) ? target : target.parent_path(), work);
        warnings.add("{}: an interrupted save was rolled back", to_utf8(target));
        if (theirs.empty()) {
            fs::remove(work / "journal");
        } else {
            warnings.add("{}: left as another program has since made it", fmt::join(theirs, ", "));
            rename_file(work / "journal", work / "done");
        }
    }
    const bool file_swapped = fs::is_regular_file(work / "old") && !fs::exists(work / "new");
    if (file_swapped || (fs::exists(work / "done") && fs::exists(work / "old"))) keep_as_backup(target, work / "old");
    fs::remove_all(work / "old");
    for (const fs::path& left : entries_of(work)) fs::remove_all(left);
}

std::unique_ptr<FolderLock> lock_work_folder(const fs::path& work) {
    // Whoever opens the target holds the lock for a moment, and removes the folder.
    constexpr int attempts = 20;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        if (attempt > 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
        std::error_code error;
        fs::create_directory(work, error);
        if (error && error != std::errc::file_exists) fail("{}: {}", to_utf8(work), error.message());
        if (fs::is_symlink(work)) fail("{} is a link", to_utf8(work));
        if (auto lock = std::make_unique<FolderLock>(work); lock->held()) return lock;
    }
    fail("another save of it is under way");
}

} // namespace

SafeWrite::SafeWrite(const fs::path& target, Warnings& warnings, Backup backup, SaveObserver observer)
    : target_(resolved_target(target)),
      work_(work_folder_of(target_)),
      warnings_(warnings),
      backup_(backup),
      observer_(std::move(observer)) {
    if (target.empty()) fail("there is no name to save under");
    with_plain_errors([&] {
        if (!fs::is_directory(target_.parent_path()))
            fail("the folder {} does not exist", to_utf8(target_.parent_path()));
        lock_ = lock_work_folder(work_);
        clear_work_folder(target_, warnings_);
    });
}

// What could not be cleared stays for the next opening.
SafeWrite::~SafeWrite() {
    std::error_code not_empty;
    fs::remove(work_, not_empty);
}

void SafeWrite::step(std::string_view name) const {
    if (observer_) observer_(name);
}

void SafeWrite::change(const std::function<void()>& action) {
    const auto clear_up = [&](bool saved) {
        try {
            if (saved) step("tidy");
            Warnings of_our_own_rollback;
            with_plain_errors([&] { clear_work_folder(target_, of_our_own_rollback); });
        } catch (const InputError& error) {
            warnings_.add("{} could not be cleared away: {}", to_utf8(work_), error.what());
        }
    };
    try {
        with_plain_errors(action);
    } catch (...) {
        clear_up(false);
        throw;
    }
    try {
        sync_to_disk(target_.parent_path());
    } catch (const InputError& error) {
        warnings_.add_text(error.what());
    }
    clear_up(true);
}

void SafeWrite::replace_file(ByteView bytes) {
    change([&] {
        const bool exists = fs::exists(target_);
        if (exists && !fs::is_regular_file(target_)) fail("it exists and is not a plain file");
        refuse_read_only(target_);
        if (backup_ == Backup::keep && already_holds(target_, bytes)) return;
        step("write");
        write_and_compare(work_ / "new", bytes, target_);
        step("sync");
        sync_to_disk(work_ / "new");
        step("back up");
        const u64 stamp = stamp_of_file(target_);
        if (backup_ == Backup::keep && exists) {
            copy_with_time(target_, work_ / "old");
            sync_to_disk(work_ / "old");
        }
        step("swap");
        refuse_if_changed(target_, stamp);
        rename_file(work_ / "new", target_);
    });
}

void SafeWrite::replace_in_folder(const FileSet& files) {
    if (files.written.empty() && files.removed.empty()) return;
    change([&] {
        if (fs::exists(target_) && !fs::is_directory(target_)) fail("it exists and is not a folder");
        refuse_read_only(target_);
        const std::vector<u64> hashes = write_aside(target_, files);
        if (fs::exists(target_)) return swap_files(target_, files, hashes);
        step("swap");
        rename_file(work_ / "new", target_);
    });
}

void SafeWrite::replace_beside(const FileSet& files) {
    if (files.written.empty() && files.removed.empty()) return;
    change([&] {
        if (fs::is_directory(target_)) fail("it is a folder");
        swap_files(target_.parent_path(), files, write_aside(target_.parent_path(), files));
    });
}

std::vector<u64> SafeWrite::write_aside(const fs::path& root, const FileSet& files) const {
    const fs::path aside = work_ / "new";
    fs::create_directory(aside);
    std::vector<u64> hashes;
    for (const std::string& name : files.written) {
        step("write");
        const fs::path path = path_inside(aside, name);
        const Bytes bytes = files.contents(name);
        fs::create_directories(path.parent_path());
        write_and_compare(path, bytes, root / to_path(name));
        hashes.push_back(journal_hash(bytes));
    }
    step("verify");
    if (files.verify) files.verify(aside);
    step("sync");
    for (const std::string& name : files.written) sync_to_disk(aside / to_path(name));
    sync_folders_below(aside);
    return hashes;
}

void SafeWrite::swap_files(const fs::path& root, const FileSet& files, const std::vector<u64>& hashes) const {
    step("back up");
    std::vector<JournalEntry> journal;
    for (const std::string& name : files.removed) journal.push_back({.name = name, .removed = true});
    for (std::size_t i = 0; i < hashes.size(); ++i) journal.push_back({.name = files.written[i], .written = hashes[i]});
    std::vector<u64> stamps;
    for (JournalEntry& entry : journal) {
        const fs::path path = path_inside(root, entry.name);
        if (fs::is_directory(path)) fail("{} is a folder", entry.name);
        refuse_read_only(path);
        refuse_read_only(path.parent_path());
        stamps.push_back(stamp_of_file(path));
        entry.existed = fs::exists(path);
        if (!entry.existed) continue;
        copy_with_time(path, work_ / "old" / to_path(entry.name));
        sync_to_disk(work_ / "old" / to_path(entry.name));
    }
    std::vector<std::error_code> errors(backup_ == Backup::keep ? files.kept.size() : 0);
    parallel_for(errors.size(), [&](std::size_t i) {
        try {
            copy_with_time(root / to_path(files.kept[i]), work_ / "old" / to_path(files.kept[i]));
        } catch (const fs::filesystem_error& error) {
            errors[i] = error.code();
        }
    });
    for (std::size_t i = 0; i < errors.size(); ++i) {
        if (errors[i]) warnings_.add("{} is not in the backup: {}", files.kept[i], errors[i].message());
    }
    write_new_file(work_ / "journal.part", write_journal(journal));
    sync_to_disk(work_ / "journal.part");
    sync_folders_below(work_);
    step("journal");
    rename_file(work_ / "journal.part", work_ / "journal");
    sync_to_disk(work_);
    sync_to_disk(work_.parent_path());

    std::set<fs::path> folders;
    for (std::size_t i = 0; i < journal.size(); ++i) {
        const fs::path name = to_path(journal[i].name);
        step(journal[i].removed ? "remove" : "swap");
        refuse_if_changed(root / name, stamps[i]);
        if (journal[i].removed) {
            fs::remove(root / name);
        } else {
            fs::create_directories((root / name).parent_path());
            rename_file(work_ / "new" / name, root / name);
        }
        for (fs::path at = root / name; at != root;) folders.insert(at = at.parent_path());
    }
    for (const fs::path& folder : folders) sync_to_disk(folder);
    step("commit");
    rename_file(work_ / "journal", work_ / (backup_ == Backup::keep ? "done" : "spent"));
    sync_to_disk(work_);
}

void replace_file(const fs::path& target, ByteView bytes, Backup backup) {
    Warnings of_tidying;
    SafeWrite(target, of_tidying, backup).replace_file(bytes);
}

void settle_interrupted_save(const fs::path& target, Warnings& warnings) {
    if (target.empty()) return;
    const fs::path full = resolved_target(target);
    const fs::path work = work_folder_of(full);
    std::error_code unreachable;
    if (!fs::is_directory(fs::symlink_status(work, unreachable))) return;
    const FolderLock lock(work);
    if (!lock.held()) {
        if (fs::exists(work / "journal", unreachable)) fail("it is being saved at this moment; try again");
        return;
    }
    try {
        clear_work_folder(full, warnings);
        fs::remove(work);
    } catch (const fs::filesystem_error& error) {
        if (fs::exists(work / "journal", unreachable))
            fail("an interrupted save cannot be rolled back: {}", error.code().message());
        warnings.add("{} could not be cleared away: {}", to_utf8(work), error.code().message());
    }
}

std::string safe_relative_name(std::string_view name) {
    std::string path(name);
    std::ranges::replace(path, '\\', '/');
    const bool names_drive = path.size() > 2 && path.compare(1, 2, ":/") == 0;
    if (names_drive || !std::ranges::all_of(split(path, '/'), is_possible_file_name))
        fail("the name '{}' cannot be written inside a folder", name);
    return path;
}

u64 disk_stamp_of(const fs::path& path) {
    std::error_code error;
    if (!fs::exists(path, error)) {
        const std::optional<CampaignPath> inner = split_campaign_path(path);
        return inner ? stamp_of_file(inner->archive) : 0;
    }
    if (!fs::is_directory(path, error)) return stamp_of_file(path);
    u64 sum = 1;
    for (const fs::path& entry : entries_of(path)) {
        if (fs::is_regular_file(entry, error)) sum += stamp_of_file(entry) ^ hash_text(to_utf8(entry.filename()));
    }
    return sum;
}

} // namespace farsight
