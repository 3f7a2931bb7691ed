#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

#include "save/map_draft.h"

namespace farsight {

// Gives each name of a map its path in a folder. Art\a.blp and ART\b.blp share a sub-folder even where case matters.
class FolderLayout {
public:
    // `old` is what the folder holds. `draft` must outlive this.
    FolderLayout(const MapDraft& draft, const Source& old);

    // Throws InputError for a name that this system forbids, unless the map is a damaged archive, which has no other
    // way to be saved. Then it is empty if there is no path at all.
    std::string path_of(const std::string& name);
    // Of a path that path_of() gave.
    const std::string& name_at(const std::string& path) const { return names_.at(path); }

private:
    std::string choose_path(const std::string& name);
    std::string plain_path(const std::string& name);
    bool is_salvage();

    const MapDraft& draft_;
    std::optional<bool> salvage_;
    // These go by folded name.
    std::unordered_map<std::string, std::string> files_;
    std::unordered_map<std::string, std::string> spellings_; // of sub-folders
    std::unordered_set<std::string> folders_;                // those that the draft needs

    std::unordered_map<std::string, std::string> names_; // by path
};

} // namespace farsight
