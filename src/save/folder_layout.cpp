#include "save/folder_layout.h"

#include <algorithm>

#include "core/text.h"
#include "platform/disk.h"
#include "storage/odd_names.h"
#include "storage/provenance.h"

namespace farsight {
namespace {

std::vector<std::string> folders_above(const std::string& path) {
    std::vector<std::string> folders;
    for (std::size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1))
        folders.push_back(path.substr(0, slash));
    return folders;
}

bool is_possible_path(std::string_view path) {
    return std::ranges::all_of(split(path, '/'), is_possible_file_name);
}

} // namespace

FolderLayout::FolderLayout(const MapDraft& draft, const Source& old) : draft_(draft) {
    // A file that is there keeps its path, however odd.
    for (const auto& [name, path] : provenance_of(old).paths) {
        files_.try_emplace(fold_name(name), path);
        for (const std::string& folder : folders_above(path)) spellings_.try_emplace(fold_name(folder), folder);
    }
    for (const std::string& name : draft.contents.names) {
        if (!is_plain_name(name)) continue;
        for (std::string& folder : folders_above(fold_name(name))) folders_.insert(std::move(folder));
    }
}

std::string FolderLayout::path_of(const std::string& name) {
    std::string path = choose_path(name);
    files_.try_emplace(fold_name(name), path);
    names_.try_emplace(path, name);
    return path;
}

std::string FolderLayout::choose_path(const std::string& name) {
    const std::string folded = fold_name(name);
    if (const auto file = files_.find(folded); file != files_.end()) {
        const bool is_twin = names_.contains(file->second);
        if (!is_twin || !is_salvage()) return file->second;
    } else if (is_plain_name(name) && !folders_.contains(folded)) {
        if (is_possible_path(folded)) return plain_path(name);
        if (!is_salvage()) fail("the name '{}' cannot be written inside a folder", name);
    }
    std::string path = path_of_odd_name(name);
    if (is_possible_path(path)) return path;
    if (!is_salvage()) fail("the name '{}' cannot be written inside a folder", name);
    return {};
}

std::string FolderLayout::plain_path(const std::string& name) {
    std::string slashed = name;
    std::ranges::replace(slashed, '\\', '/');
    std::string path;
    for (const std::string_view part : split(slashed, '/')) {
        if (!path.empty()) path = spellings_.try_emplace(fold_name(path), path).first->second + "/";
        path += part;
    }
    return path;
}

bool FolderLayout::is_salvage() {
    if (!salvage_) salvage_ = is_damaged_archive(*draft_.files, draft_.contents);
    return *salvage_;
}

} // namespace farsight
