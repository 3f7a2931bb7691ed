#include "storage/safe_write.h"

#include <algorithm>
#include <set>

#include "core/random.h"
#include "core/text.h"
#include "platform/disk.h"
#include "storage/source.h"

// Inside TARGET.farsight-saving:
//   new        the file, or the folder of files, being written
//   old        the previous version
//   journal    present while files are being swapped: what to restore and what to delete to get the old version
//   done       the journal, renamed once every swap is on the disk
namespace farsight {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view journal_start = "farsight save journal 1";
constexpr std::string_view restore_line = "restore ";
constexpr std::string_view delete_line = "delete ";

// Links are followed, so that the file behind one is saved and the link stays.
fs::path resolved(const fs::path& path) {
    const fs::path full = fs::weakly_canonical(fs::absolute(path));
    return full.has_filename() ? full : full.parent_path();
}

fs::path work_folder_of(const fs::path& target) {
    return target.string() + ".farsight-saving";
}

template <class Action>
void with_plain_errors(Action action) {
    try {
        action();
    } catch (const fs::filesystem_error& error) {
        fail("{}: {}", error.path1().string(), error.code().message());
    }
}

// A rename would replace a read-only file without complaint.
void refuse_read_only(const fs::path& path) {
    if (fs::exists(path) && (fs::status(path).permissions() & fs::perms::owner_write) == fs::perms::none) {
        fail("{} is read-only", path.filename().string());
    }
}

// `folder` is resolved. A link among the name's folders could lead elsewhere.
fs::path inside(const fs::path& folder, std::string_view name) {
    fs::path path = folder / safe_relative_name(name);
    const fs::path parent = fs::weakly_canonical(path.parent_path());
    if (std::mismatch(folder.begin(), folder.end(), parent.begin(), parent.end()).first != folder.end()) {
        fail("'{}' is behind a link that leads out of the folder", name);
    }
    return path;
}

void link_or_copy(const fs::path& from, const fs::path& to) {
    fs::create_directories(to.parent_path());
    std::error_code no_links;
    fs::create_hard_link(from, to, no_links);
    if (!no_links) return;
    fs::copy_file(from, to);
    sync_to_disk(to);
}

void sync_folders_below(const fs::path& folder) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_directory()) sync_to_disk(entry.path());
    }
    sync_to_disk(folder);
}

void keep_backup(const fs::path& target) {
    const fs::path old = work_folder_of(target) / "old";
    if (!fs::exists(old)) return;
    const fs::path backup = backup_path_of(target);
    if (fs::is_directory(old) || fs::is_directory(backup)) fs::remove_all(backup);
    fs::rename(old, backup);
}

// Safe to repeat, should this too be cut off.
void roll_back(const fs::path& target) {
    const fs::path work = work_folder_of(target);
    const fs::path root = fs::is_directory(target) ? target : target.parent_path();
    const Bytes journal = read_file(work / "journal");
    const std::vector<std::string_view> lines = split(as_text(journal), '\n');
    if (lines.empty() || lines[0] != journal_start) fail("{} holds an unknown kind of journal", work.string());
    std::set<fs::path> folders;
    for (const std::string_view line : lines) {
        const bool restores = line.starts_with(restore_line);
        if (!restores && !line.starts_with(delete_line)) continue;
        const std::string_view name = line.substr(line.find(' ') + 1);
        const fs::path path = inside(root, name);
        const fs::path old = inside(work, fmt::format("old/{}", name));
        if (!restores && fs::exists(path)) fs::remove(path);
        const bool still_old = fs::exists(old) && fs::exists(path) && fs::equivalent(old, path);
        if (restores && fs::exists(old) && !still_old) fs::rename(old, path);
        if (fs::exists(path.parent_path())) folders.insert(path.parent_path());
    }
    for (const fs::path& folder : folders) sync_to_disk(folder);
    fs::remove(work / "journal");
}

// True if it rolled a save back.
bool clear_work_folder(const fs::path& target) {
    const fs::path work = work_folder_of(target);
    const bool half_done = fs::exists(work / "journal");
    if (half_done) roll_back(target);
    if (fs::exists(work / "done")) keep_backup(target);
    fs::remove_all(work);
    return half_done;
}

