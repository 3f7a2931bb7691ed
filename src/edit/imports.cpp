#include "edit/imports.h"

#include <fmt/ranges.h>

#include <set>

#include "core/text.h"
#include "edit/import_references.h"
#include "edit/rebuild.h"
#include "formats/image.h"
#include "formats/map_lists.h"
#include "formats/mdx.h"
#include "platform/paths.h"
#include "storage/assets.h"
#include "storage/file_kind.h"
#include "storage/map_names.h"
#include "storage/safe_write.h"
#include "world/map_files.h"
#include "world/map_parts.h"

namespace farsight {
namespace {

constexpr u8 listed_by_full_path = 13;
constexpr std::size_t longest_import_name = 259;

std::string with_backslashes(std::string name) {
    std::ranges::replace(name, '/', '\\');
    return name;
}

std::string checked_import_name(std::string_view name) {
    if (name.empty() || name.size() > longest_import_name)
        fail("an import's path must be from 1 to {} bytes long", longest_import_name);
    std::string checked = with_backslashes(safe_relative_name(name));
    if (!is_import_name(checked)) fail("{} is one of the map's own files, not an import", name);
    return checked;
}

std::shared_ptr<const Source> files_to_edit(const Document& map) {
    if (!map.map()) fail("only a map has imports");
    return current_files(map);
}

void require_import(const Source& files, std::string_view name) {
    if (!is_import_name(name) || !files.contains(name)) fail("the map has no import {}", name);
}

// An entry's kind does not reliably say whether its path is whole.
std::string listed_file(const Import& entry, const Source& files) {
    const std::string inside = "war3mapimported/" + fold_name(entry.path);
    const bool whole = entry.kind == 10 || entry.kind == listed_by_full_path || entry.kind == 29;
    return (whole ? !files.contains(entry.path) && files.contains(inside) : files.contains(inside))
               ? inside
               : fold_name(entry.path);
}

// Call before the files go.
void relist_imports(EditSession& session, const std::set<std::string>& leaving, std::span<const std::string> coming) {
    const auto* stored = session.document().part<ImportFile>();
    const std::shared_ptr<const Source> files = files_to_edit(session.document());
    ImportFile file = stored ? *stored : ImportFile();
    std::set<std::string> listed;
    std::erase_if(file.list, [&](const Import& entry) {
        std::string name = listed_file(entry, *files);
        if (leaving.contains(name)) return true;
        listed.insert(std::move(name));
        return false;
    });
    for (const std::string& name : coming) {
        if (listed.insert(fold_name(name)).second) file.list.push_back({listed_by_full_path, name});
    }
    if (stored ? file != *stored : !file.list.empty()) session.set_part(std::move(file));
}

ImportResult import_minimap_picture(EditSession& session, const std::filesystem::path& file, std::string_view name) {
    Bytes picture = in_file(to_utf8(file), [&] {
        Bytes bytes = read_file(file);
        read_texture(bytes);
        return bytes;
    });
    set_minimap_picture(session, name, std::move(picture));
    return {.name = std::string(name)};
}

// Gathers what a model needs from the folder that it lies in.
class ModelBaggage {
public:
    ModelBaggage(const Document& map, const std::filesystem::path& folder, ImportResult& result)
        : map_(map), folder_(folder, nullptr), result_(result) {}

    void gather(ByteView model_bytes) {
        Warnings mended;
        const mdx::Model model = mdx::read(model_bytes, mended);
        for (const mdx::Texture& texture : model.textures) {
            if (texture.replaceable_id == 0) bring(texture.path, AssetKind::texture);
        }
        for (const auto& emitter : model.model_emitters) bring(emitter.path, AssetKind::model);
        // Exporters leave a point's name, such as "overhead", where no model is attached.
        for (const auto& attachment : model.attachments) {
            if (file_kind_of(attachment.path) == FileKind::model) bring(attachment.path, AssetKind::model);
        }
    }

    void bring_portrait(const std::filesystem::path& file) {
        const std::string source = to_utf8(file.stem()) + "_Portrait" + to_utf8(file.extension());
        if (std::optional<Bytes> bytes = folder_.own()->read(source))
            take(fmt::format("{}_Portrait{}", without_extension(result_.name), extension_of(source)),
                 std::move(*bytes));
    }

    std::vector<std::pair<std::string, Bytes>> files;

private:
    void bring(std::string_view named, AssetKind kind) {
        const std::string path(trim(named));
        if (path.empty() || !seen_.insert(fold_name(path)).second) return;
        const std::optional<Asset> found = folder_.find(path, kind, ArtMode::sd);
        try {
            // A model asks for a .tif or an .mdl, and the game finds the .dds or the .mdx.
            if (found) return take(std::string(without_extension(path)) + extension_of(found->name), found->read());
        } catch (const InputError&) {
            return result_.missing.push_back(path); // unreadable, or a path that no map can hold
        }
        if (!map_.assets->find(path, kind, ArtMode::sd)) result_.missing.push_back(path);
    }

