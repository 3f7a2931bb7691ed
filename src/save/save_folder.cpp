#include "save/save_folder.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "core/text.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "storage/archive.h"
#include "storage/folder_snapshot.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

// Gives each name one path, so that Art\a.blp and ART\b.blp share a folder where case matters.
class Spellings {
public:
    // A file that is there keeps its path, however odd.
    void note(const std::string& path) {
        for (std::size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1))
            known_.try_emplace(fold_name(path.substr(0, slash)), path.substr(0, slash));
        known_.try_emplace(fold_name(path), path);
    }

    std::string of(std::string_view name) {
        if (const auto known = known_.find(fold_name(name)); known != known_.end()) return known->second;
        const std::string safe = safe_relative_name(name);
        std::string path;
        for (const std::string_view part : split(safe, '/')) {
            path += fmt::format("{}{}", path.empty() ? "" : "/", part);
            path = known_.try_emplace(fold_name(path), path).first->second;
        }
        return path;
    }

private:
    std::unordered_map<std::string, std::string> known_;
};

std::shared_ptr<const Source> map_to_replace(const fs::path& folder, bool in_place) {
    const auto is_empty = [&] {
        return std::ranges::all_of(entries_of(folder),
                                   [](const fs::path& entry) { return is_version_control(to_utf8(entry.filename())); });
    };
    if (!fs::is_directory(folder)) return std::make_shared<MemorySource>();
    if (!in_place && !open_folder(folder)->contains("war3map.w3e") && !is_empty())
        fail("this folder holds other files and is not a map; choose a new or empty one");
    return snapshot_folder(folder, no_copies);
}

// The list of names is among the first things that an archive loses. Without its name, a file that is encrypted has no
// key.
std::shared_ptr<const Source> nameless_files(const Archive& archive, const std::vector<std::string>& names) {
    std::set<const mpq::Entry*> named;
    for (const std::string& name : names) {
        if (const auto member = archive.find(name)) named.insert(member->entry);
    }
    auto files = std::make_shared<MemorySource>();
    for (const mpq::Entry& entry : archive.reader().entries()) {
        if (named.contains(&entry) || is_bookkeeping(entry) || (entry.block.flags & mpq::Block::encrypted) != 0)
            continue;
        try {
            files->add(fmt::format("File{:08}.xxx", entry.block_index),
                       mpq::unpack(archive.reader().sectors_of(entry, "")));
        } catch (const InputError&) {
            continue; // counted among the lost
        }
    }
    return files;
}

MapDraft with_nameless_files(MapDraft draft, Warnings& warnings) {
    const Archive* archive = provenance_of(*draft.files).archive;
    if (draft.contents.unnamed == 0) return draft;
    if (!archive || !archive->reader().cut_short())
        fail("not saved: {}", what_packing_would_lose(*draft.files, draft.contents).value_or(""));
    std::vector<std::string> known = draft.changes.removed;
    known.insert(known.end(), draft.contents.names.begin(), draft.contents.names.end());
    const std::shared_ptr<const Source> found = nameless_files(*archive, known);
    const std::vector<std::string> names = found->list();
    if (!names.empty()) warnings.add("the names of these were lost: {}", some_of(names));
    if (names.size() < draft.contents.unnamed)
        warnings.add("lost, and not in the folder: {} more of unknown name", draft.contents.unnamed - names.size());
    draft.contents.names.insert(draft.contents.names.end(), names.begin(), names.end());
    draft.files = layered(found, draft.files);
    return draft;
}

void warn_of_changed_names(const MapDraft& draft, Warnings& warnings) {
    const Provenance& from = provenance_of(*draft.files);
    for (const std::string& cause : from.passed_over) warnings.add_text(cause);
    for (const std::string& cause : from.unreadable) warnings.add("{}, so it is not copied", cause);
    if (!from.archive) return;
    std::vector<std::string> slashed;
    for (const std::string& name : draft.contents.names) {
        if (without_language(name).language)
            warnings.add("copies for other languages are in the folder (languages), and return when it is packed");
        if (name.find('/') != std::string::npos && from.archive->contains(name)) slashed.push_back(name);
    }
    if (!slashed.empty()) warnings.add("packing the folder will give these backslashes: {}", some_of(slashed));
}