// Runs `save` with the work folder made and locked, and clears it up on success and failure alike.
void in_work_folder(const fs::path& target, const std::function<void(const fs::path&)>& save) {
    const fs::path work = work_folder_of(target);
    if (!fs::is_directory(target.parent_path())) fail("the folder {} does not exist", target.parent_path().string());
    Warnings ignored;
    settle_interrupted_save(target, ignored);
    if (!fs::create_directory(work)) fail("another save of it is under way");
    const FolderLock lock(work);
    if (!lock.held()) fail("another save of it is under way");
    try {
        save(work);
    } catch (...) {
        clear_work_folder(target);
        throw;
    }
    clear_work_folder(target);
}

class Steps {
public:
    explicit Steps(const SaveObserver& observer) : observer_(observer) {}
    void operator()(std::string_view step) const {
        if (observer_) observer_(step);
    }

private:
    const SaveObserver& observer_;
};

void write_aside(const fs::path& root, const fs::path& aside, const FileSet& files, const Steps& step) {
    fs::create_directory(aside);
    for (const std::string& name : files.written) {
        step("write");
        const fs::path path = inside(aside, name);
        const Bytes bytes = files.contents(name);
        fs::create_directories(path.parent_path());
        write_new_file(path, bytes);
        if (read_file(path) != bytes) fail("{} did not read back as it was written", name);
        if (fs::is_regular_file(root / name)) fs::permissions(path, fs::status(root / name).permissions());
    }
    step("verify");
    if (files.verify) files.verify(aside);
    step("sync");
    for (const std::string& name : files.written) sync_to_disk(aside / name);
    sync_folders_below(aside);
}

std::string back_up(const fs::path& root, const fs::path& old, const FileSet& files) {
    std::string journal = fmt::format("{}\n", journal_start);
    for (const auto* names : {&files.written, &files.removed}) {
        for (const std::string& name : *names) {
            const fs::path path = inside(root, name);
            if (fs::is_directory(path)) fail("{} is a folder", name);
            refuse_read_only(path);
            refuse_read_only(path.parent_path());
            const bool existed = fs::exists(path);
            if (existed) link_or_copy(path, old / name);
            journal += fmt::format("{}{}\n", existed ? restore_line : delete_line, name);
        }
    }
    if (!fs::exists(old) && files.written.empty()) return journal;
    for (const std::string& name : files.kept) link_or_copy(root / name, old / safe_relative_name(name));
    return journal;
}

void swap_files(const fs::path& root, const fs::path& work, const FileSet& files, const Steps& step) {
    step("back up");
    write_new_file(work / "journal.part", as_bytes(back_up(root, work / "old", files)));
    sync_to_disk(work / "journal.part");
    sync_folders_below(work);
    step("journal");
    fs::rename(work / "journal.part", work / "journal");
    sync_to_disk(work);
    sync_to_disk(work.parent_path());

    std::set<fs::path> folders;
    for (const std::string& name : files.removed) {
        step("remove");
        fs::remove(root / name);
        folders.insert((root / name).parent_path());
    }
    for (const std::string& name : files.written) {
        step("swap");
        fs::create_directories((root / name).parent_path());
        fs::rename(work / "new" / name, root / name);
        for (fs::path at = root / name; at != root;) folders.insert(at = at.parent_path());
    }
    for (const fs::path& folder : folders) sync_to_disk(folder);
    step("commit");
    fs::rename(work / "journal", work / "done");
    sync_to_disk(work);
    step("tidy");
}

} // namespace

fs::path backup_path_of(const fs::path& target) {
    return resolved(target).string() + ".farsight-backup";
}

