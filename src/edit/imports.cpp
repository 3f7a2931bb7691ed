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
#include "platform/windows_names.h"
#include "storage/archive.h"
#include "storage/assets.h"
#include "storage/file_kind.h"
#include "storage/languages.h"
#include "storage/map_names.h"
#include "storage/odd_names.h"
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
    if (!is_plain_name(name)) fail("the name '{}' cannot be written inside a folder", name);
    if (!is_import_name(name)) fail("{} is one of the map's own files, not an import", name);
    return with_backslashes(std::string(name));
}

void require_map_for_imports(const Document& map) {
    if (!map.map()) fail("only a map has imports");
}

void require_import(const Document& map, std::string_view name) {
    require_map_for_imports(map);
    if (!is_import_name(name) || !has_file_now(map, name)) fail("the map has no import {}", name);
}

// An entry's kind does not reliably say whether its path is whole.
std::string listed_file(const Import& entry, const Document& map) {
    const std::string inside = "war3mapimported/" + fold_name(entry.path);
    const bool whole = entry.kind == 10 || entry.kind == listed_by_full_path || entry.kind == 29;
    return has_file_now(map, inside) && !(whole && has_file_now(map, entry.path)) ? inside : fold_name(entry.path);
}

// Equal for all paths to one file name, and far cheaper than listed_file(), which few entries then need.
u64 file_name_digest(std::string_view path) {
    constexpr u8 case_bit = 0x20;
    u64 digest = 0;
    for (auto letter = path.rbegin(); letter != path.rend() && *letter != '\\' && *letter != '/'; ++letter)
        digest = digest * 31 + (static_cast<u8>(*letter) | case_bit);
    return digest;
}

// Call before the files go.
void relist_imports(EditSession& session, std::span<const std::string> leaving, std::span<const std::string> coming) {
    const Document& map = session.document();
    std::set<u64> digests;
    std::set<std::string> gone;
    for (const std::string& name : coming) digests.insert(file_name_digest(name));
    for (const std::string& name : leaving) {
        digests.insert(file_name_digest(name));
        gone.insert(fold_name(name));
    }
    const auto* stored = map.part<ImportFile>();
    const ImportFile none;
    const ImportFile& old = stored ? *stored : none;
    ImportFile file{.version = old.version, .trailing = old.trailing};
    file.list.reserve(old.list.size() + coming.size());
    std::set<std::string> listed;
    for (const Import& entry : old.list) {
        if (digests.contains(file_name_digest(entry.path))) {
            std::string name = listed_file(entry, map);
            if (gone.contains(name)) continue;
            listed.insert(std::move(name));
        }
        file.list.push_back(entry);
    }
    for (const std::string& name : coming) {
        if (listed.insert(fold_name(name)).second) file.list.push_back({listed_by_full_path, name});
    }
    if (file != old) session.set_part(std::move(file));
}

void set_import(EditSession& session, const std::string& name, Bytes bytes) {
    session.set_file(name, std::move(bytes));
    if (!std::ranges::all_of(split(name, '\\'), windows_allows_name))
        session.notice_once(fmt::format("Windows forbids the name {}, so the map cannot be a folder there.", name));
}

// The copies for other languages of the files with these folded names.
std::vector<std::string> language_copies(const Document& map, const std::set<std::string>& names) {
    std::vector<std::string> copies = current_files(map)->list();
    std::erase_if(copies, [&](const std::string& copy) {
        const LocalName local = without_language(copy);
        return !local.language || !names.contains(fold_name(local.name));
    });
    return copies;
}

void move_file(EditSession& session, const std::string& from, const std::string& to) {
    Bytes bytes = read_import(session.document(), from);
    if (has_file_now(session.document(), to)) fail("the map already has a file {}", to);
    session.remove_file(from);
    set_import(session, to, std::move(bytes));
}

void move_import(EditSession& session, const std::string& from, const std::string& to) {
    const Document& map = session.document();
    const std::shared_ptr<const Source> before = current_files(map);
    relist_imports(session, {&from, 1}, {&to, 1});
    move_file(session, from, to);
    for (const std::string& copy : language_copies(map, {fold_name(from)}))
        move_file(session, copy, name_in_language(to, without_language(copy).language.value_or(0)));
    if (PlainLanguages languages(*before); const u32 language = languages.of(from)) {
        languages.set(to, language);
        session.set_file(std::string(locales_file), languages.file_for(current_files(map)->list()));
    }
    follow_renamed_import(session, from, to);
}

