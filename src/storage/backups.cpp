#include "storage/backups.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/user_folders.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

// Large maps keep fewer, but never less than this many.
constexpr u64 most_backup_bytes = u64{2} << 30;
constexpr std::size_t fewest_backups = 3;

fs::path older_folder_of(const fs::path& target) {
    return resolved_target(target) += ".farsight-older";
}

// By falling number. Whatever else a user has put there is not ours.
std::map<u32, fs::path, std::greater<>> older_versions(const fs::path& target) {
    const std::string extension = to_utf8(resolved_target(target).extension());
    std::map<u32, fs::path, std::greater<>> versions;
    for (const fs::path& path : entries_of(older_folder_of(target))) {
        const std::string name = to_utf8(path.filename());
        u32 number = 0;
        std::from_chars(name.data(), name.data() + name.size(), number);
        if (name == std::to_string(number) || name == std::to_string(number) + extension) versions[number] = path;
    }
    return versions;
}

KeptVersion describe_version(const fs::path& path) {
    KeptVersion version{path, fs::file_time_type::min()};
    std::error_code error;
    const auto add = [&](const fs::directory_entry& entry) {
        std::error_code unreadable;
        if (!entry.is_regular_file(unreadable)) return;
        version.made = std::max(version.made, entry.last_write_time(unreadable));
        version.bytes += entry.file_size(unreadable);
    };
    add(fs::directory_entry(path, error));
    for (fs::recursive_directory_iterator it(path, error), end; !error && it != end; it.increment(error)) add(*it);
    if (version.made == fs::file_time_type::min()) version.made = fs::last_write_time(path, error);
    return version;
}

} // namespace

fs::path resolved_target(const fs::path& target) {
    std::error_code unreachable;
    fs::path full = fs::weakly_canonical(fs::absolute(target, unreachable), unreachable);
    if (unreachable) full = fs::absolute(target, unreachable);
    return full.has_filename() ? full : full.parent_path();
}

fs::path backup_path_of(const fs::path& target) {
    return resolved_target(target) += ".farsight-backup";
}

fs::path original_of_backup(const fs::path& path) {
    if (path.parent_path().extension() == ".farsight-older") return path.parent_path().replace_extension();
    return path.extension() == ".farsight-backup" ? fs::path(path).replace_extension() : path;
}

std::vector<KeptVersion> list_backups(const fs::path& target) {
    std::vector<KeptVersion> versions;
    if (target.empty()) return versions;
    if (std::error_code error; fs::exists(backup_path_of(target), error))
        versions.push_back(describe_version(backup_path_of(target)));
    for (const auto& [number, path] : older_versions(target)) versions.push_back(describe_version(path));
    return versions;
}

void keep_as_backup(const fs::path& target, const fs::path& version) {
    const fs::path last = backup_path_of(target);
    if (fs::exists(fs::symlink_status(last))) {
        const auto older = older_versions(target);
        fs::path name = std::to_string(older.empty() ? 1 : older.begin()->first + 1);
        if (!fs::is_directory(last)) name += resolved_target(target).extension();
        fs::create_directory(older_folder_of(target));
        rename_file(last, older_folder_of(target) / name);
    }
    rename_file(version, last);

    if (older_versions(target).size() < fewest_backups) return;
    std::size_t count = 0;
    u64 bytes = 0;
    for (const KeptVersion& kept : list_backups(target)) {
        bytes += kept.bytes;
        ++count;
        if (count <= fewest_backups || (count <= most_backups && bytes <= most_backup_bytes)) continue;
        // Half of one must never pass for a version.
        const fs::path leaving = fs::path(version) += ".dropped";
        fs::remove_all(leaving);
        rename_file(kept.path, leaving);
        fs::remove_all(leaving);
    }
}

} // namespace farsight
