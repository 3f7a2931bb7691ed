#include "save/save_folder.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "platform/paths.h"
#include "platform/user_folders.h"
#include "save/folder_layout.h"
#include "storage/archive.h"
#include "storage/folder_snapshot.h"
#include "storage/languages.h"
#include "storage/odd_names.h"

namespace farsight {
namespace {

namespace fs = std::filesystem;

bool holds_no_work(const fs::path& folder) {
    return std::ranges::all_of(entries_of(folder),
                               [](const fs::path& entry) { return is_version_control(to_utf8(entry.filename())); });
}

std::shared_ptr<const Source> map_to_replace(const fs::path& folder, bool in_place) {
    if (!fs::is_directory(folder)) return std::make_shared<MemorySource>();
    if (!in_place && !open_folder(folder)->contains("war3map.w3e") && !holds_no_work(folder))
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
    if (!is_damaged_archive(*draft.files, draft.contents))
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

MapDraft with_locales_file(MapDraft draft, Warnings& warnings) {
    if (!provenance_of(*draft.files).archive) return draft;
    Bytes locales = PlainLanguages(*draft.files).file_for(draft.contents.names);
    if (locales.empty()) return draft;
    const auto file = std::make_shared<MemorySource>();
    file->add(locales_file, std::move(locales));
    if (std::ranges::count(draft.contents.names, locales_file) == 0) draft.contents.names.emplace_back(locales_file);
    draft.files = layered(file, draft.files);
    warnings.add("some files are for one language only; {} lists them, for when the folder is packed", locales_file);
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
void plan_own_files(const MapDraft& draft, const Source& old, FolderLayout& layout, FileSet& set, Warnings& warnings) {
    std::set<std::string> paths;
    std::vector<std::string> lost;
    std::vector<std::string> for_version_control;
    std::vector<std::string> replaced;
    std::vector<std::string> odd;
    for (const std::string& name : draft.contents.names) {
        // A map must not be able to plant hooks or settings there.
        if (is_version_control(name)) {
            for_version_control.push_back(name);
            continue;
        }
        const bool there = draft.in_place_already.contains(fold_name(name));
        const std::optional<Bytes> bytes = there ? std::nullopt : try_read(*draft.files, name);
        std::string path = there || bytes ? layout.path_of(name) : "";
        if (path.empty()) {
            if (!draft.in_place) lost.push_back(name);
            continue;
        }
        if (!paths.insert(path).second) continue;
        const bool same = there || (old.size_of(name) == bytes->size() && try_read(old, name) == bytes);
        if (!same && !draft.in_place && old.contains(name)) replaced.push_back(name);
        if (!old.contains(name) && odd_name_at(path)) odd.push_back(name);
        (same ? set.kept : set.written).push_back(std::move(path));
    }
    if (const auto foreign = foreign_names(*draft.files, replaced); !foreign.empty())
        warnings.add("replaced by the map's copies, and kept in the backup: {}", some_of(foreign));
    if (!odd.empty())
        warnings.add("these cannot be paths, so they are in the folder (odd names) until it is packed: {}",
                     some_of(odd));
    if (!lost.empty()) warnings.add("lost or unreadable, and not in the folder: {}", some_of(lost));
    if (!for_version_control.empty())
        warnings.add("left out, because version control would act on them: {}", some_of(for_version_control));
}

// The folder's other files stay, unless an edit removed them.
void plan_other_files(const Source& stored, const MapDraft& draft, const Source& old, FileSet& set,
                      Warnings& warnings) {
    std::set<std::string> removed;
    for (const std::string& name : draft.changes.removed) removed.insert(fold_name(name));
    std::vector<std::string> of_another_map;
    std::vector<std::string> left;
    for (const auto& [name, path] : provenance_of(old).paths) {
        // Another map's would give our files its languages.
        const bool is_outdated = name == locales_file && !draft.files->contains(name);
        if (is_outdated ||
            (removed.contains(fold_name(name)) && (draft.in_place || try_read(old, name) == try_read(stored, name)))) {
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

void write_draft_as_folder(const Source& stored, const MapDraft& given, const fs::path& target, SafeWrite& write,
                           Warnings& warnings) {
    const MapDraft draft = with_locales_file(with_nameless_files(given, warnings), warnings);
    const std::shared_ptr<const Source> old = draft.on_disk ? draft.on_disk : map_to_replace(target, draft.in_place);
    if (!draft.in_place) {
        try {
            refuse_twins(draft.contents.names);
        } catch (const InputError& error) {
            if (!is_damaged_archive(*draft.files, draft.contents)) throw;
            warnings.add("remove one before packing the folder: {}", error.what());
        }
        warn_of_changed_names(draft, warnings);
    }
    FolderLayout layout(draft, *old);
    FileSet set{.contents = [&](const std::string& path) { return must_read(*draft.files, layout.name_at(path)); }};
    plan_own_files(draft, *old, layout, set, warnings);
    plan_other_files(stored, draft, *old, set, warnings);
    write.replace_in_folder(set);
}

} // namespace

void save_folder(const Document& map, const MapDraft& draft, const fs::path& target, SafeWrite& write,
                 Warnings& warnings) {
    write_draft_as_folder(*map.files, draft, target, write, warnings);
}

void unpack_campaign(const fs::path& campaign, const fs::path& target, Warnings& warnings) {
    const std::shared_ptr<const Source> files = in_file(to_utf8(campaign), [&] { return open_archive(campaign); });
    in_file(to_utf8(target), [&] {
        try {
            SafeWrite write(target, warnings);
            if (!holds_no_work(target)) fail("a campaign is unpacked only into a new or empty folder");
            write_draft_as_folder(*files, {.files = files, .contents = names_in_map(*files)}, target, write, warnings);
        } catch (const fs::filesystem_error& error) {
            fail("{}", error.code().message());
        }
    });
}

} // namespace farsight
