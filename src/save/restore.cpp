#include "save/restore.h"

#include <set>

#include "platform/paths.h"
#include "save/map_draft.h"
#include "save/save_scene.h"
#include "storage/campaign.h"
#include "storage/file_kind.h"
#include "storage/folder_snapshot.h"
#include "storage/provenance.h"
#include "storage/safe_write.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

fs::path file_behind(const fs::path& path) {
    const std::optional<CampaignPath> inner = split_campaign_path(path);
    return inner ? inner->archive : path;
}

bool is_scene_file(const fs::path& path) {
    std::error_code error;
    return file_kind_of(to_utf8(path)) == FileKind::scene && !fs::is_directory(path, error);
}

bool same_bytes_on_disk(const fs::path& a, const fs::path& b) {
    try {
        return Blob::on_disk(a).holds(read_file(b));
    } catch (const InputError&) {
        return false;
    }
}

void restore_files(const fs::path& target, const fs::path& version, SafeWrite& write) {
    const bool scene = is_scene_file(target);
    const fs::path root = scene ? target.parent_path() : target;
    const std::shared_ptr<const Source> files = snapshot_folder(version, no_copies);
    const std::vector<std::string> foreign_list =
        scene ? std::vector<std::string>() : foreign_names(*files, files->list());
    const std::set<std::string> foreign(foreign_list.begin(), foreign_list.end());

    FileSet set{.contents = [&](const std::string& path) { return read_file(version / to_path(path)); }};
    for (const auto& [name, path] : provenance_of(*files).paths) {
        const fs::path current = root / to_path(path);
        const bool stays =
            foreign.contains(name) ? fs::exists(current) : same_bytes_on_disk(current, version / to_path(path));
        if (!stays || !scene) (stays ? set.kept : set.written).push_back(path);
    }
    if (scene) {
        // A scene's file goes last, and with every change.
        const std::string own = to_utf8(target.filename());
        std::erase(set.written, own);
        set.written.push_back(own);
        set.kept = pictures_to_keep(target, set.written);
        return write.replace_beside(set);
    }
    if (fs::is_directory(target)) {
        const std::shared_ptr<const Source> current = snapshot_folder(target, no_copies);
        for (const auto& [name, path] : provenance_of(*current).paths) {
            if (!files->contains(name)) (is_editor_file(name) ? set.removed : set.kept).push_back(path);
        }
    }
    write.replace_in_folder(set);
}

} // namespace

std::vector<KeptVersion> backups_of(const fs::path& path) {
    return list_backups(file_behind(path));
}

fs::path path_to_open(const fs::path& path, const KeptVersion& version) {
    if (const auto inner = split_campaign_path(path)) return version.path / to_path(inner->file);
    std::error_code error;
    const bool with_pictures = is_scene_file(path) && fs::is_directory(version.path, error);
    return with_pictures ? version.path / resolved_target(path).filename() : version.path;
}

void restore_backup(const fs::path& path, const KeptVersion& version, Warnings& warnings) {
    in_file(to_utf8(path), [&] {
        try {
            const fs::path target = resolved_target(file_behind(path));
            SafeWrite write(target, warnings);
            if (fs::is_directory(version.path)) return restore_files(target, version.path, write);
            const Blob bytes = in_file(to_utf8(version.path), [&] { return Blob::on_disk(version.path); });
            write.replace_file(bytes.read(0, bytes.size()));
        } catch (const fs::filesystem_error& error) {
            fail("{}", error.code().message());
        }
    });
}

} // namespace farsight
