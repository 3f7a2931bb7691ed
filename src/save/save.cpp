#include "save/save.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "formats/map_info.h"
#include "save/save_scene.h"
#include "storage/archive_writer.h"
#include "storage/map_names.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

bool is_same_place(const fs::path& a, const fs::path& b) {
    std::error_code missing;
    return fs::equivalent(a, b, missing);
}

Bytes must_read(const Source& files, const std::string& name) {
    std::optional<Bytes> bytes = in_file(name, [&] { return files.read(name); });
    if (!bytes) fail("{} has gone missing", name);
    return std::move(*bytes);
}

// What other programs have since done to files that we do not edit, such as the script, is kept. Those of a map of
// another size would not fit our terrain.
std::shared_ptr<const Source> files_on_disk(const Document& map) {
    if (!changed_on_disk(map) && !fs::is_directory(map.path)) return map.files;
    try {
        Warnings seen_at_opening;
        std::shared_ptr<const Source> files = open_map_source(map.path, seen_at_opening);
        const MapTerrain theirs = read_terrain(must_read(*files, "war3map.w3e"));
        return theirs.all_corners() == map.map()->terrain.all_corners() ? files : map.files;
    } catch (const InputError&) {
        return map.files;
    }
}

void check_readable(const Source& files) {
    Warnings damage;
    if (const auto bytes = files.read("war3map.w3e")) read_terrain(*bytes);
    if (const auto bytes = files.read("war3map.doo")) read_doodads(*bytes, false, damage);
    if (const auto bytes = files.read("war3mapUnits.doo")) read_units(*bytes, false, damage);
    if (const auto bytes = files.read("war3map.wpm")) read_pathing(*bytes);
    if (!damage.empty()) fail("the map would not read back: {}", damage.messages().front());
}

Bytes header_for(const Document& map) {
    if (fs::is_regular_file(map.path)) return read_map_header(map.path);
    return map.info() ? make_map_header(map.name, map.info()->flags, static_cast<int>(map.info()->players.size()))
                      : make_map_header(map.name, 0, 1);
}

void save_archive(const Document& map, const Source& files, const std::vector<std::string>& names,
                  const fs::path& target, const SaveObserver& observer) {
    const Bytes header = header_for(map);
    const auto verify = [&](const fs::path& aside) {
        const std::shared_ptr<const Source> written = open_archive(aside);
        for (const std::string& name : names) {
            if (must_read(*written, name) != must_read(files, name))
                fail("{} did not read back as it was written", name);
        }
    };
    replace_file(
        target, [&](const fs::path& aside) { write_archive(aside, header, files, names); }, verify, Backup::keep,
        observer);
}

// Gives each name one spelling, so that Art\a.blp and ART\b.blp share a folder where case matters.
class Spellings {
public:
    std::string of(std::string_view name) {
        const std::string safe = safe_relative_name(name);
        std::string path;
        for (const std::string_view part : split(safe, '/')) {
            path += fmt::format("{}{}", path.empty() ? "" : "/", part);
            path = known_.try_emplace(fold_name(path), path).first->second;
        }
        return path;
    }

private:
    std::map<std::string, std::string> known_;
};

std::shared_ptr<const Source> map_to_replace(const fs::path& folder) {
    std::error_code error;
    if (!fs::is_directory(folder, error) || fs::is_empty(folder, error)) return std::make_shared<MemorySource>();
    std::shared_ptr<const Source> files = open_folder(folder);
    if (!files->contains("war3map.w3e"))
        fail("this folder holds other files and is not a map; choose a new or empty one");
    return files;
}

void save_folder(const Source& files, const std::vector<std::string>& names, const fs::path& target,
                 const SaveObserver& observer) {
    const std::shared_ptr<const Source> old = map_to_replace(target);
    FileSet set{.contents = [&](const std::string& name) { return must_read(files, name); }};
    Spellings spellings;
    for (const std::string& name : names_in_map(*old).names) {
        spellings.of(name);
        if (!files.contains(name)) set.removed.push_back(safe_relative_name(name));
    }
    std::set<std::string> paths;
    for (const std::string& name : names) {
        std::string path = spellings.of(name);
        if (!paths.insert(path).second) continue;
        const bool same = old->size_of(name) == files.size_of(name) && must_read(*old, name) == must_read(files, name);
        (same ? set.kept : set.written).push_back(std::move(path));
    }
    // With nothing to change, the backup stays the version before this one.
    if (!set.written.empty() || !set.removed.empty()) replace_in_folder(target, set, observer);
}

