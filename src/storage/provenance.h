#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "storage/source.h"

namespace farsight {

class Archive;

// What a stored map has besides the names and bytes of its files.
struct Provenance {
    const Archive* archive = nullptr;       // null for a folder; lives as long as the source
    std::shared_ptr<const Source> campaign; // the files of the campaign that it is part of

    // A folder's. The values of `paths` are relative and have forward slashes.
    std::multimap<std::string, std::string> paths; // by name, as listed
    std::vector<std::string> unreadable;           // sub-folders, each with the cause
    std::vector<std::string> passed_over;          // links to folders and the like, each with the cause
};

inline const Provenance& provenance_of(const Source& files) {
    static const Provenance none;
    return files.provenance() ? *files.provenance() : none;
}

} // namespace farsight