void replace_file(const fs::path& target, const std::function<void(const fs::path&)>& write,
                  const std::function<void(const fs::path&)>& verify, Backup backup, const SaveObserver& observer) {
    const Steps step(observer);
    with_plain_errors([&] {
        const fs::path file = resolved(target);
        if (fs::exists(file) && !fs::is_regular_file(file)) fail("it exists and is not a plain file");
        refuse_read_only(file);
        in_work_folder(file, [&](const fs::path& work) {
            const fs::path aside = work / "new";
            step("write");
            write(aside);
            step("verify");
            verify(aside);
            step("sync");
            if (fs::exists(file)) fs::permissions(aside, fs::status(file).permissions());
            sync_to_disk(aside);
            step("back up");
            if (backup == Backup::keep && fs::exists(file)) link_or_copy(file, work / "old");
            keep_backup(file);
            step("swap");
            fs::rename(aside, file);
            sync_to_disk(file.parent_path());
            step("tidy");
        });
    });
}

void replace_file(const fs::path& target, ByteView bytes, Backup backup) {
    const auto verify = [&](const fs::path& aside) {
        if (!std::ranges::equal(read_file(aside), bytes)) fail("it did not read back as it was written");
    };
    replace_file(target, [&](const fs::path& aside) { write_new_file(aside, bytes); }, verify, backup);
}

void replace_in_folder(const fs::path& target, const FileSet& files, const SaveObserver& observer) {
    const Steps step(observer);
    with_plain_errors([&] {
        const fs::path folder = resolved(target);
        if (fs::exists(folder) && !fs::is_directory(folder)) fail("it exists and is not a folder");
        refuse_read_only(folder);
        in_work_folder(folder, [&](const fs::path& work) {
            write_aside(folder, work / "new", files, step);
            if (fs::exists(folder)) return swap_files(folder, work, files, step);
            step("swap");
            fs::rename(work / "new", folder);
            sync_to_disk(folder.parent_path());
            step("tidy");
        });
    });
}

void replace_beside(const fs::path& target, const FileSet& files, const SaveObserver& observer) {
    const Steps step(observer);
    with_plain_errors([&] {
        const fs::path file = resolved(target);
        if (fs::is_directory(file)) fail("it is a folder");
        in_work_folder(file, [&](const fs::path& work) {
            write_aside(file.parent_path(), work / "new", files, step);
            swap_files(file.parent_path(), work, files, step);
        });
    });
}

void settle_interrupted_save(const fs::path& target, Warnings& warnings) {
    std::error_code unreachable;
    if (target.empty() || fs::weakly_canonical(target, unreachable).empty()) return;
    with_plain_errors([&] {
        const fs::path full = resolved(target);
        const fs::path work = work_folder_of(full);
        if (!fs::is_directory(fs::symlink_status(work, unreachable))) return;
        const FolderLock lock(work);
        if (!lock.held()) return;
        const bool must_succeed = fs::exists(work / "journal");
        try {
            if (clear_work_folder(full)) warnings.add("{}: an interrupted save was rolled back", target.string());
        } catch (const fs::filesystem_error& error) {
            if (must_succeed) fail("an interrupted save cannot be rolled back: {}", error.code().message());
            warnings.add("{}: cannot be removed: {}", work.string(), error.code().message());
        }
    });
}

std::string safe_relative_name(std::string_view name) {
    std::string path(name);
    std::ranges::replace(path, '\\', '/');
    const bool odd_character = std::ranges::any_of(path, [](char c) { return static_cast<u8>(c) < ' ' || c == ':'; });
    const bool odd_part = std::ranges::any_of(
        split(path, '/'), [](std::string_view part) { return part.empty() || part == "." || part == ".."; });
    if (path.empty() || path.front() == '/' || odd_character || odd_part) {
        fail("the name '{}' cannot be written inside a folder", name);
    }
    return path;
}

u64 disk_stamp_of(const fs::path& path) {
    std::error_code error;
    const auto stamp = [&](const fs::path& file) {
        return hash_together(fs::file_size(file, error), fs::last_write_time(file, error).time_since_epoch().count());
    };
    if (!fs::exists(path, error)) return 0;
    if (!fs::is_directory(path, error)) return stamp(path);
    u64 sum = 1;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
        if (entry.is_regular_file(error)) sum += stamp(entry.path()) ^ hash_text(entry.path().filename().string());
    }
    return sum;
}

} // namespace farsight