// Where case matters, a folder can hold what an archive and the game cannot tell apart.
void refuse_twins(const std::vector<std::string>& names) {
    std::map<std::string, std::string_view> seen;
    for (const std::string& name : names) {
        const auto [twin, fresh] = seen.try_emplace(fold_name(name), name);
        if (!fresh) fail("{} and {} are one name to the game, so one of them would be lost", twin->second, name);
    }
}

std::string loss_text(const Document& map, std::size_t unnamed) {
    return fmt::format("{} holds {} file{} whose name is unknown, which a new archive or folder would lose",
                       map.files->describe(), unnamed, unnamed == 1 ? "" : "s");
}

bool lies_inside(const fs::path& path, const fs::path& folder) {
    if (path.empty() || is_same_place(path, folder)) return false;
    for (fs::path at = fs::weakly_canonical(fs::absolute(path)); at.has_relative_path();) {
        at = at.parent_path();
        if (is_same_place(at, folder)) return true;
    }
    return false;
}

// Everything below a map's folder counts as the map's.
void refuse_nesting(const Document& map, const fs::path& target) {
    if (lies_inside(target, map.path)) fail("it is inside the map's own folder, so it would become part of the map");
    if (lies_inside(map.path, target) && fs::exists(map.path))
        fail("this folder holds {}, which saving here would remove", map.path.string());
}

// Files behind such a link are drawn, but not listed.
void warn_of_linked_folders(const Document& map, const fs::path& target, Warnings& warnings) {
    if (!fs::is_directory(map.path) || is_same_place(map.path, target)) return;
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(map.path, fs::directory_options::skip_permission_denied)) {
        std::error_code broken_link;
        if (entry.is_symlink() && entry.is_directory(broken_link))
            warnings.add("{}: a link to a folder, whose files are not copied", entry.path().string());
    }
}

void save_map(Document& map, const fs::path& target, Warnings& warnings, const SaveObserver& observer) {
    refuse_nesting(map, target);
    warn_of_linked_folders(map, target, warnings);
    const FileChanges edited = encode_map(map);
    check_readable(*edited.written);
    const std::shared_ptr<const Source> files = layered(edited, files_on_disk(map));
    const MapNames contents = names_in_map(*files);
    if (contents.unnamed > 0) fail("not saved: {}", loss_text(map, contents.unnamed));
    refuse_twins(contents.names);
    const std::string extension = extension_of(target.string());
    if ((extension == ".w3x" || extension == ".w3m") && !fs::is_directory(target)) {
        save_archive(map, *files, contents.names, target, observer);
    } else {
        save_folder(*files, contents.names, target, observer);
    }
    map.files = open_map_source(target, warnings);
}

} // namespace

std::optional<std::string> obstacle_to_saving(const Document& document) {
    const std::size_t unnamed = document.map() ? names_in_map(*document.files).unnamed : 0;
    return unnamed > 0 ? std::optional(loss_text(document, unnamed)) : std::nullopt;
}

bool saves_in_place(const Document& document) {
    const std::string extension = extension_of(document.path.string());
    if (document.landscape()) return extension == ".json";
    return document.map() && (extension == ".w3x" || extension == ".w3m" || fs::is_directory(document.path));
}

bool changed_on_disk(const Document& document) {
    return !document.path.empty() && disk_stamp_of(document.path) != document.disk_stamp;
}

void save_document(Document& document, const fs::path& target, Warnings& warnings, const SaveObserver& observer) {
    const bool overwrites_changes = is_same_place(document.path, target) && changed_on_disk(document);
    in_file(target.string(), [&] {
        if (target.empty()) fail("there is no name to save under");
        if (document.is_lone_model()) fail("a model cannot be saved; only maps and scenes can");
        try {
            settle_interrupted_save(target, warnings);
            document.map() ? save_map(document, target, warnings, observer)
                           : save_scene(document, target, warnings, observer);
        } catch (const fs::filesystem_error& error) {
            fail("{}", error.code().message());
        }
    });
    if (overwrites_changes) {
        warnings.add("{} had changed on disk since it was opened; that version is now {}", target.string(),
                     backup_path_of(target).filename().string());
    }
    document.path = target;
    if (document.landscape()) document.name = target.stem().string();
    document.disk_stamp = disk_stamp_of(target);
}

} // namespace farsight
