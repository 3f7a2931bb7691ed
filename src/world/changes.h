#pragma once

#include <string>
#include <vector>

#include "formats/placements.h"

namespace farsight {

// What an edit touched, so that mirrors of the document update only that. On a wrapping ground, a change that
// crosses the seam spans the whole axis.
struct Changes {
    Rect ground;                         // samples whose height, or whose corner of a map's terrain, changed
    Rect colour;                         // pixels of a landscape's colour
    std::vector<PlacementId> placements; // added, changed or removed; ascending, each once
    std::vector<std::string> files;      // swapped parts, by folded name; ascending, each once
    bool looks = false;                  // the catalogue or the assets were derived again, so any type may differ
    bool whole = false;                  // the terrain was replaced: its size, tileset or lists may differ

    bool empty() const;
    bool has_file(std::string_view name) const;
    void merge(const Changes& other);
};

} // namespace farsight
