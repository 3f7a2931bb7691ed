#include "world/lni_project.h"

#include <algorithm>

#include "core/text.h"
#include "formats/lni.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "storage/file_kind.h"
#include "storage/folder_snapshot.h"
#include "world/object_table.h"

namespace farsight {
namespace {

struct LniTable {
    std::string_view file;
    std::string_view table;
    std::optional<ObjectFile> shown_objects;
};

constexpr LniTable lni_tables[] = {
    {"war3map.w3i", "table/w3i.ini"},
    {"war3map.w3u", "table/unit.ini", ObjectFile::units},
    {"war3map.w3t", "table/item.ini", ObjectFile::items},
    {"war3map.w3b", "table/destructable.ini", ObjectFile::destructibles},
    {"war3map.w3d", "table/doodad.ini", ObjectFile::doodads},
    {"war3map.w3a", "table/ability.ini"},
    {"war3map.w3h", "table/buff.ini"},
    {"war3map.w3q", "table/upgrade.ini"},
    {"war3map.imp", "table/imp.ini"},
};

// The marker is a tiny map, with this for its name.
bool is_lni_marker(const std::filesystem::path& path) {
    constexpr std::uintmax_t largest_marker = 64 << 10;
    std::error_code error;
    if (std::filesystem::file_size(path, error) > largest_marker) return false;
    const Bytes bytes = read_file(path);
    return as_text(bytes).starts_with(std::string_view("HM3W\0\0\0\0W2L\1", 12));
}

// Projects come from Windows, where case does not matter.
std::filesystem::path in_any_case(const std::filesystem::path& folder, std::string_view name) {
    if (std::error_code error; std::filesystem::exists(folder / name, error)) return folder / name;
    for (const std::filesystem::path& entry : entries_of(folder.empty() ? "." : folder)) {
        if (lower(to_utf8(entry.filename())) == name) return folder / entry.filename();
    }
    return folder / name;
}

bool is_lni_root(const std::filesystem::path& folder) {
    std::error_code error;
    return std::filesystem::is_directory(in_any_case(folder, "map"), error) &&
           (std::filesystem::exists(in_any_case(in_any_case(folder, "table"), "w3i.ini"), error) ||
            is_lni_marker(in_any_case(folder, ".w3x")));
}

bool is_lni_text(std::string_view folded_name) {
    return folded_name.starts_with("table/") || folded_name.starts_with("trigger/");
}

Bytes binary_of_table(const LniTable& table, ByteView text, Warnings& warnings) {
    const LniValue values = read_lni(text, warnings);
    if (!table.shown_objects) return write_map_info(map_info_of(values));
    const ObjectFile file = *table.shown_objects;
    return write_object_data(object_data_of(values, [&](auto column) { return field_of_column(file, column); }), file);
}

} // namespace

std::optional<std::filesystem::path> lni_map_folder(const std::filesystem::path& path) {
    std::error_code error;
    if (!std::filesystem::is_directory(path, error)) {
        if (!is_lni_marker(path)) return std::nullopt;
        std::filesystem::path folder = in_any_case(path.parent_path(), "map");
        if (std::filesystem::is_directory(folder, error)) return folder;
        fail("this only marks a w3x2lni project, and the project's map folder is not beside it");
    }
    const std::filesystem::path whole = std::filesystem::canonical(path, error);
    if (lower(to_utf8(whole.filename())) == "map" && is_lni_root(whole.parent_path())) return path;
    if (is_lni_root(path) && !open_folder(path)->contains("war3map.w3e")) return in_any_case(path, "map");
    return std::nullopt;
}

LniProject::LniProject(const std::filesystem::path& map_folder, Warnings& warnings)
    : map_(open_map_source(map_folder, warnings)) {
    root_ = std::filesystem::canonical(map_folder).parent_path();
    name_ = to_utf8(root_.filename());
    for (const char* name : {"resource", "sound"}) {
        const std::filesystem::path folder = in_any_case(root_, name);
        if (std::error_code error; std::filesystem::is_directory(folder, error))
            imports_.push_back(snapshot_folder(folder));
    }
    const std::shared_ptr<const Source> project = open_folder(root_);
    for (const LniTable& table : lni_tables) {
        if (!table.shown_objects && table.file != "war3map.w3i") continue;
        Warnings damage;
        try {
            if (const std::optional<Bytes> text = project->read(table.table))
                tables_.add(table.file, binary_of_table(table, *text, damage));
        } catch (const InputError& error) {
            damage.add_text(error.what());
        }
        warnings.add_from(table.table, damage);
    }
}

const Source& LniProject::holder(std::string_view name) const {
    if (tables_.contains(name)) return tables_;
    const auto folder = std::ranges::find_if(imports_, [&](const auto& files) { return files->contains(name); });
    return folder == imports_.end() || map_->contains(name) ? *map_ : **folder;
}

std::vector<std::string> LniProject::list() const {
    std::vector<std::string> names;
    const auto add = [&](const Source& files) {
        for (std::string& name : files.list()) {
            if (&holder(name) == &files) names.push_back(std::move(name));
        }
    };
    add(tables_);
    add(*map_);
    for (const auto& folder : imports_) add(*folder);
    std::ranges::sort(names);
    return names;
}

std::optional<std::string> LniProject::place_outside_map(std::string_view name) const {
    if (map_->contains(name) && !tables_.contains(name)) return std::nullopt;
    std::string folded = fold_name(name);
    if (is_lni_text(folded)) return folded;
    constexpr std::string_view skin = "war3mapskin.w3";
    if (folded.starts_with(skin)) folded.replace(0, skin.size(), "war3map.w3");
    const auto* table = std::ranges::find(lni_tables, folded, &LniTable::file);
    if (table != std::end(lni_tables)) return std::string(table->table);
    const FileKind kind = file_kind_of(name);
    if (folded.starts_with("war3map") && folded.find('/') == std::string::npos && &holder(name) == map_.get())
        return std::nullopt;
    if (kind == FileKind::sound) return "sound/";
    if (kind == FileKind::model || is_picture(kind)) return "resource/";
    return std::nullopt;
}

std::shared_ptr<const Source> LniProject::text_files() const {
    const std::shared_ptr<const Source> project = open_folder(root_);
    auto texts = std::make_shared<MemorySource>();
    for (const std::string& name : project->list()) {
        if (is_lni_text(fold_name(name)))
            texts->add(name, in_file(name, [&] { return project->read(name).value_or(Bytes()); }));
    }
    return texts;
}

std::shared_ptr<const Source> open_map_files(const std::filesystem::path& path, Warnings& warnings) {
    if (const auto folder = lni_map_folder(path)) return std::make_shared<LniProject>(*folder, warnings);
    return open_map_source(path, warnings);
}

void refuse_change_outside_lni_map(const Source& files, std::string_view name) {
    const auto* project = dynamic_cast<const LniProject*>(&files);
    if (const auto place = project ? project->place_outside_map(name) : std::nullopt)
        fail("{} cannot be changed here, because w3x2lni keeps it in {}", name, *place);
}

} // namespace farsight