// Adds each of the draft's files to `written` or `kept`.
void plan_own_files(const MapDraft& draft, const Source& old, Spellings& spellings, FileSet& set, Warnings& warnings) {
    std::set<std::string> paths;
    std::vector<std::string> lost;
    std::vector<std::string> for_version_control;
    std::vector<std::string> replaced;
    for (const std::string& name : draft.contents.names) {
        // A map must not be able to plant hooks or settings there.
        if (is_version_control(name)) {
            for_version_control.push_back(name);
            continue;
        }
        const bool there = draft.in_place_already.contains(fold_name(name));
        const std::optional<Bytes> bytes = there ? std::nullopt : try_read(*draft.files, name);
        if (!there && !bytes) {
            if (!draft.in_place) lost.push_back(name);
            continue;
        }
        std::string path = spellings.of(name);
        if (!paths.insert(path).second) continue;
        const bool same = there || (old.size_of(name) == bytes->size() && try_read(old, name) == bytes);
        if (!same && !draft.in_place && old.contains(name)) replaced.push_back(name);
        (same ? set.kept : set.written).push_back(std::move(path));
    }
    if (const auto foreign = foreign_names(*draft.files, replaced); !foreign.empty())
        warnings.add("replaced by the map's copies, and kept in the backup: {}", some_of(foreign));
    if (!lost.empty()) warnings.add("lost or unreadable, and not in the folder: {}", some_of(lost));
    if (!for_version_control.empty())
        warnings.add("left out, because version control would act on them: {}", some_of(for_version_control));
}

// The folder's other files stay, unless an edit removed them.
void plan_other_files(const Document& map, const MapDraft& draft, const Source& old, FileSet& set, Warnings& warnings) {
    std::set<std::string> removed;
    for (const std::string& name : draft.changes.removed) removed.insert(fold_name(name));
    std::vector<std::string> of_another_map;
    std::vector<std::string> left;
    for (const auto& [name, path] : provenance_of(old).paths) {
        if (removed.contains(fold_name(name)) &&
            (draft.in_place || try_read(old, name) == try_read(*map.files, name))) {
            set.removed.push_back(path);
        } else if (!draft.files->contains(name) || (!draft.in_place && !try_read(*draft.files, name))) {
            (is_editor_file(name) ? of_another_map : left).push_back(path);
            set.kept.push_back(path);
        }
    }
    if (!of_another_map.empty()) {
        fail(
            "the map in this folder has files that this one lacks, which would mix the two; remove them or choose "
            "another folder: {}",
            some_of(of_another_map));
    }
    if (!left.empty()) warnings.add("these were in the folder and stay there, as part of the map: {}", some_of(left));
}

} // namespace

void save_folder(const Document& map, const MapDraft& given, const fs::path& target, SafeWrite& write,
                 Warnings& warnings) {
    const MapDraft draft = with_nameless_files(given, warnings);
    const std::shared_ptr<const Source> old = draft.on_disk ? draft.on_disk : map_to_replace(target, draft.in_place);
    if (!draft.in_place) {
        refuse_twins(draft.contents.names);
        warn_of_changed_names(draft, warnings);
    }
    Spellings spellings;
    for (const auto& [name, path] : provenance_of(*old).paths) spellings.note(path);
    FileSet set{.contents = [&](const std::string& path) { return must_read(*draft.files, path); }};
    plan_own_files(draft, *old, spellings, set, warnings);
    plan_other_files(map, draft, *old, set, warnings);
    write.replace_in_folder(set);
}

} // namespace farsight
