#include "save/recovery.h"

#include <algorithm>

#include "formats/fields.h"
#include "platform/disk.h"
#include "save/save.h"
#include "storage/assets.h"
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
    std::string original;
    std::string name;
    u64 disk_stamp = 0;
    std::vector<StoredFile> files;
};

void transfer(auto& io, auto& copy) {
    io(copy.original, copy.name, copy.disk_stamp);
    io.list(copy.files, 5, [&](auto& file) {
        io(file.name);
        io.list(file.bytes);
    });
}

Copy read_copy(const fs::path& folder) {
    const Bytes bytes = read_file(folder / copy_name);
    FieldReader in(bytes);
    if (in.read<FourCC>() != recovery_tag) fail("not a recovery file");
    if (const int version = in.read<i32>(); version != recovery_version) fail("version {} is not known", version);
    Copy copy;
    transfer(in, copy);
    return copy;
}

std::shared_ptr<const Source> encode_scene(Document scene) {
    Landscape& landscape = *scene.landscape();
    auto files = std::make_shared<MemorySource>();
    landscape.heightmap_file = "height.png";
    landscape.colour_file = landscape.colour.empty() ? "" : "colour.png";
    files->add(landscape.heightmap_file, write_grey_png(heightmap_of(scene.ground, landscape.height_scale)));
    if (!landscape.colour.empty()) files->add(landscape.colour_file, write_png(landscape.colour));
    files->add_text(scene_name, scene_json(scene));
    return files;
}

// A document with a path gets the rest of its files from there.
Copy copy_of(const Document& document) {
    Copy copy{.name = document.name, .disk_stamp = document.disk_stamp};
    std::shared_ptr<const Source> files = document.map() ? encode_map(document).written : encode_scene(document);
    if (!document.path.empty()) {
        copy.original = fs::absolute(document.path).string();
    } else if (document.files) {
        files = layered(files, document.files);
    }
    for (const std::string& name : files->list()) copy.files.push_back({name, *files->read(name)});
    return copy;
}

Document open_scene_copy(const Recovery& recovery, const std::shared_ptr<const Source>& files,
                         const std::shared_ptr<const GameData>& game, Warnings& warnings, Progress& progress) {
    // The scene reader takes paths.
    for (const char* name : {scene_name, "height.png", "colour.png"}) {
        if (const auto bytes = files->read(name)) replace_file(recovery.folder / name, *bytes, Backup::none);
    }
    Document scene = open_landscape(recovery.folder / scene_name, game, warnings, progress);
    if (recovery.original.empty()) {
        scene.files = files;
        scene.assets = std::make_shared<Assets>(files, game, scene.tileset());
    } else {
        scene.assets = std::make_shared<Assets>(recovery.original.parent_path(), game);
    }
    return scene;
}

std::shared_ptr<const Source> with_original(std::shared_ptr<const Source> files, const fs::path& original,
                                            Warnings& warnings) {
    if (original.empty()) return files;
    try {
        settle_interrupted_save(original, warnings);
        return layered(files, open_map_source(original, warnings));
    } catch (const InputError& error) {
        warnings.add("{}: {}; only the terrain and the objects were recovered", original.string(), error.what());
        return files;
    }
}

} // namespace

RecoveryWriter::RecoveryWriter(fs::path root) : root_(std::move(root)) {}
RecoveryWriter::~RecoveryWriter() = default;

void RecoveryWriter::write(const Document& document) {
    for (int number = 1; !lock_; ++number) {
        std::error_code error;
        folder_ = root_ / std::to_string(number);
        if (fs::create_directories(folder_, error)) lock_ = std::make_unique<FolderLock>(folder_);
        if (error) fail("{}: {}", folder_.string(), error.message());
    }
    const Copy copy = copy_of(document);
    FieldWriter out;
    out(recovery_tag, recovery_version);
    transfer(out, copy);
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
            const Copy copy = read_copy(entry.path());
            found.push_back(
                {entry.path(), copy.original, copy.name, fs::last_write_time(entry.path() / copy_name, error)});
        } catch (const InputError&) {
            continue; // cut off before its first copy, or not ours to judge
        }
    }
    std::ranges::sort(found, std::greater(), &Recovery::written);
    return found;
}

Document open_recovery(const Recovery& recovery, const std::shared_ptr<const GameData>& game, Warnings& warnings,
                       Progress& progress) {
    return in_file((recovery.folder / copy_name).string(), [&] {
        Copy copy = read_copy(recovery.folder);
        auto files = std::make_shared<MemorySource>(copy.name);
        for (StoredFile& file : copy.files) files->add(file.name, std::move(file.bytes));
        Document document = files->contains("war3map.w3e") ? open_map(with_original(files, copy.original, warnings),
                                                                      copy.name, game, warnings, progress)
                                                           : open_scene_copy(recovery, files, game, warnings, progress);
        document.name = copy.name;
        document.path = copy.original;
        document.disk_stamp = copy.disk_stamp;
        return document;
    });
}

void discard_recovery(const Recovery& recovery) {
    std::error_code ignored;
    fs::remove_all(recovery.folder, ignored);
}

} // namespace farsight
