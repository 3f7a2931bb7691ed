#include "save/recovery.h"

#include <algorithm>

#include "core/text.h"
#include "formats/fields.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "save/derived_files.h"
#include "save/map_draft.h"
#include "save/save.h"
#include "storage/assets.h"
#include "storage/blob.h"
#include "world/lni_project.h"
#include "world/open.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

constexpr FourCC recovery_tag{"FSRC"};
constexpr const char* copy_name = "work.recovery";
constexpr const char* scene_name = "scene.json";

struct StoredFile {
    std::string name;
    Bytes bytes;
};

struct Copy {
    i32 version = recovery_version;
    std::string original;
    std::string name;
    u64 disk_stamp = 0;
    std::vector<StoredFile> edited;
    std::vector<std::string> removed;
    // Files of the map as it was last saved, for an original that has since been changed or lost.
    std::vector<StoredFile> saved;
    u8 saved_whole = 0;
};

void transfer_head(auto& io, auto& copy) {
    io(copy.original, copy.name, copy.disk_stamp);
}

void transfer_files(auto& io, auto& copy) {
    const auto each_file = [&](auto& file) {
        io(file.name);
        io.list(file.bytes);
    };
    io.list(copy.edited, 5, each_file);
    if (copy.version < 2) return;
    io.list(copy.removed, 1, [&](auto& name) { io(name); });
    io.list(copy.saved, 5, each_file);
    io(copy.saved_whole);
}

Copy read_copy(const fs::path& folder, bool with_files) {
    constexpr u64 longest_head = 1 << 16;
    const Blob file = Blob::on_disk(folder / copy_name);
    const Bytes bytes = file.read(0, with_files ? file.size() : std::min(file.size(), longest_head));
    FieldReader in(bytes);
    if (in.read<FourCC>() != recovery_tag) fail("not a recovery file");
    Copy copy{.version = in.read<i32>()};
    if (copy.version < 1 || copy.version > recovery_version) fail("version {} is not known", copy.version);
    transfer_head(in, copy);
    if (with_files) transfer_files(in, copy);
    return copy;
}

std::vector<StoredFile> stored_files(const Source& files, const std::vector<std::string>& names) {
    std::vector<StoredFile> stored;
    for (const std::string& name : names) {
        if (std::optional<Bytes> bytes = try_read(files, name)) stored.push_back({name, std::move(*bytes)});
    }
    return stored;
}

std::shared_ptr<MemorySource> source_of(std::vector<StoredFile> stored, const std::string& description) {
    auto files = std::make_shared<MemorySource>(description);
    for (StoredFile& file : stored) files->add(file.name, std::move(file.bytes));
    return files;
}

void add_scene(Copy& copy, Document scene) {
    Landscape& landscape = *scene.landscape();
    auto own = std::make_shared<MemorySource>();
    landscape.heightmap_file = "height.png";
    landscape.colour_file = landscape.colour.empty() ? "" : "colour.png";
    own->add(landscape.heightmap_file, write_grey_png(heightmap_of(scene.ground, landscape.height_scale)));
    if (!landscape.colour.empty()) own->add(landscape.colour_file, write_png(landscape.colour));
    own->add_text(scene_name, scene_json(scene));
    // One that has a path gets its models from there.
    const std::shared_ptr<const Source> files = scene.path.empty() && scene.files ? layered(own, scene.files) : own;
    copy.edited = stored_files(*files, files->list());
}

// Work that cannot be saved is the last that may be lost.
FileChanges changes_to_keep(const Document& map) {
    try {
        Warnings seen_at_saving;
        return changes_to_save(map, map.files, seen_at_saving);
    } catch (const InputError&) {
        return encode_map(map);
    }
}

// Imports can be large, and are left to an original that is still in its place.
void add_map(Copy& copy, const Document& map) {
    const FileChanges changes = changes_to_keep(map);
    copy.edited = stored_files(*changes.written, changes.written->list());
    copy.removed = changes.removed;
    const bool all = map.path.empty() || changed_on_disk(map);
    MapNames contents = all ? names_in_map(*map.files) : MapNames{standard_names()};
    if (!all) std::erase_if(contents.names, std::not_fn(is_editor_file));
    copy.saved = stored_files(*map.files, contents.names);
    copy.saved_whole = all && contents.unnamed == 0 && copy.saved.size() == contents.names.size() ? 1 : 0;
}

Document open_scene_copy(const Recovery& recovery, const std::shared_ptr<const Source>& files,
                         const std::shared_ptr<const GameData>& game, Warnings& warnings, Progress& progress) {
    // The scene reader takes paths.
    for (const char* name : {scene_name, "height.png", "colour.png"}) {
        if (const auto bytes = files->read(name)) replace_file(recovery.folder / name, *bytes, Backup::none);
    }
    Document scene = open_landscape(recovery.folder / scene_name, game, warnings, progress);
    const fs::path folder = recovery.original.parent_path();
    if (std::error_code error; fs::is_directory(folder, error)) {
        scene.assets = std::make_shared<Assets>(folder, game);
        return scene;
    }
    if (!folder.empty()) warnings.add("{} is gone, and the scene's models with it", to_utf8(folder));
    scene.files = files;
    scene.assets = std::make_shared<Assets>(files, game, scene.tileset());
    return scene;
}

