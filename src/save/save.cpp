#include "save/save.h"

#include <set>

#include "platform/paths.h"
#include "save/lost_imports.h"
#include "save/map_draft.h"
#include "save/save_archive.h"
#include "save/save_folder.h"
#include "save/save_lni.h"
#include "save/save_scene.h"
#include "save/script/patcher.h"
#include "storage/assets.h"
#include "storage/campaign.h"
#include "storage/file_kind.h"
#include "storage/provenance.h"
#include "world/lni_project.h"
#include "world/map_parts.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

bool is_own_path(const Document& document, const fs::path& target) {
    return !document.path.empty() &&
           (is_same_place(document.path, target) || resolved_target(document.path) == resolved_target(target));
}

// Git hands a merge driver its maps in files of any name.
bool names_archive(const fs::path& target) {
    const FileKind kind = file_kind_of(to_utf8(target));
    if (kind == FileKind::other) return fs::is_regular_file(target) && !target.has_extension();
    return kind == FileKind::map && !fs::is_directory(target);
}

bool lies_inside(const fs::path& path, const fs::path& folder) {
    if (path.empty() || !fs::is_directory(folder) || is_same_place(path, folder)) return false;
    for (fs::path at = resolved_target(path); at.has_relative_path();) {
        at = at.parent_path();
        if (is_same_place(at, folder)) return true;
    }
    return false;
}

void refuse_target(const Document& document, const fs::path& target) {
    if (document.is_lone_model()) fail("a model cannot be saved; only maps and scenes can");
    if (!document.map()) return;
    if (is_campaign(target)) fail("a map is not saved as a campaign; choose a name that ends in .w3x");
    if (split_campaign_path(target) && !is_own_path(document, target))
        fail("only a map that was opened from this place in the campaign is saved there");
    // Everything below a map's folder counts as the map's.
    if (lies_inside(target, document.path))
        fail("it is inside the map's own folder, so it would become part of the map");
    if (lies_inside(document.path, target) && fs::exists(document.path))
        fail("this folder holds {}, which would become part of the map", to_utf8(document.path));
}

// A part that stayed as it was would undo, at the next save, what this one derived or took over from another program.
void follow_saved_files(Map& map, const Source& saved) {
    std::set<std::string> names;
    for (const PartFormat& format : part_formats()) names.insert(format.file);
    for (const auto& [key, part] : map.content.parts()) names.insert(part.name);
    for (const std::string& name : names) {
        std::optional<Bytes> bytes;
        try {
            bytes = saved.read(name);
        } catch (const InputError&) {
            continue;
        }
        const Part* part = map.content.part(name);
        if (part && part->bytes ? bytes == *part->bytes : !bytes) continue;
        Warnings seen_at_opening;
        map.content.put(bytes ? part_from_bytes(name, std::move(*bytes), map.terrain, seen_at_opening) : Part{name});
    }
}

void save_map(Document& map, const fs::path& target, SafeWrite& write, Warnings& warnings, bool last_use) {
    MapDraft draft = draft_of(map, is_own_path(map, target), warnings);
    keep_to_lni_map_folder(map, draft, warnings);
    warn_of_lost_imports(map, warnings);
    names_archive(target) ? save_archive(map, draft, target, write, warnings)
                          : save_folder(map, draft, target, write, warnings);
    const bool had_campaign = provenance_of(*map.files).campaign != nullptr;
    if (last_use && !had_campaign) return;
    try {
        Warnings seen_at_opening;
        map.files = open_map_files(target, seen_at_opening);
    } catch (const InputError& error) {
        warnings.add("{} was saved, but cannot be opened again: {}", to_utf8(target), error.what());
        map.files = draft.files;
    }
    if (had_campaign && !provenance_of(*map.files).campaign)
        warnings.add("{} has the map's own files, without its campaign's imports and object data", to_utf8(target));
    follow_saved_files(*map.map(), *map.files);
    follow_saved_script(map);
}

void save_under_lock(Document& document, const fs::path& target, Warnings& warnings, const SaveOptions& options) {
    refuse_target(document, target);
    const std::optional<CampaignPath> inner = split_campaign_path(target);
    const fs::path& file = inner ? inner->archive : target;
    SafeWrite write(file, warnings, options.backup, options.observer);
    const bool changed = is_own_path(document, target) && changed_on_disk(document) && fs::exists(file);
    if (changed && options.refuse_if_changed) fail("not saved: another program has changed it since it was opened");
    document.map() ? save_map(document, target, write, warnings, options.last_use)
                   : save_scene(document, target, write, warnings);
    if (changed) {
        warnings.add("{} had changed on disk since it was opened; that version is now {}", to_utf8(file),
                     to_utf8(backup_path_of(file).filename()));
    }
    document.path = target;
    document.disk_stamp = disk_stamp_of(target);
}

} // namespace

void save_document(Document& document, const fs::path& target, Warnings& warnings, const SaveOptions& options) {
    in_file(to_utf8(target), [&] {
        try {
            save_under_lock(document, target_within_lni_project(document, target), warnings, options);
        } catch (const fs::filesystem_error& error) {
            fail("{}", error.code().message());
        }
    });
}

void adopt_save(Document& document, const Document& saved) {
    document.path = saved.path;
    document.name = saved.name;
    document.disk_stamp = saved.disk_stamp;
    document.files = saved.files;
    document.assets = saved.assets;
    document.body = saved.body;
}

void save_copy(const Document& document, const fs::path& target, Warnings& warnings) {
    Document copy = document;
    save_document(copy, target, warnings, {.backup = Backup::none, .last_use = true});
}

std::optional<std::string> obstacle_to_saving(const Document& document) {
    if (!document.map()) return std::nullopt;
    const std::shared_ptr<const Source> files = current_files(document);
    return what_packing_would_lose(*files, names_in_map(*files));
}

bool saves_in_place(const Document& document) {
    if (document.landscape()) return file_kind_of(to_utf8(document.path)) == FileKind::scene;
    std::error_code error;
    return document.map() &&
           (file_kind_of(to_utf8(document.path)) == FileKind::map || fs::is_directory(document.path, error));
}

bool changed_on_disk(const Document& document) {
    return !document.path.empty() && disk_stamp_of(document.path) != document.disk_stamp;
}

} // namespace farsight