    void take(std::string_view path, Bytes bytes) {
        std::string name = checked_import_name(path);
        if (fold_name(name) == fold_name(result_.name)) return;
        if (const std::optional<Bytes> own = map_.assets->own()->read(name)) {
            if (*own != bytes) result_.clashes.push_back(name);
            return;
        }
        if (file_kind_of(name) == FileKind::model) gather(bytes);
        result_.brought.push_back(name);
        files.emplace_back(std::move(name), std::move(bytes));
    }

    const Document& map_;
    Assets folder_;
    ImportResult& result_;
    std::set<std::string> seen_;
};

} // namespace

bool is_import_name(std::string_view name) {
    const std::string folded = fold_name(name);
    constexpr std::string_view own[] = {"war3mapunits.doo",  "scripts/war3map.j", "scripts/war3map.lua",
                                        "conversation.json", "(listfile)",        "(attributes)",
                                        "(signature)"};
    return !folded.starts_with("war3map.") && !folded.starts_with("war3mapmap.") && !format_of_file(folded) &&
           std::ranges::count(own, folded) == 0;
}

std::vector<ImportedFile> imported_files(const Document& map) {
    const std::shared_ptr<const Source> files = files_to_edit(map);
    std::map<std::string, ImportedFile> sorted;
    for (const std::string& name : names_in_map(*files).names) {
        if (is_import_name(name)) sorted[fold_name(name)] = {with_backslashes(name), files->size_of(name).value_or(0)};
    }
    std::vector<ImportedFile> list;
    list.reserve(sorted.size());
    for (auto& [folded, file] : sorted) list.push_back(std::move(file));
    return list;
}

std::string usual_import_name(const std::filesystem::path& file) {
    return "war3mapImported\\" + to_utf8(file.filename());
}

void put_import(EditSession& session, std::string_view name, Bytes bytes) {
    const std::string checked = checked_import_name(name);
    relist_imports(session, {}, {&checked, 1});
    session.set_file(checked, std::move(bytes));
}

ImportResult import_file(EditSession& session, const std::filesystem::path& file, std::string_view name) {
    files_to_edit(session.document());
    if (is_minimap_picture_name(name)) return import_minimap_picture(session, file, name);
    ImportResult result{.name = checked_import_name(name)};
    std::vector<std::pair<std::string, Bytes>> files;
    in_file(to_utf8(file), [&] {
        Bytes bytes = read_file(file);
        if (file_kind_of(to_utf8(file)) == FileKind::model) {
            ModelBaggage baggage(session.document(), file.parent_path(), result);
            baggage.gather(bytes);
            baggage.bring_portrait(file);
            files = std::move(baggage.files);
        }
        files.emplace_back(result.name, std::move(bytes));
    });
    std::vector<std::string> names = result.brought;
    names.push_back(result.name);
    relist_imports(session, {}, names);
    for (auto& [path, bytes] : files) session.set_file(path, std::move(bytes));

    if (!result.missing.empty()) {
        session.notice_once(fmt::format("{} needs {}, which neither its folder nor the map has{}.", result.name,
                                        some_of(result.missing, 4),
                                        session.document().assets->game() ? ", nor the game" : ". The game may"));
    }
    if (!result.clashes.empty()) {
        session.notice_once(
            fmt::format("The map keeps its own {}, though {} came with another. Replace it to use that one.",
                        fmt::join(result.clashes, ", "), result.name));
    }
    return result;
}

void rename_import(EditSession& session, std::string_view name, std::string_view new_name) {
    const std::string from = with_backslashes(std::string(name));
    const std::string to = checked_import_name(new_name);
    Bytes bytes = read_import(session.document(), from);
    if (fold_name(from) == fold_name(to)) return;
    if (file_kind_of(from) == FileKind::model && file_kind_of(to) != FileKind::model)
        fail("a model's name must end in .mdx or .mdl");
    if (files_to_edit(session.document())->contains(to)) fail("the map already has a file {}", to);
    relist_imports(session, {fold_name(from)}, {&to, 1});
    session.remove_file(from);
    session.set_file(to, std::move(bytes));
    follow_renamed_import(session, from, to);
}

void remove_imports(EditSession& session, std::span<const std::string> names) {
    const std::shared_ptr<const Source> files = files_to_edit(session.document());
    std::set<std::string> leaving;
    for (const std::string& name : names) {
        require_import(*files, name);
        leaving.insert(fold_name(name));
    }
    relist_imports(session, leaving, {});
    session.remove_files(names);
}

Bytes read_import(const Document& map, std::string_view name) {
    const std::shared_ptr<const Source> files = files_to_edit(map);
    require_import(*files, name);
    return in_file(name, [&] { return files->read(name).value_or(Bytes()); });
}

} // namespace farsight
