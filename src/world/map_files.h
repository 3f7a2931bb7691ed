#pragma once

#include <memory>
#include <string>
#include <vector>

#include "storage/source.h"
#include "world/document.h"

// A map's content as files again.
namespace farsight {

// What turns the files that a map was opened from into the map as it is now.
struct FileChanges {
    std::shared_ptr<MemorySource> written = std::make_shared<MemorySource>();
    std::vector<std::string> removed;
};

// Terrain, placements and pathing, and each part that differs from the file in `map.files`.
FileChanges encode_map(const Document& map);

// The files of `below`, with those of `above` in their place. Each keeps its name's spelling in `below`.
std::shared_ptr<const Source> layered(std::shared_ptr<const Source> above, std::shared_ptr<const Source> below);
std::shared_ptr<const Source> layered(const FileChanges& changes, std::shared_ptr<const Source> below);

// `map.files` with the edited parts in place, but terrain, placements and pathing as stored. It copies no bytes.
std::shared_ptr<const Source> current_files(const Document& map);
// Whether those hold it, without the cost of gathering them.
bool has_file_now(const Document& map, std::string_view name);

} // namespace farsight