// The names under which the game looks, unasked, for a model's portrait or an icon's greyed twin.
std::vector<std::string> companion_names(std::string_view name) {
    const std::string_view stem = without_extension(name);
    if (file_kind_of(name) == FileKind::model)
        return {fmt::format("{}_Portrait.mdx", stem), fmt::format("{}_Portrait.mdl", stem)};
    if (file_kind_of(name) != FileKind::texture) return {};
    const std::string twin = fmt::format("ReplaceableTextures\\CommandButtonsDisabled\\DIS{}", file_name_of(stem));
    return {twin + ".blp", twin + ".dds", twin + ".tga"};
}

void move_companions(EditSession& session, const std::string& from, const std::string& to) {
    const std::vector<std::string> old_names = companion_names(from);
    const std::vector<std::string> new_names = companion_names(to);
    for (std::size_t i = 0; i < old_names.size(); ++i) {
        const std::string& old_name = old_names[i];
        if (!has_file_now(session.document(), old_name) || fold_name(old_name) == fold_name(to)) continue;
        const bool can_follow = file_kind_of(from) == file_kind_of(to);
        if (can_follow && fold_name(old_name) == fold_name(new_names[i])) continue;
        if (can_follow && !has_file_now(session.document(), new_names[i])) {
            move_import(session, old_name, checked_import_name(new_names[i]));
            session.notice_once(fmt::format("{} went along, and is now {}.", old_name, new_names[i]));
        } else {
            session.notice_once(fmt::format("{} stays, so it no longer belongs to {}.", old_name, to));
        }
    }
}

// The game finds a portrait only by its model's name.
void warn_of_parted_portrait(EditSession& session, const std::string& from, const std::string& to) {
    constexpr std::string_view ending = "_portrait";
    const std::string stem = fold_name(without_extension(from));
    if (file_kind_of(from) != FileKind::model || !stem.ends_with(ending) || stem == fold_name(without_extension(to)))
        return;
    for (const char* extension : {".mdx", ".mdl"}) {
        const std::string model = from.substr(0, stem.size() - ending.size()) + extension;
        if (has_file_now(session.document(), model))
            session.notice_once(fmt::format("{} is no longer the portrait of {}.", to, model));
    }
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
    constexpr std::string_view own[] = {"war3mapunits.doo", "scripts/war3map.j", "scripts/war3map.lua",
                                        "conversation.json"};
    return !folded.starts_with("war3map.") && !folded.starts_with("war3mapmap.") && !format_of_file(folded) &&
           !is_bookkeeping(folded) && std::ranges::count(own, folded) == 0;
}

std::vector<ImportedFile> imported_files(const Document& map) {
    require_map_for_imports(map);
    const std::shared_ptr<const Source> files = current_files(map);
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
    require_map_for_imports(session.document());
    relist_imports(session, {}, {&checked, 1});
    set_import(session, checked, std::move(bytes));
}

ImportResult import_file(EditSession& session, const std::filesystem::path& file, std::string_view name) {
    require_map_for_imports(session.document());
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
    for (auto& [path, bytes] : files) set_import(session, path, std::move(bytes));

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
    require_import(session.document(), from);
    if (fold_name(from) == fold_name(to)) {
        if (from != to)
            session.notice_once(fmt::format("{} keeps its spelling: the game ignores case in names.", from));
        return;
    }
    if (file_kind_of(from) == FileKind::model && file_kind_of(to) != FileKind::model)
        fail("a model's name must end in .mdx or .mdl");
    move_import(session, from, to);
    move_companions(session, from, to);
    warn_of_parted_portrait(session, from, to);
}

void remove_imports(EditSession& session, std::span<const std::string> names) {
    require_map_for_imports(session.document());
    std::set<std::string> folded;
    for (const std::string& name : names) {
        require_import(session.document(), name);
        folded.insert(fold_name(name));
    }
    std::vector<std::string> leaving = language_copies(session.document(), folded);
    leaving.insert(leaving.end(), names.begin(), names.end());
    relist_imports(session, leaving, {});
    session.remove_files(leaving);
}

Bytes read_import(const Document& map, std::string_view name) {
    require_import(map, name);
    const Part* part = map.map()->content.part(name);
    if (part && part->edited && part->bytes) return *part->bytes;
    return in_file(name, [&] { return map.files->read(name).value_or(Bytes()); });
}

} // namespace farsight
