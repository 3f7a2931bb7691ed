#include "save/map_draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "core/parallel.h"
#include "core/text.h"
#include "save/derived_files.h"
#include "save/save.h"
#include "storage/archive.h"
#include "storage/folder_snapshot.h"
#include "world/lni_project.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

bool has_size_of(const Bytes& terrain, const std::optional<Bytes>& other) {
    try {
        return other &&
               (terrain == *other || read_terrain(terrain).all_corners() == read_terrain(*other).all_corners());
    } catch (const InputError&) {
        return false;
    }
}

// A map of another size, or with no terrain left, lends none of the editor's files, since they would not fit ours. A
// copy that goes elsewhere takes nothing from a map with other terrain. Neither loses a file.
FileChanges compare_with_disk(const Source& ours, const Source& theirs, MapDraft& draft) {
    const bool in_place = draft.in_place;
    const Bytes our_terrain = must_read(ours, "war3map.w3e");
    const std::optional<Bytes> their_terrain = try_read(theirs, "war3map.w3e");
    if (!in_place && our_terrain != their_terrain) return {};
    const MapNames contents = names_in_map(theirs);
    if (provenance_of(theirs).archive && what_packing_would_lose(theirs, contents)) return {};
    const bool same_size = has_size_of(our_terrain, their_terrain);

    FileChanges changes;
    std::mutex noting;
    parallel_for(contents.names.size(), [&](std::size_t i) {
        const std::string& name = contents.names[i];
        std::optional<Bytes> bytes = same_size || !is_editor_file(name) ? try_read(theirs, name) : std::nullopt;
        if (!bytes) return;
        const bool changed = bytes != try_read(ours, name);
        const std::scoped_lock lock(noting);
        if (changed) changes.written->add(name, std::move(*bytes));
        if (in_place) draft.in_place_already.insert(fold_name(name));
    });
    const auto* project = dynamic_cast<const LniProject*>(&ours);
    for (const std::string& name : draft.contents.names) {
        if (project && project->place_outside_map(name)) continue;
        if (in_place && same_size && !theirs.contains(name)) changes.removed.push_back(name);
    }
    return changes;
}

FileChanges outside_changes(const Document& map, MapDraft& draft) {
    // A folder's stamp does not cover its sub-folders.
    const bool is_folder = fs::is_directory(map.path);
    if (!is_folder && !changed_on_disk(map)) return {};
    try {
        Warnings seen_at_opening;
        const auto theirs =
            is_folder ? snapshot_folder(map.path, no_copies) : open_map_source(map.path, seen_at_opening);
        if (draft.in_place) draft.on_disk = theirs;
        return compare_with_disk(*map.files, *theirs, draft);
    } catch (const InputError&) {
        return {}; // it is gone, or no longer an archive
    }
}

// The names are followed rather than searched for again, since an edit may have removed the only mention of one.
void follow_names(std::vector<std::string>& names, const FileChanges& changes) {
    std::unordered_set<std::string> folded;
    for (const std::string& name : changes.removed) folded.insert(fold_name(name));
    std::erase_if(names, [&](const std::string& name) { return folded.contains(fold_name(name)); });
    folded.clear();
    for (const std::string& name : names) folded.insert(fold_name(name));
    for (std::string& name : changes.written->list()) {
        if (!folded.contains(fold_name(name))) names.push_back(std::move(name));
    }
    std::ranges::sort(names);
}

void check_readable(const Source& files) {
    Warnings damage;
    if (const auto bytes = files.read("war3map.w3e")) read_terrain(*bytes);
    if (const auto bytes = files.read("war3map.doo")) read_doodads(*bytes, false, damage);
    if (const auto bytes = files.read("war3mapUnits.doo")) read_units(*bytes, false, damage);
    if (const auto bytes = files.read("war3map.wpm")) read_pathing(*bytes);
    if (!damage.empty()) fail("the map would not read back: {}", damage.messages().front());
}

void warn_of_other_languages(const Source& stored, const MapDraft& draft, Warnings& warnings) {
    for (const std::string& name : draft.contents.names) {
        const LocalName local = without_language(name);
        const std::string plain(local.name);
        if (local.language && draft.changes.written->contains(plain) && !draft.changes.written->contains(name) &&
            draft.changes.written->read(plain) != try_read(stored, plain))
            warnings.add("{} has changed, but its copies for other languages have not", plain);
    }
}

} // namespace

MapDraft draft_of(const Document& map, bool in_place, Warnings& warnings) {
    MapDraft draft{.contents = names_in_map(*map.files), .in_place = in_place};
    std::vector<std::string>& names = draft.contents.names;
    const FileChanges outside = outside_changes(map, draft);
    const std::shared_ptr<const Source> stored = layered(outside, map.files);
    draft.changes = changes_to_save(map, stored, warnings);
    check_readable(*draft.changes.written);
    draft.files = layered(draft.changes, stored);
    for (const std::string& name : draft.changes.written->list()) draft.in_place_already.erase(fold_name(name));
    follow_names(names, outside);
    follow_names(names, draft.changes);
    const std::size_t total = draft.files->file_count();
    draft.contents.unnamed = total - std::min(total, names.size());
    if (!outside.removed.empty())
        warnings.add("removed by another program, and no longer in the map: {}", some_of(outside.removed));
    warn_of_other_languages(*stored, draft, warnings);
    return draft;
}

Bytes must_read(const Source& files, const std::string& name) {
    std::optional<Bytes> bytes = in_file(name, [&] { return files.read(name); });
    if (!bytes) fail("{} has gone missing", name);
    return std::move(*bytes);
}

std::optional<Bytes> try_read(const Source& files, const std::string& name) {
    try {
        return files.read(name);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

bool is_damaged_archive(const Source& files, const MapNames& contents) {
    const Archive* archive = provenance_of(files).archive;
    const auto is_unreadable = [&](const std::string& name) { return !try_read(files, name); };
    return archive && (archive->reader().cut_short() || std::ranges::any_of(contents.names, is_unreadable));
}

std::optional<std::string> what_packing_would_lose(const Source& files, const MapNames& contents) {
    const Archive* archive = provenance_of(files).archive;
    if (archive && archive->reader().cut_short()) {
        const std::size_t lost = contents.unnamed + std::ranges::count_if(contents.names, [&](const std::string& name) {
                                     return !try_read(files, name);
                                 });
        if (lost == 0) return std::nullopt;
        return fmt::format(
            "{} is cut short and has lost {} of its files or their names; save it as a folder to keep "
            "what is left",
            files.describe(), lost);
    }
    if (contents.unnamed == 0) return std::nullopt;
    if (is_damaged_archive(files, contents))
        return fmt::format("{} is damaged; save it as a folder to keep what is left", files.describe());
    return fmt::format("{} holds {} file{} whose name is unknown, which a new archive or folder would lose",
                       files.describe(), contents.unnamed, contents.unnamed == 1 ? "" : "s");
}

void refuse_twins(const std::vector<std::string>& names) {
    std::map<std::string, std::string_view> seen;
    for (const std::string& name : names) {
        const auto [twin, fresh] = seen.try_emplace(fold_name(name), name);
        if (!fresh) fail("{} and {} are one name to the game, so one of them would be lost", twin->second, name);
    }
}

} // namespace farsight