// The map as it was last saved, as far as that can be known. Null if nothing is.
std::shared_ptr<const Source> last_saved(Copy& copy, Warnings& warnings) {
    const bool has_saved = !copy.saved.empty();
    FileChanges saved{.written = source_of(std::move(copy.saved), copy.name)};
    const fs::path path = to_path(copy.original);
    if (copy.saved_whole != 0 || path.empty()) return has_saved ? saved.written : nullptr;
    try {
        settle_interrupted_save(path, warnings);
        std::shared_ptr<const Source> original = open_map_files(path, warnings);
        if (!original->contains("war3map.w3e")) fail("it is no longer a map");
        if (!has_saved || disk_stamp_of(path) == copy.disk_stamp) return original;
        // It may have been resized, so whether its changes fit is for the next save to see.
        std::ranges::copy_if(standard_names(), std::back_inserter(saved.removed), is_editor_file);
        return layered(saved, original);
    } catch (const InputError& error) {
        warnings.add("{}: {}; {}", copy.original, error.what(),
                     has_saved ? "its imports were not recovered" : "only the terrain and the objects were recovered");
        return has_saved ? saved.written : nullptr;
    }
}

// The recovered files count as edits of the last saved version, or a save would take them for that version.
Document open_map_copy(Copy& copy, const FileChanges& changes, const std::shared_ptr<const GameData>& game,
                       Warnings& warnings, Progress& progress) {
    const std::shared_ptr<const Source> saved = last_saved(copy, warnings);
    if (!saved) return open_map(changes.written, copy.name, game, warnings, progress);
    Document document = open_map(layered(changes, saved), copy.name, game, warnings, progress);
    document.files = saved;
    Map& map = *document.map();
    for (const std::string& name : changes.removed) map.content.put({.name = name});
    for (const std::string& name : changes.written->list()) {
        const std::string key = fold_name(name);
        if (key == "war3map.w3e" || key == "war3map.wpm" || key == "war3map.doo" || key == "war3mapunits.doo") continue;
        const Part* parsed = map.content.part(name);
        map.content.put(parsed ? *parsed
                               : part_from_bytes(name, must_read(*changes.written, name), map.terrain, warnings));
    }
    return document;
}

} // namespace

RecoveryWriter::RecoveryWriter(fs::path root) : root_(std::move(root)) {}
RecoveryWriter::~RecoveryWriter() = default;

void RecoveryWriter::write(const Document& document) {
    for (int number = 1; !lock_; ++number) {
        std::error_code error;
        folder_ = root_ / std::to_string(number);
        if (fs::create_directories(folder_, error)) lock_ = std::make_unique<FolderLock>(folder_);
        // Another program may be looking at it for a copy to offer.
        if (lock_ && !lock_->held()) lock_.reset();
        if (error) fail("{}: {}", to_utf8(folder_), error.message());
    }
    Copy copy{.name = document.name, .disk_stamp = document.disk_stamp};
    if (!document.path.empty()) copy.original = to_utf8(fs::absolute(document.path));
    document.map() ? add_map(copy, document) : add_scene(copy, document);
    FieldWriter out;
    out(recovery_tag, copy.version);
    transfer_head(out, copy);
    transfer_files(out, copy);
    replace_file(folder_ / copy_name, out.finish(), Backup::none);
}

void RecoveryWriter::discard() {
    if (lock_) discard_recovery({.folder = folder_});
    lock_.reset();
}

std::vector<Recovery> find_recoveries(const fs::path& root) {
    std::vector<Recovery> found;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(root, error)) {
        try {
            if (!FolderLock(entry.path()).held()) continue;
            const Copy copy = read_copy(entry.path(), false);
            found.push_back({entry.path(), to_path(copy.original), copy.name,
                             fs::last_write_time(entry.path() / copy_name, error)});
        } catch (const InputError&) {
            continue; // cut off before its first copy, or not ours to judge
        }
    }
    std::ranges::sort(found, std::greater(), &Recovery::written);
    return found;
}

Document open_recovery(const Recovery& recovery, const std::shared_ptr<const GameData>& game, Warnings& warnings,
                       Progress& progress) {
    return in_file(to_utf8(recovery.folder / copy_name), [&] {
        Copy copy = read_copy(recovery.folder, true);
        const FileChanges changes{source_of(std::move(copy.edited), copy.name), copy.removed};
        Document document = changes.written->contains("war3map.w3e")
                                ? open_map_copy(copy, changes, game, warnings, progress)
                                : open_scene_copy(recovery, changes.written, game, warnings, progress);
        document.name = copy.name;
        document.path = to_path(copy.original);
        document.disk_stamp = copy.disk_stamp;
        return document;
    });
}

void discard_recovery(const Recovery& recovery) {
    std::error_code ignored;
    fs::remove_all(recovery.folder, ignored);
}

} // namespace farsight
